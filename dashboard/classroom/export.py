"""Hand-ins with who sent them, opened as traces and trials and laid out as CSV tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from dashboard.classroom import handins, register
from dashboard.classroom.handins import HandIn
from dashboard.classroom.register import Pupil
from learning import tracefile
from learning.carts import trials
from learning.carts.trials import Trial, trials_table
from learning.evidence import run_tables
from learning.tables import Cell, Table
from learning.trace import Trace
from model.errors import Refusal


@dataclass(frozen=True)
class Entry:
    hand_in: HandIn
    pupil: Pupil
    class_name: str
    record: str
    named: bool
    """If not, the label and the design's name go too: pupils put their names in them."""

    @property
    def who(self) -> str:
        return self.pupil.name if self.named else f"Pupil {self.pupil.seat}"

    @property
    def label(self) -> str:
        return self.hand_in.label if self.named else f"Hand-in {self.hand_in.id}"

    def trace(self) -> Trace:
        try:
            (trace,) = tracefile.loads(self.record)
        except Refusal as refusal:
            raise Refusal(f"Hand-in {self.hand_in.id} cannot be read. {refusal}") from None
        run = trace.run if self.named else replace(trace.run, design=trace.run.design.replace(name=self.label))
        return replace(trace, run=run, label=self.label)

    def trial(self) -> Trial:
        return replace(trials.loads(self.record)[0], label=self.label)


def entries(db: Connection, hand_ins: Sequence[HandIn], *, named: bool = True) -> list[Entry]:
    pupils = {pupil.id: pupil for pupil in register.pupils(db)}
    classes = {found.id: found.name for found in register.classes(db)}
    records = handins.records(db, [hand_in.id for hand_in in hand_ins])
    senders = (pupils[hand_in.pupil_id] for hand_in in hand_ins)
    return [
        Entry(hand_in, pupil, classes[pupil.class_id], records[hand_in.id], named)
        for hand_in, pupil in zip(hand_ins, senders, strict=True)
    ]


def tables(chosen: Sequence[Entry]) -> list[Table]:
    """Every table, empty or not, so that a folder never mixes this export with an older one."""
    runs = [entry for entry in chosen if entry.hand_in.kind == "run"]
    carts = [entry for entry in chosen if entry.hand_in.kind == "trial"]
    return [
        *run_tables([entry.trace() for entry in runs], _columns(runs)),
        trials_table([entry.trial() for entry in carts], _columns(carts)),
    ]


def _columns(chosen: Sequence[Entry]) -> dict[str, list[Cell]]:
    sent = [entry.hand_in for entry in chosen]
    return {
        "hand_in": [hand_in.id for hand_in in sent],
        "class": [entry.class_name for entry in chosen],
        "pupil": [entry.who for entry in chosen],
        "received_utc": [hand_in.received_at for hand_in in sent],
        "source": [hand_in.source for hand_in in sent],
        "conclusion": [hand_in.conclusion for hand_in in sent],
        "compared_with": [hand_in.against for hand_in in sent],
        "changes": [len(hand_in.changes) if hand_in.against else None for hand_in in sent],
        "what_changed": [". ".join(hand_in.changes) for hand_in in sent],
    }
