"""A card, a hand and a reading head, in millimetres, seconds and ADC counts."""

from dataclasses import dataclass, field, replace

import numpy as np

from hal import cardcode

APERTURE = 1.5  # the hole in front of each sensor
STEP = 50e-6
OUTSIDE = 8.0  # how far from the sensors a swipe starts and ends
SENSORS = np.array([cardcode.centre(0, track)[1] for track in range(8)]) - cardcode.WIDTH / 2
MIDDLE = np.array([cardcode.LENGTH, cardcode.WIDTH]) / 2
THROUGH = cardcode.LENGTH + OUTSIDE


@dataclass(frozen=True)
class Head:
    lamp: np.ndarray = field(default_factory=lambda: np.full(8, 600.0))
    room: np.ndarray = field(default_factory=lambda: np.full(8, 50.0))
    flicker: float = 0.3  # of the room's light, at 100 Hz
    noise: float = 3.0
    lag_us: float = 40.0

    @classmethod
    def random(cls, rng):
        gain = rng.uniform(0.4, 1, 8)
        return cls(
            lamp=gain * rng.uniform(600, 1000),
            room=gain * rng.uniform(0, 200),
            flicker=rng.uniform(0, 0.5),
            noise=rng.uniform(1, 5),
            lag_us=rng.uniform(15, 60),
        )

    def with_sensor(self, track, **counts):
        only = np.arange(8) == track
        rows = {name: np.where(only, it, getattr(self, name)) for name, it in counts.items()}
        return replace(self, **rows)


@dataclass(frozen=True)
class Swipe:
    """`path` is the places, from the leading edge, at which the hand stops or turns."""

    holes: np.ndarray  # centres, as `cardcode.centres` gives them
    diameter: float = cardcode.HOLE_DIAMETER
    leak: float = 0.0
    backwards: bool = False
    upside_down: bool = False
    skew: float = 0.0  # degrees
    aside: float = 0.0  # the card's play in the slot
    speed: float = 0.5  # the hand's fastest, in m/s
    path: tuple = (THROUGH,)
    pause: float = 0.0  # at each place on the path
    steady: bool = False  # or else the hand slows to a third of its speed at each place

    @classmethod
    def of(cls, number, **how):
        return cls(np.array(cardcode.centres(number)), **how)

    @classmethod
    def random(cls, number, rng, slowest=0.02, fastest=3.0):
        """As a player might feed a card that somebody punched by hand."""
        error = 0.5 * np.sqrt(rng.random(12)) * np.exp(2j * np.pi * rng.random(12))
        path = []
        for place in np.sort(rng.uniform(-2, 115, rng.integers(4))):
            path += [place, max(place - rng.uniform(1, 40), -OUTSIDE)]
        dipped = rng.random() < 0.3
        return cls(
            cardcode.centres(number) + np.c_[error.real, error.imag],
            diameter=rng.uniform(5.5, 6.35),
            leak=rng.choice([0, rng.uniform(0, 0.45)]),
            backwards=rng.random() < 0.5,
            upside_down=rng.random() < 0.5,
            skew=rng.uniform(-3, 3),
            aside=rng.uniform(-0.75, 0.75),
            speed=slowest * (fastest / slowest) ** rng.random(),
            path=(*path, *((rng.uniform(106, 119), -OUTSIDE) if dipped else (THROUGH,))),
            pause=rng.choice([0, rng.uniform(0, 0.2)]),
        )

    def places(self):
        """Where the sensors are along the card, at each step of time."""
        moves, start = [], -OUTSIDE
        sway = 0 if self.steady else 0.5
        for end in self.path:
            seconds = abs(end - start) / 1000 / self.speed * (1 + sway)
            share = np.linspace(0, 1, int(seconds / STEP) + 2)
            share -= sway * np.sin(2 * np.pi * share) / (2 * np.pi)
            moves += [start + (end - start) * share, np.full(int(self.pause / STEP), end)]
            start = end
        return np.concatenate(moves)

    def through(self):
        """The share of light that reaches each sensor, at each step of time.

        The slot's walls hold the card where the sensors are, so a skewed card slides along its own
        length and meets the row of sensors at a slant.
        """
        turn = np.where([self.backwards, self.upside_down], -1, 1)
        holes = (self.holes.reshape(-1, 2) - MIDDLE) * turn
        grid = np.arange(-OUTSIDE, THROUGH + 0.02, 0.02)
        slant = np.radians(self.skew)
        along = grid[:, None] - MIDDLE[0] + SENSORS * np.sin(slant)
        across = SENSORS * np.cos(slant) + self.aside
        into_light = abs(along) - MIDDLE[0]
        for x, y in holes:
            into_light = np.maximum(into_light, self.diameter / 2 - np.hypot(along - x, across - y))
        # The part of a round aperture that lies beyond a straight edge.
        edge = np.clip(into_light / (APERTURE / 2), -1, 1)
        share = 0.5 + (np.arcsin(edge) + edge * np.sqrt(1 - edge**2)) / np.pi
        rows = np.rint((self.places() + OUTSIDE) / 0.02).astype(int)
        return (self.leak + (1 - self.leak) * share)[rows]
