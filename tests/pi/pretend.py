"""A pretend Pi: a root folder, and a PATH that holds only stand-ins for the system's commands."""

import sys

from click.testing import CliRunner

from props.cli import main
from props.pi import service

CONFIG = b"# caf\xe9\r\ndtparam=audio=on\r\n[cm4]\r\notg_mode=1"
EXIT_LOCK = '\n[emergency]\npin = 16\n\n[relays.door]\npin = 27\nkind = "exit-lock"\n'

# Each notes its call. NAME.says and NAME.fails beside it decide its answer.
COMMAND = """#!/bin/sh
for last; do :; done
case ${0##*/} in
  getent) test -e "${0%/*}/known-$last"; exit;;
  useradd|groupadd) : > "${0%/*}/known-$last";;
esac
echo "${0##*/} $*" >> "${0%/*}/calls"
if [ -e "$0.says" ]; then read -r said < "$0.says"; echo "$said"; fi
test ! -e "$0.fails"
"""


def engineroom(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


class Pi:
    def __init__(self, folder):
        self.root, self.bin = folder / "root", folder / "bin"
        self.bin.mkdir()
        for name in ("apt-get", "findmnt", "getent", "groupadd", "id", "systemctl", "useradd"):
            self.command(name)
        self.command("vcgencmd", "throttled=0x0")
        self.model = self.put("/proc/device-tree/model", b"Raspberry Pi 4 Model B Rev 1.4\0")
        self.config = self.put(service.CONFIG, CONFIG)
        self.venv = self.put(f"{sys.prefix}/pyvenv.cfg", b"include-system-site-packages = false\n")

    def command(self, name, says="", fails=False):
        (self.bin / name).write_text(COMMAND)
        (self.bin / name).chmod(0o755)
        (self.bin / f"{name}.says").write_text(says)
        if fails:
            (self.bin / f"{name}.fails").touch()

    def put(self, path, contents=b""):
        file = self.root / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents)
        return file

    def calls(self):
        """Those made since it was last asked."""
        log = self.bin / "calls"
        made = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return made

    def files(self):
        return {file: file.read_bytes() for file in self.root.rglob("*") if file.is_file()}
