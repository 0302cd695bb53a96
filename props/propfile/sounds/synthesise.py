"""Makes the bundled sounds beside this file. Run it after a change, and commit what it writes."""

import random
import wave
from array import array
from collections.abc import Iterable
from math import exp, sin, tau
from pathlib import Path

RATE = 22_050

Sound = list[float]


def struck(pitch: float, partials: Iterable[float], decay: float) -> Sound:
    """Metal or wood that is hit: the higher a partial, the softer it is and the sooner it dies."""
    ratios = list(partials)
    times = (n / RATE for n in range(int(6 * decay * RATE)))
    return [
        min(1, t * 2000)
        * sum(sin(tau * pitch * r * t) * exp(-t * r**0.5 / decay) / r for r in ratios)
        for t in times
    ]


def mixed(parts: Iterable[tuple[float, float, Sound]]) -> Sound:
    """Each part is a start in seconds, a loudness and a sound."""
    track: Sound = []
    for start, loudness, sound in parts:
        offset = int(start * RATE)
        track += [0.0] * (offset + len(sound) - len(track))
        for n, sample in enumerate(sound, offset):
            track[n] += loudness * sample
    return track


def click(pitch: float) -> Sound:
    return struck(pitch, (1, 1.47, 2.09, 2.56), 0.008)


def dice() -> Sound:
    chance = random.Random(6)
    bounces = (0, 0.03, 0.11, 0.15, 0.2, 0.25, 0.28, 0.31, 0.33, 0.345)
    return mixed((at, 1 - 2 * at, click(chance.uniform(1300, 2300))) for at in bounces)


def gears() -> Sound:
    """A second of ratchet over a slower beat, which joins up when it is looped."""
    teeth = [(n / 16, 0.5, click(900 + 250 * (n % 2))) for n in range(16)]
    beats = [(n / 4, 1.0, struck(140, (1, 2.3, 3.9), 0.035)) for n in range(4)]
    return mixed([*teeth, *beats, (1, 0, [])])


def bell() -> Sound:
    stroke = struck(1180, (1, 2.76, 5.4), 0.14)
    return mixed((n / 14, 1, stroke) for n in range(14))


def lockdown() -> Sound:
    """A ratchet that runs down, then a bolt."""
    slowing = [(0.004 * n * n + 0.03 * n, 0.5, click(1000 - 45 * n)) for n in range(13)]
    return mixed([*slowing, (1.1, 1, struck(82, (1, 1.6, 2.7, 4.1, 6.3), 0.16))])


def success() -> Sound:
    notes = (523.25, 659.25, 783.99, 1046.5)
    return mixed((0.16 * n, 1, struck(pitch, (1, 2, 4.1), 0.25)) for n, pitch in enumerate(notes))


def write(path: Path, sound: Sound) -> None:
    scale = 0.8 * 32_767 / max(map(abs, sound))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(sample * scale) for sample in sound)).tobytes())


if __name__ == "__main__":
    for make in (dice, gears, bell, lockdown, success):
        write(Path(__file__).with_name(f"{make.__name__}.wav"), make())
