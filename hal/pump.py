"""Devices have no threads. A pump polls each when it is due, in real or in virtual time."""

import logging
import select
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol

from hal.clock import Clock, VirtualClock

log = logging.getLogger(__name__)

RETRY_MS = 100
STOP_WAIT_S = 0.5
ROUTINE_MS = 1000


def nothing() -> None:
    """The callback of a device that nobody listens to."""


class Polled(Protocol):
    @property
    def deadline(self) -> int | None:
        """When `poll` is next needed; at or before now if work is waiting."""

    def poll(self, now: int) -> None: ...


class Device(Polled, Protocol):
    # The device calls this, from any thread, when its deadline has come nearer. A pump sets it.
    wake: Callable[[], None]


class Pump:
    """A thread that polls one device. An exception is reported in `fault`, and it goes on.

    A device with a `fileno()` is also polled whenever that file, if it has one now, can be read.
    """

    def __init__(self, name: str, device: Device, clock: Clock) -> None:
        self.name = name
        self.fault: str | None = None
        self._device = device
        self._clock = clock
        self._stopping = False
        self._fileno: Callable[[], int | None] = getattr(device, "fileno", lambda: None)
        self._bell, self._ringer = socket.socketpair()
        self._ringer.setblocking(False)
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        device.wake = self.wake

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        with suppress(OSError):  # already ringing loudly enough, or stopped
            self._ringer.send(b"!")

    def stop(self) -> None:
        """Waits only briefly: a device that hangs must not hold up the relays' way to rest."""
        self._stopping = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join(STOP_WAIT_S)

    def _run(self) -> None:
        with self._bell, self._ringer:
            while not self._stopping:
                try:
                    self._device.poll(self._clock.now())
                    self.fault = None
                    self._sleep(self._device.deadline, self._fileno())
                except Exception as error:
                    fault = f"The {self.name} met an error: {error!r}."
                    if fault != self.fault:
                        log.exception(fault)
                    self.fault = fault
                    self._sleep(self._clock.now() + RETRY_MS, None)

    def _sleep(self, deadline: int | None, file: int | None) -> None:
        wait = None if deadline is None else max(0, deadline - self._clock.now()) / 1000
        bell = self._bell.fileno()
        if bell in select.select([bell] if file is None else [bell, file], (), (), wait)[0]:
            self._bell.recv(4096)


class VirtualPump:
    """Polls devices in order on the caller's thread, moving a virtual clock between deadlines.

    A device whose `routine` is true has only checks to make. Simulated hardware changes between
    runs, not during one, so after a run's first second those checks no longer stop the clock,
    and idle days pass at once.
    """

    def __init__(self, clock: VirtualClock, devices: Iterable[Polled]) -> None:
        self.clock = clock
        self.devices = list(devices)

    def run(self, ms: int = 0) -> None:
        start = self.clock.now()
        while True:
            now = self.clock.now()
            self._poll_all_due(now)
            if now >= start + ms:
                return
            skipping = now - start >= ROUTINE_MS
            stops = [
                deadline
                for device in self.devices
                if not (skipping and getattr(device, "routine", False))
                and (deadline := device.deadline) is not None
            ]
            self.clock.advance(min([start + ms, *stops]) - now)

    def _poll_all_due(self, now: int) -> None:
        polled = True
        while polled:  # one device's poll may give another work
            polled = False
            for device in self.devices:
                if (deadline := device.deadline) is not None and deadline <= now:
                    device.poll(now)
                    polled = True
