"""The sensors' levels as bars, for aligning the head."""

from hal.reader.frames import Light

BAR = 24
# The firmware sends the ADC's counts divided by four.
WEAK, SATURATED = 200, 1000


def meter(light: Light) -> list[str]:
    rows = (bytes.fromhex(row) for row in (light.level, light.clear, light.room))
    lines = [f"{'':3}{'lamp light':{BAR + 2}}  now empty  room"]
    for track, counts in enumerate(zip(*rows, strict=True)):
        level, clear, room = (4 * count for count in counts)
        bar = "#" * round(BAR * level / 1020)
        advice = _advice(clear, room)
        lines.append(f"A{track} |{bar:{BAR}}|{level:5}{clear:6}{room:6}  {advice}".rstrip())
    return lines


def _advice(clear: int, room: int) -> str:
    if room > max(clear, WEAK):
        return "too much room light: shade it"
    if clear < WEAK:
        return "weak: align it"
    return "too bright: use a smaller resistor" if clear + room >= SATURATED else ""
