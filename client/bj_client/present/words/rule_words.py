"""A table's rules, written from its options."""

from bj_client.present.bets.side_words import offered, pay_table, title
from bj_client.present.formats import format_of
from bj_client.present.formats.open_play import AIM
from bj_client.present.grammar import counted, listed
from bj_protocol.chips import format_chips
from bj_protocol.rules import PRESETS, Rules, TableSettings

#: The one fact in a headline that is a warning.
STACKED = "STACKED"
_STACKED = "The host has stacked this table's cards."
_NUMBERS = {5: "Five", 6: "Six", 7: "Seven"}


def headline(settings: TableSettings, progress: str = "", *, shorthand: bool = True) -> list[str]:
    """The few facts that tell one table from another, the most telling first.

    `progress` says how far a tournament has got, in place of its length.
    """
    rules = settings.rules
    facts = [
        (settings.stacked, STACKED),
        (True, progress or format_of(settings).headline(settings)),
        (not settings.ranked, "not in the standings"),
    ]
    in_short = [
        (rules != PRESETS.get(settings.preset, rules), "house rules"),
        (rules.side_bets, "side bets"),
        (True, counted(rules.decks, "deck")),
        (rules.blackjack_pays != "none", rules.blackjack_pays),
        (rules.aces == "chosen", "pick your aces"),
        (rules.charlie, f"{rules.charlie} cards win"),
        (rules.double == "none" and rules.split_hands == 1 and rules.aces != "chosen", "hit or stand"),
        (rules.hole_card == "none", "no hole card"),
        (rules.surrender, "surrender"),
        (rules.dealer_hits_soft_17, "dealer hits soft 17"),
        (settings.turns == "together", "all play at once"),
        (settings.min_bet != TableSettings().min_bet or settings.max_bet, f"bets {bet_range(settings)}"),
    ]
    return [text for applies, text in facts + in_short * shorthand if applies and text]


def in_plain_words(settings: TableSettings) -> str:
    """What kind of game it is, for someone who knows none of blackjack's terms."""
    rules, format_ = settings.rules, format_of(settings)
    is_simple = rules.double == "none" and rules.split_hands == 1
    kind = "The simple game: take a card, or stand." if is_simple else "Blackjack as in a casino."
    if rules.charlie:
        kind = f"{_NUMBERS.get(rules.charlie, rules.charlie)} cards without going over 21 win."
    said = [
        (settings.stacked, f"{STACKED}: the host has chosen the cards."),
        (True, format_.in_plain_words(settings)),
        (not format_.has_own_game, kind),
        (rules.aces == "chosen", "You pick what your aces count."),
        (rules.side_bets, "Side bets can win big."),
        (settings.turns == "together", "Everyone plays at once."),
        (rules.hole_card == "none" and not format_.has_own_game, "The dealer takes her second card last."),
        (not is_simple and rules.decks <= 2, "It has few cards, which suits counting them."),
        (rules != PRESETS.get(settings.preset, rules), "It has house rules."),
        (settings.min_bet != TableSettings().min_bet or settings.max_bet, f"Bets are {bet_range(settings)}."),
        (not settings.ranked, "It is not in the standings."),
    ]
    return " ".join(text for applies, text in said if applies and text)


def bet_range(settings: TableSettings) -> str:
    low = format_chips(settings.min_bet)
    return f"{low} to {format_chips(settings.max_bet)}" if settings.max_bet else f"from {low}"


def motto(rules: Rules) -> list[str]:
    """What a casino would print on the cloth."""
    if rules.blackjack_pays != "none":
        first = f"Blackjack pays {rules.blackjack_pays.replace(':', ' to ')}"
    elif rules.charlie:
        first = f"{_NUMBERS.get(rules.charlie, rules.charlie)} cards win"
    else:
        first = "Nearest to 21 wins"
    dealer = "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer draws to 16 and stands on 17"
    return [first, dealer, "Insurance pays 2 to 1"] if rules.insurance else [first, dealer]


def gist(settings: TableSettings) -> list[str]:
    """What a guest needs for a first hand, with none of the game's terms."""
    said = [AIM, *_wins(settings.rules)[:-1], format_of(settings).terms(settings)]
    return [*filter(None, said), *([_STACKED] if settings.stacked else [])]


