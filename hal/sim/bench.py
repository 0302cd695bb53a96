# mypy: allow-subclassing-any
"""gpiozero's mock pins, with a switch wired to each input and a meter to each output."""

from collections import deque

from hal.imports import without_metadata
from hal.pins import Pins
from hal.pump import VirtualPump

with without_metadata():
    from gpiozero.pins.mock import MockFactory, MockPin

HISTORY = 64


class _WiredPin(MockPin):
    closed = False

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(maxlen=HISTORY)

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self.follow_switch()

    def follow_switch(self) -> None:
        if self.closed:
            self.drive_low()
        else:
            self.drive_high()

    def _call_when_changed(self) -> None:
        if self.factory.edges:
            super()._call_when_changed()


class Bench(Pins):
    """Switches may be set before their pins are claimed, as the emergency loop must be."""

    def __init__(self) -> None:
        self._mock = MockFactory(pin_class=_WiredPin)
        self._mock.edges = True
        super().__init__("mock", self._mock)

    def set(self, pin: int, closed: bool) -> None:
        """Closes or opens the switch on an input."""
        wired = self._mock.pin(pin)
        wired.closed = closed
        wired.follow_switch()

    def bounce(self, pin: int, closed: bool, pump: VirtualPump, bounces: int = 2) -> None:
        """Sets a switch as real contacts do it, taking 2 ms for each bounce."""
        for level in (closed, not closed) * bounces:
            self.set(pin, level)
            pump.run(1)
        self.set(pin, closed)

    def set_edges(self, working: bool) -> None:
        """Kills every edge callback, as one exception does under lgpio, or brings them back."""
        self._mock.edges = working

    def level(self, pin: int) -> bool:
        """True is high."""
        return bool(self._mock.pin(pin).state)

    def history(self, pin: int) -> list[bool]:
        """The latest levels that the pin has changed to."""
        return [change.state for change in self._mock.pin(pin).states]
