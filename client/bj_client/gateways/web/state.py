"""From what `present/` shows to what the page draws, in the types of `to_page.py`."""

from collections.abc import Iterable

import msgspec

from bj_client.gateways.web import to_page
from bj_client.gateways.web.felt import colour_at, felt_of
from bj_client.present import keys
from bj_client.present.answers import Choice
from bj_client.present.bets import amounts, side_stakes
from bj_client.present.bets.amounts import Stakes, chips_to_tap
from bj_client.present.felt import is_about_to_move
from bj_client.present.formats.open_play import Offer
from bj_client.present.news import News
from bj_client.present.pages.blocks import Block, Page
from bj_client.present.pages.replay import Replay, caption
from bj_client.present.presenter import Presenter
from bj_client.present.prompts.lesson import Lesson
from bj_client.present.prompts.prompt import Prompt, Topic
from bj_client.present.prompts.side_questions import Aside
from bj_client.present.prompts.table_form import FIELDS, TableForm, label_of
from bj_client.present.prompts.turn_prompt import TOO_FEW_CHIPS
from bj_client.present.words import labels
from bj_client.present.words.bidi import isolate_names
from bj_protocol.chips import CHIP, count_chips
from bj_protocol.events import Listing
from bj_protocol.options import RULE_KEYS, Option, Value, show_value
from bj_protocol.reactions import REACTIONS
from bj_protocol.view import View

# They must fit in one frame.
_MUTES_KEPT, _CHATS_KEPT = 12, 8


def reactions(prompt: Prompt, view: View | None, me: str) -> list[tuple[str, str]]:
    is_busy = prompt.topic in (Topic.SURE, Topic.TRICK, Topic.COUNT, Topic.OFFLINE)
    return [] if view is None or is_busy or is_about_to_move(view, me) else list(REACTIONS.items())


def whereabouts(presenter: Presenter, me: str) -> to_page.Whereabouts:
    view, muted = presenter.view, sorted(presenter.muted)[:_MUTES_KEPT]
    watch = bool(view and not (presenter.seat or me in view.waiting))
    return to_page.Whereabouts(
        view.table if view else "", watch, presenter.last_bet, presenter.side_bets, muted
    )


def last_chat(presenter: Presenter) -> dict[str, int]:
    return dict(list(presenter.last_chat.items())[-_CHATS_KEPT:])


def table(view: View, count: str) -> to_page.Table:
    marks = [count, "paused" if view.paused else "", f"code {view.table}" if view.settings.private else ""]
    # The felt has the countdown.
    facts = [
        fact for fact in labels.table_facts(view, shorthand=False) if fact != labels.rounds_left(view).lower()
    ]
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
        targets=[
            to_page.Target(target.choice.id, target.choice.label, *target[1:]) for target in prompt.targets
        ],
        barred=_choices(prompt.barred),
        unaffordable=_choices(move._replace(note=TOO_FEW_CHIPS) for move in prompt.unaffordable),
        sides=[to_page.Side(s.id, s.label, s.key, s.note, s.id in side_bets) for s in prompt.sides],
        stakes=_stakes(prompt.stakes, prompt.offers, view) if prompt.stakes and view else None,
    )


def preview(draft: str, stakes: Stakes, side_bets: dict[str, int]) -> to_page.Preview:
    amount, problem = amounts.preview(draft, stakes)
    return to_page.Preview(draft, amount // CHIP, side_stakes.on_top(side_bets, amount, stakes), problem)


def aside(aside: Aside) -> to_page.Aside:
    text, choices = isolate_names(aside.text), _choices(aside.choices)
    return to_page.Aside(aside.about, text, aside.brief, not aside.accepted, choices)


def lesson(lesson: Lesson, number: int) -> to_page.Lesson:
    piles = [(pile.label, to_page.Hand(pile.cards, pile.said, "", "")) for pile in lesson.piles]
    words = lesson.headline, lesson.tone, list(lesson.sentences)
    return to_page.Lesson(number, lesson.score, piles, *words, _choices(lesson.choices))


def call_out(news: News) -> to_page.CallOut | None:
    if moment := news.moment:
        return to_page.CallOut(moment.kind, list(moment.names), moment.colour, isolate_names(moment.words))
    if reaction := news.reaction:
        return to_page.CallOut("reaction", [news.speaker], reaction.colour, reaction.emoji)
    return None


def news(news: News, view: View | None) -> to_page.News:
    """What a player or the host wrote stays as it is."""
    text, step = news.text if news.speaker else isolate_names(news.text), news.step
    buttons, colour = [(step.label, step.line)] if step and step.label else [], colour_at(view, news.speaker)
    return to_page.News(text, news.tone, news.speaker, news.seconds, news.unplaced // CHIP, buttons, colour)


def _choices(choices: Iterable[Choice]) -> list[to_page.Choice]:
    return [to_page.Choice(choice.id, choice.label, choice.key, choice.note) for choice in choices]


def _stakes(stakes: Stakes, offers: Iterable[Offer], view: View) -> to_page.Stakes:
    rungs = [rung // CHIP for rung in amounts.rungs(stakes)]
    text = f"You have {count_chips(stakes.chips)}{labels.limits_text(view, stakes)}."
    figures = stakes.largest // CHIP, stakes.repeat // CHIP, chips_to_tap(stakes), rungs
    offered = [(amount // CHIP, isolate_names(words)) for amount, words in offers]
    can_go_all_in = stakes.chips - stakes.largest < CHIP
    return to_page.Stakes(stakes.round, *figures, text, can_go_all_in, offered, not view.settings.max_bet)


def shortcuts(presenter: Presenter) -> to_page.Keys:
    commands = keys.shortcuts(presenter.seat, at_table=presenter.view is not None)
    return to_page.Keys(commands, keys.OPEN_FIELD, keys.RESERVED)


def replay(replay: Replay, me: str) -> to_page.Replay:
    frames = [
        to_page.Frame(felt_of(view, me), isolate_names(caption(view, me)[0])) for view in replay.views()
    ]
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

    return msgspec.convert(isolated(msgspec.to_builtins(page.blocks)), list[Block])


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
