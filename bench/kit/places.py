"""Where things are."""

import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
ENGINEROOM = Path(sys.executable).with_name("engineroom")


class Folders(NamedTuple):
    """Empty, and removed when the part ends."""

    disk: Path
    ram: Path
