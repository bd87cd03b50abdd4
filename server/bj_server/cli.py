"""The `bj-server` command."""

import asyncio
import importlib.util
import io
import logging
import os
import re
import sys
from pathlib import Path
from typing import Any

import click
import platformdirs

from bj_protocol import VERSION
from bj_protocol.codec import DEFAULT_PORT
from bj_protocol.errors import Refusal
from bj_protocol.options import OPTIONS
from bj_protocol.rules import PRESETS
from bj_server.accounts.hosts import hand_over_key
from bj_server.app import serve_until_stopped
from bj_server.config.reading import load_config
from bj_server.config.sample import describe
from bj_server.config.settings import Config, Setup, Share, Via, preset_tables
from bj_server.errors import CannotRun, FolderInUse
from bj_server.invitation import for_host
from bj_server.net import machine
from bj_server.output import Output
from bj_server.store import database
from bj_server.store.backup import back_up
from bj_server.store.check import check as check_ledger
from bj_server.store.restore import restore as restore_backup


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Neither of Windows' shells expands `~`."""
        return super().convert(os.path.expanduser(value), param, ctx)  # noqa: PTH111


_PATH = _Path(path_type=Path)
_PORT = click.IntRange(0, 65535)
_data_option = click.option("--data", type=_PATH, metavar="DIR", help="The folder that holds the chips.")


