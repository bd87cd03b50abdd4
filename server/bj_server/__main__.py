"""`python -m bj_server` is `bj-server`."""

from bj_server.cli import main

main(prog_name="bj-server")
