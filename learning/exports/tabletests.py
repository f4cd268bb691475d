"""A real-table test, as tables and as JSON data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from learning.exports.tables import Table
from learning.words.tabletests import break_text
from model.what_if.real_table import Break, Copy, TableTest, TableTestVerdict, verdict


class BreakRow(NamedTuple):
    first_missing: str
    copies: int
    t: float | None = None
    """With `x` and `y`: when and where it happens in the original, if it is something that does."""
    x: float | None = None
    y: float | None = None


class _CopyRow(NamedTuple):
    copy: int
    worked: bool
    outcome: str
    goal_time: float | None
    first_missing: str | None


def break_rows(test: TableTest, found: TableTestVerdict) -> list[BreakRow]:
    """Every break, commonest first."""

    def row(at: Break, count: int) -> BreakRow:
        if not isinstance(at, int):
            return BreakRow(break_text(test, at), count)
        stage = test.stages[at]
        return BreakRow(break_text(test, at), count, stage.what.t, *test.place_of(stage))

    return [row(at, count) for at, count in found.breaks.items()]


def table_test_tables(test: TableTest, copies: Sequence[Copy]) -> list[Table]:
    """copies.csv and breaks.csv, which are joined by `first_missing`."""
    columns = ("copy", "worked", "outcome", "goal_time_s", "first_missing", "misplacement_px")
    return [
        Table("copies", columns, [(*row, test.amount) for row in _copy_rows(test, copies)]),
        Table("breaks", ("first_missing", "copies", "time_s", "x_px", "y_px"), break_rows(test, verdict(copies))),
    ]


def table_test_data(test: TableTest, copies: Sequence[Copy]) -> dict[str, Any]:
    """What `chainlab table-test --json` prints."""
    found = verdict(copies)
    return {
        "name": test.design.name,
        "amount": test.amount,
        "aim": test.aim,
        "original_works": test.succeeds(test.original),
        "successes": found.successes,
        "share": found.share,
        "interval": list(found.interval),
        "breaks": [row._asdict() for row in break_rows(test, found)],
        "copies": [row._asdict() for row in _copy_rows(test, copies)],
    }


def _copy_rows(test: TableTest, copies: Sequence[Copy]) -> list[_CopyRow]:
    def row(copy: Copy) -> _CopyRow:
        missing = None if copy.succeeded else break_text(test, copy.broke_at)
        return _CopyRow(copy.number + 1, copy.succeeded, copy.outcome, copy.goal_time, missing)

    return sorted(map(row, copies))
