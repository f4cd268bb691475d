"""A results table as an item of a locker. It is small and always wanted, so it is all in the item's `about`."""

from contextlib import suppress

from dashboard.storage.locker import Item
from learning.results.table import Results, from_data
from model.errors import Refusal
from model.language.messages import joined
from presets import shown_name


def results_of(item: Item) -> Results:
    return from_data(item.about.get("results"))


def design_name(item: Item) -> str:
    """An earlier release stored it only as the start of the table's name."""
    return str(item.about.get("design_name", item.name.rpartition(": ")[0]))


def table_name(design: str, results: Results) -> str:
    return joined((shown_name(design), results.title), ": ")


def name_of(item: Item) -> str:
    """The stored name is in English."""
    with suppress(Refusal):
        return table_name(design_name(item), results_of(item))
    return item.name
