"""The server's log, while its terminal takes nothing."""

import io
import logging
import sys
import threading

from bj_server import output


class Stopped(io.RawIOBase):
    """A terminal after Ctrl-S."""

    def __init__(self):
        self.written, self.asked, self.goes_on = b"", threading.Event(), threading.Event()

    def writable(self):
        return True

    def write(self, data):
        self.asked.set()
        self.goes_on.wait()
        self.written += data
        return len(data)


def test_the_first_lines_wait_in_order_and_the_rest_are_counted(monkeypatch):
    monkeypatch.setattr(output, "_MOST_WAITING", 3)
    monkeypatch.setattr(output, "_STOP_SECONDS", 60)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(terminal := Stopped(), "utf-8"))
    log = output.Output()
    with log:
        log.print("100% open")
        terminal.asked.wait()
        for number in range(5):
            log.handle(logging.makeLogRecord({"msg": "line-%d", "args": (number,)}))
        terminal.goes_on.set()
        while not log.queue.empty():
            terminal.asked.wait()
        log.print("last")
    first, *logged, dropped, last = terminal.written.decode().splitlines()
    assert (first, [line.split()[1] for line in logged], last) == (
        "100% open",
        ["line-0", "line-1", "line-2"],
        "last",
    )
    assert dropped.startswith("(2 lines were dropped")
