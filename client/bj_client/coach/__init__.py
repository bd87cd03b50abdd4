"""The coach: what each move is worth, for a table's own rules and the cards that are really left.

Every function may be called from any thread. docs/coach.md gives the method.
"""

from bj_client.coach.lessons.advice import Advice, explain
from bj_client.coach.lessons.habits import Habit, Skill, assess, drill_command
from bj_client.coach.solver.edge import best_return
from bj_client.coach.solver.mistakes import Mistake, review
from bj_client.coach.solver.odds import Odds, advise, odds, quick_move

__all__ = [
    "Advice",
    "Habit",
    "Mistake",
    "Odds",
    "Skill",
    "advise",
    "assess",
    "best_return",
    "drill_command",
    "explain",
    "odds",
    "quick_move",
    "review",
]
