"""Commits each step, and gives back the last one after a restart. A failing disk never raises."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from props.console.state import AnyState
from props.journal import history, recording, store
from props.journal.history import Entry
from props.rules.errors import BadInput

MOST_UNSAVED = 2000  # events
STALE = "stale"  # a file that says that play went on without the journal

_encode = msgspec.json.Encoder().encode


class Save(msgspec.Struct, frozen=True, array_like=True):
    game: int  # its id in the history
    number: int
    fit: str
    resumes: int  # begun, and not seen through
    state: bytes
    began: str | None  # None between games


class Journal:
    def __init__(self, folder: Path, prop_name: str, fit: str, *, scratch: bool = False) -> None:
        """A scratch journal is thrown away with its process, so it does not wait for the disk."""
        self.folder, self._scratch = folder, scratch
        self.fault: str | None = None
        self.notes: list[str] = []  # for the operator
        self.save: Save | None = None  # as found at start
        self._prop_name, self._fit = prop_name, fit
        self._database: sqlite3.Connection | None = None
        self._game: int | None = None
        self._unsaved: list[recording.Row] = []
        self._unpruned = recording.PRUNE_EVERY
        self._why_aside: str | None = None
        self._damaged = False  # and set aside, since the last try at a commit
        self._claim = store.claim(folder)
        try:
            self.was_stale = (folder / STALE).exists()
            self._find_save()
        except BaseException:
            self.close()
            raise

    def _find_save(self) -> None:
        query = (
            "SELECT game, number, fit, resumes, state, began"
            " FROM save LEFT JOIN games ON games.id = game"
        )
        with self._bearing():
            if database := store.open_to_read(self.folder):
                with closing(database):
                    row = database.execute(query).fetchone()
                self.save = row and msgspec.convert(row, Save)

    def begin_resume(self) -> bool:
        """Counts the try, and says whether it could: a save that cannot be kept up is not used."""
        assert self.save is not None
        with self._bearing():
            with self._open() as database:
                database.execute("UPDATE save SET resumes = resumes + 1")
            self._game = self.save.game
        return self._game is not None or self._damaged  # in which case a new journal takes it

    def latest(self, most: int) -> list[Entry]:
        """The last events of a game that is resumed."""
        with self._bearing():
            if self._game is not None:
                return history.entries_in(self._open(), self._game, most)
        return []

    def set_aside(self, why: str) -> None:
        """The commit that replaces the save keeps a copy of it, however late that comes."""
        self._game = None
        if self.save and self.save.began:
            self._why_aside = why
            self.notes.append(
                f"The saved game was not resumed, because {why}. It stays in the history."
            )

    def commit(self, state: AnyState, entries: Iterable[Entry]) -> None:
        """What cannot be written now is kept in memory, and goes with the next commit."""
        # First, so that a step which cannot be encoded raises, and leaves nothing behind.
        encoded, rows = _encode(state), [(e, _encode(e.event).decode()) for e in entries]
        self._unsaved += rows
        self._write(state, encoded)
        if self._damaged:
            self._write(state, encoded)
        if any(entry.event.name == "reset" for entry, _ in self._unsaved[:-MOST_UNSAVED]):
            self._game = None
        del self._unsaved[:-MOST_UNSAVED]

    def close(self) -> None:
        self._disconnect()
        if self._claim is not None:
            os.close(self._claim)
            self._claim = None

    def _write(self, state: AnyState, encoded: bytes) -> None:
        self._damaged = False
        with self._bearing():
            with self._open() as database:
                if self._why_aside:
                    recording.set_aside(database, self._why_aside)
                game = self._game or recording.new_game(database, self._prop_name)
                game = recording.add_events(database, game, self._prop_name, self._unsaved)
                recording.save(database, game, state, self._fit, encoded)
                if self._unpruned + len(self._unsaved) >= recording.PRUNE_EVERY:
                    recording.prune(database, game)
                    self._unpruned = 0
                else:
                    self._unpruned += len(self._unsaved)
            self._game, self._why_aside = game, None
            self._unsaved.clear()
            if self.fault or self.was_stale:
                self._mark_stale(False)
                self.fault, self.was_stale = None, False

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            try:
                if self._claim is None:  # the disk could not hold the folder at start
                    self._claim = store.claim(self.folder)
                self._database = store.open_to_write(self.folder)
            except BadInput as error:  # too late to refuse: a game may be going on
                raise OSError(str(error)) from None
            if self._scratch:
                self._database.execute("PRAGMA synchronous = OFF")
        return self._database

    @contextmanager
    def _bearing(self) -> Iterator[None]:
        """Turns a failing disk or a damaged file into a fault."""
        try:
            yield
        except (OSError, *store.UNREADABLE) as error:
            self.fault = (
                f"The journal cannot be written ({error}). Play goes on, but would not outlast a "
                "restart. Free some space, or replace the SD card."
            )
            with suppress(OSError):
                if store.is_damage(error):
                    # Before closing, which would fold its log into it.
                    aside = store.set_aside(self.folder)
                    self.notes.append(f"The journal was damaged. It is kept as {aside.name}.")
                    self._game, self._damaged = None, True
                elif self._claim is not None:
                    self._mark_stale(True)
            self._disconnect()

    def _mark_stale(self, stale: bool) -> None:
        assert self._claim is not None
        if stale:
            (self.folder / STALE).touch()  # an empty file still fits on a full disk
        else:
            (self.folder / STALE).unlink(missing_ok=True)
        os.fsync(self._claim)

    def _disconnect(self) -> None:
        if self._database is not None:
            with suppress(sqlite3.Error):
                self._database.close()
            self._database = None
