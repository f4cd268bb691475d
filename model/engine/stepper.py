"""One step, as substeps that end wherever something is hit.

A substep gathers the rows, resolves any impacts, solves the steady forces, is cut short at the first hit, and moves.
"""

import math

from model.engine.air import book_air
from model.engine.chain import note_links
from model.engine.coast import plan_coast
from model.engine.contacts import break_loose
from model.engine.force_log import log_substep
from model.engine.geometry import larger, smaller, time_to_close
from model.engine.impacts import resolve_impacts
from model.engine.island_solver import solve
from model.engine.islands import gather, margin_for
from model.engine.jit import kernel
from model.engine.joint_kinds import aim_joints, book_joints, span_for_joints
from model.engine.log import note_contacts, update_speeds, watch_episodes
from model.engine.motion import move, next_speed, own_pace, plan_motion
from model.engine.motors import jam_if_crushing, retry_jammed
from model.engine.records.bodies import CIRCLE
from model.engine.records.results import ARRIVAL, AT_LIMIT, CONTACT, RUNNING
from model.engine.records.rows import BOTH, TOUCH, Island, Row
from model.engine.records.world import World
from model.engine.recovery import recover
from model.engine.rest import review_islands
from model.engine.rocking import land, tip_over
from model.engine.row_kinds import aim, is_watched
from model.engine.rows import book, normal_speed, remember_forces, set_target
from model.engine.sensors import first_crossing, watch_distance, watch_sensors
from model.engine.settings import (
    CROWD,
    DEEPEST,
    DRAG_PACE,
    FEW_BODIES,
    HIT_INCOME,
    HIT_SAVINGS,
    JAM_RETRY,
    MOST_GAIN,
    MOST_RECOVERIES,
    MOST_WORK,
    PAST_THE_END,
    ROUNDING,
    SHORTEST_SPAN,
    SINK_SPEED,
    SLOP,
    STEP,
    STRIDE,
    SUNK,
    TURN,
)
from model.engine.solver import forbid_gain, movement_energy, tolerance_for, warm_start, work_done

_SHORT_OF_IT = 0.9
"""A hit on a turning or curved path is approached in stages, each this share of the way, so that it is met exactly."""


@kernel
def _undo_sinking(world: World, tries: int) -> bool:
    """Tell whether anything was moved."""
    moved = False
    for number in range(world.island_count):
        island = world.islands[number]
        if tries == MOST_RECOVERIES and island.least_gap < -DEEPEST:
            world.outcome = AT_LIMIT
        elif tries < MOST_RECOVERIES and island.least_gap < -(2 * SUNK if tries else SUNK):
            recover(world, island)
            moved = True
    return moved


@kernel
def _needs_impacts(world: World, island: Island) -> bool:
    # Among more bodies, or with joints, a slow closing is the solver's error.
    is_few = island.end_body - island.first_body <= FEW_BODIES and not island.joined_count
    return bool(island.is_struck != 0 or (island.is_closing != 0 and is_few and world.exact != 0))


@kernel
def _settle_contacts(world: World) -> None:
    """Gather rows, and leave none sunk or struck. Whatever changes a place or a speed calls for new rows."""
    logged_before, tries, struck = world.event_count, 0, False
    while world.outcome == RUNNING:
        gather(world)
        if world.news_count:
            note_contacts(world, False)
        if _undo_sinking(world, tries):
            tries += 1
            continue
        changed, finished = False, True
        for number in range(0 if struck else world.island_count):
            if finished and _needs_impacts(world, world.islands[number]):
                changed, finished = True, resolve_impacts(world, world.islands[number])
        if not changed:
            return
        struck = finished
        update_speeds(world, logged_before, CONTACT)


@kernel
def _pace(world: World) -> float:
    """Substeps a second, for rows to stay true to their shapes."""
    pace: float = world.pace
    for number in range(world.island_count):
        island = world.islands[number]
        for place in range(island.first_body, island.end_body):
            body = world.bodies[world.awake[place]]
            pace = larger(pace, own_pace(body))
            if world.air > 0 and body.air.volume > 0:
                pace = larger(pace, DRAG_PACE * body.air.resistance / body.mass)
            if body.sweeps and island.end_row > island.first_row:
                pace = larger(pace, larger(body.speed * (1 / STRIDE), abs(body.spin) * (1 / TURN)))
    return smaller(pace, 1 / SHORTEST_SPAN)


