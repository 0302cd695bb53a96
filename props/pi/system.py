"""The operating system's files and commands, as the installer and the doctor reach them."""

import os
import subprocess
from pathlib import Path

ROOT = Path("/")


def place(path: str) -> Path:
    return ROOT / path.lstrip("/")


def read(path: str) -> str | None:
    """A file's exact contents, whatever its encoding and line ends, or None if it is missing."""
    file = place(path)
    return os.fsdecode(file.read_bytes()) if file.exists() else None


def write(path: str, text: str) -> None:
    """All or nothing, since a Pi with half a config.txt does not boot."""
    file = place(path)
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.new")
    with draft.open("wb") as stream:
        stream.write(os.fsencode(text))
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def run(*command: str) -> tuple[bool, str]:
    """Whether the command succeeded, and what it said."""
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    except FileNotFoundError:
        return False, f"{command[0]} is not installed"
    return done.returncode == 0, done.stdout.strip()
