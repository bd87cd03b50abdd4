"""One person's session, whichever front end shows it: logging in, answers, commands and saved files."""