def sentences(settings: TableSettings) -> list[str]:
    """The rules in short."""
    rules = settings.rules
    said = [AIM, _cards(rules), *_wins(rules), _dealer(rules)]
    if moves := _moves(rules):
        said.append(f"You may {listed(moves)}.")
    if titles := [title(name) for name in offered(rules)]:
        said.append(f"Side bets, if you like: {listed(titles)}.")
    if terms := format_of(settings).terms(settings):
        said.append(terms)
    if settings.stacked:
        said.append(_STACKED)
    return said


def fine_print(settings: TableSettings) -> list[str]:
    """The rules that `sentences` leaves out, for the help page."""
    rules = settings.rules
    aces = "are played like any other hand" if rules.hit_split_aces else "get one card each"
    aces += ", and may be split again" if rules.resplit_aces else ", with no second split"
    shuffled = f"once {rules.penetration:.0%} is dealt" if rules.penetration else "before every round"
    split = f"Split: two cards of equal value become two hands, up to {rules.split_hands}. Split aces {aces}."
    if rules.double != "none":
        split += " You may double after." if rules.double_after_split else " You may not double after."
    surrender = "Surrender: as your first move, give up the hand and get half the bet back"
    surrender += ", whatever she then draws." if rules.hole_card == "none" else "."
    lines = [
        (rules.double != "none", "Double: a second stake, and exactly one more card."),
        (rules.split_hands > 1, split),
        (rules.surrender, surrender),
        (rules.insurance, "Insurance: against an ace, half your bet that pays 2:1 on her blackjack."),
        *((True, pay_table(name, rules.decks)) for name in offered(rules)),
        (rules.side_bets, "A side bet is at most your bet, and pays whatever becomes of the hand."),
        (rules.hole_card == "peek", "Under an ace or a ten she looks at once, and 21 ends the round."),
        (rules.hole_card == "none", "She takes her second card only after everyone has played."),
        (
            rules.hole_card != "peek" and rules.blackjack_pays != "none",
            "Her blackjack, found at the end, takes all that you have staked on a waiting hand.",
        ),
        (
            rules.aces == "chosen",
            "Her two aces are 12, and an ace with a ten is 21; with any other card a coin makes her "
            "ace 1 or 11. An ace that she draws is 11.",
        ),
        (
            True,
            f"{counted(rules.decks, 'deck')}, shuffled {shuffled}. Bets {bet_range(settings)}. With "
            f"company you have {settings.bet_seconds:g} s to bet and {settings.turn_seconds:g} s "
            + ("for your hand, all playing at once." if settings.turns == "together" else "for a move."),
        ),
        (
            True,
            f"At a full table a bot gives its seat to a person, and so does anyone who has not bet for "
            f"{settings.idle_seconds / 60:.4g} min.",
        ),
        (
            settings.bet_behind,
            "Bet behind: anyone here may stake their own chips on another seat's first hand. It wins or "
            "loses as that hand does, and no double or split raises it.",
        ),
        (not settings.ranked, "Rounds here do not count in the standings."),
    ]
    return [text for applies, text in lines if applies]


def _cards(rules: Rules) -> str:
    ace = "you pick 1 or 11 for each ace" if rules.aces == "chosen" else "an ace 1 or 11, as suits you"
    return f"Picture cards count 10, and {ace}."


def _wins(rules: Rules) -> list[str]:
    at_once = ["Exactly 21"] if rules.twenty_one_wins else []
    if rules.charlie:
        at_once.append(f"{_NUMBERS.get(rules.charlie, rules.charlie)} cards without busting")
    ways = ", or ".join(at_once).capitalize() + ("," if at_once[1:] else "")
    said = [f"{ways} wins at once."] if at_once else []
    if rules.blackjack_pays == "none":
        return [*said, "A win pays 1:1, and a tie returns your bet."]
    return [*said, f"A win pays 1:1, and a blackjack (21 in two cards) pays {rules.blackjack_pays}."]


def _dealer(rules: Rules) -> str:
    if rules.dealer_charlie:
        soft = " and on a soft 17" if rules.dealer_hits_soft_17 else ""
        return f"The dealer draws below 17{soft}, and wins if she reaches {rules.charlie} cards."
    ending = "on a soft 17" if rules.dealer_hits_soft_17 else "stands on 17"
    return f"The dealer draws below 17, and {ending}."


def _moves(rules: Rules) -> list[str]:
    moves = [
        (rules.double != "none", "double" if rules.double == "any" else f"double on a hard {rules.double}"),
        (rules.split_hands > 1, "split"),
        (rules.surrender, "surrender"),
        (rules.insurance, "insure"),
    ]
    return [move for applies, move in moves if applies]
