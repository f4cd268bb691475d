"""The class database: opening it, and transactions that are on the disk when they end."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from dashboard.storage.folder import make_private
from dashboard.storage.migrations import STEPS
from model.errors import Refusal

FILE_NAME = "classes.sqlite"
VERSION = max(STEPS)
APPLICATION_ID = int.from_bytes(b"chlb")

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
                f"chainlab cannot write to {self.path.parent}, so no work is kept and nobody can join or hand in. "
                "Make that folder and its files writable, or choose another with --data."
            )
        return ""

    def copy_to(self, file: Path) -> None:
        """As it is at one moment, whoever is writing."""
        try:
            with closing(sqlite3.connect(file)) as target:
                self.connection.backup(target)
        except sqlite3.Error as error:
            raise Refusal(f"The chainlab computer could not copy {self.path}: {_cause(error)}.") from None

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
            _migrate(self.connection, 0, VERSION)
        if pragma("application_id") != APPLICATION_ID:
            raise self._refusal("is not a chainlab class database")
        if (version := pragma("user_version")) not in range(1, VERSION + 1):
            raise Refusal(
                f"{self.path} has version {version}; this chainlab opens version {VERSION}. It was left untouched. "
                "Install the newer chainlab that made it, or choose another folder with --data."
            )
        with closing(sqlite3.connect(":memory:")) as model:
            _migrate(model, 0, version)
            if not _columns(model) <= _columns(self.connection) or pragma("integrity_check(1)") != "ok":
                raise self._refusal("is damaged")
        if version < VERSION and create:
            self._upgrade(version)
        elif version < VERSION:  # An older chainlab may be serving from it, so a reader upgrades a passing copy.
            with closing(self.connection) as original:
                self.connection = sqlite3.connect("", isolation_level=None)
                original.backup(self.connection)
            _migrate(self.connection, version, VERSION)

    def _upgrade(self, version: int) -> None:
        """The copy stays only if this fails: afterwards it would hold on to whatever is deleted."""
        copy = self.path.with_name(f"classes-version-{version}.sqlite")
        try:
            make_private(copy)
        except OSError as error:
            raise Refusal(f"{self.path} is from an older chainlab, and cannot be upgraded: {error.strerror}.") from None
        self.copy_to(copy)
        _migrate(self.connection, version, VERSION)
        copy.unlink()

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
    _read_as_rows(connection)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for version in range(start, end):
            STEPS[version + 1](connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {end}")


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return {(table, column) for table, column in connection.execute(query)}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: sqlite3.Error) -> str:
    """Why the disk let us down. Any other error is a fault in chainlab, and goes on up."""
    if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
        return "the class database was moved or deleted"
    if _code(error) not in _CAUSES:
        raise error
    return _CAUSES[_code(error)]
