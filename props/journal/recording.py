"""Writes games, events and the save into the journal's tables, inside the caller's transaction."""

from collections.abc import Iterable
from datetime import UTC, datetime
from sqlite3 import Connection

from props.console import clock
from props.console.state import AnyState
from props.journal.history import Entry
from props.model.phase import IN_PLAY, OVER

LARGEST = 60_000_000  # bytes in use; the oldest events make room past this
MOST_GAMES = 50_000
PRUNE_EVERY = 100  # events

Row = tuple[Entry, str]  # with its event as JSON

_UNFINISHED = "outcome NOT IN ('solved', 'failed', 'set aside')"


def new_game(database: Connection, prop_name: str) -> int:
    database.execute(
        "UPDATE games SET outcome = 'abandoned'"
        f" WHERE id = (SELECT max(id) FROM games) AND {_UNFINISHED}"
    )
    query = "INSERT INTO games (prop, outcome) VALUES (?, 'ready')"
    game = database.execute(query, (prop_name,)).lastrowid
    assert game is not None
    return game


def add_events(database: Connection, game: int, prop_name: str, rows: Iterable[Row]) -> int:
    """Gives the game that they end in, since a reset begins the next."""
    for entry, event in rows:
        if entry.event.name == "reset":
            database.execute("UPDATE games SET played = ? WHERE id = ?", (entry.played, game))
            game = new_game(database, prop_name)
        database.execute(
            "INSERT INTO events VALUES (NULL, ?, ?, ?, ?)", (game, entry.played, entry.line, event)
        )
        _tally(database, game, entry)
    return game


def save(database: Connection, game: int, state: AnyState, fit: str, encoded: bytes) -> None:
    query = (
        "UPDATE games SET played = ?, outcome = ifnull(nullif(?, 'disabled'), outcome),"
        " began = ifnull(began, ?) WHERE id = ?"
    )
    # Its `started` may have gone with a damaged journal.
    began = _today() if state.phase in IN_PLAY or state.phase in OVER else None
    database.execute(query, (clock.played(state), state.phase.value, began, game))
    database.execute(
        "INSERT OR REPLACE INTO save VALUES (1, ?, ?, ?, 0, ?)", (game, state.number, fit, encoded)
    )


def set_aside(database: Connection, why: str) -> None:
    database.execute("INSERT INTO set_aside SELECT game, ?, state FROM save", (why,))
    database.execute(
        "UPDATE games SET outcome = 'set aside'"
        f" WHERE id = (SELECT game FROM save) AND {_UNFINISHED}"
    )


def prune(database: Connection, game: int) -> None:
    database.execute("DELETE FROM games WHERE id <= ?", (game - MOST_GAMES,))
    used = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    oldest = "DELETE FROM events WHERE id < (SELECT min(id) FROM events) + ?"
    while database.execute(used).fetchone()[0] > LARGEST:
        if not database.execute(oldest, (PRUNE_EVERY,)).rowcount:
            break


def _tally(database: Connection, game: int, entry: Entry) -> None:
    name = entry.event.name
    if name in ("started", "solved"):  # an operator may solve a game that never started
        database.execute("UPDATE games SET began = ifnull(began, ?) WHERE id = ?", (_today(), game))
    if name in ("solved", "failed"):  # a cue may reset the prop in the same step
        database.execute("UPDATE games SET outcome = ? WHERE id = ?", (name, game))
    elif name == "hint":
        database.execute("UPDATE games SET hints = hints + 1 WHERE id = ?", (game,))
    elif name == "ordered" and entry.event.by != "cue":
        query = "UPDATE games SET interventions = interventions + 1 WHERE id = ?"
        command = str(entry.event.values["command"]).partition(" ")[0]
        if command not in ("start", "reset", "restock", "hint"):
            database.execute(query, (game,))


def _today() -> str:
    """A label for people. Nothing is timed by it."""
    return datetime.now(UTC).isoformat(timespec="seconds")
