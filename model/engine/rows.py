"""What a row asks of its two bodies' velocities, and the work that its impulses do."""

from model.engine.collide import velocity_at
from model.engine.geometry import length
from model.engine.jit import inlined, kernel
from model.engine.records import DRIVEN, NONE, ROWS_A_PAIR, Body, Row, World
from model.engine.rocking import rocks_on
from model.engine.settings import GRIP_TIME, SET_OFF_SPEED, SLOP, SMALLEST_BOUNCE, STEP, STILL

_RIPPLE = 0.1
"""An opening speed under this share of what the path's own bending makes in half a substep is the method's ripple."""


@kernel
def normal_speed(row: Row, a: Body, b: Body) -> float:
    of_a = row.a_x * a.next_vx + row.a_y * a.next_vy + row.a_spin * a.next_spin
    return float(of_a + (row.b_x * b.next_vx + row.b_y * b.next_vy + row.b_spin * b.next_spin))


@kernel
def slip_speed(row: Row, a: Body, b: Body) -> float:
    of_a = row.a_slip_x * a.next_vx + row.a_slip_y * a.next_vy + row.a_slip_spin * a.next_spin
    return float(of_a + (row.b_slip_x * b.next_vx + row.b_slip_y * b.next_vy + row.b_slip_spin * b.next_spin))


@inlined
def apply(row: Row, a: Body, b: Body, normal: float, friction: float) -> None:
    a.next_vx += a.inverse_x * (row.a_x * normal + row.a_slip_x * friction)
    a.next_vy += a.inverse_y * (row.a_y * normal + row.a_slip_y * friction)
    a.next_spin += a.inverse_inertia * (row.a_spin * normal + row.a_slip_spin * friction)
    b.next_vx += b.inverse_x * (row.b_x * normal + row.b_slip_x * friction)
    b.next_vy += b.inverse_y * (row.b_y * normal + row.b_slip_y * friction)
    b.next_spin += b.inverse_inertia * (row.b_spin * normal + row.b_slip_spin * friction)


@kernel
def apply_rolling(a: Body, b: Body, impulse: float) -> None:
    a.next_spin -= a.inverse_inertia * impulse
    b.next_spin += b.inverse_inertia * impulse


@inlined
def _set_levers(world: World, row: Row, a: Body, b: Body, lead: float) -> None:
    """The normal and the lever arms as they will be after `lead` seconds.

    A move square to the normal of halfway through a substep follows a curved surface, and its push does no work.
    """
    face, point = world.shapes[row.shape_a], world.shapes[row.shape_b]
    nx, ny = row.nx, row.ny
    falling = (b.inverse_y > 0) - (a.inverse_y > 0)
    turn = (a.spin + row.bend * (row.passing + falling * world.gravity * nx * lead)) * lead
    if turn != 0:
        shrink = 1 / length(1.0, turn)
        nx, ny = (nx - ny * turn) * shrink, (ny + nx * turn) * shrink
    vx, vy = velocity_at(world, point, row.x, row.y)
    ax = row.x - a.x + (vx - a.vx * face.slide_x) * lead
    ay = row.y - a.y + (vy - a.vx * face.slide_y - a.vy) * lead
    bx, by = row.x - b.x, row.y - b.y
    bx, by = bx - by * b.spin * lead, by + bx * b.spin * lead
    row.a_x, row.a_y = -(nx * face.slide_x + ny * face.slide_y), -ny
    row.b_x, row.b_y = nx * point.slide_x + ny * point.slide_y, ny
    row.a_spin, row.b_spin = ay * nx - ax * ny if a.reach > 0 else 0.0, bx * ny - by * nx
    row.a_slip_x, row.a_slip_y = ny * face.slide_x - nx * face.slide_y, -nx
    row.b_slip_x, row.b_slip_y = nx * point.slide_y - ny * point.slide_x, nx
    to_face = row.radius + row.gap + row.opening * lead + (face.radius if a.swivels else 0.0)
    row.a_slip_spin = to_face - ax * nx - ay * ny if a.reach > 0 else -face.radius
    row.b_slip_spin = bx * nx + by * ny - (0.0 if b.swivels else row.radius)


@kernel
def _mass(inverse: float) -> float:
    return 1 / inverse if inverse > 1e-9 else 0.0


