"""A results table as an item of a locker. It is small and always wanted, so it is all in the item's `about`."""

from dashboard.storage.locker import Item
from learning.results.table import Results, from_data


def results_of(item: Item) -> Results:
    return from_data(item.about.get("results"))
