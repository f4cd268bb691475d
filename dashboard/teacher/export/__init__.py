"""A class's work as tables: its answers and marks, and the runs, trials and tables that it handed in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from dashboard.teacher.export.items import item_tables
from dashboard.teacher.export.marks import answers_table, hand_ins_table, marks_table
from dashboard.teacher.export.reading import ClassWork, Selection, read, reader_of
from learning.exports.tables import Table

__all__ = ["ClassWork", "Detail", "Selection", "answers_table", "marks_table", "read", "reader_of", "tables"]

Detail = Literal["marks", "items", "samples"]
_BY_MOMENT = {name: Table(name, ("run", "time_s"), ()) for name in ("samples", "parts", "tracks", "travel", "tensions")}


def tables(found: ClassWork, detail: Detail, unread: dict[int, str]) -> Iterator[Table]:
    """Every table of that detail, empty or not, so that a folder never mixes this export with an older one.

    As they are written, `unread` gets a sentence for each hand-in with a record that cannot be read.
    """
    yield from (answers_table(found), marks_table(found), hand_ins_table(found))
    for table in () if detail == "marks" else item_tables(found, unread):
        if table.name == "runs":
            yield replace(table, outdates=[*table.outdates, *_BY_MOMENT.values()])
        elif detail == "samples" or table.name not in _BY_MOMENT:
            yield table
