"""A prop's wiring sheet in Markdown: its pin table, and a Mermaid diagram that GitHub draws."""

import re
from collections.abc import Iterator

from msgspec import Struct

from hal import header
from props.propfile.hardware import Display, Relay
from props.propfile.prop import Prop
from props.propfile.schema import PropFile

EXIT_WARNING = (
    "**This prop has an exit lock. Software is not a life-safety system.** Fit a hard-wired "
    "release, inside the room, that cuts the lock's supply without the Pi. Test it before each "
    "day's first game."
)


class Wire(Struct, frozen=True):
    part: str
    pin: int | None  # None for a wire to a power pin, or a USB lead
    place: str
    goes_to: str
    into_pi: bool = False


def sheet(prop: Prop) -> str:
    name = re.sub(r"([^\w\s]|_)", r"\\\1", " ".join(prop.file.name.split()))
    warning = [EXIT_WARNING] if prop.relays_of_kind("exit-lock") else []
    grounds = ", ".join(map(str, header.GROUND))
    parts = [
        f"# Wiring: {name}",
        *warning,
        f"Wire with the power off. Ground is on header pins {grounds}. Engine Room's wiring.md "
        "explains relay drivers, flyback diodes, the lock supply and long cables.",
        table(prop.file),
        diagram(prop.file),
    ]
    return "\n\n".join(parts) + "\n"


def table(file: PropFile) -> str:
    rows = [
        f"| {wire.part} | {wire.pin or ''} | {wire.place} | {wire.goes_to} |".replace("_", r"\_")
        for wire in _wires(file)
    ]
    return "\n".join(["| Part | GPIO (BCM) | Header pin | Goes to |", "|---|---|---|---|", *rows])


def diagram(file: PropFile) -> str:
    by_part: dict[str, list[Wire]] = {}
    for wire in _wires(file):
        by_part.setdefault(wire.part, []).append(wire)
    lines = ["```mermaid", "flowchart LR", '  pi["Raspberry Pi"]']
    for number, (part, wires) in enumerate(by_part.items()):
        pins = [f"GPIO {wire.pin}, pin {wire.place}" for wire in wires if wire.pin]
        label, node = "<br>".join(pins) or wires[0].place, f'p{number}["{part}"]'
        start, end = (node, "pi") if wires[0].into_pi else ("pi", node)
        lines.append(f'  {start} -->|"{label}"| {end}')
    return "\n".join([*lines, "```"])


def _wires(file: PropFile) -> Iterator[Wire]:
    switches = [
        *((f"Button {name}", pin) for name, pin in file.buttons.items()),
        *((f"Operator's button {name}", pin) for name, pin in file.operator.items()),
        *((f"Key {name}", key.pin) for name, key in file.keys.items()),
        *((f"Input {name}", plain.pin) for name, plain in file.inputs.items()),
    ]
    for part, pin in switches:
        yield _gpio(part, pin, "One contact; the other to ground", into_pi=True)
    if file.emergency:
        loop = "A normally closed loop, through each release button to ground"
        yield _gpio("Emergency loop", file.emergency.pin, loop, into_pi=True)
    yield from _display(file.display)
    for name, relay in file.relays.items():
        part = "Exit lock" if relay.kind == "exit-lock" else "Relay"
        yield _gpio(f"{part} {name}", relay.pin, _driver(relay))
    if file.cards and file.reader.on_header:
        yield _gpio("Card reader", 14, "Its RX", into_pi=True)
        yield _gpio("Card reader", 15, "Its TX, through a level shifter if 5 V", into_pi=True)
    elif file.cards:
        yield Wire("Card reader", None, "USB", "Any USB socket", into_pi=True)


def _gpio(part: str, pin: int, goes_to: str, *, into_pi: bool = False) -> Wire:
    return Wire(part, pin, str(header.HEADER[pin]), goes_to, into_pi)


def _display(display: Display) -> Iterator[Wire]:
    part = f"Display {display.controller.upper()}"
    yield Wire(part, None, str(header.POWER_3V3[0]), "VCC (3.3 V)")
    yield Wire(part, None, str(header.GROUND[0]), "GND")
    signals = {2: "SDA", 3: "SCL"}
    if display.bus == "spi":
        signals = {10: "DIN (or D1, SDA)", 11: "CLK (or D0, SCL)", 8: "CS"}
        signals |= {display.dc_pin: "DC", display.reset_pin: "RES"}
    yield from (_gpio(part, pin, signal) for pin, signal in signals.items())


def _driver(relay: Relay) -> str:
    level, rail = ("high", "ground") if relay.active_high else ("low", "3.3 V")
    words = f"Driver input, active {level}, with 10 kΩ to {rail}"
    if not header.rests_at_boot(relay.pin, active_high=relay.active_high):
        words += ". **The relay may click on while the Pi boots**"
    return words
