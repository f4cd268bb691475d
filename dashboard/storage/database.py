"""The class database: opening it, and transactions that are on the disk when they end."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from dashboard.storage.folder import make_private, private_file
from dashboard.storage.migrations import STEPS
from learning.exports.unfinished import remove_unfinished
from model.errors import Refusal
from model.language.messages import Message, joined

FILE_NAME = "classes.sqlite"
JOURNAL_NAME = f"{FILE_NAME}-journal"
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
    sqlite3.SQLITE_FULL: Message("its disk is full"),
    sqlite3.SQLITE_READONLY: Message("its disk or data folder is read-only"),
    sqlite3.SQLITE_CANTOPEN: Message("its data folder cannot be written to"),
    sqlite3.SQLITE_IOERR: Message("its disk is full or faulty"),
    sqlite3.SQLITE_BUSY: Message("another program is using the class database"),
    sqlite3.SQLITE_CORRUPT: Message("the class database is damaged"),
    sqlite3.SQLITE_NOTADB: Message("the class database is damaged"),
}
_DAMAGED = Message("{file} is damaged.")
_NOT_STORED = Message("The chainlab computer could not store that: {cause}.")
_NOT_READ = Message("The chainlab computer could not read that: {cause}.")


class Database:
    """For one thread at a time."""

    def __init__(self, folder: Path, *, create: bool = True, beside_server: bool = False) -> None:
        """A check of the whole file stops writers for seconds. So `beside_server`, most damage is found on reading."""
        check_sqlite()
        self.path, self._beside_server = folder / FILE_NAME, beside_server
        if create:
            make_private(self.path)
        elif not self.path.is_file():
            raise Refusal(
                "There is no class database in {folder}. Name the folder that holds it with --data.", folder=str(folder)
            )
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
        if create:
            self._remove_copies()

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
            raise Refusal((_NOT_STORED if writing else _NOT_READ).format(cause=_cause(error))) from None

    def writing_problem(self) -> str:
        """Why nothing can be stored just now, or "". The trial changes no byte."""
        try:
            with self.transaction(writing=True) as db:
                db.execute(f"PRAGMA user_version = {VERSION}")
                db.rollback()
        except Refusal:
            return Message(
                "chainlab cannot write to {folder}, so no work is kept and nobody can join or hand in. "
                "Make that folder and its files writable.",
                folder=str(self.path.parent),
            )
        return ""

    def copy_to(self, file: IO[bytes]) -> None:
        """As it is at one moment, whoever is writing. SQLite's own backup needs a named file, which a crash leaves."""
        try:
            # Closing a file gives up this process's locks on it, so that comes last.
            with self.path.open("rb") as original, closing(self._connect()) as reader:
                reader.executescript("BEGIN; SELECT 1 FROM sqlite_master")  # Writers wait from here on.
                shutil.copyfileobj(original, file)
                file.flush()
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else _cause(error)
            raise Refusal(
                "The chainlab computer could not copy {file}: {cause}.", file=str(self.path), cause=cause
            ) from None

    def _connect(self) -> sqlite3.Connection:
        patience = 60 if self._beside_server else 5
        return sqlite3.connect(self.path, timeout=patience, isolation_level=None, check_same_thread=False)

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
            raise self._refusal(Message("{file} is not a chainlab class database."))
        if (version := pragma("user_version")) not in range(1, VERSION + 1):
            raise Refusal(
                "{file} has version {version}; this chainlab opens version {newest}. It was left untouched. "
                "Start the newer chainlab that made it.",
                file=str(self.path),
                version=version,
                newest=VERSION,
            )
        check = "integrity_check(classes)" if self._beside_server else "integrity_check(1)"
        if not _columns_of_version(version) <= _columns(self.connection) or pragma(check) != "ok":
            raise self._refusal(_DAMAGED)
        if version < VERSION and create:
            self._upgrade(version)
        elif version < VERSION:  # An older chainlab may be serving from it, so a reader upgrades a passing copy.
            with closing(self.connection) as original:
                self.connection = sqlite3.connect("", isolation_level=None)
                original.backup(self.connection)
            _migrate(self.connection, version, VERSION)

    def _upgrade(self, version: int) -> None:
        try:
            with private_file(self._copy_of(version)) as copy:
                self.copy_to(copy)
        except OSError as error:
            raise Refusal(
                "{file} is from an older chainlab, and cannot be upgraded: {cause}.",
                file=str(self.path),
                cause=error.strerror,
            ) from None
        _migrate(self.connection, version, VERSION)

    def _copy_of(self, version: int) -> Path:
        return self.path.with_name(f"classes-version-{version}.sqlite")

    def _remove_copies(self) -> None:
        """Those of any upgrade or restore, however it ended: they would hold on to whatever is deleted."""
        remove_unfinished(self.path.parent)
        with suppress(OSError):  # A folder that cannot be written to is reported elsewhere.
            for copy in map(self._copy_of, range(1, VERSION)):
                remove_journals(copy)
                copy.unlink(missing_ok=True)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes
            raise self._refusal(_DAMAGED) from None
        except sqlite3.Error as error:
            if _code(error) in _CAUSES.keys() - {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}:
                raise Refusal(
                    "This computer cannot open {file}: {cause}.", file=str(self.path), cause=_cause(error)
                ) from None
            raise self._refusal(_DAMAGED) from None

    def _refusal(self, problem: Message) -> Refusal:
        advice = Message(
            "It was left untouched. Move it away, with {journal} if there is one. "
            "Then unzip a backup into that folder, or start afresh.",
            journal=JOURNAL_NAME,
        )
        return Refusal(joined((problem.format(file=str(self.path)), advice)))


def check_sqlite() -> None:
    """An older one fails on our SQL just as it does on a damaged file."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise Refusal(
            "chainlab needs SQLite 3.35 or newer, and this Python has {version}. Your data was not "
            "touched. Install chainlab again with `uv tool install --managed-python --python 3.13 .`",
            version=sqlite3.sqlite_version,
        )


def remove_journals(path: Path) -> None:
    """SQLite would play what a crash left of one database into the next that has its name."""
    for ending in ("journal", "wal", "shm"):
        path.with_name(f"{path.name}-{ending}").unlink(missing_ok=True)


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


@cache
def _columns_of_version(version: int) -> frozenset[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as model:
        _migrate(model, 0, version)
        return frozenset(_columns(model))


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: sqlite3.Error) -> str:
    """Why the disk let us down. Any other error is a fault in chainlab, and goes on up."""
    if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
        return Message("the class database was moved or deleted")
    if _code(error) not in _CAUSES:
        raise error
    return _CAUSES[_code(error)]
