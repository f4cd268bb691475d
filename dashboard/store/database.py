"""The class database: opening it, and transactions that are on the disk when they end."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from dashboard.store.folder import make_private
from model.errors import Refusal

FILE_NAME = "classes.sqlite"
VERSION = 1
MIGRATIONS: dict[int, str] = {}
"""SQL scripts, by the version that each one reads. A new database starts at version 1 and takes them all."""
APPLICATION_ID = int.from_bytes(b"chlb")

# AUTOINCREMENT, so that a deleted row's number never comes to mean someone else.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    turn INTEGER NOT NULL,  -- the class with the highest is being taught
    question TEXT NOT NULL DEFAULT '',
    design TEXT,  -- a build file
    experiment TEXT NOT NULL DEFAULT '',
    what_if INTEGER NOT NULL DEFAULT 1
);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    key_hash TEXT UNIQUE  -- NULL for a pupil who only sent files
);
CREATE INDEX pupils_by_class ON pupils (class_id);
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    received_at TEXT NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    experiment TEXT NOT NULL,
    label TEXT NOT NULL,
    prediction TEXT NOT NULL,
    conclusion TEXT NOT NULL,
    outcome TEXT NOT NULL,
    result TEXT NOT NULL,
    goal_time REAL,
    numbers INTEGER NOT NULL,  -- how many samples the record unpacks to
    against TEXT NOT NULL,
    changes TEXT NOT NULL,  -- a JSON list of sentences
    setup TEXT NOT NULL,  -- a build file, or the carts' inputs as JSON
    picture TEXT NOT NULL,  -- JSON for the wall
    size INTEGER NOT NULL,
    record TEXT NOT NULL,  -- a file of one trace or one cart trial; last, so that a listing never reads it
    UNIQUE (pupil_id, fingerprint)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
COMMIT;
"""

_SETTINGS = """
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA synchronous = EXTRA;
PRAGMA fullfsync = ON;
"""
"""The journal is SQLite's default one: a write-ahead log would hold on to deleted rows."""

_CAUSES = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_READONLY: "its disk or data folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "its data folder cannot be written to",
    sqlite3.SQLITE_IOERR: "its disk is full or faulty",
    sqlite3.SQLITE_BUSY: "another program is using the class database",
    sqlite3.SQLITE_CORRUPT: "the class database is damaged",
    sqlite3.SQLITE_NOTADB: "the class database is damaged",
}


class Database:
    """For one thread at a time."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.path = folder / FILE_NAME
        if create:
            make_private(self.path)
        elif not self.path.is_file():
            raise Refusal(f"There is no class database in {folder}. Name the folder that holds it with --data.")
        size = self.path.stat().st_size
        with self._opening():
            self.connection = self._connect()
        try:
            with self._opening():
                self._check(create, size)
        except Refusal:
            self.close()
            raise
        _read_as_rows(self.connection)
        self._read_only = False

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        try:
            if writing and self._read_only and self.path.is_file():
                self._reopen()
            self.connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            with self.connection:
                yield self.connection
        except sqlite3.Error as error:
            self._read_only |= getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY
            failed = "store that" if writing else "read that"
            raise Refusal(f"The chainlab computer could not {failed}: {_cause(error)}.") from None

    def writing_problem(self) -> str:
        """Why nothing can be stored just now, or "". The trial changes no byte."""
        try:
            with self.transaction(writing=True) as db:
                db.execute(f"PRAGMA user_version = {VERSION}")
                db.rollback()
        except Refusal:
            return (
                f"chainlab cannot write to {self.path.parent}, so nobody can join or hand in. "
                "Make that folder and its files writable, or choose another with --data."
            )
        return ""

    def wipe_free_space(self) -> None:
        """Rewrite the file: even with secure_delete, a page keeps stale copies of rows that once moved out of it."""
        try:
            self.connection.execute("VACUUM")
        except sqlite3.Error as error:
            raise Refusal(
                f"That is deleted, but scraps of it may stay in the file until the next deletion: {_cause(error)}."
            ) from None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)

    def _reopen(self) -> None:
        """SQLite decides at opening whether a file can be written, and never looks again."""
        fresh = self._connect()
        self.connection.close()
        self.connection, self._read_only = fresh, False
        _read_as_rows(fresh)
        fresh.executescript(_SETTINGS)

    def _check(self, create: bool, size: int) -> None:
        def pragma(name: str) -> Any:
            return self.connection.execute(f"PRAGMA {name}").fetchone()[0]

        self.connection.executescript(_SETTINGS)
        # Counting the pages undoes a first start that was cut short. SQLite also counts none in a file of one byte.
        if create and pragma("page_count") == 0 and size != 1:
            self.connection.executescript(_SCHEMA)
        if pragma("application_id") != APPLICATION_ID:
            raise self._refusal("is not a chainlab class database")
        if (version := pragma("user_version")) not in range(1, VERSION + 1):
            raise Refusal(
                f"{self.path} has version {version}; this chainlab opens version {VERSION}. It was left untouched. "
                "Install the newer chainlab that made it, or choose another folder with --data."
            )
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript(_SCHEMA)
            _migrate(model, 1, version)
            if not _columns(model) <= _columns(self.connection) or pragma("integrity_check(1)") != "ok":
                raise self._refusal("is damaged")
        _migrate(self.connection, version, VERSION)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes
            raise self._refusal("is damaged") from None
        except sqlite3.Error as error:
            if _code(error) in _CAUSES.keys() - {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}:
                raise Refusal(f"This computer cannot open {self.path}: {_cause(error)}.") from None
            raise self._refusal("is damaged") from None

    def _refusal(self, problem: str) -> Refusal:
        advice = "Put a backup in its place, or move it away to start afresh."
        return Refusal(f"{self.path} {problem}. It was left untouched. {advice}")


def _read_as_rows(connection: sqlite3.Connection) -> None:
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda text: text.decode(errors="replace")  # or one bad byte would fail a whole query


def _migrate(connection: sqlite3.Connection, start: int, end: int) -> None:
    """All of the steps or none, so that a failure leaves a file that the older release still opens."""
    if start < end:
        steps = ";\n".join(MIGRATIONS[version] for version in range(start, end))
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE; {steps}; PRAGMA user_version = {end};")


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"))


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: sqlite3.Error) -> str:
    """Why the disk let us down. Any other error is a fault in chainlab, and goes on up."""
    if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
        return "the class database was moved or deleted"
    if _code(error) not in _CAUSES:
        raise error
    return _CAUSES[_code(error)]
