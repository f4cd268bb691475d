"""A run set against the first of several: what changed, whether that is a fair test, and where they part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from learning import wording
from learning.changes import Change, changes
from learning.evidence import ball_top_speed, run_tables
from learning.parting import Parting, partings
from learning.tables import Cell, Table, json_cell
from learning.trace import Trace
from model.parts import Ball, Domino
from model.run import Run

OUTCOME_HEADINGS = ("Outcome", "Arrival time", "Contacts", "Fallen tiles", "Top speed")


@dataclass(frozen=True)
class Contrast:
    changes: Sequence[Change]
    same_model: bool
    parting: Parting | None
    """The first visible difference in anything that moves."""
    ball_parting: Parting | None

    @property
    def fair_test(self) -> bool:
        return len(self.changes) == 1 and self.same_model

    @property
    def diverges_at(self) -> float | None:
        return self.parting.t if self.parting else None

    @property
    def verdict(self) -> str:
        if not self.same_model:
            return "Different versions of the model recorded these. Run both designs again for a fair test."
        if len(self.changes) > 1:
            return f"{len(self.changes)} things changed. Try one at a time, to see which one matters."
        return "One change: a fair test." if self.changes else "Nothing changed: the designs are the same."

    @property
    def parting_text(self) -> str:
        if self.parting is None:
            return "They move alike for as long as both were recorded."
        when = f"They part at {wording.seconds(self.parting.t)}" if self.parting.t else "They differ from the start"
        if self.parting == self.ball_parting:
            return f"{when}: the ball {'takes another path' if self.parting.t else 'starts elsewhere'}."
        ball = f"parts at {wording.seconds(self.ball_parting.t)}" if self.ball_parting else "is the same"
        return f"{when}, at {self.parting.label}. The ball's path {ball}."


def contrast(first: Run, other: Run) -> Contrast:
    found = partings(first, other)
    return Contrast(
        changes(first.design, other.design),
        first.model_version == other.model_version,
        found[0] if found else None,
        next((parting for parting in found if parting.target == Ball.id), None),
    )


def against_first(traces: Sequence[Trace]) -> list[Contrast]:
    return [contrast(traces[0].run, trace.run) for trace in traces[1:]]


def outcome_cells(run: Run) -> tuple[str, ...]:
    """A row of the outcomes table, under OUTCOME_HEADINGS."""
    tiles = len(run.design.parts_of(Domino))
    return (
        wording.ENDINGS[run.outcome if run.goal_time is None else "goal"],
        wording.seconds(run.goal_time),
        str(run.contacts),
        f"{run.fallen} of {tiles}" if tiles else wording.ABSENT,
        wording.speed(ball_top_speed(run)),
    )


def contrast_data(found: Contrast) -> dict[str, Any]:
    """An entry of `against_first` in `chainlab compare --json`."""
    return {
        "changes": [
            {"target": value.target, "field": value.field, "from": value.before, "to": value.after}
            for change in found.changes
            for value in change.differences
        ],
        "fair_test": found.fair_test,
        "diverges_at": found.diverges_at,
        "summary": [change.text for change in found.changes],
        "ball_diverges_at": found.ball_parting.t if found.ball_parting else None,
    }


def comparison_tables(traces: Sequence[Trace]) -> list[Table]:
    """The tables of the runs and, for more than one, how each differs from the first."""
    contrasts = against_first(traces)
    if not contrasts:
        return run_tables(traces)

    def cell(value: object) -> Cell:
        return value if isinstance(value, float | str | None) else json_cell(value)

    extra: dict[str, Sequence[Cell]] = {
        "changes": [None, *(len(found.changes) for found in contrasts)],
        "fair_test": [None, *(found.fair_test for found in contrasts)],
        "diverges_at_s": [None, *(found.diverges_at for found in contrasts)],
    }
    rows = [
        (number, change.text, value.target, value.field, cell(value.before), cell(value.after))
        for number, found in enumerate(contrasts, 2)
        for change in found.changes
        for value in change.differences
    ]
    return [*run_tables(traces, extra), Table("changes", ("run", "change", "target", "field", "from", "to"), rows)]
