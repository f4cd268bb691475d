"""The kind of joint that is a steady force: an equation whose bounds leave its impulse no choice."""

from model.engine.anchors import add_force, keep_pace, locate, mean_arm
from model.engine.equations import weigh
from model.engine.geometry import clamp, turned
from model.engine.jit import kernel
from model.engine.records.joints import Equation, JointRecord
from model.engine.records.world import World
from model.engine.settings import ROUNDING


@kernel
def is_pushing(joint: JointRecord) -> bool:
    return bool(joint.seconds > ROUNDING and not joint.waits_for)


@kernel
def describe_push(world: World, joint: JointRecord) -> None:
    locate(world, world.anchors[joint.first_anchor])
    if is_pushing(joint):
        keep_pace(world, world.anchors[joint.first_anchor], joint.strength)


@kernel
def aim_push(world: World, joint: JointRecord, equation: Equation, span: float) -> None:
    anchor, x, y = world.anchors[joint.first_anchor], joint.x, joint.y
    body = world.bodies[anchor.body]
    if joint.turns:
        x, y = turned(x * body.cos - y * body.sin, y * body.cos + x * body.sin, body.spin * span / 2)
    arm_x, arm_y = mean_arm(world, anchor, span)
    add_force(world, equation, anchor.body, x, y, arm_x, arm_y)
    weigh(world, equation)
    equation.active = 0
    equation.low = equation.high = joint.strength * clamp(joint.seconds, 0.0, span) * is_pushing(joint)
