"""Exact odds for tampering."""

from collections.abc import Iterable
from functools import lru_cache

from props.rules.dice import pool
from props.rules.odds import Spread, chance, judged, totals
from props.rules.tampering.tamper import Attempt, Mind, Outcome, judge


def margins(attempt: Attempt, rating: int) -> Spread[int]:
    return judged(totals(pool(attempt.dice)), lambda total: total + attempt.plus - rating)


@lru_cache(maxsize=1024)
def outcomes(attempt: Attempt, rating: int, mind: Mind) -> Spread[Outcome]:
    found = judged(margins(attempt, rating), lambda margin: judge(margin, mind))
    return {outcome: min(1.0, found.get(outcome, 0.0)) for outcome in Outcome}


@lru_cache(maxsize=1024)
def success_chance(attempt: Attempt, rating: int) -> float:
    found = outcomes(attempt, rating, Mind.NON_SENTIENT)
    return chance(found, lambda outcome: outcome in (Outcome.SUCCESS, Outcome.PWNED))


def first_success(attempts: Iterable[Attempt], rating: int) -> Spread[int]:
    """Which of a run of attempts is the first to succeed."""
    spread, still_trying = {}, 1.0
    for number, attempt in enumerate(attempts, start=1):
        spread[number] = still_trying * success_chance(attempt, rating)
        still_trying -= spread[number]
    return spread
