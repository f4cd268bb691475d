"""The law behind a straight graph, and the constant that its slope gives. It is named only after a fit."""

import math
from dataclasses import dataclass

from learning.results.fitting import Estimate, Fit
from learning.results.graph import POWERS
from learning.results.table import Plot, Results
from model.designs.design import Design
from model.language.messages import Message
from model.parts import Ball, Pulley, Push
from model.parts.ball import INERTIA_SHARES
from model.units import FORCE, Units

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

    def constant(self, plot: Plot, fit: Fit, units: Units) -> Estimate | None:
        """In the graph's own units. None unless these axes make the law a straight line."""
        across, slope = POWERS[plot.across], fit.constants[0]
        is_straight = POWERS[plot.up] == self.power * across and (across == 1 or self.through_origin)
        if fit.shape == "power" or not is_straight or slope.value <= 0:
            return None
        value = units.value(self.factor, self.factor_unit) * math.pow(slope.value, self.sense / across)
        return Estimate(value, value * slope.error / slope.value / float(abs(across)))


def law_of(results: Results) -> Law | None:
    design, kinds = results.usual_design, (results.changed.kind, results.measured.kind)
    target, measured = results.changed.name.rpartition(".")[0], results.measured.name.rpartition(".")[0]
    if design is None or not target:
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
