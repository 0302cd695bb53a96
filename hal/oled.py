"""What luma.oled gives the display: each controller's settings, and the I²C and SPI buses.

luma is slow to import, so that is left to the first connection, on the display's own thread.
"""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple, Protocol

from hal.pins import Pins

Controller = Literal["ssd1306", "ssd1309", "sh1106"]

COLUMN_OFFSET = {"ssd1306": 0, "ssd1309": 0, "sh1106": 2}  # the SH1106's RAM is 132 wide
OFF, ON, CONTRAST = 0xAE, 0xAF, 0x81
PAGE_MODE = (0x20, 0x02)  # the cheapest to aim, and the only mode that the SH1106 has
STOP_SCROLLING = 0x2E  # noise on the bus can start it


class Bus(Protocol):
    """luma's serial interface."""

    def command(self, *cmd: int) -> None: ...
    def data(self, data: list[int]) -> None: ...
    def cleanup(self) -> None: ...


class Settings(NamedTuple):
    commands: tuple[int, ...]
    contrast: int


@cache
def settings(controller: Controller) -> Settings:
    """The set-up that luma's driver sends, less the switching off and clearing that would blink."""
    from luma.oled import device

    sent: list[tuple[int, ...]] = []

    def skip(*_: object) -> None:
        pass

    recording = {"command": lambda _, *cmd: sent.append(cmd), "clear": skip, "cleanup": skip}
    type(controller, (getattr(device, controller),), recording)(serial_interface=object())
    (_off, *commands), (_, contrast), _on = sent
    if controller != "sh1106":
        commands += [STOP_SCROLLING, *PAGE_MODE]
    return Settings(tuple(commands), contrast)


def i2c_bus(address: int = 0x3C, port: int = 1) -> Callable[[], Bus]:
    def connect() -> Bus:
        from luma.core.interface.serial import i2c

        bus: Bus = i2c(port=port, address=address)
        return bus

    return connect


def spi_bus(pins: Pins, dc: int = 24, reset: int = 25) -> Callable[[], Bus]:
    """SPI0 with CE0. SPI has no acknowledgement, so a missing panel cannot be noticed."""
    gpio = _Gpio(pins, dc, reset)

    def connect() -> Bus:
        from luma.core.interface.serial import spi

        bus: Bus = spi(
            gpio=gpio, gpio_DC=dc, gpio_RST=reset, reset_hold_time=0.01, reset_release_time=0.01
        )
        return bus

    return connect


class _Gpio:
    """Stands in for RPi.GPIO, which luma would otherwise import whatever the pin backend."""

    LOW, HIGH, OUT = False, True, None

    def __init__(self, pins: Pins, *numbers: int) -> None:
        self._pins = {number: pins.output(number, high=True) for number in numbers}

    def setup(self, number: int, direction: None) -> None:
        pass

    def output(self, number: int, high: bool) -> None:
        self._pins[number].state = high


def explain(error: Exception) -> str:
    """A bus error's cause and cure. luma tells its causes apart only by their words."""
    cause = str(error)
    if isinstance(error, ImportError):
        cure = "Run `sudo apt install python3-spidev`."
    elif "permission denied" in cause.lower():
        cure = "Join the i2c and spi groups, and log in again."
    elif "not found" in cause and "address" not in cause:
        cure = "Switch the bus on with `sudo engineroom install PROP`, and reboot."
    else:
        cure = "Check its wires and its address."
    return f"The display does not answer ({cause}). {cure}"
