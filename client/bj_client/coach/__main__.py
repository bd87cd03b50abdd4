"""`python -m bj_client.coach` is `bj-coach`."""

from bj_client.coach.cli.commands import main

if __name__ == "__main__":
    main(prog_name="bj-coach")
