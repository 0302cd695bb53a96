# mypy: allow-subclassing-any
"""gpiozero's lgpio backend, mended for relays. Importing lgpio starts threads and makes a FIFO."""

from pathlib import Path

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

from hal.pins import Factory

DEVICES = Path("/dev")


class SteadyPin(LGPIOPin):
    def output_with_state(self, state: bool) -> None:
        # gpiozero claims low and then writes, which blips an active-low relay. It also takes
        # the pull off; with one, the pin still rests when the kernel frees it after a crash.
        pull = lgpio.SET_PULL_UP if state else lgpio.SET_PULL_DOWN
        lgpio.gpio_claim_output(self.factory._handle, self._number, int(state), pull)


def factory() -> Factory:
    made = LGPIOFactory(chip=_header_chip())
    made.pin_class = SteadyPin
    steady: Factory = made
    return steady


def _header_chip() -> int:
    """The chip's number depends on the model and the kernel, so it is found by its label."""
    for number in sorted(int(path.name[8:]) for path in DEVICES.glob("gpiochip*")):
        handle = lgpio.gpiochip_open(number)
        *_, label = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if label.startswith("pinctrl-"):
            return number
    raise LookupError("no /dev/gpiochip device belongs to the header")
