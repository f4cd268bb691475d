"""A results table as an item of a locker. It is small and always wanted, so it is all in the item's `about`."""

from collections.abc import Sequence
from contextlib import suppress

from dashboard.storage.locker import Item
from learning.lessons.reference import StepReference
from learning.results.table import Results
from learning.results.tablefile import from_data
from model.errors import Refusal


def results_of(item: Item) -> Results:
    return from_data(item.about.get("results"))


def item_at(tables: Sequence[Item], at: StepReference) -> Item | None:
    """A step's table: the latest that its lesson laid out, or else the latest that was begun there."""
    return max(reversed([it for it in tables if it.at == at]), key=lambda it: "laid_out_to" in it.about, default=None)


def table_at(tables: Sequence[Item], at: StepReference) -> Results | None:
    with suppress(Refusal):
        return results_of(item) if (item := item_at(tables, at)) else None
    return None
