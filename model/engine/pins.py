"""The kind of joint that holds a point of one body to a point of another."""

import math

from model.engine.anchors import add_force, keep_pace, locate, mean_arm
from model.engine.equations import hold, weigh
from model.engine.geometry import length
from model.engine.jit import kernel
from model.engine.records.joints import JointRecord
from model.engine.records.world import World
from model.engine.settings import HEALING


@kernel
def describe_pin(world: World, number: int) -> None:
    across, down = world.joints[number], world.joints[number + 1]
    a, b, force = (
        world.anchors[across.first_anchor],
        world.anchors[across.first_anchor + 1],
        length(across.force, down.force),
    )
    for anchor in range(across.first_anchor, across.first_anchor + 2):
        locate(world, world.anchors[anchor])
        keep_pace(world, world.anchors[anchor], force)
    across.gap, down.gap, across.opening, down.opening = b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy


@kernel
def aim_pin(world: World, number: int, span: float) -> None:
    """Any drift is undone by letting the force act a hair to one side. The bodies' own turning then closes the gap,
    and the force still does no work.
    """
    across, down = world.joints[number], world.joints[number + 1]
    for end in range(2):
        anchor, side = world.anchors[across.first_anchor + end], 2.0 * end - 1
        arm_x, arm_y = mean_arm(world, anchor, span)
        spin = world.bodies[anchor.body].spin
        aside = side * HEALING * spin / (1 + abs(spin) + 2 * HEALING * spin * spin * span) if span > 0 else 0.0
        arm_x, arm_y = arm_x + aside * down.gap, arm_y - aside * across.gap
        add_force(world, world.equations[number], anchor.body, side, 0.0, arm_x, arm_y)
        add_force(world, world.equations[number + 1], anchor.body, 0.0, side, arm_x, arm_y)
    for each in range(number, number + 2):
        equation = world.equations[each]
        weigh(world, equation)
        hold(world.joints[each], equation)
        equation.low, equation.high = -math.inf, math.inf


@kernel
def pin_drift(world: World, joint: JointRecord, span: float) -> float:
    """The most by which the solved substep opens it, since its arms were aimed for the spins at the start."""
    drift = 0.0
    for index in range(joint.first_anchor, joint.first_anchor + 2):
        body = world.bodies[world.anchors[index].body]
        drift += world.anchors[index].reach * abs(body.next_spin**2 - body.spin**2)
    return drift * span * span / 8
