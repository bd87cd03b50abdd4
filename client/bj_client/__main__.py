"""`python -m bj_client` is `bj-client`."""

from bj_client.cli import main

if __name__ == "__main__":
    main(prog_name="bj-client")