@kernel
def _make_elastic(world: World, island: Island) -> bool:
    """A row that loses nothing, and that another's push has closed, must bounce too. Tell whether there was any."""
    found = False
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.bounce == 1 and row.normal_impulse > 0 and row.target < -row.start_speed:
            row.target, found = -row.start_speed, True
    return found


@kernel
def _solve_forces(world: World, island: Island, span: float) -> bool:
    """Leave in `next` the velocities at the end of the span. Say no if a tile tipped or a wheel jammed instead."""
    fastest, active = 0.0, False
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        plan_motion(world, body, span)
        fastest = larger(fastest, body.speed)
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        aim(world, row, span)
        row.watched = is_watched(world, row)
        row.active = not row.watched
        if row.active:
            set_target(world, row, span)
            warm_start(world, row, span)
            active = True
    world.work += 5 * (island.end_row - island.first_row) + island.end_body - island.first_body
    if island.joined_count:
        aim_joints(world, island, span, False)
    elif not active:
        return True
    tolerance = tolerance_for(world, island, fastest)
    slack = (SINK_SPEED + 20 * tolerance) * (0.1 if island.least_gap < -SUNK else 1.0)
    solved = solve(world, island, BOTH, tolerance, slack)
    while (not world.exact and _make_elastic(world, island)) or (
        world.sticks and break_loose(world, island, tolerance)
    ):
        solved = solve(world, island, BOTH, tolerance, slack)
    if tip_over(world, island, span) or (world.turning_count and jam_if_crushing(world, island, solved, span)):
        return False
    if not solved or island.joined_count:  # In a taut, straight chain, even the ripple's damping can do much work.
        impact, friction, _ = work_done(world, island)
        if not solved or -impact - friction > MOST_GAIN * (movement_energy(world, island) + 1e4):
            forbid_gain(world, island, -impact - friction)
    return True


@kernel
def _within_margins(world: World, span: float) -> bool:
    """Whether the rows and the span suit the solved speeds. If not, prepare for those."""
    within = True
    for place in range(world.awake_count):
        body = world.bodies[world.awake[place]]
        speed = next_speed(body)
        if speed * (world.span + STEP / 2) > body.near.margin:
            body.near.margin, within = margin_for(world, 1.5 * speed), False
        if body.sweeps and speed * span > 2 * STRIDE and span > 1.1 * SHORTEST_SPAN and world.row_count:
            world.longest_span, within = larger(smaller(world.longest_span, STRIDE / speed), SHORTEST_SPAN), False
    return within


@kernel
def _time_of_hit(world: World, row: Row, span: float) -> float:
    a, b = world.bodies[row.a], world.bodies[row.b]
    bending = (row.start_speed - row.opening) / (span / 2)
    if world.shapes[row.shape_a].kind != CIRCLE:  # Its round corner may give way to a face, which is nearer.
        bending = min(bending, 0.0)
    t = time_to_close(row.gap, row.opening, (normal_speed(row, a, b) - row.start_speed) / span + bending)
    is_curved = abs(row.start_speed - row.opening) > ROUNDING
    return t * _SHORT_OF_IT if t < span and is_curved and row.gap > SLOP else t


@kernel
def _time_to_end(world: World, row: Row, span: float) -> float:
    """When a ball comes to the end of the fixed face that it is following. The next may curve another way."""
    ball = world.bodies[row.b]
    if world.bodies[row.a].moves or min(row.ahead, row.behind) < 0:
        return math.inf
    if min(row.ahead, row.behind) > ball.near.margin:
        return math.inf
    gaining = (row.nx * (ball.next_vy - ball.vy) - row.ny * (ball.next_vx - ball.vx)) / span
    room, way = (row.ahead, -1.0) if row.ahead < row.behind else (row.behind, 1.0)
    return time_to_close(room + PAST_THE_END, way * row.passing, way * gaining)


