"""A trial as an item in a locker."""

from dataclasses import replace
from typing import Any

from dashboard.storage.locker import Item
from learning.carts import trials
from learning.carts.trials import Trial


def trial_item(trial: Trial) -> tuple[str, str, dict[str, Any]]:
    """Its name, its content and what is known about it, for `Locker.put`."""
    return trial.label, trials.dumps([trial]), {"record": trial.to_record()}


def trial_of(item: Item) -> Trial:
    """Under the item's name. One that a newer chainlab kept is refused."""
    return replace(Trial.from_record(item.about.get("record")), label=item.name)
