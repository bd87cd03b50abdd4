"""What every front end shows and asks. Nothing here touches a terminal, a socket or a file."""
