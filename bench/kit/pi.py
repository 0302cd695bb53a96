"""`engineroom`, as nearly as on a Pi as can be: luma and smbus2 are real, but not the I²C device.

It prints a line when the first picture is lit, and then loads what the first sound would.
"""

from collections.abc import Callable
from importlib import import_module

from hal import oled
from props.cli import main

_real_bus = oled.i2c_bus


def deaf_bus(address: int = 0x3C, lit: Callable[[], None] = lambda: None) -> oled.Bus:
    """luma's I²C interface, with everything but the system calls."""
    smbus2 = import_module("smbus2.smbus2")

    def ioctl(file: int, request: int, message: object) -> None:
        pass

    def write(bus: object, address: int, register: int, data: list[int]) -> None:
        really_write(bus, address, register, data)
        if data == [oled.ON]:
            lit()

    really_write = smbus2.SMBus.write_i2c_block_data
    vars(smbus2)["ioctl"] = ioctl
    smbus2.SMBus.open = lambda bus, port: None
    smbus2.SMBus.write_i2c_block_data = write
    return _real_bus(address)()


def _lit() -> None:
    print("The picture is lit.")
    import_module("miniaudio")


if __name__ == "__main__":
    vars(oled)["i2c_bus"] = lambda address: lambda: deaf_bus(address, _lit)
    main()
