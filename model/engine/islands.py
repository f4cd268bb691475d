"""Gathering rows. Bodies that share a row are an island: they are solved together, and sleep and wake together."""

import math

from model.engine.collide import collide, gap_between
from model.engine.geometry import centre_of, larger, smaller, velocity_at
from model.engine.jit import inlined, kernel
from model.engine.motion import is_upright
from model.engine.neighbours import pair_number, refit
from model.engine.point_contacts import from_box, new_row
from model.engine.records import (
    AT_LIMIT,
    GROUND,
    HINGED,
    LOGGED,
    NONE,
    SIGHTINGS,
    TANGLED,
    Body,
    Island,
    Pair,
    Row,
    World,
)
from model.engine.rows import is_closing, is_struck
from model.engine.settings import HOLDING, MARGIN, PLAIN_FRICTION, SKIN, SKIN_TIME, STEP, TOUCHING, TURN


@kernel
def margin_for(world: World, speed: float) -> float:
    """How near something must be to need a row. It covers this substep and the half step that stopping takes."""
    return float(MARGIN + (1.2 * speed + 1.5 * world.gravity * STEP) * (world.span + STEP / 2))


@kernel
def _lower_of(one: float, two: float, otherwise: float) -> float:
    if one == NONE:
        return otherwise if two == NONE else two
    return one if two == NONE else smaller(one, two)


@inlined
def _recall_forces(row: Row, pair: Pair) -> None:
    normal = friction = rolling = 0.0
    for slot in range(pair.count):
        forces = pair.forces[slot]
        if forces.key == row.key:
            normal, friction, rolling = forces.normal, forces.friction, forces.rolling
    row.normal_force, row.friction_force, row.rolling_force = normal, friction, rolling


@inlined
def _describe(world: World, island: Island, row: Row, pair: int) -> None:
    """Complete a row that `collide` began."""
    face, point = world.shapes[row.shape_a], world.shapes[row.shape_b]
    a, b = world.bodies[face.body], world.bodies[point.body]
    ax, ay = velocity_at(world, face, row.x, row.y)
    bx, by = velocity_at(world, point, row.x, row.y)
    row.opening, row.passing = (bx - ax) * row.nx + (by - ay) * row.ny, (by - ay) * row.nx - (bx - ax) * row.ny
    row.a, row.b, row.pair, row.is_stop, row.a_shifts, row.b_shifts = face.body, point.body, pair, 0, a.shifts, b.shifts
    row.bounce, row.grip = _lower_of(a.bounce, b.bounce, 0.0), larger(a.grip, b.grip)
    row.friction = _lower_of(a.friction, b.friction, PLAIN_FRICTION) if row.grip == NONE else math.ceil(row.grip)
    row.rolling_resistance = larger(a.rolling_resistance, b.rolling_resistance)
    _recall_forces(row, world.pairs[pair])
    row.touching = row.gap <= (HOLDING if row.normal_force > 0 else TOUCHING)
    row.is_news = (a.tracked | b.tracked) != 0 and (row.grip != NONE or not world.pair_flags[pair] & LOGGED)
    world.news_count += row.is_news
    island.is_struck |= is_struck(world, row)
    island.is_closing |= b.reach == 0 and is_closing(row)
    island.least_gap = smaller(island.least_gap, row.gap)
    if row.bend < 0 or (row.bend > 0 and row.normal_force > 0):  # A curve that can be followed for long.
        world.pace = larger(world.pace, abs(row.bend * row.passing) * (1 / TURN))


@kernel
def stop_gaps(body: Body) -> tuple[float, float]:
    """How far its fastest corner is from its low stop and from its high one."""
    if body.motion != HINGED:
        return body.travel - body.low_stop, body.high_stop - body.travel
    low, high = 0.0 if body.side > 0 else body.low_stop, 0.0 if body.side < 0 else body.high_stop
    return (body.angle - low) * body.reach, (high - body.angle) * body.reach


@kernel
def _add_stop(world: World, island: Island, index: int, away: float, gap: float) -> None:
    """`away` is 1 at the low stop and -1 at the high one."""
    body = world.bodies[index]
    row = new_row(world, body.first_shape, body.first_shape, int(away), gap)
    row.a, row.b, row.pair, row.is_stop, row.is_news = GROUND, index, pair_number(index, index), 1, 0
    row.a_x = row.a_y = row.a_spin = row.b_y = row.passing = row.bounce = row.friction = row.rolling_resistance = 0.0
    row.b_x, row.b_spin = (0.0, away * body.reach) if body.motion == HINGED else (away, 0.0)
    row.a_slip_x = row.a_slip_y = row.a_slip_spin = row.b_slip_x = row.b_slip_y = row.b_slip_spin = 0.0
    row.opening, row.grip, row.touching = row.b_x * body.vx + row.b_spin * body.spin, NONE, gap <= TOUCHING
    row.a_shifts, row.b_shifts, row.start_speed, row.start_slip, row.slip_mass = 0, body.shifts, row.opening, 0.0, 0.0
    _recall_forces(row, world.pairs[row.pair])
    island.is_struck |= is_struck(world, row)
    island.least_gap = smaller(island.least_gap, gap)


