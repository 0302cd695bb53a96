"""Kinds of value that the files users write have in common."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta

from props.rules.errors import BadInput

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = 99 * DAY

# The reader lowers a name's case and trims it. A term is a name that may follow "not".
Name = Annotated[str, Meta(pattern=r"^\w[\w-]{0,39}$", extra={"written": "name"})]
Term = Annotated[str, Meta(pattern=r"^(not )?\w[\w-]{0,79}$", extra={"written": "name"})]
Condition = tuple[Term, ...]

Words = Annotated[str, Meta(max_length=2000)]
Title = Annotated[str, Meta(min_length=1, max_length=80)]

# Written like "1m30s", and held in milliseconds.
_WRITTEN = Meta(extra={"written": "duration"}, extra_json_schema={"format": "duration"})
Duration = Annotated[int, Meta(ge=0), _WRITTEN]
SignedDuration = Annotated[int, _WRITTEN]

Button = Literal["d4", "d6", "d8", "d10", "d12", "d20", "next", "go"]
BUTTONS: tuple[Button, ...] = get_args(Button)

_UNITS = {
    name: size
    for size, names in {
        1: "ms",
        SECOND: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
    }.items()
    for name in names.split()
}
_PART = r"([0-9]{1,9}(?:\.[0-9]{1,6})?)\s*([a-z]+)\s*"


def parse_duration(written: str) -> int:
    words = written.strip().lower()
    parts = re.findall(_PART, words[:80])
    if not re.fullmatch(rf"[-+]?(?:{_PART}){{1,5}}", words) or any(
        unit not in _UNITS for _, unit in parts
    ):
        raise BadInput(f'"{written[:80]}" is not a length of time. Write it like "20m" or "1m30s".')
    length = round(sum(float(number) * _UNITS[unit] for number, unit in parts))
    if length > LONGEST:
        raise BadInput(f'"{written}" is over the limit of {LONGEST // DAY} days.')
    return -length if words.startswith("-") else length


def clock_face(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def holds(condition: Condition, flags: frozenset[str]) -> bool:
    return all(
        term[4:] not in flags if term.startswith("not ") else term in flags for term in condition
    )
