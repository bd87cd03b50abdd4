"""The page's menu. Each entry stands for a slash command, or opens a few more."""

from bj_client.client import Client
from bj_client.coach.counter import MODES
from bj_client.gateways.web.to_page import MenuEntry, MenuGroup
from bj_client.present.bets.behind import may_back
from bj_client.present.formats import format_of
from bj_client.present.presenter import Presenter


def menu(
    client: Client, presenter: Presenter, counting: str, *, reviews: bool, has_bots: bool
) -> list[MenuEntry | MenuGroup]:
    view, seat = presenter.view, presenter.seat
    coached = view and view.settings.coach
    coach = _entries(
        (coached, "Strategy chart", "/chart"),
        (coached, f"Count: {counting}", f"/count {MODES[(MODES.index(counting) + 1) % len(MODES)]}"),
        (coached or not view, f"Reviews: {'on' if reviews else 'off'}", "/review"),
        (coached or not view, "Luck and skill", "/me"),
    )
    table = _entries(
        (view, "Rules", "/rules"),
        (view and may_back(view, client.name), "Bet behind", "/back"),
        (view, "Who is here", "/who"),
        (view and not view.is_full, "Add a bot", "/bot add"),
        (view and has_bots, "Remove a bot", "/bot remove"),
        (seat, "Just watch", "/watch"),
    )
    settings = _entries(
        (True, "Change PIN" if client.has_pin else "Set a PIN", "/pin"),
        (not client.is_host, "Host", "/host"),
        (True, "Sign out", "/logout"),
        (True, "Sign out other devices", "/logout others"),
    )
    return [
        *_entries(
            (client.is_host, "Host", "/host"),
            (True, "Invite friends", "/invite"),
            (True, "Scores", "/standings"),
            (not (seat and view and format_of(view).is_under_way(view)), "Practice", "/practice"),
            (seat and view and view.rules.side_bets, "Side bets", "/side"),
            (not view, "Who is here", "/who"),
            (seat and not seat.sitting_out, "Sit out", "/sitout"),
            (seat and seat.sitting_out, "Come back in", "/sit"),
        ),
        *(
            MenuGroup(label, entries)
            for label, entries in (("This table", table), ("Coach", coach))
            if entries
        ),
        MenuGroup("Settings", settings, has_switches=True),
        MenuEntry("Help", "/help"),
        MenuEntry("Leave the game", "/quit"),
    ]


def _entries(*rows: tuple[object, str, str]) -> list[MenuEntry]:
    return [MenuEntry(label, line) for applies, label, line in rows if applies]
