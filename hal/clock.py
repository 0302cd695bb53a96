"""Time, in whole milliseconds. Never the wall clock: a Pi steps that when it finds a network."""

import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> int: ...


class MonotonicClock:
    def now(self) -> int:
        return time.monotonic_ns() // 1_000_000


class VirtualClock:
    """Stands still until it is told to move."""

    def __init__(self, start: int = 0) -> None:
        self._now = start

    def now(self) -> int:
        return self._now

    def advance(self, ms: int) -> None:
        self._now += ms
