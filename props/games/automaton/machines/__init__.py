"""The rulebook's machines, as design files that ship with the product."""

from functools import cache
from pathlib import Path

import msgspec

from props.rules.automaton.design import Design

MACHINES = (
    *("atkins", "stahlwaechter", "second-variety", "porter", "ford", "housemaid"),
    *("secretary", "chauffeur", "chess-player", "siege-gun"),
)


def path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


@cache
def bundled(name: str) -> Design:
    return msgspec.toml.decode(path(name).read_bytes(), type=Design)
