"""A link as a QR code, for the server's invitation and the clients' alike."""

_QUIET_MODULES = 2


def modules(link: str) -> list[list[bool]]:
    """A code's squares, True for dark, with its light border."""
    # Imported here, since few runs draw one.
    import segno

    code = segno.make_qr(link, error="L")
    return [[bool(module) for module in row] for row in code.matrix_iter(border=_QUIET_MODULES)]


def half_blocks(rows: list[list[bool]]) -> list[str]:
    """Draw two rows to a line. Show them black on white, whatever the terminal's own colours."""
    pairs = zip(rows[::2], [*rows[1::2], [False] * len(rows)], strict=False)
    return ["".join(" ▄▀█"[2 * top + low] for top, low in zip(*pair, strict=True)) for pair in pairs]
