"""The slash commands. They are the same in both front ends, which differ only in how they show things."""

# Importing these two enters their commands.
from bj_client.app.slash import everyone, host
from bj_client.app.slash.everyone import help_page
from bj_client.app.slash.running import COMMANDS, THEMES, Front, completions, run_slash

__all__ = ["COMMANDS", "THEMES", "Front", "completions", "everyone", "help_page", "host", "run_slash"]
