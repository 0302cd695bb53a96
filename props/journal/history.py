"""Reads past games. It is safe beside a running prop, from any thread or process."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from props.journal import store
from props.model.event import Event
from props.rules.errors import BadInput


class Entry(Struct, frozen=True):
    """An event with its words as they were then, so that an edited prop file changes no history."""

    played: int
    line: str
    event: Event


class PastGame(Struct, frozen=True):
    id: int
    prop: str
    began: str  # by the wall clock, in UTC
    outcome: str  # a phase, "abandoned" or "set aside"
    played: int
    hints: int
    interventions: int


def games(folder: Path, most: int = -1) -> list[PastGame]:
    """The latest first."""
    query = (
        "SELECT id, prop, began, outcome, played, hints, interventions FROM games"
        " WHERE began IS NOT NULL ORDER BY id DESC LIMIT ?"
    )
    return [PastGame(*row) for row in _rows(folder, query, most)]


def entries(folder: Path, game: int, most: int = -1) -> list[Entry]:
    """The last `most` of a game's events, in order."""
    query = "SELECT played, line, event FROM events WHERE game = ? ORDER BY id DESC LIMIT ?"
    decode = msgspec.json.Decoder(Event).decode
    rows = _rows(folder, query, game, most)
    return [Entry(played, line, decode(event)) for played, line, event in reversed(rows)]


def _rows(folder: Path, query: str, *values: int) -> list[Any]:
    try:
        database = store.open_to_read(folder)
        if database is None:
            return []
        with closing(database):
            return database.execute(query, values).fetchall()
    except sqlite3.Error as error:
        raise BadInput(f"{folder / store.FILE}: The journal cannot be read: {error}.") from None
