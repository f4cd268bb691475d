"""The short cut for most of a run: every awake body flies, swings, turns, or slides along a fixed flat face.

No force then needs solving, so one look ahead tells how far each can go before anything can happen to it.
"""

import math

from model.engine.collide import gap_between
from model.engine.force_log import log_coasting
from model.engine.geometry import length, pose_shapes, time_to_close, turned
from model.engine.islands import gap_to_sensor
from model.engine.jit import inlined, kernel
from model.engine.motion import adopt_next, move, own_pace, plan_motion
from model.engine.neighbours import pair_number, refit
from model.engine.point_contacts import from_box
from model.engine.records.bodies import ARC, DRIVEN, FREE, HINGED, ZONE, BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.rows import LOGGED, TANGLED, TOUCH, Island, Row
from model.engine.records.world import World
from model.engine.rows import normal_speed, slip_speed
from model.engine.settings import COAST_RETRY, FALLEN, LONGEST_COAST, ROUNDING, SET_OFF_SPEED, SKIN, STEP, STILL
from model.engine.stops import stop_gaps

_FEW = 4
"""With more awake bodies than this, widening their boxes would cost more than the longer coast saves."""


@kernel
def _time_until_stopped(before: float, after: float, span: float) -> float:
    """For a slip that friction acts on: how long it stays as it is, whether held or sliding."""
    if abs(before) < ROUNDING and abs(after) < ROUNDING:
        return math.inf
    if before * after <= 0 or abs(after) < STILL:
        return 0.0
    return after / (before - after) * span if abs(after) < abs(before) else math.inf


@kernel
def _steady_time(world: World, row: Row, body: BodyRecord) -> float:
    """How long a row that bore load will go on bearing the same."""
    face = world.bodies[row.a]
    if face.moves or face.shape_count > 1 or row.kind != TOUCH or row.bend != 0 or row.grip != NONE or not row.touching:
        return 0.0
    if max(abs(row.opening), abs(normal_speed(row, face, body))) > ROUNDING:
        return 0.0
    world.pairs[row.pair].held = world.gathering
    along, gaining = row.nx * body.vy - row.ny * body.vx, row.nx * body.coast.ay - row.ny * body.coast.ax
    gone = (along + row.passing) / 2 * world.span
    if min(row.ahead - gone, row.behind + gone) <= 0:
        return 0.0
    steady = min(time_to_close(row.ahead - gone, -along, -gaining), time_to_close(row.behind + gone, along, gaining))
    if row.friction > 0:
        steady = min(steady, _time_until_stopped(row.start_slip, slip_speed(row, face, body), world.span))
    if row.rolling_mass > 0:
        steady = min(steady, _time_until_stopped(row.start_roll, body.spin, world.span))
    return steady


@kernel
def _plan_island(world: World, island: Island) -> float:
    """Set the acceleration of its free bodies from the last substep, and return how long that holds."""
    if island.joined_count or world.air > 0:
        return 0.0
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.rest.moved_at < world.time or own_pace(body) * STEP > 0.7 or body.rest.resting:
            return 0.0
        body.coast.ax, body.coast.ay, body.coast.angular_acceleration, body.coast.allowance = (
            0.0,
            world.gravity,
            0.0,
            math.inf,
        )
        if body.near.supported == world.gathering:
            body.coast.ax, body.coast.ay = (
                (body.vx - body.free_vx) / world.span,
                body.coast.ay + (body.vy - body.free_vy) / world.span,
            )
            body.coast.angular_acceleration = (body.spin - body.free_spin) / world.span
            if body.motion != FREE or (abs(body.spin) + abs(body.free_spin)) * body.reach > ROUNDING:
                return 0.0
    steady = LONGEST_COAST
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.normal_impulse > 0:
            steady = min(steady, _steady_time(world, row, world.bodies[row.b]))
    return steady


@kernel
def _time_to_plane(world: World, ball: BodyRecord, other: BodyRecord, radius: float) -> float:
    """A convex shape that stands still lies wholly behind its tangent, which a parabola meets at a known time."""
    if not other.posed:
        pose_shapes(world, other)
    soonest = math.inf
    for index in range(other.first_shape, other.first_shape + other.shape_count):
        shape = world.shapes[index]
        distance, nx, ny, _ = from_box(shape, ball.x, ball.y)
        gap = distance - shape.radius - radius - 2e-6
        if gap <= 0:
            return 0.0
        soonest = min(soonest, time_to_close(gap, nx * ball.vx + ny * ball.vy, nx * ball.coast.ax + ny * ball.coast.ay))
    return soonest


@kernel
def _has_arc(world: World, body: BodyRecord) -> bool:
    found = False
    for index in range(body.first_shape, body.first_shape + body.shape_count):
        found |= world.shapes[index].kind == ARC
    return found


