"""The kind of row in which two bodies touch."""

import math

from model.engine.geometry import larger, length, smaller, velocity_at
from model.engine.jit import inlined, kernel
from model.engine.records.bodies import FIXED, BodyRecord, Shape
from model.engine.records.layout import NONE
from model.engine.records.rows import LOGGED, TOUCH, Island, Row
from model.engine.records.world import World
from model.engine.rows import apply, is_closing, is_struck, mass_from, recall_forces, slip_speed
from model.engine.settings import (
    GRIP_TIME,
    HOLDING,
    PLAIN_FRICTION,
    RIDING_BOUNCE,
    STEP,
    STICKING_SHARE,
    STILL,
    TOUCHING,
    TURN,
)


@kernel
def _lower_of(one: float, two: float, otherwise: float) -> float:
    if one == NONE:
        return otherwise if two == NONE else two
    return one if two == NONE else smaller(one, two)


@inlined
def describe_contact(world: World, island: Island, row: Row, pair: int) -> None:
    """Complete a row that `collide` began."""
    face, point = world.shapes[row.shape_a], world.shapes[row.shape_b]
    a, b = world.bodies[face.body], world.bodies[point.body]
    ax, ay = velocity_at(world, face, row.x, row.y)
    bx, by = velocity_at(world, point, row.x, row.y)
    row.opening, row.passing = (bx - ax) * row.nx + (by - ay) * row.ny, (by - ay) * row.nx - (bx - ax) * row.ny
    row.a, row.b, row.pair, row.a_shifts, row.b_shifts = face.body, point.body, pair, a.shifts, b.shifts
    row.kind = TOUCH
    row.bounce, row.grip = _lower_of(a.surface.bounce, b.surface.bounce, 0.0), larger(a.surface.grip, b.surface.grip)
    row.friction = (
        _lower_of(a.surface.friction, b.surface.friction, PLAIN_FRICTION) if row.grip == NONE else math.ceil(row.grip)
    )
    row.sliding_friction = row.static_friction = row.friction
    if world.sticks and row.grip == NONE:
        row.static_friction = larger(_lower_of(a.surface.static_friction, b.surface.static_friction, 0.0), row.friction)
    row.rolling_resistance = larger(a.surface.rolling_resistance, b.surface.rolling_resistance)
    recall_forces(row, world.pairs[pair])
    if row.bounce == 1 and a.motion == FIXED and a.shape_count > 1 and row.grip == NONE:
        is_chatter = row.friction * row.normal_force > 0 and STILL < -row.opening < world.gravity * STEP
        row.bounce = RIDING_BOUNCE if is_chatter else 1.0
    row.touching = row.gap <= (HOLDING if row.normal_force > 0 else TOUCHING)
    row.is_news = (a.log.tracked | b.log.tracked) != 0 and (row.grip != NONE or not world.pair_flags[pair] & LOGGED)
    world.news_count += row.is_news
    island.is_struck |= is_struck(world, row)
    island.is_closing |= not b.sweeps and is_closing(row)
    island.least_gap = smaller(island.least_gap, row.gap)
    if row.bend < 0 or (row.bend > 0 and row.normal_force > 0):  # A curve that can be followed for long.
        world.pace = larger(world.pace, abs(row.bend * row.passing) * (1 / TURN))


@inlined
def _normal_after(world: World, row: Row, a: BodyRecord, b: BodyRecord, lead: float) -> tuple[float, float]:
    turn = a.spin * lead
    if row.bend != 0:
        falling = int(b.inverse_y > 0) - int(a.inverse_y > 0)
        turn += row.bend * (row.passing + falling * world.gravity * row.nx * lead) * lead
    shrink = 1 - turn * turn / 2 if abs(turn) < 0.01 else 1 / length(1.0, turn)
    return (row.nx - row.ny * turn) * shrink, (row.ny + row.nx * turn) * shrink


