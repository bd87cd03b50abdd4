"""The coach: what each move is worth, for a table's own rules and the cards that are really left.

Every function may be called from any thread. docs/coach.md gives the method.
"""

from bj_client.coach.advice import Odds, advise, odds, quick_move
from bj_client.coach.mistakes import Mistake, review

__all__ = ["Mistake", "Odds", "advise", "odds", "quick_move", "review"]
