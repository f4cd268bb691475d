"""What a row asks of its two bodies' velocities, and the work that its impulses do."""

from model.engine.geometry import larger, smaller
from model.engine.jit import inlined, kernel
from model.engine.records.bodies import DRIVEN, BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.rows import ROWS_A_PAIR, PairRecord, Row
from model.engine.records.world import World
from model.engine.settings import SET_OFF_SPEED, SLOP, SMALLEST_BOUNCE, STEP, STILL

_GRAZING = 1e-4
"""On a curved surface, an approach under this share of the speed along it is the method's own error."""
_RIPPLE = 0.1
"""An opening speed under this share of what the path's own bending makes in half a substep is the method's ripple."""


@inlined
def contact_speeds(row: Row, a: BodyRecord, b: BodyRecord) -> tuple[float, float]:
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
def normal_speed(row: Row, a: BodyRecord, b: BodyRecord) -> float:
    return contact_speeds(row, a, b)[0]


@kernel
def slip_speed(row: Row, a: BodyRecord, b: BodyRecord) -> float:
    return contact_speeds(row, a, b)[1]


@inlined
def apply(row: Row, a: BodyRecord, b: BodyRecord, normal: float, friction: float) -> None:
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
def apply_rolling(a: BodyRecord, b: BodyRecord, impulse: float) -> None:
    a.next_spin -= a.inverse_inertia * impulse
    b.next_spin += b.inverse_inertia * impulse


@inlined
def recall_forces(row: Row, pair: PairRecord) -> None:
    normal = friction = rolling = 0.0
    for slot in range(pair.count):
        forces = pair.forces[slot]
        if forces.key == row.key:
            normal, friction, rolling = forces.normal, forces.friction, forces.rolling
    row.normal_force, row.friction_force, row.rolling_force = normal, friction, rolling


@inlined
def remember_forces(world: World, row: Row, rate: float) -> None:
    """For the next solve to begin from. `rate` is 1 / span. A pair's rows beyond its room only begin cold."""
    pair = world.pairs[row.pair]
    if pair.written != world.gathering:
        pair.written, pair.count = world.gathering, 0
    if (row.normal_impulse != 0 or row.friction_impulse != 0) and pair.count < ROWS_A_PAIR:
        forces = pair.forces[pair.count]
        pair.count += 1
        forces.key, forces.normal = row.key, row.normal_impulse * rate
        forces.friction, forces.rolling = row.friction_impulse * rate, row.rolling_impulse * rate


@kernel
def mass_from(inverse: float) -> float:
    return 1 / inverse if inverse > 1e-9 else 0.0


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
def _motor_work(row: Row, a: BodyRecord, b: BodyRecord) -> float:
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
def work_of(row: Row, a: BodyRecord, b: BodyRecord) -> tuple[float, float, float]:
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
    remember_forces(world, row, rate)
    if row.normal_impulse == 0 and row.friction_impulse == 0:
        return
    a, b = world.bodies[row.a], world.bodies[row.b]
    a.near.supported = b.near.supported = world.gathering
    impact, friction, motor = work_of(row, a, b)
    world.impact_loss += impact
    world.friction_loss += friction
    world.motor_work += motor
    is_travelling = abs(row.passing) > SET_OFF_SPEED or b.joined  # A car's wheel may spin on the spot.
    if not b.sweeps and b.inertia > 0 and row.grip == NONE and not a.moves and is_travelling:
        # A ball that ought to roll along this surface.
        b.log.skidding = abs(slip_speed(row, a, b)) > max(abs(row.start_slip), SET_OFF_SPEED) - STILL
        b.log.skid_time += b.log.skidding * span
