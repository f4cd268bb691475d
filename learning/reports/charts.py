"""The report's charts: one moving thing in each run, against time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from learning.reports import sketch
from model.parts import Part
from model.run import Run, Series
from model.units import Units

WIDTH, HEIGHT = 600, 240
"""The units in which lines are drawn. The page stretches them to fit, and leaves the lettering at its size."""
_MOST_STEPS = 6


@dataclass(frozen=True)
class Axis:
    """From a round number to a round number, with zero on it, drawn over `length` units."""

    step: float
    first: int
    steps: int
    length: float

    @classmethod
    def around(cls, least: float, largest: float, length: float) -> "Axis":
        least = min(round(least, 1), 0.0)
        largest = max(largest, 0.0, least + 1.0)
        power = 10 ** math.floor(math.log10((largest - least) / _MOST_STEPS))
        for step in (power * factor for factor in (1, 2, 5, 10, 20, 50)):
            first, last = math.floor(least / step), math.ceil(largest / step)
            if last - first <= _MOST_STEPS:
                break
        return cls(step, first, last - first, length)

    def place(self, values: Series | float) -> Series:
        return (np.asarray(values, np.float64) / self.step - self.first) * (self.length / self.steps)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """How far along each is, in per cent, and its number."""
        return [
            (round(100 * index / self.steps, 2), f"{(self.first + index) * self.step:g}".replace("-", "−"))
            for index in range(self.steps + 1)
        ]


@dataclass(frozen=True)
class Chart:
    title: str
    axis: Axis
    lines: dict[int, str]
    """SVG points, by the run's place in the report."""


def charts(runs: Sequence[Run], subjects: Sequence[Part | None], time: Axis, units: Units) -> list[Chart]:
    """Two for each way of moving that is among the subjects."""
    by_name: dict[tuple[str, str], dict[int, Series]] = {}
    for index, (run, part) in enumerate(zip(runs, subjects, strict=True)):
        for named, values in _quantities(run, part).items() if part else ():
            by_name.setdefault(named, {})[index] = values
    found = []
    for (label, unit), series in by_name.items():
        everything = np.concatenate(list(series.values()))
        axis = Axis.around(float(everything.min()), float(everything.max()), HEIGHT)
        lines = {
            index: sketch.points(zip(time.place(runs[index].t), HEIGHT - axis.place(values), strict=True))
            for index, values in series.items()
        }
        found.append(Chart(units.titled(label, unit), replace(axis, step=units.value(axis.step, unit)), lines))
    return found


def _quantities(run: Run, part: Part) -> dict[tuple[str, str], Series]:
    if part.id in run.tracks:
        # A ball that lies on the floor may be a hair below it.
        return {("Speed", "px/s"): run.tracks[part.id].speed, ("Height", "px"): np.maximum(run.height(part), 0)}
    if part.id in run.travel:
        return {("Speed of travel", "px/s"): run.travel_speeds[part.id], ("Travel", "px"): run.travel[part.id]}
    return {("Turning speed", "°/s"): run.angular_speeds[part.id], ("Angle", "°"): run.angles[part.id]}
