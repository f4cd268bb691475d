"""A map's runs: what is asked for, what each cell gives, and that in words."""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

from dashboard.analysis.what_if.fields import NamedNumber, differ_only_in, numbers_of
from learning.comparing.comparison import outcome_of
from learning.lessons.reference import StepReference
from learning.results.words import measured
from learning.words.wording import seconds
from model.designs.design import Design
from model.designs.variables import in_effect
from model.language import amounts
from model.language.messages import Message, Plural, joined
from model.pausing import paced
from model.runs.measures import measures_of
from model.simulate import simulate
from model.what_if.sweep import SURVEYED, Cell, Sweep, SweepAxis

Kind = Literal["measured", "missed", "late", "limit", "invalid"]
_IN_EVERY_CELL = (*SURVEYED, "closest")
_LEAST_GAP = 0.1
_MISSES = {
    (False, False): Message("Misses the goal by {distance}."),
    (False, True): Message("Misses the goal by under {distance}."),
    (True, False): Message("Time runs out first. The closest to the goal is {distance}."),
    (True, True): Message("Time runs out first. The closest to the goal is under {distance}."),
}
"""By whether time ran out, and whether the gap is too small to show."""


class Result(NamedTuple):
    cell: Cell
    late: bool
    """Whether time ran out with things still on their way."""

    def value(self, measure: str) -> float | None:
        return getattr(self.cell, measure) if measure in _IN_EVERY_CELL else self.cell.measures[measure]

    def kind(self, measure: str) -> Kind:
        """A run that was cut short might have gone on to give any value, unless it has already arrived."""
        if self.cell.outcome == "invalid":
            return "invalid"
        if self.cell.outcome == "limit" and (measure != "goal_time" or self.cell.goal_time is None):
            return "limit"
        if self.value(measure) is not None:
            return "measured"
        return "late" if measure == "goal_time" and self.late else "missed"


class Survey:
    """Making one checks it and runs nothing. If the design has no such `measure`, the first usual one is taken."""

    def __init__(self, design: Design, at: StepReference, axes: Sequence[SweepAxis], measure: str) -> None:
        self.id, self.at, self.measures = secrets.token_hex(8), at, _measures(design)
        self.measure = next(name for name in (measure, *SURVEYED, "steps") if name in self.measures)
        measures = [] if self.measure in _IN_EVERY_CELL else [self.measure]
        self.sweep = Sweep(design, axes, measures=measures, carries=True)
        numbers = numbers_of(design)
        self.fields = {axis.path: numbers[axis.path] for axis in axes}

    def has(self, measure: str) -> bool:
        return measure in _IN_EVERY_CELL or measure in self.sweep.measures

    def results_in(self, numbers: range) -> list[Result]:
        return [Result(cell, self._is_late(cell)) for cell in paced(self.sweep.cells_in(numbers))]

    def place_of(self, design: Design) -> list[float] | None:
        """Its values on the axes, or None if it differs in other ways too."""
        is_within = differ_only_in(design, self.sweep.design, self.fields)
        return [in_effect(design, path) for path in self.fields] if is_within else None

    def nearest(self, place: Sequence[float]) -> int:
        number = 0
        for axis, value in zip(self.sweep.axes, place, strict=True):
            steps = round((value - axis.low) / (axis.high - axis.low) * (axis.count - 1))
            number = number * axis.count + min(max(steps, 0), axis.count - 1)
        return number

    def values_text(self, cell: Cell) -> str:
        values = ((it.label, amounts.setting(cell.values[path], it.unit, 4)) for path, it in self.fields.items())
        return joined(map(joined, values), ", ")

    def result_text(self, result: Result) -> str:
        cell = result.cell
        if cell.outcome == "invalid":
            return joined((Message("This design is not allowed."), cell.problem or ""))
        said: list[str] = (
            [] if cell.goal_time is None else [Message("Arrives at {time}.", time=seconds(cell.goal_time))]
        )
        if cell.outcome == "limit":
            return joined([*said, Message("This run is too busy to finish.")])
        if cell.goal_time is None and cell.closest is not None:
            said.append(
                _MISSES[result.late, cell.closest < _LEAST_GAP].format(
                    distance=amounts.setting(max(cell.closest, _LEAST_GAP), "px", 1)
                )
            )
        if "fallen" in self.measures:
            said.append(Plural("{count} tile falls.", "{count} tiles fall.", count=cell.fallen or 0))
        for name, value in cell.measures.items():
            label, unit, _ = self.measures[name]
            if value is None:
                said.append(Message("{label}: none in this run.", label=label))
            else:
                said.append(joined((label, ": ", measured(value, unit), "."), ""))
        return joined(said)

    def _is_late(self, cell: Cell) -> bool:
        if cell.outcome != "timeout" or cell.goal_time is not None or cell.closest is None:
            return False
        # Or a miss, while a motor turns on? Only the run's samples tell.
        return outcome_of(simulate(self.sweep.design_at(cell.number))) == "timeout"


def _measures(design: Design) -> dict[str, NamedNumber]:
    known = {name: NamedNumber(it.label, it.unit, it.rare) for name, it in measures_of(design).items()}
    arrival = {"goal_time": known.pop("goal_time"), "closest": NamedNumber(Message("Closest to the goal"), "px")}
    if not design.tiles:
        del known["fallen"]
    return arrival | known if design.goals else known
