"""The worker's child process: it reads one pickled study at a time, and answers until its input closes."""

import os
import pickle
import sys
from collections.abc import Callable

# Enough to give a hint most of a shared core, but not so much that a busy machine never ends a chart.
_NICENESS = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def main() -> None:
    _lower_priority()
    # The solver is slow to import, so that too is done at the lower priority.
    from bj_client.coach.lessons import hints
    from bj_client.coach.lessons.sheet import work_out_sheet
    from bj_client.coach.solver.openings import best_return
    from bj_protocol.options import build_settings

    studies: dict[str, Callable[..., object]] = {
        "edge": lambda options: best_return(build_settings(options).rules),
        "chart": lambda options: work_out_sheet(build_settings(options).rules),
        "review": hints.review,
        "assessment": hints.assessment,
    }
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        kind, *arguments = pickle.load(sys.stdin.buffer)
        answer = pickle.dumps(studies[kind](*arguments))
        sys.stdout.buffer.write(b"%d\n%b" % (len(answer), answer))
        sys.stdout.buffer.flush()


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)


if __name__ == "__main__":
    main()
