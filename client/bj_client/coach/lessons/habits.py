"""How well a player decides over many rounds, the mistakes that recur, and the drill that cures them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mode

from bj_client.coach.solver.mistakes import Judged, Mistake, judge_round
from bj_client.present.pages.chart import Situation
from bj_protocol.events import Record
from bj_protocol.options import rule_options, show_value
from bj_protocol.rules import PRESETS, Rules


@dataclass(frozen=True)
class Habit:
    #: The best move depends on the rules, so the same situation under others is another habit.
    rules: Rules
    #: The situation's name, such as `hard 16 against 10`, and its token for the drill, such as `16vT`.
    name: str
    token: str
    #: The slip that was made most often there.
    played: str
    best: str
    times: int
    #: What the slips cost together, in hundredths of a chip.
    cost: int


@dataclass(frozen=True)
class Skill:
    decisions: int
    right: int
    #: All that `review` gives for the same rounds, in their order.
    mistakes: list[Mistake]
    #: The situations that were played wrong more than once, dearest first.
    habits: list[Habit]


def assess(records: Iterable[Record], name: str) -> Skill:
    moves = [(record.rules, judged) for record in records for judged in judge_round(record, name)]
    wrong: dict[tuple[Rules, Situation], list[Mistake]] = defaultdict(list)
    for rules, judged in moves:
        if (slip := judged.mistake) and _is_slip(judged):
            wrong[rules, judged.situation].append(slip)
    habits = [_habit(rules, situation, slips) for (rules, situation), slips in wrong.items() if slips[1:]]
    return Skill(
        len(moves),
        sum(judged.right for _, judged in moves),
        [judged.mistake for _, judged in moves if judged.mistake],
        sorted(habits, key=lambda habit: -habit.cost),
    )


def slips(records: Iterable[Record], name: str) -> list[str]:
    """The tokens of the situations that were played wrong, the most often first."""
    moves = (judged for record in records for judged in judge_round(record, name))
    return [token for token, _ in Counter(j.situation.token for j in moves if _is_slip(j)).most_common()]


def _is_slip(judged: Judged) -> bool:
    return bool(judged.mistake and not judged.right and judged.mistake.played != _usual(judged.mistake))


def drill_command(habits: Sequence[Habit]) -> str:
    """The command that practises the first of these habits, and the others under the same rules."""
    tokens = [habit.token for habit in habits if habit.rules == habits[0].rules]
    return " ".join(["bj-coach", "drill", *rule_flags(habits[0].rules), "--only", ",".join(tokens)])


def rule_flags(rules: Rules) -> list[str]:
    """The arguments that give `bj-coach` these rules, from the nearest preset. None needs quoting."""

    options = rule_options(rules)

    def changes(preset: str) -> list[str]:
        return [key for key, value in rule_options(PRESETS[preset]).items() if options[key] != value]

    nearest = min(PRESETS, key=lambda preset: len(changes(preset)))
    flags = ["--rules", nearest]
    for key in changes(nearest):
        flags += ["--set", f"{key}={show_value(options[key])}"]
    return flags


def _usual(slip: Mistake) -> str:
    """A habit is about a whole row, so it goes by the chart, and not by what suited one shoe."""
    return slip.chart or "decline"


def _habit(rules: Rules, situation: Situation, slips: list[Mistake]) -> Habit:
    played, best = mode((slip.played, _usual(slip)) for slip in slips)
    cost = sum(slip.cost for slip in slips)
    return Habit(rules, situation.name, situation.token, played, best, len(slips), cost)
