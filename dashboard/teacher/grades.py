"""Pupils against assignments. Every mark in it is one that the teacher gave."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dashboard.storage.hand_in_list import HandIn
from learning.exports.tables import Cell

UNMARKED = "handed in"
OWN_WORK = "Own work"


class Grade(NamedTuple):
    """How one pupil stands with one assignment."""

    latest: HandIn
    mark: str
    """The latest that was given, which may be for an earlier version."""


def grades(own: Iterable[HandIn]) -> dict[int | None, Grade]:
    """By assignment, from a pupil's hand-ins, oldest first. Under None are the marks of all their own work."""
    found: dict[int | None, Grade] = {}
    marks: dict[int | None, dict[int | str, str]] = {}
    for hand_in in own:
        given = marks.setdefault(hand_in.assignment_id, {})
        if hand_in.mark:
            given[hand_in.series] = hand_in.mark
        found[hand_in.assignment_id] = Grade(hand_in, "; ".join(given.values()))
    return found


def mark_cell(mark: str) -> Cell:
    """A mark that is a number is written as one, so that a spreadsheet can add it up.

    >>> [mark_cell(mark) for mark in ("7", "7,5", "07", "1,000", "B+", "")]
    [7, 7.5, '07', '1,000', 'B+', 'handed in']
    """
    if not re.fullmatch(r"(0|[1-9][0-9]*)([.,][0-9]{1,2})?", mark):
        return mark or UNMARKED
    return int(mark) if mark.isdecimal() else float(mark.replace(",", "."))
