"""The law behind a straight graph, and the constant that its slope gives. It is named only after a fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from learning.results.columns import ResultsColumn
from learning.results.fitting import Estimate
from learning.results.graph import POWERS, Graph
from learning.results.table import Plot, Results
from learning.results.units import size_in_si
from learning.results.values import power_of
from model.designs.design import Design
from model.language.messages import Message
from model.parts import Ball, Pulley, Push
from model.parts.ball import INERTIA_SHARES
from model.pausing import paced
from model.units import FORCE, METRES, Units

_GRAVITY = Message("So your slope gives g = {constant}.")
_STIFFNESS = Message("So your slope gives the stiffness k = {constant}.")
_NEWTON = Message("With one push and no friction, a = F / m.")
_RAMP = {
    "none": Message("A ball that slides with no friction follows v² = 2 g h."),
    "solid": Message("A solid ball that rolls and loses nothing follows v² = 10 g h / 7."),
    "disc": Message("A disc that rolls and loses nothing follows v² = 4 g h / 3."),
    "hollow": Message("A hollow ball that rolls and loses nothing follows v² = 6 g h / 5."),
    "hoop": Message("A hoop that rolls and loses nothing follows v² = g h."),
}


@dataclass(frozen=True)
class Law:
    """The measure to the `power` is a gradient times the variable, and the constant is `factor` × gradient^`sense`."""

    statement: str
    finding: Message
    unit: str
    power: int
    factor: float
    sense: int = 1
    through_origin: bool = False
    """Whether nothing is ever added to the variable, so that its root gives a straight graph too."""
    symbol: str = "g"
    factor_unit: str = ""


@dataclass(frozen=True)
class LawOnAxes:
    """A law that a graph's axes make straight."""

    law: Law
    power: float
    """That of the law's variable on its axis."""
    is_turned: bool
    """Whether the variable goes up."""

    def constant(self, graph: Graph, slope: Estimate, units: Units) -> Estimate | None:
        """In these units."""
        law, exponent = self.law, self.law.sense / self.power * (-1 if self.is_turned else 1)
        if not 1e-30 < (in_si := slope.value * size_in_si(graph.slope_powers)) < 1e30:
            return None
        value = METRES.value(law.factor, law.factor_unit) * math.pow(in_si, exponent)
        value *= units.value(1.0, law.unit) / METRES.value(1.0, law.unit)
        return Estimate(value, value * slope.error / slope.value * abs(exponent))


def law_on(tables: Sequence[Results], plot: Plot) -> LawOnAxes | None:
    """Of the first table's columns, if every table's design has that law."""
    first, designs = tables[0], [it.usual_design for it in paced(tables)]
    across, up = (power_of(first, it) for it in first.plotted(plot))
    if across is None or up is None:
        return None
    axes = (across[0], across[1] * POWERS[plot.across]), (up[0], up[1] * POWERS[plot.up])
    for is_turned, ((variable, power), (measure, its_power)) in ((False, axes), (True, axes[::-1])):
        pairs = zip(designs, tables, strict=True)
        law, *others = {_law(design, _own(variable, table), _own(measure, table)) for design, table in pairs}
        if law and not others and its_power == law.power * power and (power == 1 or law.through_origin):
            return LawOnAxes(law, float(power), is_turned)
    return None


def law_of(results: Results) -> Law | None:
    """The first that holds between any two of its columns."""
    design, named = results.usual_design, [it for it in results.columns if it.name]
    return next(filter(None, (_law(design, *pair) for pair in permutations(named, 2))), None)


def _own(column: ResultsColumn, results: Results) -> ResultsColumn:
    """Another pupil's may be of a part with another id."""
    alike = (it for it in results.columns if it.kind == column.kind)
    return min(alike, key=lambda it: it.name != column.name, default=column)


def _law(design: Design | None, variable: ResultsColumn, measure: ResultsColumn) -> Law | None:
    kinds = variable.kind, measure.kind
    target, measured = variable.name.rpartition(".")[0], measure.name.rpartition(".")[0]
    if design is None or all(it.id != target for it in design.things):
        return None
    thing = design.find(target)
    if kinds == ("pendulum.length", "pendulum.period") and target == measured:
        return Law(
            Message("For small swings, T² = 4π² L / g."), _GRAVITY, "px/s²", 2, 4 * math.pi**2, -1, through_origin=True
        )
    if kinds == ("spring.mass", "spring.period") and target == measured:
        statement = Message("For a spring with no damping, T² = 4π² m / k.")
        return Law(statement, _STIFFNESS, "balls/s²", 2, 4 * math.pi**2, -1, through_origin=True, symbol="k")
    if kinds == ("ball.release_height", "gate.speed") and isinstance(thing, Ball):
        return Law(_RAMP[thing.rolling], _GRAVITY, "px/s²", 2, (1 + INERTIA_SHARES[thing.rolling]) / 2)
    if kinds == ("pulley.mass_difference", "pulley.acceleration") and target == measured and isinstance(thing, Pulley):
        statement = Message("With empty buckets and no damping, a = g × (mass difference) / (total mass).")
        return Law(statement, _GRAVITY, "px/s²", 1, thing.left_mass + thing.right_mass)
    return _of_a_force(design, kinds, target, measured) if measured else None


def _of_a_force(design: Design, kinds: tuple[str, str], target: str, measured: str) -> Law | None:
    """Hooke's law and Newton's second, for a thing that has one coil or push on it."""
    weighed, accelerated = (
        kinds[0] in ("ball.mass", "block.mass"),
        kinds[1] in ("ball.acceleration", "block.acceleration"),
    )
    load = measured if accelerated else target
    fixed = [part for part in design.parts if any(anchor.on == load for anchor in part.anchors())]
    pushes = [part.id for part in fixed if isinstance(part, Push)]
    if weighed and kinds[1] == "coil.extension" and [part.id for part in fixed] == [measured]:
        statement = Message("A coil that holds a hanging mass at rest has the extension x = m g / k.")
        return Law(statement, _STIFFNESS, "balls/s²", 1, design.gravity, -1, symbol="k", factor_unit="px/s²")
    if accelerated and kinds[0] == "push.force" and pushes == [target]:
        return Law(_NEWTON, Message("So your slope gives the mass m = {constant}."), "balls", 1, 1, -1, symbol="m")
    if accelerated and weighed and target == measured and len(fixed) == len(pushes) == 1:
        finding = Message("So your slope gives the force F = {constant}.")
        return Law(_NEWTON, finding, FORCE, -1, 1, -1, through_origin=True, symbol="F")
    return None
