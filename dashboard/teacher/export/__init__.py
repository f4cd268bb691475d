"""A class's work as tables: its answers and marks, and the runs, trials and tables that it handed in."""

from typing import Literal

from dashboard.teacher.export.items import OpenedItems, item_tables
from dashboard.teacher.export.marks import answers_table, hand_ins_table, marks_table
from dashboard.teacher.export.reading import ClassWork, Selection, read
from learning.exports.tables import Table

__all__ = ["ClassWork", "Detail", "Selection", "answers_table", "marks_table", "read", "tables"]

Detail = Literal["marks", "items", "samples"]
_BY_MOMENT = ("samples", "parts", "tracks", "travel")


def tables(found: ClassWork, opened: OpenedItems, detail: Detail) -> list[Table]:
    """Every table of that detail, empty or not, so that a folder never mixes this export with an older one."""
    of_items = [] if detail == "marks" else item_tables(opened)
    wanted = [it for it in of_items if detail == "samples" or it.name not in _BY_MOMENT]
    return [answers_table(found), marks_table(found), hand_ins_table(found), *wanted]
