"""A practical's table and graph on a worksheet."""

from typing import NamedTuple

from learning.lessons.lesson import Lesson
from learning.lessons.tables import home_of, table_for
from learning.results.values import values_of
from model.units import Units


class Paper(NamedTuple):
    headings: list[str]
    """Of the empty table; none if an earlier step has printed it."""
    has_graph: bool
    """Its axes are left for the pupil to choose and name."""


def paper_for(lesson: Lesson, number: int, units: Units) -> Paper:
    """A table is printed once, with the columns that later steps add. Its graph is at the last step that chooses it."""
    home = home_of(lesson, number)
    sharing = {at: it.table for at, it in enumerate(lesson.steps) if it.table and home_of(lesson, at) == home}
    whole = table_for(lesson, max(sharing))
    headings = [it.title for it in values_of(whole, units).values()] if number == home else []
    return Paper(headings, number == max(at for at, layout in sharing.items() if at == home or "graph" in layout))
