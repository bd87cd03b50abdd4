"""The network: listening, who a connection is from, its limits, and child processes."""
