"""What the client keeps on disk: choices, logins, the servers played on, and bug reports."""
