"""One person's session, whichever front end shows it: logging in, answers and commands."""
