"""The flags that say how friends elsewhere reach the server."""

import re

import click

from bj_protocol.codec import DEFAULT_PORT
from bj_server.config.settings import Setup, Via


def read_url(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    found = re.fullmatch(
        r"(?i)(https?)://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[^\s?#]*)?", text.strip(), re.ASCII
    )
    if found is None:
        raise click.BadParameter("write it in full and in ASCII, as in https://cards.example.org.")
    return f"{found[1]}://{found[2]}".lower() + f"{found[3] or ''}{found[4] or ''}".rstrip("/") + "/"


def read_via(context: click.Context, option: click.Parameter, text: str | None) -> Via | None:
    if text is None:
        return None
    found = re.fullmatch(r"([^\s:]+@)?(\w[\w.-]*|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?", text.strip(), re.ASCII)
    if found is None or not 0 < (port := int(found[3] or DEFAULT_PORT)) < 2**16:
        raise click.BadParameter("write it as USER@HOST, or USER@HOST:PORT with the port for friends.")
    return Via((found[1] or "") + found[2].strip("[]"), port)


def warnings_about(setup: Setup) -> list[str]:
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
