"""The host's config: what it can say, reading it, and the sample."""
