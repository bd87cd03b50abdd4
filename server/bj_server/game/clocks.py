"""A table's deadlines. It owns no timer: it says when the next one is due."""

from collections.abc import Callable

#: A clock's kind, and the player it runs for where there is one.
Clock = tuple[str, str]

BET: Clock = ("bet", "")
CUT: Clock = ("cut", "")
TURN: Clock = ("turn", "")
#: Until a table at which nobody is awaited deals by itself.
DEAL: Clock = ("deal", "")
#: Until a seat is idle enough to go to someone who waits for one.
IDLE: Clock = ("idle", "")
#: Until a disconnected player loses their seat, or their place in line for one.
SEAT_HELD = "seat_held"
#: Until a backer whose connection has dropped counts as having left.
BACKER_AWAY = "backer_away"


class Clocks:
    """While paused, every clock keeps the time it had left, except the cut's, which no person answers."""

    __slots__ = ("_due", "_held", "_paused", "_paused_at", "_paused_for", "now")

    def __init__(self, now: Callable[[], float], *, paused: bool) -> None:
        self.now = now
        self._paused = paused
        self._paused_at, self._paused_for = now(), 0.0
        self._due: dict[Clock, float] = {}
        self._held: dict[Clock, float] = {}

    @property
    def deadline(self) -> float | None:
        return min(self._due.values()) if self._due else None

    @property
    def running_time(self) -> float:
        """A time that stands still during a pause."""
        return (self._paused_at if self._paused else self.now()) - self._paused_for

    def start(self, clock: Clock, seconds: float) -> None:
        if self._paused and clock != CUT:
            self._held[clock] = seconds
        else:
            self._due[clock] = self.now() + seconds

    def extend(self, clock: Clock, seconds: float) -> None:
        if clock in self._due:
            self._due[clock] += seconds

    def put_back(self, clock: Clock, seconds: float) -> bool:
        """Give a started clock at least this long. Returns whether it had less."""
        left = self._due[clock] - self.now() if clock in self._due else self._held.get(clock, seconds)
        if left < seconds:
            self.start(clock, seconds)
        return left < seconds

    def stop(self, clock: Clock) -> None:
        self._due.pop(clock, None)
        self._held.pop(clock, None)

    def started(self, clock: Clock) -> bool:
        return clock in self._due or clock in self._held

    def left(self, clock: Clock) -> float | None:
        """Seconds to go, or None for a clock that is not running."""
        due = self._due.get(clock)
        return None if due is None else round(max(0.0, due - self.now()) * 100) / 100

    def pop_expired(self) -> Clock | None:
        """Stop and return the clock that ran out first, if any has."""
        if self._due and self._due[clock := min(self._due, key=self._due.__getitem__)] <= self.now():
            del self._due[clock]
            return clock
        return None

    def pause(self, paused: bool) -> None:
        now = self.now()
        self._paused_at, self._paused_for = now, now - self.running_time
        left = self._held | {clock: due - now for clock, due in self._due.items()}
        self._paused, self._due, self._held = paused, {}, {}
        for clock, seconds in left.items():
            self.start(clock, seconds)