def _read_url(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    found = re.fullmatch(
        r"(?i)(https?)://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[^\s?#]*)?", text.strip(), re.ASCII
    )
    if found is None:
        raise click.BadParameter("write it in full and in ASCII, as in https://cards.example.org.")
    return f"{found[1]}://{found[2]}".lower() + f"{found[3] or ''}{found[4] or ''}".rstrip("/") + "/"


def _read_via(context: click.Context, option: click.Parameter, text: str | None) -> Via | None:
    if text is None:
        return None
    found = re.fullmatch(r"([^\s:]+@)?(\w[\w.-]*|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?", text.strip(), re.ASCII)
    if found is None or not 0 < (port := int(found[3] or DEFAULT_PORT)) < 2**16:
        raise click.BadParameter("write it as USER@HOST, or USER@HOST:PORT with the port for friends.")
    return Via((found[1] or "") + found[2].strip("[]"), port)


def _warnings_about(setup: Setup) -> list[str]:
    """Raises `UsageError` for flags that cannot work together."""
    url = setup.public_url
    if url is None or (setup.share and setup.share.via):
        return []
    if setup.share:
        raise click.UsageError("--share gets its own address from Cloudflare, so leave --public-url out.")
    warnings = []
    if not setup.config.trusted_proxies:
        how = 'put its address in the config, as in trusted_proxies = ["127.0.0.1"]'
        if url.startswith("https:") and not setup.tls:
            raise click.UsageError(f"A proxy serves that --public-url, so {how}.")
        warnings.append(f"If a proxy serves {url}, {how}, or no limit or ban by address will apply.")
    if not setup.password:
        warnings.append(f"Anyone who finds {url} can join. --password keeps strangers out.")
    return warnings


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A pipe on Windows would otherwise hold only Western European letters.
                encoding = "utf-8" if sys.platform == "win32" else None
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        # On Windows click would expand `$`, `%`, `~` and `*`, in a password too.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CannotRun, Refusal) as error:
            busy = isinstance(error, FolderInUse) and ctx.params["print_port"]
            click.echo("busy" if busy else error, err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--host", help="The address to listen on.  [default: every interface]")
@click.option(
    "--port", type=_PORT, metavar="PORT", default=DEFAULT_PORT, help="7021 by default; 0 picks a free one."
)
@_data_option
@click.option(
    "--config", "config_file", type=_PATH, metavar="FILE", help="Tables, chips and limits, as TOML."
)
@click.option("--rules", metavar="PRESET", help=f"Open just one table: {', '.join(PRESETS)}.")
@click.option("--password", envvar="BJ_PASSWORD", help="What friends must give to join; or set BJ_PASSWORD.")
@click.option("--tls-cert", type=_PATH, metavar="FILE", help="A PEM certificate, to serve wss://.")
@click.option("--tls-key", type=_PATH, metavar="FILE", help="Its key.")
@click.option("--ssh", type=_PORT, metavar="PORT", help="Let friends join with plain ssh on this port.")
@click.option("--no-web", is_flag=True, help="Do not serve the game to browsers.")
@click.option("--share", is_flag=True, help="Get a link that works from anywhere, through Cloudflare.")
@click.option(
    "--share-via",
    metavar="USER@HOST[:PORT]",
    callback=_read_via,
    help="The same through your own machine on the internet, which takes friends on PORT.",
)
@click.option(
    "--public-url",
    metavar="URL",
    callback=_read_url,
    help="The address that friends use, if it is a name of your own.",
)
@click.option("--print-config", is_flag=True, help="Print a commented config, and stop.")
@click.option("--stop-with-stdin", is_flag=True, hidden=True)
# For a program: in place of the invitation, a line `listening PORT`, or `busy` if the folder is in use.
@click.option("--print-port", is_flag=True, hidden=True)
@click.version_option(VERSION, prog_name="bj-server")
@click.pass_context
def main(
    context: click.Context,
    host: str | None,
    port: int,
    data: Path | None,
    config_file: Path | None,
    rules: str | None,
    password: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    ssh: int | None,
    no_web: bool,
    share: bool,
    share_via: Via | None,
    public_url: str | None,
    print_config: bool,
    stop_with_stdin: bool,
    print_port: bool,
) -> None:
    """Host blackjack for your friends. They join with the link that this prints."""
    if context.invoked_subcommand:
        return
    if config_file and rules:
        raise click.UsageError("Give --config or --rules, not both. A config sets rules for each table.")
    if bool(tls_cert) != bool(tls_key):
        raise click.UsageError("--tls-cert and --tls-key go together.")
    if share and share_via:
        raise click.UsageError("Give --share or --share-via, not both.")
    if config_file:
        config = load_config(config_file)
    else:
        config = Config(tables=preset_tables(str(OPTIONS["rules"].read(rules)))) if rules else Config()
    if print_config:
        click.echo(describe(config).encode(), nl=False)
        return
    if ssh is not None and importlib.util.find_spec("asyncssh") is None:
        raise CannotRun("--ssh needs the ssh extra. Install blackjack-night again, with [ssh] after it.")
    tls = machine.load_certificate(tls_cert, tls_key) if tls_cert and tls_key else None
    setup = Setup(
        _folder(data),
        config,
        (host or "").strip(" []") or None,
        port,
        password,
        tls,
        ssh,
        not no_web,
        public_url,
        Share(share_via) if share or share_via else None,
        keeps_awake=not print_port,
    )
    for warning in _warnings_about(setup):
        click.echo(f"Warning: {warning}", err=True)
    output = Output()
    logging.basicConfig(level=logging.INFO, handlers=[output])
    logging.captureWarnings(True)
    with output, asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serve_until_stopped(setup, output, stop_with_stdin=stop_with_stdin, print_port=print_port))


@main.command()
@_data_option
def check(data: Path | None) -> None:
    """Exit 0 if the database is sound and every balance equals its ledger."""
    count, faults = check_ledger(_folder(data) / database.FILE_NAME)
    if faults:
        raise CannotRun("\n".join(faults))
    click.echo(f"The database is sound, and every balance equals its ledger ({count} checked).")


@main.command()
@click.argument("file", type=_PATH)
@_data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the database, and any SSH keys, into FILE. Safe while the server runs."""
    back_up(_folder(data) / database.FILE_NAME, file)
    click.echo(f"Saved {file}. To go back to it, stop the server and give it to `bj-server restore`.")


@main.command()
@click.argument("file", type=_PATH)
@_data_option
def restore(file: Path, data: Path | None) -> None:
    """Go back to the backup in FILE, and keep what it replaces. Stop the server first."""
    folder = _folder(data)
    kept = restore_backup(file, folder / database.FILE_NAME)
    click.echo(f"Restored {file} into {folder}.")
    if kept:
        click.echo(f"What it replaced is in {kept}.")


@main.command("host-link")
@_data_option
def host_link(data: Path | None) -> None:
    """Print a link that makes one device a host. Safe while the server runs."""
    folder = _folder(data)
    with database.reading(folder / database.FILE_NAME) as db:
        found = db.execute("SELECT value FROM meta WHERE key = 'link'").fetchone()
    if found is None:
        raise CannotRun(
            f"This version of bj-server has not run in {folder}. Start it, and it prints the link."
        )
    try:
        key = hand_over_key(folder)
    except OSError as error:
        raise CannotRun(f"Cannot write in {folder}: {error.strerror}.") from error
    click.echo(for_host(found[0], key, web=True))


def _folder(data: Path | None) -> Path:
    """`--data`, from before or after the subcommand, or the user's own data folder."""
    given: Path | None = data or click.get_current_context().find_root().params["data"]
    return given or platformdirs.user_data_path("blackjack-night", False) / "server"


def _new_loop() -> asyncio.AbstractEventLoop:
    """On Windows, asyncio's own loop stops listening after one reset connection."""
    if sys.platform == "win32":
        from winloop import new_event_loop
    else:
        from uvloop import new_event_loop
    loop: asyncio.AbstractEventLoop = new_event_loop()
    return loop
