"""The coach: what each move is worth, for a table's own rules and the cards that are really left.

Every function may be called from any thread. docs/internals/coach.md gives the method.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bj_client.coach.lessons.advice import Advice, explain
    from bj_client.coach.lessons.habits import Habit, Skill, assess, drill_command
    from bj_client.coach.solver.mistakes import Mistake, review
    from bj_client.coach.solver.odds import Odds, advise, odds, quick_move
    from bj_client.coach.solver.openings import best_return

__all__ = ["Advice", "Habit", "Mistake", "Odds", "Skill", "advise", "assess", "best_return"]
__all__ += ["drill_command", "explain", "odds", "quick_move", "review"]
_MODULES = ("solver.odds", "solver.openings", "solver.mistakes", "lessons.advice", "lessons.habits")


def __getattr__(name: str) -> object:
    """The solver needs numpy, which is slow to import, so a client starts without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