@kernel
def _first_hit(world: World, span: float) -> float:
    soonest = first_crossing(world, span) if world.sighting_count else math.inf
    for index in range(world.row_count if world.exact else 0):
        row = world.rows[index]
        if row.watched:
            soonest = min(soonest, _time_of_hit(world, row, span))
        elif not world.bodies[row.b].sweeps and row.normal_impulse > 0 and row.kind == TOUCH:
            soonest = min(soonest, _time_to_end(world, row, span))
    return soonest


@kernel
def _plan(world: World, left: float) -> float:
    """Solve a substep no longer than what is left of the step. Return its span, or 0 if it must be begun again."""
    span, cut = left / max(math.ceil(larger(_pace(world), 1 / world.longest_span) * left - 0.05), 1), False
    while True:
        for number in range(world.island_count):
            if not _solve_forces(world, world.islands[number], span):
                return 0.0
        if not _within_margins(world, span):
            for index in range(0 if world.exact else world.row_count):  # A busy crowd's solve is too dear to waste.
                remember_forces(world, world.rows[index], 1 / span)
            return 0.0
        t = math.inf if cut else _first_hit(world, span)
        if world.awake_joint_count:
            t = smaller(t, span_for_joints(world, span))
        if t >= span * (1 - 1e-9):
            return span
        span, cut = max(t, ROUNDING * STEP), True
        world.hit_budget -= 4 + world.awake_count + world.row_count * (1 + world.row_count // CROWD)


@kernel
def _move(world: World, span: float) -> None:
    logged_before = world.event_count
    if world.news_count:
        note_contacts(world, True)
    if world.force_stride:
        log_substep(world, span)
    rate = 1 / span
    for index in range(world.row_count):
        book(world, world.rows[index], span, rate)
    for number in range(world.island_count):
        note_links(world, world.islands[number], span)
    if world.awake_joint_count:
        book_joints(world, span)
    for place in range(world.awake_count):
        body = world.bodies[world.awake[place]]
        if world.air > 0 and body.air.volume > 0:
            book_air(world, body, span)
        move(world, body, span)
        if body.rocker.side != 0:
            land(world, body)
    update_speeds(world, logged_before, CONTACT)
    world.time += span
    world.work += 10 + 5 * world.awake_count + 5 * world.row_count
    if world.sighting_count:
        watch_sensors(world, span)
    if world.surveying:
        watch_distance(world)


@kernel
def _substep(world: World, left: float) -> float:
    """Go on by at most the time that is left of the step. Return the time taken."""
    world.span, world.longest_span, world.exact = left, STEP, world.hit_budget > 0
    for place in range(world.awake_count):
        world.bodies[world.awake[place]].near.margin = 0.0
    span = 0.0
    while span == 0:
        _settle_contacts(world)
        if world.outcome != RUNNING:
            return left
        span = _plan(world, left)
    if world.open_count:
        watch_episodes(world)
    world.span = span
    _move(world, span)
    return span


@kernel
def solve_step(world: World, end: float) -> None:
    """Take a step the long way, up to the time `end`."""
    logged_before, left, awake_before = world.event_count, STEP, 0
    world.hit_budget = min(world.hit_budget + HIT_INCOME * (world.step - world.paid_until), HIT_SAVINGS)
    world.paid_until = world.step
    world.impulse_count = world.impulses_kept
    if world.jammed_count and world.step % JAM_RETRY == 0:
        retry_jammed(world)
    while left > ROUNDING * STEP and world.work < MOST_WORK:
        left -= _substep(world, left)
    world.time = end
    update_speeds(world, logged_before, ARRIVAL)
    if world.outcome == RUNNING:
        awake_before = world.islands[world.island_count - 1].end_body if world.island_count else 0
        is_whole = world.awake_count == awake_before and world.span > STEP / 4 and not world.jammed_count
        slept = review_islands(world)
        if not slept and is_whole and world.awake_count and world.step >= world.coast_check:
            plan_coast(world)
        if world.force_stride and (slept or world.coast_until > world.step or world.step % world.force_stride <= 1):
            world.impulses_kept = world.impulse_count
