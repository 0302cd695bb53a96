"""The plates that are bolted together to make the reader's head, in millimetres."""

from typing import NamedTuple

from hal import cardcode

BREADTH = 74.0
DEPTH = 30.0  # the slot's length, which with its play holds a card to within 3 degrees
SLOT = cardcode.WIDTH + 1.5
SENSORS_IN = 6.0  # near the mouth, so that a dipped card's last hole reaches them
BOLT = 3.2
_GUIDE = (BREADTH - SLOT) / 2


class Hole(NamedTuple):
    x: float
    y: float  # from the mouth
    diameter: float


class Plate(NamedTuple):
    name: str
    advice: str
    pieces: tuple[tuple[float, float], ...]  # each one's left edge and breadth
    holes: tuple[Hole, ...]


_BOLTS = tuple(Hole(x, y, BOLT) for x in (6, BREADTH - 6) for y in (6, DEPTH - 6))
_WHOLE = ((0.0, BREADTH),)


def _drilled(diameter: float) -> tuple[Hole, ...]:
    left = (BREADTH - cardcode.WIDTH) / 2
    tracks = (cardcode.centre(0, track)[1] for track in range(cardcode.TRACKS))
    return *_BOLTS, *(Hole(left + across, SENSORS_IN, diameter) for across in tracks)


PLATES = (
    Plate("Lamps", "3 mm sheet. Eight 3 mm holes.", _WHOLE, _drilled(3)),
    Plate(
        "Guides",
        f"1 mm sheet, two pieces, {SLOT} mm apart.",
        ((0, _GUIDE), (BREADTH - _GUIDE, _GUIDE)),
        _BOLTS,
    ),
    Plate("Mask", "Thin metal or black card. Eight 1.5 mm holes.", _WHOLE, _drilled(1.5)),
    Plate("Sensors", "3 mm opaque sheet. Eight 3 mm holes.", _WHOLE, _drilled(3)),
)
