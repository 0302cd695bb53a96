"""Frames, cogs and dice, in the manner of an engraver's trade card."""

from cmath import rect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import tau

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from props.workshop.cards.lettering import BRASS, INK, RED, Box

# The outline by which each die is known: its corners, and the first one's angle in turns.
_DICE = {4: (3, 1 / 4), 6: (4, 1 / 8), 8: (4, 0), 10: (4, 0), 12: (5, 1 / 4), 20: (6, 1 / 4)}


@contextmanager
def at(canvas: Canvas, x: float, y: float, turn: float = 0) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(turn)
    yield
    canvas.restoreState()


def pen(canvas: Canvas, colour: Color, width: float) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(width)


def plaque(canvas: Canvas, box: Box, bite: float, fill: Color | None = None) -> None:
    """A rectangle with a quarter circle bitten from each corner."""
    x, y, width, height = box
    path = canvas.beginPath()
    path.moveTo(x, y + bite)
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
    for quarter, (across, up) in enumerate(corners, 1):
        path.arcTo(across - bite, up - bite, across + bite, up + bite, 90 * quarter, -90)
    path.close()
    if fill:
        canvas.setFillColor(fill)
    canvas.drawPath(path, fill=bool(fill))


def frame(canvas: Canvas, box: Box, weight: float, fill: Color | None = None) -> None:
    """A thick rule and a thin one."""
    pen(canvas, RED, weight)
    plaque(canvas, box, 4 * weight, fill)
    pen(canvas, BRASS, weight / 3)
    plaque(canvas, box.inset(1.6 * weight), 4 * weight)


def cog(canvas: Canvas, x: float, y: float, radius: float, teeth: int = 12) -> None:
    profile = (-0.3, 0.8), (-0.15, 1), (0.15, 1), (0.3, 0.8)
    with at(canvas, x, y):
        pen(canvas, BRASS, radius / 14)
        _outline(
            canvas,
            (
                rect(radius * reach, tau * (tooth + along) / teeth)
                for tooth in range(teeth)
                for along, reach in profile
            ),
        )
        canvas.circle(0, 0, radius * 0.6)
        canvas.circle(0, 0, radius * 0.16)
        for spoke in range(6):
            way = rect(radius, tau * spoke / 6)
            canvas.line(way.real * 0.16, way.imag * 0.16, way.real * 0.6, way.imag * 0.6)


def divider(canvas: Canvas, x: float, y: float, reach: float) -> None:
    """A rule with three cogs in mesh."""
    cog(canvas, x, y, 6)
    for side in (-1, 1):
        cog(canvas, x + side * 9.4, y, 4, teeth=8)
        pen(canvas, BRASS, 0.35)
        canvas.line(x + side * 16, y, x + side * reach, y)
        canvas.circle(x + side * (reach + 0.9), y, 0.9)


def die(canvas: Canvas, x: float, y: float, radius: float, sides: int) -> None:
    corners, first = _DICE[sides]
    points = [rect(radius, tau * (first + corner / corners)) for corner in range(corners)]
    if sides == 10:  # a kite
        points = [point - 0.3j * radius * (abs(point.real) > radius / 2) for point in points]
    with at(canvas, x, y - radius / 4 * (sides == 4)):
        pen(canvas, INK, radius / 12)
        _outline(canvas, points)
        pen(canvas, BRASS, radius / 20)
        _outline(canvas, (point * 0.6 for point in points))


def _outline(canvas: Canvas, points: Iterable[complex]) -> None:
    first, *rest = points
    path = canvas.beginPath()
    path.moveTo(first.real, first.imag)
    for point in rest:
        path.lineTo(point.real, point.imag)
    path.close()
    canvas.drawPath(path)