@inlined
def _lever_arms(
    row: Row, a: BodyRecord, b: BodyRecord, nx: float, ny: float, lead: float
) -> tuple[float, float, float, float]:
    """Of the push on a and on b, then of the friction."""
    ax, ay, bx, by = row.x - a.x, row.y - a.y, row.x - b.x, row.y - b.y
    opened, passed, a_turn, b_turn = row.opening * lead, row.passing * lead, a.spin * lead, b.spin * lead
    ax, ay = ax - ay * a_turn + opened * row.nx - passed * row.ny, ay + ax * a_turn + opened * row.ny + passed * row.nx
    bx, by = bx - by * b_turn, by + bx * b_turn
    b_slip = bx * nx + by * ny - (0.0 if b.surface.swivels else row.radius)
    if not a.sweeps:
        return 0.0, bx * ny - by * nx, -a.rim, b_slip
    to_face = row.radius + row.gap + opened + (a.rim - a.reach if a.surface.swivels else 0.0)
    return ay * nx - ax * ny, bx * ny - by * nx, to_face - ax * nx - ay * ny, b_slip


@inlined
def _shifting(
    body: BodyRecord, shape: Shape, nx: float, ny: float
) -> tuple[float, float, float, float, float, float, float]:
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
def _least_slip(world: World, a: BodyRecord, b: BodyRecord) -> float:
    return world.creep_speed + STICKING_SHARE * (a.speed + b.speed)


@kernel
def break_loose(world: World, island: Island, tolerance: float) -> bool:
    """Give sliding friction to the rows that static friction could not hold. Tell whether there was any."""
    found = False
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        a, b = world.bodies[row.a], world.bodies[row.b]
        is_at_limit = abs(row.friction_impulse) > 0.999 * row.friction * row.normal_impulse
        if row.friction > row.sliding_friction and is_at_limit and abs(slip_speed(row, a, b)) > 10 * tolerance:
            less = row.friction_impulse * (row.sliding_friction / row.friction - 1)
            apply(row, a, b, 0.0, less)
            row.friction, row.friction_impulse, found = row.sliding_friction, row.friction_impulse + less, True
    return found


@kernel
def _prepare_grip(row: Row, slip: float, span: float) -> None:
    if row.normal_mass == 0:  # A wheel must push even what cannot yield, to tip it or to jam.
        row.normal_mass = 1.0
    if 0 < row.grip < 1:  # Friction gives way, just enough to leave the share of the slip that grip does not take.
        left = (1 - row.grip) ** (span / GRIP_TIME if span > 0 else 1.0)
        row.softness = slip * left / max(1 - left, 1e-12)
        row.slip_mass = mass_from(slip + row.softness)


@inlined
def aim_contact(world: World, row: Row, span: float) -> None:
    """The normal and the lever arms are those of halfway through the span.

    A move square to that normal follows a curved surface, and its push does no work.
    """
    a, b = world.bodies[row.a], world.bodies[row.b]
    nx, ny = _normal_after(world, row, a, b, span / 2)
    a_arm, b_arm, a_slip_arm, b_slip_arm = _lever_arms(row, a, b, nx, ny, span / 2)
    speed, slipping = a_arm * a.spin + b_arm * b.spin, a_slip_arm * a.spin + b_slip_arm * b.spin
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
        speed, slipping = speed + opens, slipping + slips
        normal, coupling, slip = normal + by_normal, coupling + by_both, slip + by_slip
    if row.b_shifts:
        row.b_x, row.b_slip_x, opens, slips, by_normal, by_both, by_slip = _shifting(
            b, world.shapes[row.shape_b], nx, ny
        )
        speed, slipping = speed + opens, slipping + slips
        normal, coupling, slip = normal + by_normal, coupling + by_both, slip + by_slip
    row.start_speed, row.start_slip, row.coupling, row.slip_mass = speed, slipping, coupling, mass_from(slip)
    if row.static_friction > row.sliding_friction:
        is_stuck = abs(slipping) <= _least_slip(world, a, b)
        row.friction = row.static_friction if is_stuck else row.sliding_friction
    # The friction that a push allows can move the contact more than the push does, and a correction overshoot.
    row.normal_mass = mass_from(larger(normal, 0.8 * (normal + row.friction * abs(coupling))))
    if row.grip != NONE:
        _prepare_grip(row, slip, span)
    if row.rolling_resistance > 0:
        row.rolling_mass, row.start_roll = mass_from(a_yield + b_yield), b.spin - a.spin


@kernel
def is_contact_watched(world: World, row: Row) -> bool:
    is_ball_on_track = not world.bodies[row.b].sweeps and not world.bodies[row.a].moves
    return row.bounce > 0 or is_ball_on_track or row.is_news != 0
