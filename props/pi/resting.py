"""The relays' resting levels, noted at start so that they can be restored after the process dies.

A Pi keeps an output driven after a kill or a hang, and by then the prop file may be broken.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hal.errors import HardwareError
from hal.pins import open_pins

FILE = "resting.json"


def _place(state: Path) -> Path:
    """A service's runtime folder is in RAM, so it serves when the SD card is full or stalled."""
    return Path(os.environ.get("RUNTIME_DIRECTORY", state)) / FILE


def record(state: Path, backend: str, rests_high: Mapping[int, bool]) -> None:
    """Call this before claiming the pins, with exit locks first: they are rested in this order."""
    text = json.dumps({"backend": backend, "rests_high": dict(rests_high)})
    path = _place(state)
    with suppress(OSError):
        if path.read_bytes() == text.encode():
            return
    try:
        draft = path.with_suffix(".new")
        draft.write_text(text)
        draft.replace(path)
    except OSError:
        if "RUNTIME_DIRECTORY" in os.environ:  # outside a service nothing waits for the record
            raise


def rest(state: Path) -> int:
    """Drives each recorded relay to rest, and says how many there were."""
    path = _place(state)
    if not path.exists():  # the prop never got as far as its pins
        return 0
    try:
        noted = json.loads(path.read_text())
        backend = noted["backend"]
        levels = {int(pin): high for pin, high in noted["rests_high"].items()}
    except (ValueError, LookupError, TypeError) as error:
        raise HardwareError(f"{path} is damaged. Start the prop to write it again.") from error
    drive(backend, levels)
    return len(levels)


def drive(backend: str, rests_high: Mapping[int, bool]) -> None:
    pins, failures = open_pins(backend), []
    for pin, high in rests_high.items():
        try:
            pins.output(pin, high=high)
        except HardwareError as error:  # the others must still rest
            failures.append(str(error))
    if failures:
        raise HardwareError("\n".join(failures))
