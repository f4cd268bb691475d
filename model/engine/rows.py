"""What a row asks of its two bodies' velocities, and the work that its impulses do."""

from model.engine.geometry import larger, length, smaller
from model.engine.jit import inlined, kernel
from model.engine.records import DRIVEN, NONE, ROWS_A_PAIR, Body, Row, Shape, World
from model.engine.rocking import rocks_on
from model.engine.settings import GRIP_TIME, SET_OFF_SPEED, SLOP, SMALLEST_BOUNCE, STEP, STILL

_GRAZING = 1e-4
"""On a curved surface, an approach under this share of the speed along it is the method's own error."""
_RIPPLE = 0.1
"""An opening speed under this share of what the path's own bending makes in half a substep is the method's ripple."""


@inlined
def contact_speeds(row: Row, a: Body, b: Body) -> tuple[float, float]:
    """Along the normal, and of the slip, at the `next` velocities."""
    normal = row.a_spin * a.next_spin + row.b_spin * b.next_spin
    slip = row.a_slip_spin * a.next_spin + row.b_slip_spin * b.next_spin
    if row.a_shifts:
        normal += row.a_x * a.next_vx + row.a_y * a.next_vy
        slip += row.a_slip_x * a.next_vx + row.a_slip_y * a.next_vy
    if row.b_shifts:
        normal += row.b_x * b.next_vx + row.b_y * b.next_vy
        slip += row.b_slip_x * b.next_vx + row.b_slip_y * b.next_vy
    return normal, slip


@kernel
def normal_speed(row: Row, a: Body, b: Body) -> float:
    return contact_speeds(row, a, b)[0]


@kernel
def slip_speed(row: Row, a: Body, b: Body) -> float:
    return contact_speeds(row, a, b)[1]


@inlined
def apply(row: Row, a: Body, b: Body, normal: float, friction: float) -> None:
    """The one place where a contact's push or friction changes a velocity."""
    a.next_spin += a.inverse_inertia * (row.a_spin * normal + row.a_slip_spin * friction)
    b.next_spin += b.inverse_inertia * (row.b_spin * normal + row.b_slip_spin * friction)
    if row.a_shifts:
        a.next_vx += a.inverse_x * (row.a_x * normal + row.a_slip_x * friction)
        a.next_vy += a.inverse_y * (row.a_y * normal + row.a_slip_y * friction)
    if row.b_shifts:
        b.next_vx += b.inverse_x * (row.b_x * normal + row.b_slip_x * friction)
        b.next_vy += b.inverse_y * (row.b_y * normal + row.b_slip_y * friction)


@kernel
def apply_rolling(a: Body, b: Body, impulse: float) -> None:
    a.next_spin -= a.inverse_inertia * impulse
    b.next_spin += b.inverse_inertia * impulse


@inlined
def _normal_after(world: World, row: Row, a: Body, b: Body, lead: float) -> tuple[float, float]:
    turn = a.spin * lead
    if row.bend != 0:
        falling = int(b.inverse_y > 0) - int(a.inverse_y > 0)
        turn += row.bend * (row.passing + falling * world.gravity * row.nx * lead) * lead
    shrink = 1 - turn * turn / 2 if abs(turn) < 0.01 else 1 / length(1.0, turn)
    return (row.nx - row.ny * turn) * shrink, (row.ny + row.nx * turn) * shrink


@inlined
def _lever_arms(row: Row, a: Body, b: Body, nx: float, ny: float, lead: float) -> tuple[float, float, float, float]:
    """Of the push on a and on b, then of the friction."""
    ax, ay, bx, by = row.x - a.x, row.y - a.y, row.x - b.x, row.y - b.y
    opened, passed, a_turn, b_turn = row.opening * lead, row.passing * lead, a.spin * lead, b.spin * lead
    ax, ay = ax - ay * a_turn + opened * row.nx - passed * row.ny, ay + ax * a_turn + opened * row.ny + passed * row.nx
    bx, by = bx - by * b_turn, by + bx * b_turn
    b_slip = bx * nx + by * ny - (0.0 if b.swivels else row.radius)
    if a.reach == 0:
        return 0.0, bx * ny - by * nx, -a.rim, b_slip
    to_face = row.radius + row.gap + opened + (a.rim - a.reach if a.swivels else 0.0)
    return ay * nx - ax * ny, bx * ny - by * nx, to_face - ax * nx - ay * ny, b_slip


