"""`python -m bj_server` is `bj-server`."""

from bj_server.cli import main

if __name__ == "__main__":
    main(prog_name="bj-server")
