"""The kind of joint that acts along a path of straight legs: a rope, a coil, or the stop at a sheave."""

import math

from model.engine.anchors import add_force, keep_pace, locate, mean_arm, moved_by
from model.engine.equations import hold, speed_of, weigh
from model.engine.geometry import larger, length, smaller, time_to_close
from model.engine.jit import kernel
from model.engine.records.joints import AnchorRecord, Equation, JointRecord
from model.engine.records.world import World
from model.engine.settings import HEALING, HOLDING, ROUNDING, STIFF_SWING, SWING, TAUT, TURN


@kernel
def _tangent(start: AnchorRecord, end: AnchorRecord, dx: float, dy: float) -> tuple[float, float, float]:
    """The length and the direction of a leg whose anchors are this far apart. It touches their drums."""
    square, aside = dx * dx + dy * dy + ROUNDING**2, end.radius - start.radius
    along = math.sqrt(larger(square - aside * aside, ROUNDING**2))
    inverse = 1 / square
    return along, (along * dx - aside * dy) * inverse, (along * dy + aside * dx) * inverse


@kernel
def _direction(start: AnchorRecord, ux: float, uy: float) -> float:
    angle = math.atan2(uy, ux)
    return angle + math.tau * math.floor((start.direction - angle) / math.tau + 0.5)


@kernel
def _wound(world: World, start: AnchorRecord, end: AnchorRecord, direction: float) -> float:
    """What is on a leg's drums, up to a constant."""
    on_start = start.radius * (world.bodies[start.body].angle - direction)
    return on_start - end.radius * (world.bodies[end.body].angle - direction)


@kernel
def measure_cord(world: World, joint: JointRecord) -> tuple[float, float]:
    """Bring its gap and its opening up to date. Return how fast its legs turn, and the shortest of them."""
    path = growth = turning = 0.0
    shortest = math.inf
    locate(world, world.anchors[joint.first_anchor])
    for index in range(joint.first_anchor + 1, joint.first_anchor + joint.anchor_count):
        start, end = world.anchors[index - 1], world.anchors[index]
        locate(world, end)
        along, ux, uy = _tangent(start, end, end.x - start.x, end.y - start.y)
        vx, vy = end.vx - start.vx, end.vy - start.vy
        path, growth = path + along, growth + ux * vx + uy * vy
        if start.radius != 0 or end.radius != 0:
            start.direction = _direction(start, ux, uy)
            path += _wound(world, start, end, start.direction)
            growth += start.radius * world.bodies[start.body].spin - end.radius * world.bodies[end.body].spin
        if start.body != end.body:
            turning, shortest = larger(turning, abs(ux * vy - uy * vx) / along), smaller(shortest, along)
    joint.gap, joint.opening = joint.way * (joint.length - path), -joint.way * growth
    return turning, shortest


@kernel
def is_slack(joint: JointRecord) -> bool:
    return bool(joint.rigid and joint.gap > (HOLDING if joint.force > 0 else TAUT))


@kernel
def describe_cord(world: World, joint: JointRecord, equation: Equation) -> None:
    if joint.way < 0 and joint.spare > 0:  # Most stops are far off for most of a run.
        return
    turning, shortest = measure_cord(world, joint)
    joint.spare = joint.gap - 2 * HOLDING
    if is_slack(joint):
        return
    sideways = math.sqrt(2 * abs(joint.force) * equation.response / shortest) * (1 / STIFF_SWING)
    lengthways = math.sqrt(joint.stiffness * equation.response) * (1 / SWING)
    world.pace = larger(larger(world.pace, turning * (1 / TURN)), larger(sideways, lengthways))
    for index in range(joint.first_anchor, joint.first_anchor + joint.anchor_count):
        keep_pace(world, world.anchors[index], abs(joint.force))


@kernel
def _mean_direction(
    world: World, joint: JointRecord, start: AnchorRecord, end: AnchorRecord, span: float
) -> tuple[float, float]:
    """A leg grows by just its ends' moves along this. It leans a little to undo any stretch, as a pin's force does."""
    (x0, y0, _), (x1, y1, _) = moved_by(world, start, span, 0.0), moved_by(world, end, span, 0.0)
    dx, dy, more_x, more_y = end.x - start.x, end.y - start.y, x1 - x0, y1 - y0
    if start.radius != 0 or end.radius != 0:
        return _tangent(start, end, dx + more_x / 2, dy + more_y / 2)[1:]
    inverse = 1 / (length(dx, dy) + length(dx + more_x, dy + more_y) + ROUNDING)
    ux, uy = (2 * dx + more_x) * inverse, (2 * dy + more_y) * inverse
    if joint.rigid and joint.gap < 0 and span > 0:
        turning = (ux * more_y - uy * more_x) * 2 * inverse / span
        lean = -joint.way * joint.gap * HEALING * 2 * inverse * turning / (1 + abs(turning))
        ux, uy = ux - lean * uy, uy + lean * ux
    return ux, uy


