"""Rows as points on axes that may be squared, rooted or inverted, in the units that are shown."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, stdev
from typing import NamedTuple

from learning.results.pooling import numbers_like
from learning.results.table import Form, Plot, Results
from learning.results.units import Unit, simplest, size_in, spelt, titled
from learning.results.values import ColumnValues, values_of
from model.language.messages import Message, joined
from model.pausing import paced
from model.units import PIXELS, Units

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
    powers: Unit
    power: float
    size: float
    """What one of the model's units comes to, as shown and before it is raised to `power`."""

    @classmethod
    def of(cls, shown: ColumnValues, stored: ColumnValues, form: Form) -> "GraphAxis":
        """From its column as that is shown, and as it is in the model's units."""
        before, after = _AROUND_NAME[form]
        name, power = joined((before, shown.column.heading, after), ""), float(POWERS[form])
        return cls(name, shown.powers**power, power, size_in(stored.powers, shown.powers))

    @property
    def unit(self) -> str:
        return spelt(self.powers)

    @property
    def title(self) -> str:
        return titled(self.name, self.unit)

    @property
    def scale(self) -> float:
        """From this axis in the model's units to this axis as it is shown."""
        return math.pow(self.size, self.power)

    def place(self, value: float | None) -> float | None:
        """None for the root of a negative number, or the inverse of zero."""
        try:
            placed = None if value is None else math.pow(value, self.power)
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
    """Rows that have both values and are not left out, but have no place on these axes."""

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
    def slope_powers(self) -> Unit:
        return simplest(self.up.powers / self.across.powers)

    @property
    def slope_unit(self) -> str:
        return spelt(self.slope_powers)


def graph_of(groups: Mapping[str, Results], plot: Plot, units: Units) -> Graph:
    """Tables of the same quantities, by the name of whoever made each. The axes are columns of the first."""
    first = next(iter(groups.values()))
    shown, stored, symbols = (
        values_of(first, units),
        values_of(first, PIXELS),
        [it.symbol for it in first.plotted(plot)],
    )
    across, up = (
        GraphAxis.of(shown[it], stored[it], form) for it, form in zip(symbols, (plot.across, plot.up), strict=True)
    )
    points, unplaced = [], 0
    for group, results in paced(groups.items()):
        xs, ys = (
            (shown[it].numbers for it in symbols) if results is first else numbers_like(results, shown, symbols, units)
        )
        for place, (row, others) in enumerate(zip(results.rows, results.also_changed, strict=True)):
            if row.left_out or xs[place] is None or ys[place] is None:
                continue
            x, y = across.place(xs[place]), up.place(ys[place])
            if x is None or y is None:
                unplaced += 1
            else:
                points.append(Point(x, y, group, place + 1, bool(others)))
    return Graph(across, up, points, unplaced)


def span_of(values: list[float]) -> tuple[float, float]:
    low, high = min([0.0, *values]), max([0.0, *values])
    margin = _MARGIN * (high - low)
    return (low and low - margin, high and high + margin) if margin else (0.0, 1.0)
