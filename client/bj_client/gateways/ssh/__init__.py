"""The SSH gateway: the full-screen client, served to friends who have only `ssh`."""