@inlined
def _shifting(body: Body, shape: Shape, nx: float, ny: float) -> tuple[float, float, float, float, float, float, float]:
    """For a push along n: its share and its friction's along `vx`, the contact's two speeds, and its three yields."""
    push, rub = nx * shape.slide_x + ny * shape.slide_y, nx * shape.slide_y - ny * shape.slide_x
    along, down = body.inverse_x, body.inverse_y
    yields = (
        along * push * push + down * ny * ny,
        along * push * rub + down * ny * nx,
        along * rub * rub + down * nx * nx,
    )
    return push, rub, push * body.vx + ny * body.vy, rub * body.vx + nx * body.vy, yields[0], yields[1], yields[2]


@kernel
def _mass(inverse: float) -> float:
    return 1 / inverse if inverse > 1e-9 else 0.0


@kernel
def _prepare_grip(row: Row, slip: float, span: float) -> None:
    if row.normal_mass == 0:  # A wheel must push even what cannot yield, to tip it or to jam.
        row.normal_mass = 1.0
    if 0 < row.grip < 1:  # Friction gives way, just enough to leave the share of the slip that grip does not take.
        left = (1 - row.grip) ** (span / GRIP_TIME if span > 0 else 1.0)
        row.softness = slip * left / max(1 - left, 1e-12)
        row.slip_mass = _mass(slip + row.softness)


@kernel
def aim(world: World, row: Row, span: float) -> None:
    """Make a row ready to solve over a span, which is 0 for an impact.

    The normal and the lever arms are those of halfway through the span. A move square to that normal follows a curved
    surface, and its push does no work.
    """
    a, b = world.bodies[row.a], world.bodies[row.b]
    row.normal_impulse = row.friction_impulse = row.rolling_impulse = row.softness = row.rolling_mass = 0.0
    if row.is_stop:
        row.normal_mass = _mass(b.inverse_x * row.b_x**2 + b.inverse_inertia * row.b_spin**2)
        return
    nx, ny = _normal_after(world, row, a, b, span / 2)
    a_arm, b_arm, a_slip_arm, b_slip_arm = _lever_arms(row, a, b, nx, ny, span / 2)
    speed, slip_speed = a_arm * a.spin + b_arm * b.spin, a_slip_arm * a.spin + b_slip_arm * b.spin
    a_yield, b_yield = a.inverse_inertia, b.inverse_inertia
    normal = a_yield * a_arm * a_arm + b_yield * b_arm * b_arm
    coupling = a_yield * a_arm * a_slip_arm + b_yield * b_arm * b_slip_arm
    slip = a_yield * a_slip_arm * a_slip_arm + b_yield * b_slip_arm * b_slip_arm
    row.a_spin, row.b_spin, row.a_slip_spin, row.b_slip_spin = a_arm, b_arm, a_slip_arm, b_slip_arm
    row.a_y, row.a_slip_y, row.b_y, row.b_slip_y = -ny, -nx, ny, nx
    if row.a_shifts:
        row.a_x, row.a_slip_x, opens, slips, by_normal, by_both, by_slip = _shifting(
            a, world.shapes[row.shape_a], -nx, -ny
        )
        speed, slip_speed = speed + opens, slip_speed + slips
        normal, coupling, slip = normal + by_normal, coupling + by_both, slip + by_slip
    if row.b_shifts:
        row.b_x, row.b_slip_x, opens, slips, by_normal, by_both, by_slip = _shifting(
            b, world.shapes[row.shape_b], nx, ny
        )
        speed, slip_speed = speed + opens, slip_speed + slips
        normal, coupling, slip = normal + by_normal, coupling + by_both, slip + by_slip
    row.start_speed, row.start_slip, row.coupling, row.slip_mass = speed, slip_speed, coupling, _mass(slip)
    # The friction that a push allows can move the contact more than the push does, and a correction overshoot.
    row.normal_mass = _mass(larger(normal, 0.8 * (normal + row.friction * abs(coupling))))
    if row.grip != NONE:
        _prepare_grip(row, slip, span)
    if row.rolling_resistance > 0:
        row.rolling_mass, row.start_roll = _mass(a_yield + b_yield), b.spin - a.spin


