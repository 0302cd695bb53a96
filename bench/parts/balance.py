"""10,000 games of each bundled prop."""

import json
import subprocess
from collections.abc import Iterator

from bench.kit.places import ENGINEROOM, Folders
from bench.kit.timing import now
from bench.results import Row, insist
from props.propfile.loading import bundled_names

GAMES = 10_000


def measure(folders: Folders) -> Iterator[Row]:
    for name in bundled_names():
        command = [str(ENGINEROOM), "balance", name, f"--games={GAMES}", "--seed=77", "--json"]
        began = now()
        report = json.loads(subprocess.check_output(command))
        took = (now() - began) / 1000
        insist(report["games"] == GAMES, f"{name}: some games were not played.")
        yield Row(
            f"`{name}`, at {round(report['steps'] / took, -3):,.0f} steps a second",
            took,
            "s",
            under=30,
        )
