"""Finding out what a player missed while their connection was down."""

import copy

from bj_client.client import Client
from bj_client.present.words.absence import Bookmark
from bj_client.present.words import absence
from bj_client.present.words.news import News
from bj_protocol.events import Record


async def catch_up(client: Client, before: Bookmark, sent_bet: int | None, *, waited: bool) -> list[News]:
    """Call it once the client is back where it belongs. Raises `Refusal` if the connection goes again.

    `sent_bet` is one that got no answer. A player who has `waited` is always told of a lost seat.
    """
    view, me = copy.deepcopy(client.view), client.name
    now = absence.bookmark(view, me, client.balance + client.staked)
    rounds = await _rounds_between(client, before, now)
    said = absence.missed(before, now, rounds, view, me)
    kept = client.held_table == before.table
    if before.table and (rounds or (waited and (said or not kept))):
        said.append(absence.seat_news(kept=kept, seated=now.table == before.table))
    news = [News(" ".join(said))] if said else []
    if sent_bet is not None and (unplaced := absence.unplaced(sent_bet, before.round, rounds, view, me)):
        news.append(unplaced)
    return news


async def _rounds_between(client: Client, before: Bookmark, now: Bookmark) -> list[Record]:
    """Oldest first. A round that is settled while this waits is shown as usual, so it is left out."""
    if not before.table or (before.table, before.round) == (now.table, now.round):
        return []
    records = [past.record for past in reversed((await client.history(limit=100)).rounds)]
    return [
        record
        for record in records
        if record.table == before.table
        and record.round >= before.round
        and not (record.table == now.table and record.round >= now.round)
        and any(bettor.name == client.name for bettor in record.bettors)
    ]
