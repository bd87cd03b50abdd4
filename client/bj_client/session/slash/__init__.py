"""The slash commands. They are the same in every front end."""

# Importing these enters their commands.
from bj_client.session.slash import coach, everyone, host
from bj_client.session.slash.everyone import help_page
from bj_client.session.slash.running import COMMANDS, completions, run_slash

__all__ = ["COMMANDS", "coach", "completions", "everyone", "help_page", "host", "run_slash"]
