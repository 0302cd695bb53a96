"""Sums up many games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt

from msgspec import Struct

from props.model.fields import MINUTE, SECOND, clock_face
from props.workshop.balance import Played

BAR = 40
MOST_BARS = 20
Z = 1.96  # a 95% interval


class Report(Struct, frozen=True):
    games: int
    win_rate: float
    win_interval: tuple[float, float]
    stuck: int
    seconds: dict[str, int]  # the 10th, 50th and 90th percentile of a won game's length
    minutes: dict[int, int]  # won games by their length in whole minutes
    lockdown_rate: float
    mercy_rate: float
    wins_with_key: float | None
    steps: int


def report(games: Sequence[Played]) -> Report:
    wins = [game for game in games if game.outcome == "solved"]
    lengths = sorted(game.length for game in wins)
    return Report(
        games=len(games),
        win_rate=len(wins) / len(games),
        win_interval=_wilson(len(wins), len(games)),
        stuck=sum(game.outcome == "stuck" for game in games),
        seconds={f"p{n}": lengths[len(wins) * n // 100] // SECOND for n in (10, 50, 90) if wins},
        minutes=dict(Counter(length // MINUTE for length in lengths)),
        lockdown_rate=sum(game.lockdowns > 0 for game in games) / len(games),
        mercy_rate=sum(game.mercy for game in games) / len(games),
        wins_with_key=sum(game.keys > 0 for game in wins) / len(wins) if wins else None,
        steps=sum(game.steps for game in games),
    )


def _wilson(wins: int, games: int) -> tuple[float, float]:
    centre = wins + Z * Z / 2
    spread = Z * sqrt(wins * (games - wins) / games + Z * Z / 4)
    return max(0, (centre - spread) / (games + Z * Z)), min(1, (centre + spread) / (games + Z * Z))


def lines(found: Report) -> Iterator[str]:
    low, high = found.win_interval
    yield f"Won        {found.win_rate:.1%} of {found.games:,} games (95%: {low:.1%} to {high:.1%})"
    yield f"Lockdown   {found.lockdown_rate:.1%} of games"
    yield f"Mercy      {found.mercy_rate:.1%} of games"
    if found.wins_with_key is not None:
        yield f"Key used   {found.wins_with_key:.1%} of wins"
        yield f"Length     {spread(found)} (10th, 50th and 90th percentile of wins)"
        yield ""
        yield from _chart(found.minutes)


def spread(found: Report) -> str:
    return ", ".join(map(clock_face, found.seconds.values())) or "-"


def warnings(found: Report) -> Iterator[str]:
    if not found.win_rate:
        yield f"This prop cannot be won: none of {found.games:,} games was."
    if found.stuck:
        yield (
            f"This prop can get stuck: {found.stuck:,} of {found.games:,} games came to a point "
            "where the players could get no further."
        )


def _chart(minutes: dict[int, int]) -> Iterator[str]:
    width = (max(minutes) - min(minutes)) // MOST_BARS + 1
    bars: Counter[int] = Counter()
    for minute, count in minutes.items():
        bars[minute // width * width] += count
    for start in range(min(bars), max(bars) + 1, width):
        bar = "#" * round(BAR * bars[start] / max(bars.values()))
        yield f"{start:>4}-{start + width:<3} min {bars[start] / bars.total():6.1%} {bar}".rstrip()
