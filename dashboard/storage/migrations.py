"""The steps that lead from each version of the class database to the next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection, complete_statement

from dashboard.storage import passes
from dashboard.storage.schema import version_3

_SCHEMA = Path(__file__).with_name("schema")


def _run_sql(files: str, db: Connection) -> None:
    """One statement at a time, since `executescript` would commit the steps before it."""
    statement = ""
    for file in sorted(_SCHEMA.glob(files)):
        for line in file.read_text("utf-8").splitlines(keepends=True):
            if complete_statement(statement := statement + line):
                db.execute(statement)
                statement = ""
    db.execute(statement)  # The last may have no semicolon.


def _to_version_3(db: Connection) -> None:
    db.create_function("spelled_pass", 1, passes.spelled)
    _run_sql("3-*.sql", db)
    version_3.upgrade(db)
    _run_sql("version_3/item-contents.sql", db)


STEPS: dict[int, Callable[[Connection], object]] = {
    1: partial(_run_sql, "1-*.sql"),
    2: partial(_run_sql, "2-*.sql"),
    3: _to_version_3,
}
"""By the version that each leads to. A new database takes every step, and a released step never changes.

They all run in one transaction, so none may commit. A damaged row must not stop one.
"""
