"""The commands in which the coach has a part."""

from bj_client.coach.counter import MODES
from bj_client.coach.lessons import phrases
from bj_client.present.answers import tidy
from bj_client.present.pages.blocks import blocks
from bj_client.session.session import Session
from bj_client.session.slash.running import misuse, slash
from bj_protocol.errors import Refusal
from bj_protocol.numbers import read_number
from bj_protocol.text import name_key


@slash("rules", "[TABLE]", "A table's rules, and the house's edge there", "coach")
async def _rules(session: Session, rest: str) -> None:
    listings = await session.client.list_tables() if rest else []
    named = next((listing for listing in listings if name_key(listing.table) == name_key(rest)), None)
    if rest and named is None:
        raise Refusal("no_such_table", f"No table in the lobby is called {rest[:32]}.")
    settings = (named or session.table()).settings
    if settings.coach and session.coach.allowed:
        session.front.show(
            pending := blocks.rules(settings, phrases.WORKING)._replace(pending=phrases.WORKING)
        )
        session.front.complete(pending, blocks.rules(settings, await session.coach.edge(settings.rules)))
    else:
        session.front.show(blocks.rules(settings))


@slash("me", "", "Your bankroll, your luck, your skill and your mistakes", "coach")
async def _me(session: Session, rest: str) -> None:
    profile = await session.client.profile()
    if session.coach.allowed:
        session.front.show(pending := blocks.profile(profile).awaiting("Weighing luck against skill…"))
        session.front.complete(pending, blocks.profile(profile, await session.coach.assessment()))
    else:
        session.front.show(blocks.profile(profile))


@slash("odds", "", "A hint: the best move now, and why", "coach")
async def _odds(session: Session, rest: str) -> None:
    await session.show_odds()


@slash("review", "[on|off]", "After each round, what a mistake cost", "coach")
async def _review(session: Session, rest: str) -> None:
    choice = rest.lower() or ("off" if session.coach.reviews else "on")
    if choice not in ("on", "off"):
        raise misuse("review")
    session.home.remember("review", choice)
    in_vain = choice == "on" and not session.coach.allowed
    session.tell(f"Reviews are {choice}{', but this table plays without the coach' * in_vain}.")


@slash("chart", "", "The best move for every hand at this table", "coach")
async def _chart(session: Session, rest: str) -> None:
    rules, waiting = session.table().rules, blocks.Page(phrases.CHART, [])
    session.coach.check_allowed()
    pending = waiting.awaiting("Working out the chart, which takes some seconds the first time…")
    session.front.show(pending)
    try:
        page = phrases.chart(
            await session.coach.studies.chart(rules), session.shown.view, session.client.name
        )
    except Refusal as refusal:
        page = waiting._replace(blocks=[blocks.Prose("", [refusal.message])])
    session.front.complete(pending, page)


@slash("count", "[on|quiz|off]", "Show the Hi-Lo count; or hide it, and be asked for it", "coach")
async def _count(session: Session, rest: str) -> None:
    view, mode = session.shown.view or session.table(), tidy(rest) or "on"
    session.coach.check_allowed()
    if mode in MODES:
        session.tell(session.counter.switch(mode, view))
    elif (answer := read_number(rest)) is not None and answer == int(answer):
        session.tell(session.counter.mark(int(answer), view))
    else:
        raise misuse("count")
    session.shown.quiz = None
