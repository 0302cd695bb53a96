"""Commits each step, and gives back the last one after a restart. A failing disk never raises."""

import os
import sqlite3
from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from props.console import clock
from props.console.state import AnyState
from props.journal import store
from props.journal.history import Entry

LARGEST = 60_000_000  # bytes in use; the oldest events make room past this
MOST_GAMES = 50_000
MOST_UNSAVED = 2000
PRUNE_EVERY = 100  # events
STALE = "stale"  # a file that says that play went on without the journal

_encode = msgspec.json.Encoder().encode


class Save(NamedTuple):
    game: int  # its id in the history
    number: int
    fit: str
    resumes: int  # begun, and not seen through
    state: bytes


class Journal:
    def __init__(self, folder: Path, prop_name: str, fit: str) -> None:
        self.folder = folder
        self.fault: str | None = None
        self.notes: list[str] = []  # for the operator
        self.save: Save | None = None  # as found at start
        self._prop_name, self._fit = prop_name, fit
        self._database: sqlite3.Connection | None = None
        self._game: int | None = None
        self._unsaved: deque[Entry] = deque(maxlen=MOST_UNSAVED)
        self._unpruned = PRUNE_EVERY
        self._claim = store.claim(folder)
        self.was_stale = (folder / STALE).exists()
        try:
            self._find_save()
        except (sqlite3.Error, OSError) as error:
            self._fail(error)
        except BaseException:
            self.close()
            raise

    def _find_save(self) -> None:
        if database := store.open_to_read(self.folder):
            with closing(database):
                row = database.execute(
                    "SELECT game, number, fit, resumes, state FROM save"
                ).fetchone()
            self.save = row and Save(*row)

    def begin_resume(self) -> bool:
        """Counts the try, and says whether it could: a save that cannot be kept up is not used."""
        assert self.save is not None
        counted = self._write("UPDATE save SET resumes = resumes + 1")
        self._game = self.save.game if counted else None
        return counted

    def set_aside(self, why: str) -> None:
        assert self.save is not None
        self.notes.append(
            f"The saved game was not resumed, because {why}. It stays in the history."
        )
        self._game = None
        self._write(
            "INSERT INTO set_aside SELECT game, :why, state FROM save",
            "UPDATE games SET outcome = 'set aside'"
            " WHERE id = (SELECT game FROM save) AND outcome NOT IN ('solved', 'failed')",
            "DELETE FROM save",
            why=why,
        )

    def commit(self, state: AnyState, entries: Iterable[Entry]) -> None:
        """What cannot be written now is kept in memory, and goes with the next commit."""
        self._unsaved.extend(entries)
        try:
            with self._open() as database:
                game = self._store(database, state)
            self._game = game
            self._unpruned += len(self._unsaved)
            self._unsaved.clear()
            if self.fault or self.was_stale:
                (self.folder / STALE).unlink(missing_ok=True)
                self.fault, self.was_stale = None, False
            if self._unpruned >= PRUNE_EVERY:
                self._prune(database)
        except (sqlite3.Error, OSError) as error:
            self._fail(error)

    def close(self) -> None:
        self._disconnect()
        if self._claim is not None:
            os.close(self._claim)
            self._claim = None

    def _store(self, database: sqlite3.Connection, state: AnyState) -> int:
        game = self._game or self._new_game(database)
        for entry in self._unsaved:
            event = entry.event
            if event.name == "reset":
                database.execute(
                    "UPDATE games SET played = ?, outcome ="
                    " CASE WHEN outcome IN ('solved', 'failed') THEN outcome ELSE 'abandoned' END"
                    " WHERE id = ?",
                    (entry.played, game),
                )
                game = self._new_game(database)
            database.execute(
                "INSERT INTO events VALUES (NULL, ?, ?, ?, ?)",
                (game, entry.played, entry.line, _encode(event).decode()),
            )
            self._tally(database, game, entry)
        database.execute(
            "UPDATE games SET played = ?, outcome = ifnull(nullif(?, 'disabled'), outcome)"
            " WHERE id = ?",
            (clock.played(state), state.phase.value, game),
        )
        database.execute(
            "INSERT OR REPLACE INTO save VALUES (1, ?, ?, ?, 0, ?)",
            (game, state.number, self._fit, _encode(state)),
        )
        return game

    def _new_game(self, database: sqlite3.Connection) -> int:
        query = "INSERT INTO games (prop, outcome) VALUES (?, 'ready')"
        game = database.execute(query, (self._prop_name,)).lastrowid
        assert game is not None
        return game

    def _tally(self, database: sqlite3.Connection, game: int, entry: Entry) -> None:
        name = entry.event.name
        if name in ("started", "solved"):  # an operator may solve a game that never started
            began = datetime.now(UTC).isoformat(timespec="seconds")
            database.execute(
                "UPDATE games SET began = ifnull(began, ?) WHERE id = ?", (began, game)
            )
        if name in ("solved", "failed"):  # a cue may reset the prop in the same step
            database.execute("UPDATE games SET outcome = ? WHERE id = ?", (name, game))
        elif name == "hint":
            database.execute("UPDATE games SET hints = hints + 1 WHERE id = ?", (game,))
        elif name == "ordered" and entry.event.by != "cue":
            query = "UPDATE games SET interventions = interventions + 1 WHERE id = ?"
            if entry.event.values["command"] not in ("start", "reset", "restock"):
                database.execute(query, (game,))

    def _prune(self, database: sqlite3.Connection) -> None:
        self._unpruned = 0
        used = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        with database:
            database.execute("DELETE FROM games WHERE id <= ?", ((self._game or 0) - MOST_GAMES,))
            oldest = "DELETE FROM events WHERE id < (SELECT min(id) FROM events) + ?"
            while database.execute(used).fetchone()[0] > LARGEST:
                if not database.execute(oldest, (PRUNE_EVERY,)).rowcount:
                    break

    def _write(self, *statements: str, **values: str) -> bool:
        try:
            with self._open() as database:
                for statement in statements:
                    database.execute(statement, values)
        except (sqlite3.Error, OSError) as error:
            self._fail(error)
            return False
        return True

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self._database = store.open_to_write(self.folder)
        return self._database

    def _fail(self, error: Exception) -> None:
        self.fault = (
            f"The journal cannot be written ({error}). Play goes on, but would not outlast a "
            "restart. Free some space, or replace the SD card."
        )
        with suppress(OSError):
            if store.is_damage(error):
                # Before closing, which would fold its log into it.
                aside = store.set_aside(self.folder)
                self.notes.append(f"The journal was damaged. It is kept as {aside.name}.")
                self._game = None
            else:
                (self.folder / STALE).touch()  # an empty file still fits on a full disk
        self._disconnect()

    def _disconnect(self) -> None:
        if self._database is not None:
            with suppress(sqlite3.Error):
                self._database.close()
            self._database = None
