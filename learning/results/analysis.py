"""A graph with its fit, in numbers and in words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from learning.results.fitting import Estimate, Fit, fitted
from learning.results.graph import Graph, graph_of
from learning.results.laws import Law, law_on
from learning.results.table import Plot, Results
from learning.results.units import spelt, unit_of
from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message, joined
from model.units import Units

_MOST_DIGITS = 4
_CURVE_POINTS = 80
_FIT = Message("The points miss the fit by {amount} on average. Each ± comes from that scatter alone.")
_COVERED = Message("Work out what your graph shows. Any law stays covered until you have given your answers.")
_EQUATIONS = {
    "line": Message("y = slope × x + intercept"),
    "proportion": Message("y = slope × x"),
    "power": Message("y = factor × x^power"),
}
_CONSTANTS = {
    "slope": Message("Slope"),
    "intercept": Message("Intercept"),
    "factor": Message("Factor"),
    "power": Message("Power", context="exponent"),
}


class Constant(NamedTuple):
    key: str
    """What exports call it."""
    name: str
    estimate: Estimate
    unit: str
    text: str


class LawFound(NamedTuple):
    law: Law
    constant: Estimate
    unit: str


class StraightLine(NamedTuple):
    slope: float
    intercept: float

    def at(self, x: float) -> float:
        return self.slope * x + self.intercept


@dataclass(frozen=True)
class GraphAnalysis:
    graph: Graph
    own_line: StraightLine | None
    fit: Fit | None = None
    problem: str = ""
    """Why there is no fit, if one was asked for."""
    constants: tuple[Constant, ...] = ()
    law_found: LawFound | None = None
    is_covered: bool = False

    def covered(self) -> "GraphAnalysis":
        """Without its law. It says the same whether or not one was found, or it would tell which axes are right."""
        return replace(self, law_found=None, is_covered=True)

    @property
    def law(self) -> str:
        if self.law_found is None:
            return _COVERED if self.is_covered and self.fit else ""
        law, constant, unit = self.law_found
        return joined((law.statement, law.finding.format(constant=estimated(constant, unit))), "\n")

    @property
    def equation(self) -> str:
        return _EQUATIONS[self.fit.shape] if self.fit else ""

    @property
    def curve(self) -> tuple[list[float], list[float]]:
        """The fit across the graph, or a power from its first point on."""
        if self.fit is None:
            return [], []
        low, high = self.graph.spans[0]
        start = min(point.x for point in self.graph.points) if self.fit.shape == "power" else low
        x = np.linspace(start, high, _CURVE_POINTS if self.fit.shape == "power" else 2)
        return x.tolist(), self.fit.at(x).tolist()

    @property
    def fit_text(self) -> str:
        return _FIT.format(amount=self._miss(self.fit.residuals)) if self.fit else ""

    @property
    def own_line_text(self) -> str:
        if not self.own_line or not self.graph.points:
            return ""
        graph, line = self.graph, self.own_line
        slope, intercept = figures(line.slope, graph.slope_unit), figures(line.intercept, graph.up.unit, self._top)
        miss = self._miss([point.y - line.at(point.x) for point in graph.points])
        return Message(
            "Your line has slope {slope} and intercept {intercept}. The points miss it by {amount} on average.",
            slope=slope,
            intercept=intercept,
            amount=miss,
        )

    @property
    def means_in_words(self) -> list[tuple[str, int, str]]:
        """The value across, the number of repeats, and their mean."""
        means, unit = self.graph.means, self.graph.up.unit
        return [(figures(it.x, digits=4), it.repeats, estimated(Estimate(it.y, it.error), unit)) for it in means]

    @property
    def _top(self) -> float:
        return max(abs(point.y) for point in self.graph.points)

    def _miss(self, residuals: "tuple[float, ...] | list[float]") -> str:
        miss = fmean(map(abs, residuals))
        return _with_unit(amounts.fixed(miss, min(_decimals(miss, 2), _decimals(self._top))), self.graph.up.unit)


def analysis_of(groups: Mapping[str, Results], plot: Plot, units: Units) -> GraphAnalysis:
    graph = graph_of(groups, plot, units)
    own = plot.own_line and StraightLine(
        plot.own_line[0] * graph.up.scale / graph.across.scale, plot.own_line[1] * graph.up.scale
    )
    found = GraphAnalysis(graph, own)
    if plot.shape is None:
        return found
    try:
        fit = fitted(plot.shape, [point.x for point in graph.points], [point.y for point in graph.points])
    except Refusal as refusal:
        return replace(found, problem=str(refusal))
    found = replace(found, fit=fit, constants=_constants(graph, fit))
    on_axes = law_on(list(groups.values()), plot) if fit.shape != "power" else None
    if on_axes and (constant := on_axes.constant(graph, fit.constants[0], units)):
        law = on_axes.law
        return replace(found, law_found=LawFound(law, constant, spelt(unit_of(units.unit(law.unit)))))
    return found


def stored_line(graph: Graph, line: StraightLine) -> tuple[float, float]:
    """For `Plot.own_line`."""
    return line.slope * graph.across.scale / graph.up.scale, line.intercept / graph.up.scale


def estimated(estimate: Estimate, unit: str, scale: float = 0) -> str:
    """With two digits of its error, but no finer than four of `scale` or of itself. The error is rounded up.

    >>> estimated(Estimate(9.8123, 0.0441), "m/s²"), estimated(Estimate(4.024304, 1e-9), "")
    ('9.812 ± 0.045 m/s²', '4.024 ± 0.001')
    """
    decimals = min(_decimals(estimate.error, 2), _decimals(max(abs(estimate.value), scale)))
    error = max(math.ceil(estimate.error * 10**decimals - 1e-9), 1) / 10**decimals
    return _with_unit(joined((amounts.fixed(it, decimals) for it in (estimate.value, error)), " ± "), unit)


def figures(value: float, unit: str = "", scale: float = 0, digits: int = 3) -> str:
    return _with_unit(amounts.fixed(value, _decimals(max(abs(value), scale) or 1, digits)), unit)


def _with_unit(number: str, unit: str) -> str:
    """The number is in that unit already, which may be one that only this graph has."""
    return joined((number, unit), "" if unit == "°" else " ")


def _constants(graph: Graph, fit: Fit) -> tuple[Constant, ...]:
    across, up = max(abs(it.x) for it in graph.points), max(abs(it.y) for it in graph.points)
    about = [("slope", graph.slope_unit, up / across / 10), ("intercept", graph.up.unit, up)]
    if fit.shape == "power":  # The factor's unit would have the fitted power in it.
        about = [("factor", "", 0), ("power", "", 1)]
    return tuple(
        Constant(key, _CONSTANTS[key], estimate, unit, estimated(estimate, unit, scale))
        for estimate, (key, unit, scale) in zip(fit.constants, about, strict=False)
    )


def _decimals(size: float, digits: int = _MOST_DIGITS) -> int:
    return min(max(digits - 1 - math.floor(math.log10(size)), 0), 15) if size else 15
