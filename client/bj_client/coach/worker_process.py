"""The worker's child process: each line is a study, pickled and in hex, which it answers likewise."""

import os
import pickle
import sys
from collections.abc import Callable

# Enough to give a hint most of a shared core, but not so much that a busy machine never ends a chart.
_NICENESS = 5


def answer_to(study: bytes) -> bytes:
    # The solver is slow to import, so that too is done at the lower priority.
    from bj_client.coach.lessons import habits, hints, questions
    from bj_client.coach.lessons.sheet import work_out_sheet
    from bj_client.coach.solver.openings import best_return
    from bj_protocol.options import build_settings

    studies: dict[str, Callable[..., object]] = {
        "edge": lambda options: best_return(build_settings(options).rules),
        "chart": lambda options: work_out_sheet(build_settings(options).rules),
        "review": hints.review,
        "assessment": hints.assessment,
        "question": questions.question_for,
        "slips": habits.slips,
    }
    kind, *arguments = pickle.loads(study)
    return pickle.dumps(studies[kind](*arguments))


if __name__ == "__main__":
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
    for line in sys.stdin:
        print("answer", answer_to(bytes.fromhex(line)).hex(), flush=True)