@kernel
def gap_to_sensor(world: World, sensor: Body, body: Body) -> float:
    x, y, _, _ = centre_of(body)
    shape = world.shapes[sensor.first_shape]
    return float(from_box(shape, x, y)[0] - shape.radius)


@kernel
def _sight(world: World, sensor: int, index: int) -> None:
    if world.sighting_count == SIGHTINGS:
        world.outcome = AT_LIMIT
        return
    sighting = world.sightings[world.sighting_count]
    world.sighting_count += 1
    sighting.sensor, sighting.body = sensor, index
    sighting.x, sighting.y, sighting.vx, sighting.vy = centre_of(world.bodies[index])


@kernel
def _meet(world: World, island: Island, one: int, two: int, margin: float) -> bool:
    """Look at a pair that is due. Tell whether it has rows."""
    number = pair_number(one, two)
    pair, lower, higher = world.pairs[number], world.bodies[min(one, two)], world.bodies[max(one, two)]
    travelled, before = lower.odometer + higher.odometer, world.row_count
    if lower.sensor:
        gap = gap_to_sensor(world, lower, higher)
        pair.due = travelled + gap
        if gap <= margin:
            _sight(world, min(one, two), max(one, two))
        return False
    if world.pair_flags[number] & TANGLED:
        gap = gap_between(world, one, two, 0.0)
        if gap <= 0:
            pair.due = travelled - gap
            return False
        world.pair_flags[number] &= ~TANGLED
    pair.due = travelled + collide(world, lower, higher, margin)
    for index in range(before, world.row_count):
        _describe(world, island, world.rows[index], number)
    world.work += 4 * (world.row_count - before)
    if world.row_count == before:
        pair.count = 0
    return bool(world.row_count > before)


@kernel
def _list(world: World, index: int) -> None:
    world.bodies[index].listed = world.gathering
    world.awake[world.awake_count] = index
    world.awake_count += 1


@inlined
def _gather_around(world: World, island: Island, index: int) -> None:
    body = world.bodies[index]
    body.paired = world.gathering
    island.has_upright |= is_upright(body)
    island.has_resting |= body.resting
    world.work += 6 + (body.neighbour_count >> 1)
    for slot in range(body.neighbour_count):
        beside = world.neighbours[index, slot]
        other = world.bodies[beside]
        if other.paired == world.gathering:
            continue
        margin = body.margin + other.margin
        is_due = body.odometer + other.odometer + margin >= world.pairs[pair_number(index, beside)].due
        if is_due and _meet(world, island, index, beside, margin) and other.moves and other.listed != world.gathering:
            _list(world, beside)
    if body.motion >= HINGED:
        low, high = stop_gaps(body)
        if low <= body.margin:
            _add_stop(world, island, index, 1.0, low)
        if high <= body.margin:
            _add_stop(world, island, index, -1.0, high)


@kernel
def gather(world: World) -> None:
    """List the rows of every awake body, waking whatever they reach, island by island."""
    world.gathering += 1
    seeds = world.awake_count
    for place in range(seeds):
        index = world.seeds[place] = world.awake[place]
        body = world.bodies[index]
        body.margin = larger(body.margin, margin_for(world, body.speed))
        if body.odometer + body.margin > body.box_due:
            refit(world, index, body.margin + SKIN + body.speed * SKIN_TIME)
    world.awake_count = world.island_count = world.row_count = world.sighting_count = world.news_count = 0
    world.pace = 0.0
    for seed in range(seeds):
        if world.bodies[world.seeds[seed]].listed == world.gathering:
            continue
        island = world.islands[world.island_count]
        world.island_count += 1
        island.first_body = place = world.awake_count
        island.first_row, island.least_gap = world.row_count, 0.0
        island.is_struck = island.is_closing = island.has_upright = island.has_resting = 0
        _list(world, world.seeds[seed])
        while place < world.awake_count:
            _gather_around(world, island, world.awake[place])
            place += 1
        island.end_body, island.end_row = world.awake_count, world.row_count