@kernel
def aim(world: World, row: Row, span: float) -> None:
    """Make a row ready to solve over a span, which is 0 for an impact."""
    a, b = world.bodies[row.a], world.bodies[row.b]
    if not row.is_stop:
        _set_levers(world, row, a, b, span / 2)
    of_a = row.a_x * a.vx + row.a_y * a.vy + row.a_spin * a.spin
    row.start_speed = of_a + (row.b_x * b.vx + row.b_y * b.vy + row.b_spin * b.spin)
    of_a = row.a_slip_x * a.vx + row.a_slip_y * a.vy + row.a_slip_spin * a.spin
    row.start_slip = of_a + (row.b_slip_x * b.vx + row.b_slip_y * b.vy + row.b_slip_spin * b.spin)
    ax, ay, a_spin = a.inverse_x * row.a_x, a.inverse_y * row.a_y, a.inverse_inertia * row.a_spin
    bx, by, b_spin = b.inverse_x * row.b_x, b.inverse_y * row.b_y, b.inverse_inertia * row.b_spin
    normal = ax * row.a_x + ay * row.a_y + a_spin * row.a_spin + bx * row.b_x + by * row.b_y + b_spin * row.b_spin
    cross = ax * row.a_slip_x + ay * row.a_slip_y + a_spin * row.a_slip_spin
    cross += bx * row.b_slip_x + by * row.b_slip_y + b_spin * row.b_slip_spin
    slip = a.inverse_x * row.a_slip_x**2 + a.inverse_y * row.a_slip_y**2 + a.inverse_inertia * row.a_slip_spin**2
    slip += b.inverse_x * row.b_slip_x**2 + b.inverse_y * row.b_slip_y**2 + b.inverse_inertia * row.b_slip_spin**2
    # The friction that a push allows can move the contact more than the push does, and a correction overshoot.
    row.normal_mass = _mass(max(normal, 0.8 * (normal + row.friction * abs(cross))))
    row.softness = 0.0
    if 0 < row.grip < 1:  # Friction gives way, just enough to leave the share of the slip that grip does not take.
        left = (1 - row.grip) ** (span / GRIP_TIME if span > 0 else 1.0)
        row.softness = slip * left / max(1 - left, 1e-12)
    row.slip_mass = _mass(slip + row.softness)
    row.rolling_mass = _mass(a.inverse_inertia + b.inverse_inertia) if row.rolling_resistance > 0 else 0.0
    row.normal_impulse = row.friction_impulse = row.rolling_impulse = 0.0
    world.work += 5


@kernel
def bounces(world: World, row: Row, approach: float) -> bool:
    slowest = STILL if row.bounce == 1 else world.gravity * SMALLEST_BOUNCE + STILL
    return bool(row.bounce > 0 and approach > slowest)


@kernel
def is_abrupt(row: Row) -> bool:
    """Too near for its speed to be stopped by a steady force, which takes half a step."""
    return bool(max(row.gap, 0.0) + row.opening * (STEP / 2) < -SLOP)


@kernel
def is_watched(world: World, row: Row) -> bool:
    """Whether a row is left out of the solve, for its hit to be timed instead."""
    if row.touching or not world.exact:
        return False
    if row.is_stop:
        body = world.bodies[row.b]
        if row.key == body.side and rocks_on(body):
            return True
    return bool(row.bounce > 0 or row.is_news != 0 or is_abrupt(row))


@kernel
def set_target(world: World, row: Row, span: float) -> None:
    """The least normal speed at the end of the span. The mean speed that it allows is never above zero, so a push
    never does work.

    A row that is still open may close as fast as leaves it just the room to stop in.
    """
    opening = row.opening
    least = 0.0 if row.touching else -2 * max(row.gap + opening * span / 2, 0.0) / (span + STEP)
    if opening < least and bounces(world, row, -opening):
        least = -row.bounce * opening
    mean = min(opening + least, 0.0) / 2
    if row.touching and (row.bounce == 1 or abs(opening) < _RIPPLE * abs(row.start_speed - opening)):
        mean = 0.0
    row.target = 2 * mean - row.start_speed


@kernel
def _motor_work(row: Row, a: Body, b: Body) -> float:
    work = 0.0
    if a.motion == DRIVEN:
        work -= a.spin * (
            row.a_spin * row.normal_impulse + row.a_slip_spin * row.friction_impulse - row.rolling_impulse
        )
    if b.motion == DRIVEN:
        work -= b.spin * (
            row.b_spin * row.normal_impulse + row.b_slip_spin * row.friction_impulse + row.rolling_impulse
        )
    return work


@kernel
def work_of(row: Row, a: Body, b: Body, start_roll: float) -> tuple[float, float, float]:
    """What a row's impulses lost in impact, lost to friction and took from a motor: each times its mean speed."""
    impact = -row.normal_impulse * (row.start_speed + normal_speed(row, a, b)) / 2
    friction = -row.friction_impulse * (row.start_slip + slip_speed(row, a, b)) / 2
    friction -= row.rolling_impulse * (start_roll + b.next_spin - a.next_spin) / 2
    return impact, friction, _motor_work(row, a, b) if row.grip != NONE else 0.0


@kernel
def book(world: World, row: Row, span: float) -> None:
    """After a substep's solve: account for a row's work, and remember its forces for the next."""
    pair = world.pairs[row.pair]
    if pair.written != world.gathering:
        pair.written, pair.count = world.gathering, 0
    if row.normal_impulse == 0 and row.friction_impulse == 0:
        return
    a, b = world.bodies[row.a], world.bodies[row.b]
    a.supported = b.supported = world.gathering
    impact, friction, motor = work_of(row, a, b, b.spin - a.spin)
    world.impact_loss += impact
    world.friction_loss += friction
    world.motor_work += motor
    if b.reach == 0 and b.inertia > 0 and row.grip == NONE and not a.moves:  # A ball that ought to roll.
        b.skidding = abs(slip_speed(row, a, b)) > max(abs(row.start_slip), SET_OFF_SPEED) - STILL
        b.skid_time += b.skidding * span
    if pair.count < ROWS_A_PAIR:  # Any more only start the next solve cold.
        forces, rate = pair.forces[pair.count], 1 / span
        pair.count += 1
        forces.key, forces.normal = row.key, row.normal_impulse * rate
        forces.friction, forces.rolling = row.friction_impulse * rate, row.rolling_impulse * rate


@kernel
def path_pace(row: Row) -> float:
    """rad/s at which the normal of a curved contact turns, where that can go on for long."""
    return float(abs(row.bend * row.passing)) if row.bend < 0 or row.normal_force > 0 else 0.0
