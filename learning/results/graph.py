"""Rows as points on axes that may be squared, rooted or inverted, in the units that are shown."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, stdev
from typing import NamedTuple

from learning.results import dimensions
from learning.results.table import Form, Plot, Results, ResultsColumn
from model.language.messages import Message, joined
from model.units import Units

POWERS: dict[Form, Fraction] = {
    "plain": Fraction(1),
    "square": Fraction(2),
    "root": Fraction(1, 2),
    "inverse": Fraction(-1),
}
FORMS: dict[Form, str] = {
    "plain": Message("As it is"),
    "square": Message("Squared"),
    "root": Message("Square root"),
    "inverse": Message("1 divided by it"),
}
_AROUND_NAME = {"plain": ("", ""), "square": ("(", ")²"), "root": ("√(", ")"), "inverse": ("1 / (", ")")}
_MARGIN = 0.08
_LARGEST = 1e12
"""The inverse of a rounding error is no reading."""


@dataclass(frozen=True)
class GraphAxis:
    name: str
    dimension: dimensions.Dimension
    power: float
    size: float
    """What one of the model's units comes to, as shown and before it is raised to `power`."""

    @classmethod
    def of(cls, column: ResultsColumn, form: Form, units: Units) -> "GraphAxis":
        dimension = dimensions.of_unit(units.unit(column.unit), POWERS[form])
        before, after = _AROUND_NAME[form]
        name = joined((before, column.label, after), "")
        return cls(name, dimension, float(POWERS[form]), units.value(1.0, column.unit))

    @property
    def unit(self) -> str:
        return dimensions.spelt(self.dimension)

    @property
    def title(self) -> str:
        return dimensions.titled(self.name, self.unit)

    @property
    def scale(self) -> float:
        """From this axis in the model's units to this axis as it is shown."""
        return math.pow(self.size, self.power)

    def place(self, value: float | None) -> float | None:
        """None for the root of a negative number, or the inverse of zero."""
        try:
            placed = None if value is None else math.pow(value * self.size, self.power)
        except (ValueError, OverflowError):
            return None
        return placed if placed is not None and abs(placed) < _LARGEST else None


class Point(NamedTuple):
    x: float
    y: float
    group: str
    row: int
    """From 1."""
    flagged: bool


class Mean(NamedTuple):
    """Of one group's repeats at one value."""

    x: float
    y: float
    error: float
    """The standard error."""
    repeats: int


@dataclass(frozen=True)
class Graph:
    across: GraphAxis
    up: GraphAxis
    points: list[Point]
    unplaced: int
    """Rows that have a reading and are not left out, but have no place on these axes."""

    @property
    def means(self) -> list[Mean]:
        """Wherever repeats of one set-up differ."""
        repeats = defaultdict[tuple[float, str], list[float]](list)
        for point in self.points:
            if not point.flagged:
                repeats[point.x, point.group].append(point.y)
        varied = ((x, ys) for (x, _), ys in sorted(repeats.items()) if len(set(ys)) > 1)
        return [Mean(x, fmean(ys), stdev(ys) / math.sqrt(len(ys)), len(ys)) for x, ys in varied]

    @property
    def spans(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Across and up. Both take in zero, so that a proportion can be seen."""
        return span_of([it.x for it in self.points]), span_of([it.y for it in self.points])

    @property
    def slope_unit(self) -> str:
        return dimensions.spelt(dimensions.divided(self.up.dimension, self.across.dimension))


def graph_of(groups: Mapping[str, Results], plot: Plot, units: Units) -> Graph:
    """Tables of the same two quantities, by the name of whoever made each. The axes are named after the first."""
    first = next(iter(groups.values()))
    across, up = GraphAxis.of(first.changed, plot.across, units), GraphAxis.of(first.measured, plot.up, units)
    points, unplaced = [], 0
    for group, results in groups.items():
        for number, (row, others) in enumerate(zip(results.rows, results.also_changed, strict=True), 1):
            x, y = across.place(row.value), up.place(row.reading)
            if row.left_out or row.reading is None:
                continue
            if x is None or y is None:
                unplaced += 1
            else:
                points.append(Point(x, y, group, number, bool(others)))
    return Graph(across, up, points, unplaced)


def span_of(values: list[float]) -> tuple[float, float]:
    low, high = min([0.0, *values]), max([0.0, *values])
    margin = _MARGIN * (high - low)
    return (low and low - margin, high and high + margin) if margin else (0.0, 1.0)
