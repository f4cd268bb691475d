"""A results table as an item of a locker. It is small and always wanted, so it is all in the item's `about`."""

from collections.abc import Sequence
from contextlib import suppress

from dashboard.storage.locker import Item
from learning.lessons.reference import StepReference
from learning.results.table import Results
from learning.results.tablefile import from_data
from model.errors import Refusal
from model.language.messages import joined
from presets import shown_name


def results_of(item: Item) -> Results:
    return from_data(item.about.get("results"))


def item_at(tables: Sequence[Item], at: StepReference) -> Item | None:
    """A step's table: the latest that its lesson laid out, or else the latest that was begun there."""
    return max(reversed([it for it in tables if it.at == at]), key=lambda it: "laid_out_to" in it.about, default=None)


def table_at(tables: Sequence[Item], at: StepReference) -> Results | None:
    with suppress(Refusal):
        return results_of(item) if (item := item_at(tables, at)) else None
    return None


def design_name(item: Item) -> str:
    """An earlier release stored it only as the start of the table's name."""
    return str(item.about.get("design_name", item.name.rpartition(": ")[0]))


def table_name(design: str, results: Results) -> str:
    return joined((shown_name(design), results.title), ": ") if results.needs_board else results.title


def name_of(item: Item) -> str:
    """The stored name is in English."""
    with suppress(Refusal):
        return table_name(design_name(item), results_of(item))
    return item.name
