"""The kind of joint that ties two spins together: teeth, a shared axle, glue, or a motor."""

import math

from model.engine.equations import add_term, weigh
from model.engine.jit import kernel
from model.engine.records.joints import Equation, JointRecord
from model.engine.records.world import World


@kernel
def describe_gearing(world: World, joint: JointRecord) -> None:
    one, two = world.anchors[joint.first_anchor], world.anchors[joint.first_anchor + 1]
    a, b = world.bodies[one.body], world.bodies[two.body]
    joint.gap = one.radius * a.angle + two.radius * b.angle - joint.length
    joint.opening = one.radius * a.spin + two.radius * b.spin


@kernel
def aim_gearing(world: World, joint: JointRecord, equation: Equation, span: float) -> None:
    """A motor that waits holds still."""
    for end in range(2):
        anchor, side = world.anchors[joint.first_anchor + end], 1.0 - 2 * end
        add_term(
            world, equation, anchor.body, side * joint.x, side * joint.y, anchor.radius, anchor.local_x, anchor.local_y
        )
    weigh(world, equation)
    equation.target = 0.0 if joint.waits_for else joint.speed
    equation.high = math.inf if joint.rigid else joint.strength * span
    equation.low = -equation.high
