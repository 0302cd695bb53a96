"""Buttons, keys and other switches, behind one glitch filter.

A change counts once the new level has stood for SETTLE_MS, with no edge and no sample against it.
Edges only make that prompt and exact. Levels are read regardless, and when a change arrives
without an edge they are read fast enough to catch a tap, until edges come back.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec

from hal.clock import Clock
from hal.pins import Pins
from hal.pump import nothing

SETTLE_MS = 8
SETTLE_SAMPLES = 3  # so that two spikes either side of a stall do not pass for one level
REREAD_MS = 100
NO_EDGES_MS = 10
STUCK_MS = 30_000


class Switch(msgspec.Struct, frozen=True):
    """It closes to ground."""

    name: str
    pin: int
    momentary: bool = False  # a button, which is stuck if it stays closed


class _Contact:
    """One switch's filter."""

    def __init__(self, switch: Switch, pins: Pins, clock: Clock, stir: Callable[[], None]) -> None:
        self.switch = switch
        self._pin = pins.input(switch.pin)
        self._stir = stir
        self._edges = self._edges_sampled = self._edges_settled = 0
        self.closed = self._level = self.read()
        self.changed_at = self._level_since = clock.now()
        self._samples = 0
        self.unsettled_since: int | None = None
        self.has_edges = False
        with suppress(Exception):  # RPi.GPIO cannot detect edges on kernel 6.6 and later
            self._pin.when_changed = self._on_edge
            self.has_edges = True

    def _on_edge(self, ticks: float, state: int) -> None:
        # One exception here would end every lgpio callback for good.
        self._edges += 1
        self._stir()

    def read(self) -> bool:
        return not self._pin.state

    def sample(self, now: int) -> bool:
        """Reads the pin, and says whether `closed` has changed."""
        level, edges = self.read(), self._edges
        if level != self._level or edges != self._edges_sampled:
            self._level, self._edges_sampled = level, edges
            self._level_since, self._samples = now, 0
            if self.unsettled_since is None:
                self.unsettled_since = now
        if self.unsettled_since is None:
            return False
        self._samples += 1
        if now - self._level_since < SETTLE_MS or self._samples < SETTLE_SAMPLES:
            return False
        self.unsettled_since = None
        self.has_edges, self._edges_settled = edges != self._edges_settled, edges
        if level == self.closed:
            return False
        self.closed, self.changed_at = level, now
        return True


class Switches:
    """Calls `on_change(name, closed, at)` from `poll`. A switch closed at start is no change."""

    def __init__(
        self,
        pins: Pins,
        clock: Clock,
        switches: Iterable[Switch],
        on_change: Callable[[str, bool, int], None],
        *,
        reread_ms: int = REREAD_MS,
    ) -> None:
        self.wake: Callable[[], None] = nothing
        self.read_error: str | None = None
        self._on_change = on_change
        self._clock = clock
        self._reread_ms = reread_ms
        self._stirred = False
        self._due = clock.now()
        self._contacts = {
            switch.name: _Contact(switch, pins, clock, self._stir) for switch in switches
        }

    @property
    def wired(self) -> list[Switch]:
        return [contact.switch for contact in self._contacts.values()]

    @property
    def closed(self) -> dict[str, bool]:
        return {name: contact.closed for name, contact in self._contacts.items()}

    @property
    def stuck(self) -> list[str]:
        long_ago = self._clock.now() - STUCK_MS
        return [
            name
            for name, contact in self._contacts.items()
            if contact.switch.momentary and contact.closed and contact.changed_at <= long_ago
        ]

    @property
    def fault(self) -> str | None:
        faults = [self.read_error] if self.read_error else []
        faults += [f"The {name} button is stuck down, or its wires touch." for name in self.stuck]
        if not all(contact.has_edges for contact in self._contacts.values()):
            faults.append("Edge detection is not working, so the pins are polled instead.")
        return " ".join(faults) or None

    @property
    def deadline(self) -> int | None:
        if not self._contacts:
            return None
        return 0 if self._stirred else self._due

    @property
    def routine(self) -> bool:
        return all(contact.unsettled_since is None for contact in self._contacts.values())

    def read(self, name: str) -> bool:
        """Whether the switch is closed at this instant, unfiltered."""
        return self._contacts[name].read()

    def unsettled_since(self, name: str) -> int | None:
        return self._contacts[name].unsettled_since

    def poll(self, now: int) -> None:
        self._stirred = False
        wait, error = self._reread_ms, None
        for name, contact in self._contacts.items():
            try:
                changed = contact.sample(now)
            except Exception as cause:  # one bad pin must not silence the others
                error = f"GPIO {contact.switch.pin} ({name}) cannot be read: {cause}."
                continue
            if changed:
                self._on_change(name, contact.closed, now)
            if contact.unsettled_since is not None:
                wait = 1
            elif not contact.has_edges:
                wait = min(wait, NO_EDGES_MS)
        # lgpio's callbacks die all together, so one silent pin speeds up the reading of all.
        self._due, self.read_error = now + wait, error

    def _stir(self) -> None:
        self._stirred = True
        self.wake()
