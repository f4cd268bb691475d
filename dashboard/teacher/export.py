"""Hand-ins with who sent them, opened as traces and trials and laid out as CSV tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import NamedTuple, cast

from dashboard.storage import classes, hand_ins, roster, tasks
from dashboard.storage.hand_in_list import HandIn
from dashboard.storage.roster import Pupil
from dashboard.teacher.hidden_names import masking, shown_name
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
class ExportedHandIn:
    hand_in: HandIn
    pupil: Pupil
    class_name: str
    task: str
    record: str
    masked: Callable[[str], str]
    """For free text. It takes the names out, unless `named`."""
    named: bool
    """If not, the label and the design's name go too: pupils put their names in them."""

    @property
    def who(self) -> str:
        return shown_name(self.pupil, hidden=not self.named)

    @property
    def label(self) -> str:
        return self.hand_in.label if self.named else f"Hand-in {self.hand_in.id}"

    @property
    def title(self) -> str:
        return f"Hand-in {self.hand_in.id} from {self.who}"

    def opened(self) -> Trace | Trial | Results:
        try:
            found = work.opened(self.hand_in.kind, self.record)
        except Refusal as refusal:
            raise Refusal(f"{self.title} cannot be read. {refusal}") from None
        if isinstance(found, Results):
            return found
        found = replace(found, prediction=self.masked(found.prediction)[:LONGEST_PREDICTION])
        return replace(found, label=self.label) if self.named or isinstance(found, Trial) else self.unnamed(found)

    def unnamed(self, trace: Trace) -> Trace:
        name = f"Hand-in {self.hand_in.id}"
        return replace(trace, label=name, run=replace(trace.run, design=trace.run.design.replace(name=name)))

    def trace(self) -> Trace:
        return cast(Trace, self.opened())

    def trial(self) -> Trial:
        return cast(Trial, self.opened())


class OpenedHandIns(NamedTuple):
    runs: list[tuple[ExportedHandIn, Trace]]
    trials: list[tuple[ExportedHandIn, Trial]]
    tables: list[tuple[ExportedHandIn, Results]]
    unread: list[str]
    """A sentence for each that was left out."""


def opened(chosen: Sequence[ExportedHandIn]) -> OpenedHandIns:
    """A record that cannot be read costs only itself."""
    found = OpenedHandIns([], [], [], [])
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


def entries(db: Connection, listed: Sequence[HandIn], *, named: bool = True) -> list[ExportedHandIn]:
    pupils = {pupil.id: pupil for pupil in roster.pupils(db)}
    class_names = {found.id: found.name for found in classes.every_class(db)}
    titles = {task.id: task.title for class_id in class_names for task in tasks.of_class(db, class_id)}
    masked = masking(pupil.name for pupil in pupils.values() if not named)
    records = hand_ins.records(db, [hand_in.id for hand_in in listed])
    senders = (pupils[hand_in.pupil_id] for hand_in in listed)
    return [
        ExportedHandIn(
            hand_in,
            pupil,
            class_names[pupil.class_id],
            titles.get(hand_in.task_id or 0, ""),
            records[hand_in.id],
            masked,
            named,
        )
        for hand_in, pupil in zip(listed, senders, strict=True)
    ]


def tables(found: OpenedHandIns) -> list[Table]:
    """Every table, empty or not, so that a folder never mixes this export with an older one."""
    return [
        *run_tables([trace for _, trace in found.runs], _columns([entry for entry, _ in found.runs])),
        trials_table([trial for _, trial in found.trials], _columns([entry for entry, _ in found.trials])),
        many_tables([results for _, results in found.tables], _sent([entry for entry, _ in found.tables])),
    ]


def _sent(chosen: Sequence[ExportedHandIn]) -> dict[str, list[Cell]]:
    return {name: cells for name, cells in _columns(chosen).items() if name not in _OF_FAIRNESS}


def _columns(chosen: Sequence[ExportedHandIn]) -> dict[str, list[Cell]]:
    sent = [entry.hand_in for entry in chosen]
    return {
        "hand_in": [hand_in.id for hand_in in sent],
        "class": [entry.class_name for entry in chosen],
        "pupil": [entry.who for entry in chosen],
        "received_utc": [hand_in.received_at for hand_in in sent],
        "source": [hand_in.source for hand_in in sent],
        "conclusion": [entry.masked(entry.hand_in.conclusion) for entry in chosen],
        "compared_with": [hand_in.against for hand_in in sent],
        "changes": [len(hand_in.changes) if hand_in.against else None for hand_in in sent],
        "what_changed": [SentenceCell(". ".join(hand_in.changes)) for hand_in in sent],
        "prediction_changed_from": [hand_in.second_guess_of for hand_in in sent],
        "task": [entry.masked(entry.task) for entry in chosen],
        "version": [hand_in.version for hand_in in sent],
        "mark": [entry.masked(entry.hand_in.mark) for entry in chosen],
        "comment": [entry.masked(entry.hand_in.comment) for entry in chosen],
    }
