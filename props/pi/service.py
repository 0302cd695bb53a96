"""The text of the system files that run one prop as a service."""

import re
import sys
import sysconfig
from pathlib import Path

import props
from props.propfile.prop import Prop
from props.propfile.schema import PropFile
from props.rules.errors import BadInput
from props.shipped import shipped

USER = SERVICE = "engineroom"
GROUPS = ("gpio", "i2c", "spi", "dialout", "audio")
PROGRAM = Path(sysconfig.get_path("scripts")) / "engineroom"
STATE = "/var/lib/engineroom"
SECRETS = "/etc/engineroom/secrets.env"
UNIT = "/etc/systemd/system/engineroom.service"
CONFIG = "/boot/firmware/config.txt"
COPIES = {
    "/etc/udev/rules.d/70-engineroom.rules": "70-engineroom.rules",
    "/etc/modules-load.d/engineroom.conf": "modules.conf",
    "/etc/systemd/system.conf.d/engineroom.conf": "watchdog.conf",
}

BEGIN = "# Engine Room: `engineroom install` rewrites from here"
END = "# Engine Room: to here"
_BLOCK = re.compile(rf"(\r?\n)?{re.escape(BEGIN)}.*?{re.escape(END)}(\r?\n)?", re.DOTALL)


def files(prop: Prop) -> dict[str, str]:
    copies = {path: (shipped("systemd") / name).read_text() for path, name in COPIES.items()}
    return {UNIT: unit(prop), **copies}


def program_folders() -> list[Path]:
    """The environment, its Python, and the source, which a checkout keeps outside both."""
    return [Path(sys.prefix), Path(sys.base_prefix), Path(props.__file__).parent.parent]


def unit(prop: Prop) -> str:
    folders = [*program_folders(), prop.path.parent]
    # A folder under /usr is in view already, and one inside another is bound with it.
    bound = [
        folder
        for folder in dict.fromkeys(folders)
        if not any(parent in (*folders, Path("/usr")) for parent in folder.parents)
        and folder != Path("/usr")
    ]
    swaps = {
        "=/opt/engineroom/bin/engineroom": f"={_quoted(PROGRAM)}",
        "run /opt/prop": f"run {_quoted(prop.path).replace('$', '$$')}",
        "-/opt/engineroom -/opt/prop": " ".join(_quoted(f"-{folder}") for folder in bound),
    }
    template = (shipped("systemd") / "engineroom.service").read_text()
    return re.sub("|".join(swaps), lambda match: swaps[match[0]], template)


def _quoted(path: Path | str) -> str:
    if not str(path).isprintable():
        raise BadInput(f"{str(path)!r} has a character that systemd cannot take. Rename it.")
    return '"' + re.sub(r'(["\\])', r"\\\1", str(path)).replace("%", "%%") + '"'


def boot_lines(file: PropFile) -> list[str]:
    lines = ["dtparam=watchdog=on", "dtparam=strict_gpiod"]
    if file.display.bus == "i2c":
        lines += ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
    else:
        lines += ["dtparam=spi=on"]
    if file.reader.on_header:
        lines += ["enable_uart=1"]
    for relay in file.relays.values():
        lines += [f"gpio={relay.pin}=op,{'dl,pd' if relay.active_high else 'dh,pu'}"]
    return lines


def config_with(config: str, file: PropFile) -> str:
    """config.txt with our block in it. `[all]` ends any section that is for one model only."""
    block = "\n".join(["", BEGIN, "[all]", *boot_lines(file), END, ""])
    changed, found = _BLOCK.subn(lambda _: block, config)
    return changed if found else config + block


def config_without(config: str) -> str:
    # What was added after the block must keep a line of its own, and stay under `[all]`.
    return _BLOCK.sub(lambda block: "\n[all]\n" if config[block.end() :].strip() else "", config)
