"""`engineroom`, as nearly as on a Pi as can be: luma and smbus2 are real, but not the I²C device.

It prints a line when the first picture is lit. With SOUND set, it then loads the sound driver.
"""

import os
from functools import partial
from importlib import import_module

from hal import oled
from props.cli import main

_real_bus = oled.i2c_bus


def deaf_bus(address: int = 0x3C) -> oled.Bus:
    """luma's I²C interface, with everything but the system calls."""
    smbus2 = import_module("smbus2.smbus2")
    vars(smbus2)["ioctl"] = lambda file, request, message: None
    smbus2.SMBus.open = lambda bus, port: None
    return _real_bus(address)()


def _watched_bus(address: int) -> oled.Bus:
    bus = deaf_bus(address)
    send = bus.command

    def command(*codes: int) -> None:
        send(*codes)
        if codes == (oled.ON,):
            print("The picture is lit.")
            if "SOUND" in os.environ:
                import_module("hal.speaker").driver()

    vars(bus)["command"] = command
    return bus


if __name__ == "__main__":
    vars(oled)["i2c_bus"] = lambda address: partial(_watched_bus, address)
    main()
