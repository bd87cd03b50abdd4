"""The gateways: child processes of the server, which play for friends in a browser or over SSH."""