@kernel
def _look_ahead(world: World, index: int, beside: int) -> float:
    """Limit how far a body may go by one neighbour. Return a limit on the time instead, where that is known."""
    body, other, number = world.bodies[index], world.bodies[beside], pair_number(index, beside)
    pair = world.pairs[number]
    stands = other.near.listed != world.gathering or (other.motion == DRIVEN and not other.sweeps)
    if pair.episode != NONE:
        return 0.0
    if body.motion == DRIVEN and not body.sweeps:
        return math.inf
    if pair.held == world.gathering or (other.sensor == ZONE and world.pair_flags[number] & LOGGED):
        return math.inf
    travelled = body.odometer + other.odometer
    if not world.pair_flags[number] & TANGLED:
        is_ball = body.motion == FREE and not body.sweeps
        if stands and is_ball and not _has_arc(world, other):
            return _time_to_plane(world, body, other, 0.0 if other.sensor else body.rim)
        if world.dues[number] - travelled < body.speed * LONGEST_COAST:
            gap = gap_to_sensor(world, other, body) if other.sensor else gap_between(world, index, beside, -math.inf)
            world.dues[number] = travelled + gap
    share = 1.0 if stands else (body.speed + 10) / (body.speed + other.speed + 20)
    body.coast.allowance = min(body.coast.allowance, body.odometer + share * (world.dues[number] - travelled))
    return math.inf


@kernel
def _plan_body(world: World, index: int, clear: float) -> float:
    body = world.bodies[index]
    room = (body.speed + world.gravity * clear / 2) * clear
    if world.awake_count <= _FEW and body.odometer + room / 2 > body.near.box_due:
        refit(world, index, room + SKIN)
    body.coast.allowance = body.near.box_due
    if body.motion >= HINGED:
        low, high = stop_gaps(body)
        body.coast.allowance = min(body.coast.allowance, body.odometer + min(low, high))
    if body.log.balance != NONE and not body.log.fallen:
        body.coast.allowance = min(body.coast.allowance, body.odometer + (FALLEN - abs(body.angle)) * body.reach)
    for slot in range(body.near.neighbour_count):
        clear = min(clear, _look_ahead(world, index, world.neighbours[index, slot]))
        if clear < 2 * STEP or body.coast.allowance <= body.odometer:
            return 0.0
    world.work += 4 + body.near.neighbour_count
    return clear if body.coast.allowance - body.odometer > 3 * STEP * (body.speed + world.gravity * STEP) else 0.0


@kernel
def plan_coast(world: World) -> None:
    """After a step, set `coast_until`: the last step that can take the short cut."""
    world.coast_check, clear = world.step + COAST_RETRY, LONGEST_COAST
    for number in range(world.island_count):
        clear = min(clear, _plan_island(world, world.islands[number]))
        if clear < 2 * STEP:
            return
    for place in range(world.awake_count):
        clear = _plan_body(world, world.awake[place], clear)
        if clear < 2 * STEP:
            return
    world.all_free = 1
    for place in range(world.awake_count):
        body = world.bodies[world.awake[place]]
        world.all_free &= body.motion == FREE
        if body.motion == FREE:
            clear = min(
                clear,
                time_to_close(body.coast.allowance - body.odometer, -body.speed, -length(body.coast.ax, body.coast.ay)),
            )
    world.coast_until = world.step + int(clear / STEP - 1e-6)


@inlined
def _fly(world: World, body: BodyRecord, steps: int) -> None:
    x, y, vx, vy, spin, odometer, turn = body.x, body.y, body.vx, body.vy, body.spin, body.odometer, 0.0
    for _ in range(steps):
        next_vx, next_vy, next_spin = (
            vx + body.coast.ax * STEP,
            vy + body.coast.ay * STEP,
            spin + body.coast.angular_acceleration * STEP,
        )
        dx, dy, turn = (vx + next_vx) / 2 * STEP, (vy + next_vy) / 2 * STEP, (spin + next_spin) / 2 * STEP
        x, y, vx, vy, spin = x + dx, y + dy, next_vx, next_vy, next_spin
        odometer += length(dx, dy) + abs(turn) * body.reach
        body.angle += turn
        if body.sweeps:
            body.cos, body.sin = turned(body.cos, body.sin, turn)
        if body.log.skidding and body.near.supported == world.gathering:
            body.log.skid_time += STEP
    if body.near.supported == world.gathering:  # What holds it does work only by friction.
        work = body.mass * (body.coast.ax * (x - body.x) + (body.coast.ay - world.gravity) * (y - body.y))
        world.friction_loss -= work + body.inertia * (spin * spin - body.spin * body.spin) / 2
    body.x, body.y, body.next_vx, body.next_vy, body.next_spin, body.odometer, body.posed = (
        x,
        y,
        vx,
        vy,
        spin,
        odometer,
        0,
    )
    adopt_next(body)


@inlined
def coast(world: World, steps: int) -> None:
    """Only free bodies go several steps at once. Any other ends the coast if its next could pass its allowance."""
    for place in range(world.awake_count):
        body = world.bodies[world.awake[place]]
        if body.motion == FREE:
            _fly(world, body, steps)
        else:
            before = body.speed
            plan_motion(world, body, STEP)
            if body.log.forces:
                log_coasting(world, world.awake[place])
            move(world, body, STEP)
            if body.odometer + (1.5 * body.speed + 2 * abs(body.speed - before)) * STEP > body.coast.allowance:
                world.coast_until = 0
        body.rest.moved_at = world.time
        if body.motion == FREE or body.speed > SET_OFF_SPEED:
            body.rest.quick_at = world.time
    world.work += 2 * world.awake_count * steps
    world.stirred_at = world.time
