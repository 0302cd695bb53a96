"""A rehearsal's `expect`."""

from collections.abc import Iterator, Sequence

import msgspec

from props.journal.history import Entry
from props.model.errors import one_of
from props.model.scene import Scene
from props.rules.errors import BadInput
from props.workshop.room import Room

USAGE = "Expect a phase or flag, `relay NAME on|off`, `screen WORDS`, `event NAME` or `fault PART`."


class Unmet(Exception):
    """The prop did not do what the script expected."""


def screen_text(scene: Scene) -> str:
    """Every word of a scene, whichever page it is on."""
    return " ".join(" ".join(_strings(msgspec.structs.astuple(scene)[:2])).split())


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, msgspec.Struct | tuple):
        for part in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            yield from _strings(part)


def expect(room: Room, words: Sequence[str], recent: Sequence[Entry]) -> None:
    wanted = words[:1] != ("not",)
    found, facts = _look(room, words[0 if wanted else 1 :], recent)
    if found != wanted:
        raise Unmet(f"Expected {' '.join(words)}, but {facts}.")


def _look(room: Room, words: Sequence[str], recent: Sequence[Entry]) -> tuple[bool, str]:
    """Whether it is so, and how things stand."""
    prop, snapshot = room.prop, room.snapshot
    match words:
        case ["relay", name, "on" | "off" as level]:
            relay = prop.file.relays[one_of("relay", name, prop.file.relays)]
            actual = "on" if room.simulator.bench.level(relay.pin) == relay.active_high else "off"
            return actual == level, f"it is {actual}"
        case ["screen", *text] if text:
            shown = screen_text(snapshot.scene)
            sought = " ".join(" ".join(text).lower().replace(",", " ").split())
            plain = " ".join(shown.lower().replace(",", " ").split())
            return sought in plain, f'the screen says "{shown}"'
        case ["event", name]:
            names = [entry.event.name for entry in recent]
            happened = ", ".join(dict.fromkeys(names)) or "none"
            return one_of("event", name, prop.event_names) in names, f"the events were: {happened}"
        case ["fault", part]:
            fault = snapshot.health[one_of("part", part, snapshot.health)]
            return fault is not None, fault or "it is sound"
        case [name] | ["phase" | "flag", name]:
            flags = snapshot.state.flags
            raised = one_of("phase or flag", name, prop.flag_names) in flags
            return raised, f"the prop is: {', '.join(sorted(flags))}"
    raise BadInput(USAGE)
