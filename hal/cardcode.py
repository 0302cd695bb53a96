"""The punch card: its measurements, and the code that ties a number to its holes.

Printed cards are stored data, so nothing here may ever change.

A card has one hole in each of twelve columns. `holes[i]` is the track of column i, and:

- the first is on track 0 and the last on track 3, which tells the four insertions apart;
- no hole shares a track with either of the two before it, which shows up a pull-back;
- over i = 1..10 and mod 11, the sums of holes[i], i*holes[i] and i*i*holes[i] are 0, 1 and 0.

Cards are numbered from 1, in the dictionary order of their holes.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache

Holes = tuple[int, ...]

TRACKS = 8
COLUMNS = 12

# Millimetres.
LENGTH = 120.0
WIDTH = 48.0
HOLE_DIAMETER = 6.0
COLUMN_PITCH = 8.0
TRACK_PITCH = 5.08

COUNT = 39_668

_FIRST, _LAST = 0, 3

# The number of the first card with each opening of three holes. With this index a look-up lists
# only one block of about a thousand cards.
_BLOCK_STARTS = (
    1, 956, 1944, 2898, 3807, 4777, 5703, 6681, 7643, 8635, 9581, 10526,
    11449, 12399, 13379, 14333, 15249, 16202, 17138, 18095, 19063, 20013, 20940, 21886,
    22805, 23788, 24747, 25699, 26637, 27586, 28512, 29449, 30375, 31284, 32198, 33144,
    34086, 34994, 35948, 36883, 37861, 38752,
)  # fmt: skip


def holes_of(number: int) -> Holes:
    """The track of each column's hole, for a number from 1 to COUNT."""
    if not 1 <= number <= COUNT:
        raise ValueError(f"Cards are numbered from 1 to {COUNT}, not {number}.")
    block = bisect_right(_BLOCK_STARTS, number) - 1
    return tuple(_block(_OPENINGS[block])[number - _BLOCK_STARTS[block]])


def number_of(holes: Sequence[int]) -> int | None:
    """The card with these holes, first column first, or None if there is no such card."""
    opening = tuple(holes[:3])
    if opening not in _OPENINGS or not all(0 <= track < TRACKS for track in holes):
        return None
    block, wanted = _block(opening), bytes(holes)
    if wanted not in block:
        return None
    return _BLOCK_STARTS[_OPENINGS.index(opening)] + block.index(wanted)


def centre(column: int, track: int) -> tuple[float, float]:
    """A hole's place in millimetres: along the card from its left end, and down from its top."""
    return (
        LENGTH / 2 + (column - (COLUMNS - 1) / 2) * COLUMN_PITCH,
        WIDTH / 2 + (track - (TRACKS - 1) / 2) * TRACK_PITCH,
    )


def centres(number: int) -> list[tuple[float, float]]:
    """The places of a card's twelve holes, as `centre` gives them."""
    return [centre(column, track) for column, track in enumerate(holes_of(number))]


def _extended(start: Holes, by: int) -> list[Holes]:
    """Every way to add holes that keep off the two tracks before them, in dictionary order."""
    runs = [start]
    for _ in range(by):
        runs = [(*run, track) for run in runs for track in range(TRACKS) if track not in run[-2:]]
    return runs


def _sums(columns: Iterable[tuple[int, int]]) -> tuple[int, int, int]:
    plain = weighted = squared = 0
    for column, track in columns:
        plain += track
        weighted += column * track
        squared += column * column * track
    return plain % 11, weighted % 11, squared % 11


@cache
def _endings() -> dict[tuple[int, int, int], list[Holes]]:
    """The last five holes, by the sums that columns 1 to 6 must have to go with them."""
    endings: dict[tuple[int, int, int], list[Holes]] = {}
    for ending in sorted(run[::-1] for run in _extended((_LAST,), 4)):
        plain, weighted, squared = _sums(enumerate(ending[:-1], 7))
        endings.setdefault((-plain % 11, (1 - weighted) % 11, -squared % 11), []).append(ending)
    return endings


@cache
def _block(opening: Holes) -> list[bytes]:
    endings = _endings()
    return [
        bytes(run + ending)
        for run in _extended(opening, 4)
        for ending in endings.get(_sums(enumerate(run[1:], 1)), ())
        if ending[0] not in run[-2:] and ending[1] != run[-1]
    ]


_OPENINGS = _extended((_FIRST,), 2)
