"""Pupils against assignments. Every mark in it is one that the teacher gave."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from dashboard.storage.hand_in_list import HandIn
from learning.exports.tables import Cell
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader
from model.typed_numbers import parse_number

UNMARKED = "handed in"
OWN_WORK = Message("Own work")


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


def mark_value(mark: str) -> float | None:
    """None unless it is the same number whichever decimal mark its teacher uses, since only the text is stored.

    >>> [mark_value(mark) for mark in ("7,5", "7.5", "0,125", "1,125", "1.125", "1e3", "5²", "B+")]
    [7.5, 7.5, 0.125, None, None, None, None, None]
    """
    with suppress(Refusal):
        if not any(it.isalnum() and not it.isdecimal() for it in mark):
            return {parse_number(mark, Reader(decimal_mark=it)) for it in ".,"}.pop()
    return None


def mark_cell(mark: str) -> Cell:
    """A mark that is a number is written as one, so that a spreadsheet can add it up.

    >>> [mark_cell(mark) for mark in ("7", "7,5", "07", "1,000", "B+", "")]
    [7, 7.5, '07', '1,000', 'B+', 'handed in']
    """
    if (value := mark_value(mark)) is None or re.match(r"\D|0\d", mark):  # "+2" and "07" say more than a number.
        return mark or UNMARKED
    return int(value) if mark.isdecimal() else value
