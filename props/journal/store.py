"""The journal's file: its format, opening it, and setting a damaged one aside."""

import errno
import fcntl
import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import msgspec

from props.rules.errors import BadInput

FILE = "journal.sqlite3"
FORMAT = 1

UNREADABLE = (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError)

# What a disk that is full, read-only, failing or busy gives. It may get better.
_PASSING = (
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
    sqlite3.SQLITE_NOMEM,
)

_TABLES = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, prop TEXT NOT NULL, began TEXT, outcome TEXT NOT NULL,
    played INTEGER NOT NULL DEFAULT 0, hints INTEGER NOT NULL DEFAULT 0,
    interventions INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL, played INTEGER NOT NULL,
    line TEXT NOT NULL, event TEXT NOT NULL
);
CREATE INDEX events_of_game ON events (game);
CREATE TABLE save (
    id INTEGER PRIMARY KEY CHECK (id = 1), game INTEGER NOT NULL, number INTEGER NOT NULL,
    fit TEXT NOT NULL, resumes INTEGER NOT NULL, state BLOB NOT NULL
);
CREATE TABLE set_aside (game INTEGER NOT NULL, why TEXT NOT NULL, state BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def default_folder(prop_id: str, *, simulated: bool) -> Path:
    """A simulated game must never be resumed on real relays, so each has its own."""
    home = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(home, "engineroom", f"{prop_id}.sim" if simulated else prop_id)


def claim(folder: Path) -> int | None:
    """Locks the folder until the descriptor is closed. None if the disk cannot hold one."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        if error.errno in (errno.EROFS, errno.ENOSPC):
            return None
        raise BadInput(f"{folder}: {error.strerror}. Give --state a folder of its own.") from None
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise BadInput(
            f"{folder}: Another controller is using this state folder. "
            "Stop it, or give this one its own with --state."
        ) from None
    return descriptor


def open_to_read(folder: Path) -> sqlite3.Connection | None:
    """None if there is no journal yet. A newer format is refused, and is left as it was."""
    path = (folder / FILE).absolute()
    if not path.exists():
        return None
    # With no log beside it, nothing is writing to it. Read as immutable, it then needs no new
    # files, so a read-only card can be read, and so can a first start that was cut short.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    database = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            # Garbage where the version belongs must not keep the prop from ever starting.
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            raise BadInput(
                f"{path}: This journal has format {version}, and this Engine Room reads up to "
                f"{FORMAT}. Upgrade Engine Room, or give --state another folder."
            )
    except BaseException:
        database.close()
        raise
    if version:
        return database
    database.close()
    return None


def open_to_write(folder: Path) -> sqlite3.Connection:
    if existing := open_to_read(folder):
        existing.close()
    # Opened by the thread that starts the prop, and then used by the control thread alone.
    database = sqlite3.connect(folder / FILE, timeout=0.2, check_same_thread=False)
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA journal_size_limit = 4500000")
        database.execute("PRAGMA cache_size = -256")
        if not existing:
            database.executescript(_TABLES)
        _check_tables(database)
    except BaseException:
        with closing(database):
            raise
    return database


def _check_tables(database: sqlite3.Connection) -> None:
    """Damage that SQLite can still parse, such as a lost primary key, would misplace each save."""
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    made = ["".join(str(sql).split()) for (sql,) in found]
    wanted = "".join(_TABLES.split()).split(";")
    if any(sql.startswith("CREATE") and sql not in made for sql in wanted):
        raise sqlite3.DatabaseError("its tables are not those of its format")


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return not isinstance(error, OSError) and code not in _PASSING


def set_aside(folder: Path) -> Path:
    names = (folder / f"damaged-{n}.sqlite3" for n in count(1))
    aside = next(path for path in names if not path.exists())
    for ending in ("-wal", "-shm", "-journal", ""):
        if (part := folder / f"{FILE}{ending}").exists():
            part.rename(f"{aside}{ending}")
    return aside
