"""Pendulums, stepped by the discrete-gradient rule: gravity's work is exactly the height lost."""

from model.engine.geometry import turned
from model.engine.jit import kernel
from model.engine.records import Body, World
from model.engine.settings import SMALLEST_SWING, STILL


@kernel
def refine_swing(world: World, bob: Body, span: float) -> None:
    """Bring gravity's mean pull into line with the arc that the trial speed covers, by one step of Newton's rule."""
    half = bob.trial * span / 2
    square = half * half
    chord_over_arc = 1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040)))
    cos, sin = turned(bob.cos, bob.sin, half)
    strength, response = world.gravity / bob.reach, span * bob.give * bob.inertia
    slope = strength * (cos * chord_over_arc - sin * half * (1 / 3)) * span / 2
    more = (-strength * sin * chord_over_arc - bob.pull) / (1 + slope * response)
    bob.trial += more * response
    bob.pull += more


@kernel
def plan_swings(world: World, span: float) -> None:
    """Set each pendulum's `trial` to its mean spin over a substep without contacts."""
    for index in range(world.pendulum_count):
        bob = world.bodies[world.pendulums[index]]
        undamped = 1 / (1 + bob.damping * span / 2)
        bob.give = undamped / (2 * bob.inertia)
        bob.pull = -world.gravity / bob.reach * (bob.sin + bob.cos * bob.spin * span / 2)
        bob.trial = (bob.spin + bob.pull * span / 2) * undamped
        refine_swing(world, bob, span)


@kernel
def fastest_swing(world: World) -> float:
    fastest = 0.0
    for index in range(world.pendulum_count):
        fastest = max(fastest, abs(world.bodies[world.pendulums[index]].spin))
    return fastest


@kernel
def move_pendulums(world: World, span: float) -> None:
    for index in range(world.pendulum_count):
        bob = world.bodies[world.pendulums[index]]
        bob.angle += bob.trial * span
        bob.cos, bob.sin = turned(bob.cos, bob.sin, bob.trial * span)
        bob.spin = 2 * bob.trial - bob.spin
        world.account.damping_loss += bob.damping * bob.inertia * bob.trial * bob.trial * span


@kernel
def hangs_still(world: World, bob: Body) -> bool:
    speed = bob.spin * bob.reach
    energy = speed * speed / 2 + world.gravity * bob.reach * (1 - bob.cos)
    return bool(energy <= (world.gravity / bob.reach * SMALLEST_SWING**2 + STILL**2) / 2)