@kernel
def bounces(world: World, row: Row, approach: float) -> bool:
    slowest = STILL if row.bounce == 1 else world.gravity * SMALLEST_BOUNCE + STILL
    return bool(row.bounce > 0 and approach > slowest)


@kernel
def is_abrupt(row: Row) -> bool:
    """Too near for its speed to be stopped by a steady force, which takes half a step."""
    return bool(larger(row.gap, 0.0) + row.opening * (STEP / 2) < -SLOP)


@kernel
def is_closing(row: Row) -> bool:
    """Whether a row that touches would sink in at all."""
    is_ripple = row.bend != 0 and -row.opening <= _GRAZING * abs(row.passing)
    return bool(row.touching != 0 and row.opening < -STILL and not is_ripple)


@kernel
def is_struck(world: World, row: Row) -> bool:
    """Whether a row needs an impact before any steady force."""
    is_new = row.is_news != 0 and row.normal_force == 0
    return bool(
        world.exact != 0 and is_closing(row) and (bounces(world, row, -row.opening) or is_abrupt(row) or is_new)
    )


@kernel
def is_watched(world: World, row: Row) -> bool:
    """Whether a row is left out of the solve, for its hit to be timed instead."""
    if row.touching or not world.exact:
        return False
    body = world.bodies[row.b]
    if row.is_stop:
        return bool(is_abrupt(row) or (row.key == body.side and rocks_on(body)))
    return bool(
        row.bounce > 0 or (body.reach == 0 and not world.bodies[row.a].moves) or row.is_news != 0 or is_abrupt(row)
    )


@kernel
def set_target(world: World, row: Row, span: float) -> None:
    """The least normal speed at the end of the span. The mean speed that it allows is never above zero, so a push
    never does work.

    A row that is still open may close as fast as leaves it just the room to stop in.
    """
    opening = row.opening
    least = 0.0 if row.touching else -2 * larger(row.gap + opening * span / 2, 0.0) / (span + STEP)
    if opening < least and bounces(world, row, -opening):
        least = -row.bounce * opening
    mean = smaller(opening + least, 0.0) / 2
    if mean * span < -row.gap - SLOP:  # It has come too near for that, so it is turned back.
        mean = larger(mean, -(larger(row.gap, 0.0) + SLOP) / span)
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


@inlined
def work_of(row: Row, a: Body, b: Body) -> tuple[float, float, float]:
    """What a row's impulses lost in impact, lost to friction and took from a motor: each times its mean speed."""
    normal, slip = contact_speeds(row, a, b)
    friction = row.friction_impulse * (row.start_slip + slip)
    if row.rolling_impulse != 0:
        friction += row.rolling_impulse * (row.start_roll + b.next_spin - a.next_spin)
    motor = _motor_work(row, a, b) if row.grip != NONE else 0.0
    return -row.normal_impulse * (row.start_speed + normal) / 2, -friction / 2, motor


@inlined
def book(world: World, row: Row, span: float, rate: float) -> None:
    """After a substep's solve: account for a row's work, and remember its forces for the next. `rate` is 1 / span."""
    pair = world.pairs[row.pair]
    if pair.written != world.gathering:
        pair.written, pair.count = world.gathering, 0
    if row.normal_impulse == 0 and row.friction_impulse == 0:
        return
    a, b = world.bodies[row.a], world.bodies[row.b]
    a.supported = b.supported = world.gathering
    impact, friction, motor = work_of(row, a, b)
    world.impact_loss += impact
    world.friction_loss += friction
    world.motor_work += motor
    if b.reach == 0 and b.inertia > 0 and row.grip == NONE and not a.moves and abs(row.passing) > SET_OFF_SPEED:
        # A ball that ought to roll along this surface.
        b.skidding = abs(slip_speed(row, a, b)) > max(abs(row.start_slip), SET_OFF_SPEED) - STILL
        b.skid_time += b.skidding * span
    if pair.count < ROWS_A_PAIR:  # Any more only start the next solve cold.
        forces = pair.forces[pair.count]
        pair.count += 1
        forces.key, forces.normal = row.key, row.normal_impulse * rate
        forces.friction, forces.rolling = row.friction_impulse * rate, row.rolling_impulse * rate
