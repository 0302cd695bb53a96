"""Relays: a held level, pulses over it, and a longest time on over both."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import msgspec

from hal.clock import Clock
from hal.pins import Pins
from hal.pump import RETRY_MS, nothing


class Relay(msgspec.Struct, frozen=True):
    name: str
    pin: int
    active_high: bool = True
    max_on: int | None = None


class _Coil:
    def __init__(self, relay: Relay, pins: Pins) -> None:
        self.relay = relay
        self._pin = pins.output(relay.pin, high=not relay.active_high)
        self.held = self.energised = self.pulse_to = False
        self.pulse_ends: int | None = None
        self.fault: str | None = None
        self.deadline: int | None = None
        self._cut_off: int | None = None  # stands until the demand ends, so a cut stays cut

    def drive(self, now: int) -> bool:
        """Brings the pin up to date, and says whether anything has changed."""
        pulse_over = self.pulse_ends is not None and now >= self.pulse_ends
        if pulse_over:
            self.pulse_ends = None
        demanded = self.held if self.pulse_ends is None else self.pulse_to
        if not demanded:
            self._cut_off = None
        elif self._cut_off is None and self.relay.max_on is not None:
            self._cut_off = now + self.relay.max_on
        wanted = demanded and (self._cut_off is None or now < self._cut_off)
        before = self.energised, self.fault
        if wanted != self.energised or self.fault:
            self._write(wanted)
        times = self.pulse_ends, self._cut_off, now + RETRY_MS if self.fault else None
        self.deadline = min((at for at in times if at is not None and at > now), default=None)
        return pulse_over or before != (self.energised, self.fault)

    def _write(self, energised: bool) -> None:
        try:
            self._pin.state = energised == self.relay.active_high
        except Exception as error:  # the other relays must still be driven
            self.fault = f"GPIO {self.relay.pin} ({self.relay.name}) cannot be set: {error}."
        else:
            self.energised, self.fault = energised, None


class Relays:
    """Pins move at once, on the caller's thread. `poll` ends pulses and over-long spells.

    `on_change()` comes from either thread, when `energised` or `fault` changes or a pulse ends.
    """

    def __init__(
        self,
        pins: Pins,
        clock: Clock,
        relays: Iterable[Relay],
        on_change: Callable[[], None] = nothing,
    ) -> None:
        self.wake: Callable[[], None] = nothing
        self.deadline: int | None = None
        self._clock = clock
        self._on_change = on_change
        self._lock = threading.Lock()
        self._coils = {relay.name: _Coil(relay, pins) for relay in relays}

    @property
    def energised(self) -> dict[str, bool]:
        return {name: coil.energised for name, coil in self._coils.items()}

    @property
    def pulsing(self) -> list[str]:
        return [name for name, coil in self._coils.items() if coil.pulse_ends is not None]

    @property
    def fault(self) -> str | None:
        return " ".join(filter(None, (coil.fault for coil in self._coils.values()))) or None

    def hold(self, name: str, energised: bool) -> None:
        """Sets the level that the relay has between pulses."""
        coil = self._coils[name]
        if coil.held != energised:
            with self._changing([coil]):
                coil.held = energised

    def pulse(self, name: str, ms: int, *, to: bool = True) -> None:
        """`to=False` drops the power, which is how a lock that is open when unpowered opens."""
        coil = self._coils[name]
        with self._changing([coil]) as now:
            coil.pulse_to, coil.pulse_ends = to, now + ms

    def rest(self) -> None:
        """Takes the power off every relay, and ends every pulse."""
        with self._changing(self._coils.values()):
            for coil in self._coils.values():
                coil.held, coil.pulse_ends = False, None

    def poll(self, now: int) -> None:
        with self._changing(self._coils.values()):
            pass

    @contextmanager
    def _changing(self, coils: Iterable[_Coil]) -> Iterator[int]:
        with self._lock:
            now = self._clock.now()
            yield now
            changes = [coil.drive(now) for coil in coils]
            due = (coil.deadline for coil in self._coils.values())
            was, self.deadline = self.deadline, min(filter(None, due), default=None)
        if self.deadline not in (was, None):
            self.wake()
        if any(changes):
            self._on_change()
