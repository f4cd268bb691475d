"""Pupils against tasks. Every mark in it is one that the teacher gave."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dashboard.storage.hand_in_list import HandIn
from learning.exports.tables import Cell, Table

UNMARKED = "handed in"
Column = int | str | None
"""A task's id, a lesson's key, or None for work without a task."""


class Grade(NamedTuple):
    """How one pupil stands with one task."""

    latest: HandIn
    mark: str
    """The latest that was given, which may be for an earlier version."""


def grades(own: Iterable[HandIn]) -> dict[int | None, Grade]:
    """By task, from a pupil's hand-ins, oldest first."""
    found: dict[int | None, Grade] = {}
    for hand_in in own:
        before = found.get(hand_in.task_id)
        found[hand_in.task_id] = Grade(hand_in, hand_in.mark or (before.mark if before else ""))
    return found


def table(titles: Mapping[Column, str], pupils: Sequence[tuple[str, Mapping[Column, str]]]) -> Table:
    """Each pupil has a name, a mark or "" for each task that they handed in for, and a count for each lesson."""
    rows = [[name, *(_cell(own[task]) if task in own else None for task in titles)] for name, own in pupils]
    return Table("gradebook", ["pupil", *titles.values()], rows, has_users_headings=True)


def _cell(mark: str) -> Cell:
    """A mark that is a number is written as one, so that a spreadsheet can add it up.

    >>> [_cell(mark) for mark in ("7", "7,5", "07", "1,000", "B+", "")]
    [7, 7.5, '07', '1,000', 'B+', 'handed in']
    """
    if not re.fullmatch(r"(0|[1-9][0-9]*)([.,][0-9]{1,2})?", mark):
        return mark or UNMARKED
    return int(mark) if mark.isdecimal() else float(mark.replace(",", "."))
