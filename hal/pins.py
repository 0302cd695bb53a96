"""GPIO pins through gpiozero, on a backend that is always chosen by name.

Left to itself gpiozero falls back from one backend to the next in silence. Its device classes
are not used either: their debouncing differs by backend, and closing one leaves its pin floating.
"""

import os
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from hal.errors import HardwareError
from hal.imports import without_metadata

MODEL = Path("/proc/device-tree/model")
FILE_PREFIX = "file:"


class Pin(Protocol):
    """The part of a gpiozero pin that we use."""

    state: bool
    when_changed: Callable[[float, int], None] | None  # held weakly

    def input_with_pull(self, pull: str) -> None: ...
    def output_with_state(self, state: bool) -> None: ...


class Factory(Protocol):
    def pin(self, name: int) -> Pin: ...


class Pins:
    """Claims pins, and never hands them back: gpiozero would take off an output's pull."""

    def __init__(self, backend: str, factory: Factory) -> None:
        self.backend = backend
        self._factory = factory

    def input(self, number: int) -> Pin:
        return self._claim(number, lambda pin: pin.input_with_pull("up"))

    def output(self, number: int, *, high: bool) -> Pin:
        """The pin goes straight to this level, with no blip through the other."""
        return self._claim(number, lambda pin: pin.output_with_state(high))

    def _claim(self, number: int, set_up: Callable[[Pin], None]) -> Pin:
        try:
            pin = self._factory.pin(number)
            set_up(pin)
        except Exception as error:  # each backend has error classes of its own
            raise HardwareError(
                f"GPIO {number} cannot be used: {error}. If the prop is running as a service, "
                "stop it first (sudo systemctl stop engineroom); otherwise look in config.txt "
                "for an overlay that takes this pin, or choose another."
            ) from error
        return pin


def pi_model() -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other machine."""
    model = MODEL.read_text().rstrip("\0") if MODEL.exists() else ""
    return model if model.startswith("Raspberry Pi") else None


def open_pins(backend: str) -> Pins:
    """`backend` is lgpio, rpigpio, mock, or file:FOLDER for pins that outlive the process."""
    if backend == "mock":
        from hal.sim.bench import Bench

        return Bench()
    if backend.startswith(FILE_PREFIX):
        from hal.sim.filepins import FilePins

        return FilePins(Path(backend.removeprefix(FILE_PREFIX)))
    if backend not in _REAL:
        raise HardwareError(f"There is no pin backend {backend!r}. Choose lgpio or rpigpio.")
    model = pi_model()
    if model is None:
        raise HardwareError(
            "This machine is not a Raspberry Pi, so it has no pins for buttons and relays. "
            "Add --sim to run on simulated hardware."
        )
    if backend == "rpigpio" and model.startswith(
        ("Raspberry Pi 5", "Raspberry Pi Compute Module 5")
    ):
        raise HardwareError(f"RPi.GPIO does not work on a {model}. Use the lgpio backend.")
    make_factory, package = _REAL[backend]
    try:
        # Importing lgpio makes a FIFO in the working folder, and fails if it cannot. The RPi.GPIO
        # that Raspberry Pi OS now ships is a wrapper that imports lgpio too.
        with TemporaryDirectory(dir=os.environ.get("RUNTIME_DIRECTORY")) as folder, chdir(folder):
            return Pins(backend, make_factory())
    except ImportError as error:
        raise HardwareError(
            f"The {backend} pin backend is not installed ({error}). Run `sudo apt install "
            f"{package}`, and make Engine Room's environment with --system-site-packages."
        ) from error
    except Exception as error:
        raise HardwareError(
            f"The {backend} pin backend cannot start: {error}. Join the gpio group (sudo adduser "
            "$USER gpio) and log in again."
        ) from error


def _lgpio() -> Factory:
    from hal.lgpio_pins import factory

    return factory()


def _rpigpio() -> Factory:
    with without_metadata():
        from gpiozero.pins.rpigpio import RPiGPIOFactory

    factory: Factory = RPiGPIOFactory()
    return factory


_REAL = {"lgpio": (_lgpio, "python3-lgpio"), "rpigpio": (_rpigpio, "python3-rpi.gpio")}
