import tomllib
from pathlib import Path

import pytest

from props.games import GAMES
from props.propfile.loading import build
from tests.room import merged

SAFE = {"name": "Safe", "game": "safecracker", "buttons": {"next": 6, "go": 13, "d6": 5, "d10": 19}}


@pytest.fixture
def safe(open_room, monkeypatch):
    """Starts the test-only game."""
    monkeypatch.setitem(GAMES, "safecracker", "tests.console.safecracker:Safecracker")

    def started(changes="", **options):
        room = open_room(build(Path("safe.toml"), merged(SAFE, tomllib.loads(changes))), **options)
        room.do("press go")
        return room

    return started


@pytest.fixture
def room(open_room):
    """The escape-room puzzle, started."""
    room = open_room()
    room.do("press go")
    return room
