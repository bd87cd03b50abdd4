"""From what `present/` shows to what the page draws, in the types of `to_page.py`."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bj_client.gateways.web import to_page
from bj_client.present import keys
from bj_client.present.answers import Choice
from bj_client.present.bets import amounts, side_stakes
from bj_client.present.bets.amounts import Stakes, chips_to_tap, stack_of
from bj_client.present.bets.behind import Wish, may_back
from bj_client.present.felt import (
    colour_of,
    is_about_to_move,
    is_thinking,
    ranking,
    round_the_felt,
    shows_podium,
    swept,
)
from bj_client.present.pages.blocks import Block, Button, Commands, Page, Prose
from bj_client.present.pages.replay import Replay, caption
from bj_client.present.presenter import Presenter
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.side_questions import Aside
from bj_client.present.prompts.table_form import FIELDS, TableForm, label_of
from bj_client.present.prompts.turn_prompt import TOO_FEW_CHIPS
from bj_client.present.words import labels, rule_words
from bj_client.present.words.behind import marks
from bj_client.present.words.bidi import isolate_names
from bj_client.present.words.buttons import without_commands
from bj_client.present.words.cards import card_names, total_text
from bj_client.present.words.grammar import ordinal
from bj_client.present.words.news import MESSAGE_SECONDS, News, Tone
from bj_client.present.words.results import said_once
from bj_protocol.chips import CHIP, count_chips, format_chips
from bj_protocol.events import Listing
from bj_protocol.hand import Outcome
from bj_protocol.options import RULE_KEYS, Option, Value, show_value
from bj_protocol.reactions import REACTIONS
from bj_protocol.view import Place, Seat, View

# They must fit in one frame.
_MUTES_KEPT = 12


def felt(view: View, me: str, *, newcomer: bool = False, wish: Wish | None = None) -> to_page.Felt:
    view = swept(view, me)
    deal, podium = view.deal, view.podium if shows_podium(view) else []
    explains = labels.explains_rules(view, me, newcomer=newcomer) and not (deal.order or podium)
    said = card_names(deal.dealer.cards) + (", with one card hidden" if deal.hole_down else "")
    return to_page.Felt(
        deal=f"{view.id}:{deal.round}",
        dealer=to_page.Hand(labels.dealer_cards(view), said, *labels.dealer_label(view)),
        seats=[_seat(view, seat, me) for seat in view.seats.values()],
        motto=rule_words.motto(view.rules),
        rules=[without_commands(rule)[0] for rule in rule_words.sentences(view.settings)] if explains else [],
        podium=[_place(view, place, count_chips(place.chips)) for place in podium],
        shoe=view.cards_left if view.rules.penetration and view.id else None,
        shoe_note=labels.shoe_note(view),
        result=_result(view, me),
        rounds_left=labels.rounds_left(view),
        ranking=[_place(view, place, format_chips(place.chips)) for place in ranking(view)],
        behind=[to_page.Behind(*mark) for mark in marks(view, me, wish)],
    )


def _result(view: View, me: str) -> to_page.Result | None:
    if not (said := said_once(view, me)):
        return None
    (tone, why, amount), seat = said, view.seats.get(me)
    is_blackjack = bool(seat and seat.result and seat.hands and seat.hands[0].state == Outcome.BLACKJACK)
    return to_page.Result(tone, isolate_names(why), amount, is_blackjack and tone == "win")


def _place(view: View, place: Place, chips: str) -> to_page.Place:
    return to_page.Place(ordinal(place.place), place.name, chips, _colour(view, place.name))


def _colour(view: View | None, name: str) -> int:
    return colour_of(view.seats[name]) if view and name in view.seats else 0


def own_felt(presenter: Presenter, view: View, me: str) -> to_page.Felt:
    shown = felt(view, me, newcomer=presenter.newcomer, wish=presenter.wish)
    if shown.result and not (me in view.seats and view.seats[me].hands):
        # The middle of the felt has what the player's bet behind came to.
        shown.behind = [bet for bet in shown.behind if bet.backer != me or bet.tone not in ("win", "lose")]
    if not presenter.seat and may_back(view, me):
        shown.tip = "Tap a friend’s seat to bet behind it."
    return shown


def reactions(prompt: Prompt, view: View | None, me: str) -> list[tuple[str, str]]:
    is_busy = prompt.topic in (Topic.SURE, Topic.COUNT, Topic.OFFLINE)
    return [] if view is None or is_busy or is_about_to_move(view, me) else list(REACTIONS.items())


def _seat(view: View, seat: Seat, me: str) -> to_page.Seat:
    tone, note = ("dim", away) if (away := labels.absence(view, seat)) else labels.result_label(seat)
    if seat.name == me and seat.result and seat.hands and not away:
        # The result in the middle of the felt has the amount.
        note = ""
    net, stake = seat.result.net if seat.result else 0, labels.main_stake(seat)
    _, left, right = round_the_felt(view, me)
    row = left if seat in left else right if seat in right else [seat]
    return to_page.Seat(
        *(seat.name, colour_of(seat), seat.name == me, seat.bot, format_chips(seat.balance)),
        *(format_chips(stake) if stake else "", stack_of(stake)),
        spots=[to_page.Spot(s.label, format_chips(s.stake), s.tone) for s in labels.side_spots(view, seat)],
        paid=stack_of(max(abs(net), CHIP)) if net else [],
        won=net > 0,
        hands=[_hand(view, seat, index) for index in range(len(seat.hands))],
        turn=is_thinking(view, seat),
        can_back=seat.name in may_back(view, me),
        tone=tone,
        note=note,
        side="left" if row is left else "right" if row is right else "foot",
        place=row.index(seat) + 1 if row[1:] else 2,
    )


def _hand(view: View, seat: Seat, index: int) -> to_page.Hand:
    hand, decision = seat.hands[index], view.turns.get(seat.name)
    # The seat says what a single hand came to.
    tone, note = labels.hand_label(view, seat, index, with_net=len(seat.hands) > 1)
    total = total_text(hand, view.rules) if hand.cards else ""
    stake, live = (
        format_chips(hand.stake) if seat.hands[1:] else "",
        bool(decision and decision.hand == index),
    )
    return to_page.Hand([*hand.cards], card_names(hand.cards), total, note, tone, stake, hand.doubled, live)


def whereabouts(presenter: Presenter, *, waits_for_seat: bool) -> to_page.Whereabouts:
    view, muted = presenter.view, sorted(presenter.muted)[:_MUTES_KEPT]
    watch = bool(view and not (presenter.seat or waits_for_seat))
    return to_page.Whereabouts(
        view.table if view else "", watch, presenter.last_bet, presenter.side_bets, muted
    )


def table(view: View, count: str) -> to_page.Table:
    marks = [count, "paused" if view.paused else "", "private" if view.settings.private else ""]
    # The felt has the countdown.
    facts = [fact for fact in labels.table_facts(view) if fact != labels.rounds_left(view).lower()]
    return to_page.Table(view.table, labels.table_title(view), [*filter(None, marks), *facts])


def lobby(tables: list[Listing], main_table: str, me: str) -> list[to_page.Listing]:
    return [_listing(table, main_table, me) for table in sorted(tables, key=lambda t: t.table != main_table)]


def _listing(table: Listing, main_table: str, me: str) -> to_page.Listing:
    stands_out = table.table == main_table or table.players != table.bots or table.opened_by == me
    return to_page.Listing(
        *(table.table, labels.table_title(table), labels.listing_in_plain_words(table), stands_out),
        *(isolate_names(labels.listing_players(table)), len(table.players), table.settings.seats),
        *(table.tournament_running, labels.can_close(table, me)),
    )


def prompt(prompt: Prompt, view: View | None, side_bets: dict[str, int]) -> to_page.Prompt:
    return to_page.Prompt(
        *(prompt.topic, prompt.number, prompt.title, isolate_names(prompt.text), bool(prompt.question)),
        spelt=prompt.spelt,
        choices=_choices(prompt.choices),
        barred=_choices(prompt.barred),
        unaffordable=_choices(move._replace(note=TOO_FEW_CHIPS) for move in prompt.unaffordable),
        sides=[to_page.Side(s.id, s.label, s.key, s.note, s.id in side_bets) for s in prompt.sides],
        stakes=_stakes(prompt.stakes, view) if prompt.stakes and view else None,
    )


def preview(draft: str, stakes: Stakes, side_bets: dict[str, int]) -> to_page.Preview:
    amount, problem = amounts.preview(draft, stakes)
    return to_page.Preview(draft, amount // CHIP, side_stakes.on_top(side_bets, amount, stakes), problem)


def aside(aside: Aside) -> to_page.Aside:
    text, choices = isolate_names(aside.text), _choices(aside.choices)
    return to_page.Aside(aside.about, text, aside.brief, not aside.accepted, choices)


def call_out(news: News) -> to_page.CallOut | None:
    if moment := news.moment:
        return to_page.CallOut(moment.kind, list(moment.names), moment.colour, isolate_names(moment.words))
    if reaction := news.reaction:
        return to_page.CallOut("reaction", [news.speaker], reaction.colour, reaction.emoji)
    return None


def news(news: News, view: View | None = None) -> to_page.News:
    """What a player or the host wrote stays as it is."""
    is_ours = not news.speaker and (news.tone != Tone.HOST or news.table)
    text, buttons = without_commands(news.text) if is_ours else (news.text, [])
    buttons += [("Join", f"/join {news.table}")] if news.table else []
    seconds, shown = (
        MESSAGE_SECONDS if buttons else news.seconds,
        text if news.speaker else isolate_names(text),
    )
    return to_page.News(
        shown, news.tone, news.speaker, seconds, news.unplaced // CHIP, buttons, _colour(view, news.speaker)
    )


def _choices(choices: Iterable[Choice]) -> list[to_page.Choice]:
    return [to_page.Choice(choice.id, choice.label, choice.key, choice.note) for choice in choices]


def _stakes(stakes: Stakes, view: View) -> to_page.Stakes:
    rungs = [rung // CHIP for rung in amounts.rungs(stakes)]
    text = f"of {count_chips(stakes.chips)}{labels.limits_text(view, stakes)}"
    return to_page.Stakes(
        stakes.round, stakes.largest // CHIP, stakes.repeat // CHIP, chips_to_tap(stakes), rungs, text
    )


def shortcuts(presenter: Presenter) -> to_page.Keys:
    commands = keys.shortcuts(presenter.seat, at_table=presenter.view is not None)
    return to_page.Keys(commands, keys.OPEN_FIELD, keys.RESERVED)


def replay(replay: Replay, me: str) -> to_page.Replay:
    frames = [to_page.Frame(felt(view, me), isolate_names(caption(view, me)[0])) for view in replay.views()]
    return to_page.Replay(
        [*map(isolate_names, replay.facts)], replay.back, replay.known, replay.has_older, frames
    )


def blocks(page: Page) -> list[Block]:
    def isolated(value: object) -> object:
        if isinstance(value, dict):
            return {key: isolated(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [isolated(each) for each in value]
        return isolate_names(value) if isinstance(value, str) else value

    blocks: list[Block] = []
    for block in page.blocks:
        if isinstance(block, Prose):
            parts = [without_commands(paragraph) for paragraph in block.paragraphs]
            blocks.append(replace(block, paragraphs=[text for text, _ in parts]))
            buttons = [Button(*entry) for _, entries in parts for entry in entries]
            blocks += [Commands(buttons)] if buttons and not block.folded else []
        else:
            blocks.append(block)
    return msgspec.convert(isolated(msgspec.to_builtins(blocks)), list[Block])


def form(form: TableForm, taken: Iterable[str]) -> to_page.Form:
    values, (wrong, problem) = form.values, form.problem(taken) or ("", "")
    fields = [_field(option, values[option.key], problem if option.key == wrong else "") for option in FIELDS]
    return to_page.Form(fields, form.remark())


def _field(option: Option, value: Value, problem: str) -> to_page.Field:
    shown = value if isinstance(value, bool) else show_value(value)
    choices = [] if isinstance(value, bool) or option.span else [*map(show_value, option.choices)]
    return to_page.Field(
        option.key, label_of(option.key), option.help, shown, choices, option.key in RULE_KEYS, problem
    )
