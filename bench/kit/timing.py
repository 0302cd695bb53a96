"""Clocks and percentiles. Times are in milliseconds."""

import time
from collections.abc import Callable, Iterable

PATIENCE_S = 60


def now() -> float:
    return time.perf_counter() * 1000


def timed(work: Callable[[], object]) -> float:
    began = now()
    work()
    return now() - began


def p99(samples: Iterable[float]) -> float:
    ranked = sorted(samples)
    return ranked[len(ranked) * 99 // 100]


def until(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError("What the benchmark was waiting for never came.")
        time.sleep(0.001)
