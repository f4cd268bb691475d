"""A trial as an item in a locker."""

from dataclasses import replace
from typing import Any, NamedTuple

from dashboard.storage.locker import Item
from learning.carts import trials
from learning.carts.trials import Trial


class RecordedImpact(NamedTuple):
    """Where a trial was read from."""

    recording: str
    """The same for one run of one file."""
    start: float
    end: float
    """The impact lies between these times, wherever the intervals are moved."""

    def is_same(self, stored: object) -> bool:
        match stored:
            case (str(recording), float(start), float(end)):
                return recording == self.recording and start <= self.end and self.start <= end
        return False


def trial_item(trial: Trial) -> tuple[str, str, dict[str, Any]]:
    """Its name, its content and what is known about it, for `Locker.put`."""
    return trial.label, trials.dumps([trial]), {"record": trial.to_record()}


def trial_of(item: Item) -> Trial:
    """Under the item's name. One that a newer chainlab kept is refused."""
    return replace(Trial.from_record(item.about.get("record")), label=item.name)
