"""Where the points are at which joints act."""

import math

from model.engine.equations import add_term
from model.engine.geometry import arm_to, larger, turned
from model.engine.jit import kernel
from model.engine.records.bodies import SLIDING
from model.engine.records.joints import AnchorRecord, Equation
from model.engine.records.world import World
from model.engine.settings import STIFF_SWING, TURN


@kernel
def locate(world: World, anchor: AnchorRecord) -> None:
    body = world.bodies[anchor.body]
    dx, dy = arm_to(body, anchor.local_x, anchor.local_y)
    if body.motion == SLIDING:
        shape = world.shapes[body.first_shape]
        dx, dy = dx + shape.slide_x * body.travel, dy + shape.slide_y * body.travel
        anchor.vx, anchor.vy = shape.slide_x * body.vx, shape.slide_y * body.vx
    else:
        anchor.vx, anchor.vy = body.vx - body.spin * dy, body.vy + body.spin * dx
    anchor.arm_x, anchor.arm_y, anchor.x, anchor.y = dx, dy, body.x + dx, body.y + dy


@kernel
def keep_pace(world: World, anchor: AnchorRecord, force: float) -> None:
    """Substeps must be short for an arm that turns fast, and for one that a large force would swing to and fro."""
    body = world.bodies[anchor.body]
    if anchor.reach > 0 and body.inverse_inertia > 0:
        swing = math.sqrt(2 * force * anchor.reach * body.inverse_inertia)
        world.pace = larger(world.pace, larger(abs(body.spin) * (1 / TURN), swing * (1 / STIFF_SWING)))


@kernel
def mean_arm(world: World, anchor: AnchorRecord, span: float) -> tuple[float, float]:
    """Over a span at its body's present spin. A force's work along it is then that along the anchor's chord."""
    half = world.bodies[anchor.body].spin * span / 2
    if half == 0 or anchor.reach == 0:
        return anchor.arm_x, anchor.arm_y
    chord_over_arc = 1 - half * half * (1 / 6 - half * half * (1 / 120))
    return turned(anchor.arm_x * chord_over_arc, anchor.arm_y * chord_over_arc, half)


@kernel
def moved_by(world: World, anchor: AnchorRecord, span: float, share: float) -> tuple[float, float, float]:
    """How far it goes in a span, and turns, if its body's velocities are this share of the way to the `next` ones."""
    body = world.bodies[anchor.body]
    if not body.moves:
        return 0.0, 0.0, 0.0
    dx, dy = (body.vx + share * (body.next_vx - body.vx)) * span, (body.vy + share * (body.next_vy - body.vy)) * span
    turn = (body.spin + share * (body.next_spin - body.spin)) * span
    if body.motion == SLIDING:
        dx, dy = world.shapes[body.first_shape].slide_x * dx, world.shapes[body.first_shape].slide_y * dx
    elif turn != 0 and anchor.reach > 0:
        arm_x, arm_y = turned(anchor.arm_x, anchor.arm_y, turn)
        dx, dy = dx + arm_x - anchor.arm_x, dy + arm_y - anchor.arm_y
    return dx, dy, turn


@kernel
def add_force(world: World, equation: Equation, index: int, x: float, y: float, arm_x: float, arm_y: float) -> None:
    body, spin = world.bodies[index], arm_x * y - arm_y * x
    if body.motion == SLIDING:
        x, y, spin = x * world.shapes[body.first_shape].slide_x + y * world.shapes[body.first_shape].slide_y, 0.0, 0.0
    add_term(world, equation, index, x, y, spin, arm_x, arm_y)
