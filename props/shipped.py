"""Finds the top-level folders that the wheel carries."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["firmware", "systemd"]) -> Path:
    """The folder's place: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    packed = package / "_shipped" / folder
    return packed if packed.is_dir() else package.parent / folder
