"""The coach's studies without its child process, and with each chart and edge worked out once in a run."""

import asyncio
import hashlib
import pickle

from filelock import FileLock

from bj_client.coach.worker_process import answer_to

_SAME_FOR_ALL = ("edge", "chart")


def exchange_in_process(folder):
    """In place of `Student._exchange`. All of a run's pytest workers share the folder."""

    def pickled_answer(study):
        request = pickle.dumps(study)
        if study[0] not in _SAME_FOR_ALL:
            return answer_to(request)
        path = folder / hashlib.sha256(repr(study).encode()).hexdigest()
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                path.write_bytes(answer_to(request))
            return path.read_bytes()

    async def exchange(student, study):
        return pickle.loads(await asyncio.to_thread(pickled_answer, study))

    return exchange
