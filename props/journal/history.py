"""Reads past games. It is safe beside a running prop, from any thread or process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from props.journal import store
from props.model.event import Event
from props.rules.errors import BadInput

_decode = msgspec.json.Decoder(Event).decode


class Entry(Struct, frozen=True):
    """An event with its words as they were then, so that an edited prop file changes no history."""

    played: int
    line: str
    event: Event


class PastGame(Struct, frozen=True):
    id: int
    prop: str
    began: datetime  # by the wall clock, in UTC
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
    with _reading(folder) as database:
        rows = database.execute(query, (most,)) if database else ()
        names = PastGame.__struct_fields__
        return [msgspec.convert(dict(zip(names, row, strict=True)), PastGame) for row in rows]


def entries(folder: Path, game: int, most: int = -1) -> list[Entry]:
    """The last `most` of a game's events, in order."""
    with _reading(folder) as database:
        return entries_in(database, game, most) if database else []


def entries_in(database: sqlite3.Connection, game: int, most: int) -> list[Entry]:
    query = "SELECT played, line, event FROM events WHERE game = ? ORDER BY id DESC LIMIT ?"
    rows = msgspec.convert(
        database.execute(query, (game, most)).fetchall(), list[tuple[int, str, str]]
    )
    return [Entry(played, line, _decode(event)) for played, line, event in reversed(rows)]


@contextmanager
def _reading(folder: Path) -> Iterator[sqlite3.Connection | None]:
    try:
        database = store.open_to_read(folder)
        if database is None:
            yield None
        else:
            with closing(database):
                yield database
    except store.UNREADABLE as error:
        raise BadInput(f"{folder / store.FILE}: The journal cannot be read: {error}.") from None