@kernel
def aim_cord(world: World, joint: JointRecord, equation: Equation, span: float) -> None:
    """A coil's force is that of halfway through the span."""
    before_x = before_y = 0.0
    end = joint.first_anchor + joint.anchor_count
    for index in range(joint.first_anchor, end):
        anchor, ux, uy = world.anchors[index], 0.0, 0.0
        if index + 1 < end:
            ux, uy = _mean_direction(world, joint, anchor, world.anchors[index + 1], span)
        arm_x, arm_y = mean_arm(world, anchor, span)
        arm_x, arm_y = arm_x - anchor.radius * (uy + before_y), arm_y + anchor.radius * (ux + before_x)
        add_force(world, equation, anchor.body, joint.way * (ux - before_x), joint.way * (uy - before_y), arm_x, arm_y)
        before_x, before_y = ux, uy
    weigh(world, equation)
    if joint.rigid:
        hold(joint, equation)
        equation.low, equation.high = 0.0, math.inf
    elif span > 0:
        equation.softness, equation.active = 2 / (span * (joint.stiffness * span / 2 + joint.damping)), 1
        equation.target = -equation.start_speed - equation.softness * span * joint.stiffness * joint.gap
        equation.low, equation.high = -math.inf, math.inf


@kernel
def _gap_after(world: World, joint: JointRecord, span: float) -> float:
    path = 0.0
    x0, y0, turn0 = moved_by(world, world.anchors[joint.first_anchor], span, 0.5)
    for index in range(joint.first_anchor + 1, joint.first_anchor + joint.anchor_count):
        start, end = world.anchors[index - 1], world.anchors[index]
        x1, y1, turn1 = moved_by(world, end, span, 0.5)
        along, ux, uy = _tangent(start, end, end.x + x1 - start.x - x0, end.y + y1 - start.y - y0)
        path += along
        if start.radius != 0 or end.radius != 0:
            path += _wound(world, start, end, _direction(start, ux, uy)) + start.radius * turn0 - end.radius * turn1
        x0, y0, turn0 = x1, y1, turn1
    return joint.way * (joint.length - path)


@kernel
def cord_drift(world: World, joint: JointRecord, equation: Equation, span: float) -> float:
    """By how much the solved substep leaves it other than its equation says, apart from its healing."""
    expected = joint.gap + span * (equation.start_speed + speed_of(world, equation)) / 2
    healed = HEALING * TURN * joint.anchor_count * larger(-joint.gap, 0.0) if joint.rigid else 0.0
    return abs(_gap_after(world, joint, span) - expected) - healed


@kernel
def _most_taken_up(world: World, joint: JointRecord, span: float) -> float:
    """A generous bound on the slack that the solved substep takes up. Each anchor has up to two legs."""
    speed = 0.0
    for index in range(joint.first_anchor, joint.first_anchor + joint.anchor_count):
        anchor = world.anchors[index]
        body = world.bodies[anchor.body]
        speed += abs(body.vx) + abs(body.vy) + abs(body.next_vx) + abs(body.next_vy)
        speed += (abs(body.spin) + abs(body.next_spin)) * (anchor.reach + abs(anchor.radius))
    return 4 * speed * span


@kernel
def time_to_tighten(world: World, joint: JointRecord, span: float) -> float:
    """For a slack one, in the solved substep."""
    joint.spare -= _most_taken_up(world, joint, span)
    if joint.spare > 0:
        return math.inf
    measure_cord(world, joint)
    gaining = 2 * (_gap_after(world, joint, span) - joint.gap - joint.opening * span) / span**2
    if joint.way < 0:  # What heads for a sheave could be through it by the end of the span.
        gaining = smaller(gaining, 0.0)
    t = time_to_close(joint.gap - TAUT / 2, joint.opening, gaining)
    return t if t < span and time_to_close(joint.gap, joint.opening, gaining) < span else math.inf


@kernel
def coil_energy(world: World) -> float:
    energy = 0.0
    for number in range(world.joint_count):
        joint = world.joints[number]
        if joint.stiffness > 0:
            measure_cord(world, joint)
            energy += joint.stiffness * joint.gap**2 / 2
    return energy
