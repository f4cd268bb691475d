"""Handed-in runs, trials and tables with who sent them, opened and laid out as tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import NamedTuple

from dashboard.storage import hand_ins
from dashboard.storage.hand_in_list import HandIn, HandInItem
from dashboard.teacher.export.reading import ClassWork
from learning.carts.trials import Trial, trials_table
from learning.classroom import work
from learning.exports.evidence import run_tables
from learning.exports.scaling import SentenceCell
from learning.exports.tables import Cell, Table
from learning.results.exports import many_tables
from learning.results.table import Results
from learning.traces.trace import LONGEST_PREDICTION, Trace
from model.errors import Refusal
from model.pausing import pause

_OF_FAIRNESS = ("compared_with", "changes", "what_changed", "prediction_changed_from")


@dataclass(frozen=True)
class ExportedItem:
    found: ClassWork
    hand_in: HandIn
    item: HandInItem
    record: str

    @property
    def who(self) -> str:
        return self.found.name_of(self.hand_in.pupil_id)

    @property
    def label(self) -> str:
        """Without names, the label and the design's name go too: pupils put their names in them."""
        return self.item.label if self.found.named else f"Hand-in {self.hand_in.id}"

    @property
    def title(self) -> str:
        return f"Hand-in {self.hand_in.id} from {self.who}"

    def opened(self) -> Trace | Trial | Results:
        try:
            found = work.opened(self.item.kind, self.record)
        except Refusal as refusal:
            raise Refusal(f"{self.title} cannot be read. {refusal}") from None
        if isinstance(found, Results):
            return found
        found = replace(found, prediction=self.found.masked(found.prediction)[:LONGEST_PREDICTION])
        return replace(found, label=self.label) if self.found.named or isinstance(found, Trial) else self.unnamed(found)

    def unnamed(self, trace: Trace) -> Trace:
        name = f"Hand-in {self.hand_in.id}"
        return replace(trace, label=name, run=replace(trace.run, design=trace.run.design.replace(name=name)))


class OpenedItems(NamedTuple):
    runs: list[tuple[ExportedItem, Trace]]
    trials: list[tuple[ExportedItem, Trial]]
    tables: list[tuple[ExportedItem, Results]]
    unread: list[str]
    """A sentence for each that was left out."""


def opened(chosen: Sequence[ExportedItem]) -> OpenedItems:
    """A record that cannot be read costs only itself."""
    found = OpenedItems([], [], [], [])
    for done, entry in enumerate(chosen):
        pause(done / len(chosen))
        try:
            content = entry.opened()
        except Refusal:
            found.unread.append(f"{entry.title} cannot be read, so it is left out.")
            continue
        if isinstance(content, Trace):
            found.runs.append((entry, content))
        elif isinstance(content, Results):
            found.tables.append((entry, content))
        else:
            found.trials.append((entry, content))
    return found


def entries(db: Connection, found: ClassWork, item_ids: Sequence[int] | None = None) -> list[ExportedItem]:
    """Of these items, or of all."""
    wanted = None if item_ids is None else set(item_ids)
    items = [(it, item) for it in found.hand_ins for item in it.items if wanted is None or item.id in wanted]
    records = hand_ins.records(db, [item.id for _, item in items])
    return [ExportedItem(found, hand_in, item, records[item.id]) for hand_in, item in items]


def item_tables(found: OpenedItems) -> list[Table]:
    return [
        *run_tables([trace for _, trace in found.runs], _columns([entry for entry, _ in found.runs])),
        trials_table([trial for _, trial in found.trials], _columns([entry for entry, _ in found.trials])),
        many_tables([results for _, results in found.tables], _sent([entry for entry, _ in found.tables])),
    ]


def _sent(chosen: Sequence[ExportedItem]) -> dict[str, list[Cell]]:
    return {name: cells for name, cells in _columns(chosen).items() if name not in _OF_FAIRNESS}


def _columns(chosen: Sequence[ExportedItem]) -> dict[str, list[Cell]]:
    sent, items = [entry.hand_in for entry in chosen], [entry.item for entry in chosen]
    set_work = (entry.found.assignment_of(entry.hand_in) for entry in chosen)
    return {
        "hand_in": [hand_in.id for hand_in in sent],
        "class": [entry.found.class_of(entry.hand_in.pupil_id).name for entry in chosen],
        "pupil": [entry.who for entry in chosen],
        "received_utc": [hand_in.received_at for hand_in in sent],
        "source": [hand_in.source for hand_in in sent],
        "conclusion": [entry.found.masked(entry.hand_in.conclusion) for entry in chosen],
        "compared_with": [item.against for item in items],
        "changes": [len(item.changes) if item.against else None for item in items],
        "what_changed": [SentenceCell(". ".join(item.changes)) for item in items],
        "prediction_changed_from": [item.second_guess_of for item in items],
        "task": [entry.found.masked(it.title) if it else "" for entry, it in zip(chosen, set_work, strict=True)],
        "version": [hand_in.version for hand_in in sent],
        "mark": [entry.found.masked(entry.hand_in.mark) for entry in chosen],
        "comment": [entry.found.masked(entry.hand_in.comment) for entry in chosen],
    }
