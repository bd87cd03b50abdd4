"""The way to a server: its address, dialling, reconnecting, the followed state and the shoe audit."""
