"""`python -m bj_client` is `bj-client`."""

from bj_client.cli import main

main(prog_name="bj-client")
