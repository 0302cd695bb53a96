"""Looks over a Pi for what would stop a prop, and gives the cure. It drives no pin."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial

from hal.errors import HardwareError
from hal.oled import explain, i2c_bus
from hal.pins import open_pins, pi_model
from props.pi import service, system
from props.pi.findings import Finding, finding
from props.propfile.hardware import Reader
from props.propfile.prop import Prop

NO_OPERATION = 0xE3
USUAL_ADDRESSES = (0x3C, 0x3D)
LEAST_FREE_MB = 200
UNDER_VOLTAGE, TOO_HOT = 0x10001, 0x80008  # in get_throttled: now, or at any time since boot
INSTALL = "Run `sudo engineroom install PROP`"


def examine(prop: Prop) -> Iterator[Finding]:
    checks: dict[str, Callable[[Prop], str]] = {
        "Model": _model,
        "Pins": _pins,
        "Groups": _groups,
        "Display": _display,
        "Reader": _reader,
        "Power": _power,
        "Disk": _disk,
        "Service": _service,
    }
    for subject, check in checks.items():
        yield (found := finding(subject, partial(check, prop)))
        if check is _model and not found.well:  # every other check would only say the same
            return


def _model(prop: Prop) -> str:
    if model := pi_model():
        return model
    raise HardwareError("This is not a Raspberry Pi. Run the doctor on one, or use --sim to play.")


def _pins(prop: Prop) -> str:
    return f"The {open_pins(prop.file.pins).backend} backend starts."


def _groups(prop: Prop) -> str:
    if os.geteuid() == 0:
        return "You are root, who needs none."
    needed = ["gpio", prop.file.display.bus, "dialout", "audio"]
    held = system.run("id", "-Gn")[1].split()
    if missing := [group for group in needed if group not in held]:
        raise HardwareError(
            f"You are not in {', '.join(missing)}. Run `sudo usermod -aG {','.join(missing)} "
            "$USER`, and log in again."
        )
    return f"You are in {', '.join(needed)}."


def _display(prop: Prop) -> str:
    display = prop.file.display
    if display.bus == "spi":
        if not system.place("/dev/spidev0.0").exists():
            raise HardwareError(f"SPI is switched off. {INSTALL}, and reboot.")
        return "SPI is on. A panel on it cannot answer, so look at it with `engineroom selftest`."
    error = _knock(display.address)
    if error is None:
        return f"It answers at {display.address:#04x}."
    for other in USUAL_ADDRESSES:
        if other != display.address and _knock(other) is None:
            raise HardwareError(
                f"It answers at {other:#04x}, not {display.address:#04x}. "
                f"Put `address = {other:#04x}` under [display]."
            )
    raise HardwareError(explain(error))


def _knock(address: int) -> Exception | None:
    try:
        bus = i2c_bus(address)()
        try:
            bus.command(NO_OPERATION)
        finally:
            bus.cleanup()
    except Exception as error:  # luma's own classes, and OSError
        return error
    return None


def _reader(prop: Prop) -> str:
    """The port is not opened, since that would reset the Arduino under a running prop."""
    port = prop.reader_port
    if port is None:
        return "This prop has no cards, so it needs none."
    if not system.place(port).exists():
        raise HardwareError(f"There is nothing at {port}. {_cure_for_missing_reader()}")
    if not os.access(system.place(port), os.R_OK | os.W_OK):
        raise HardwareError(f"You may not open {port}. Join the dialout group, and log in again.")
    if port == Reader().port and len(list(system.place("/dev").glob("tty[AU][CS][MB]*"))) > 1:
        raise HardwareError(
            f"Several USB serial ports are plugged in, and {port} may lead to any. Stop the "
            "service, and put the port that `engineroom reader --find` gives under [reader]."
        )
    if prop.file.reader.on_header and system.place(port).resolve().name == "ttyAMA10":
        raise HardwareError(
            f'On a Pi 5, {port} is the debug socket. Put `port = "/dev/ttyAMA0"` under [reader].'
        )
    kernel_options = system.read("/boot/firmware/cmdline.txt") or ""
    if prop.file.reader.on_header and "console=serial0" in kernel_options:
        raise HardwareError(
            f"A login console shares {port}. Run `sudo raspi-config nonint do_serial_cons 1`, "
            "and reboot."
        )
    return f"It is at {port}. Feed it a card in `engineroom selftest`."


def _cure_for_missing_reader() -> str:
    ports = sorted(system.place("/dev/serial/by-id").glob("*"))
    if ports:
        return f'Put `port = "/dev/serial/by-id/{ports[0].name}"` under [reader], if that is it.'
    if shutil.which("brltty"):
        return "brltty takes over some Arduino copies. Run `sudo apt remove brltty`, and replug."
    return "Plug it in, with a lead that carries data as well as power."


def _power(prop: Prop) -> str:
    worked, said = system.run("vcgencmd", "get_throttled")
    if not (worked and said.startswith("throttled=")):
        raise HardwareError(f"vcgencmd failed ({said}). Join the video group, or use sudo.")
    flags = int(said.removeprefix("throttled="), 16)
    if flags & UNDER_VOLTAGE:
        raise HardwareError(
            "The supply has sagged since boot. Use the official supply and a short lead, and "
            "give locks and lamps a supply of their own."
        )
    if flags & TOO_HOT:
        raise HardwareError("The Pi has been too hot since boot. Give its box vents or a fan.")
    return "No low voltage or overheating since boot."


def _disk(prop: Prop) -> str:
    state = system.place(service.STATE)
    folder = next(place for place in (state, *state.parents) if place.exists())
    disk = os.statvfs(folder)
    free = disk.f_bavail * disk.f_frsize // 1_000_000
    if disk.f_flag & os.ST_RDONLY:
        raise HardwareError("It is read-only, as a failing SD card becomes. Replace the card.")
    if system.run("findmnt", "-no", "FSTYPE", "--target", str(folder))[1] in ("overlay", "tmpfs"):
        raise HardwareError(
            f"{service.STATE} is in RAM, so a power cut loses the game. Switch off the overlay "
            "file system in raspi-config."
        )
    if free < LEAST_FREE_MB:
        raise HardwareError(f"Only {free} MB is free. Run `sudo apt clean`, or use a larger card.")
    return f"{free:,} MB free."


def _service(prop: Prop) -> str:
    if not system.place(service.UNIT).exists():
        raise HardwareError(f"It is not installed, so the prop will not start at boot. {INSTALL}.")
    config = system.read(service.CONFIG) or ""
    wanted = {**service.files(prop), service.CONFIG: service.config_with(config, prop.file)}
    if stale := [path for path, text in wanted.items() if system.read(path) != text]:
        raise HardwareError(f"{stale[0]} does not fit this prop. {INSTALL} again.")
    if not system.run("systemctl", "is-active", service.SERVICE)[0]:
        raise HardwareError(
            "It is not running. Run `sudo systemctl start engineroom`; "
            "`journalctl -u engineroom` says why it stopped."
        )
    return "It is running."
