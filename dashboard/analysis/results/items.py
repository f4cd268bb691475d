"""The name of a stored results table."""

from contextlib import suppress

from dashboard.session.table_items import results_of
from dashboard.storage.locker import Item
from learning.results.table import Results
from model.errors import Refusal
from model.language.messages import joined
from presets import shown_name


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
