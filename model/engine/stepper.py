"""One step, as substeps that end wherever the ball meets something.

Each substep is planned (steady contact forces, solved together), cut short at the ball's first hit, made, and
followed by the impacts at its end.
"""

import math

from model.engine.coast import coast, plan_coast
from model.engine.geometry import length
from model.engine.impacts import resolve_impacts
from model.engine.jit import kernel
from model.engine.log import ball_speed, watch_episodes, watch_falls, watch_goals
from model.engine.pendulums import fastest_swing, move_pendulums, plan_swings, refine_swing
from model.engine.records import ARRIVAL, DOMINO, NONE, PENDULUM, REACHED_GOAL, SETTLED, TIMED_OUT, World
from model.engine.rest import has_settled, rest_ball, rest_tiles, support_is_disturbed, wake_ball
from model.engine.settings import (
    BOB_TURN,
    GRIP_TIME,
    HOLDING,
    MOST_EXACT_SUBSTEPS,
    MOST_REPLANS,
    MOST_SUBSTEPS,
    RECOVERY,
    ROUNDING,
    SHORTEST_SPAN,
    STEP,
    STILL,
    TILE_MARGIN,
    TILE_STRIDE,
)
from model.engine.solver import book_rows, solve, touches_a, warm_start, weigh_rows
from model.engine.tile_contacts import gather_tiles
from model.engine.tiles import correct_sides, fastest_tile, move_tiles, plan_tiles, tile_tolerance, time_to_upright
from model.engine.touches import add_ball_rows, first_hit, is_motor, release_pinch, review_touches, touch, would_sink
from model.run import STEPS_PER_SECOND


@kernel
def _add_grip(world: World, span: float) -> None:
    """A turning wheel drags a ball that presses on it."""
    ball, driven = world.ball, False
    for place in range(world.touch_count):
        shape, row = world.shapes[world.touches[place]], world.rows[place]
        wheel = world.bodies[shape.body]
        if is_motor(wheel) and shape.push > 0:
            slip = row.nx * ball.vy - row.ny * ball.vx + row.a_tangent * wheel.spin
            row.rub = -slip * (1 - (1 - wheel.grip) ** (span / GRIP_TIME))
            driven = True
    # Only a wheel can keep the ball grinding along a curve for long enough for small errors to add up.
    for place in range(world.touch_count if driven else 0):
        if world.shapes[world.touches[place]].gap < -HOLDING:
            world.rows[place].target = RECOVERY * ball_speed(world)


@kernel
def _solve_forces(world: World, span: float, fastest: float, margin: float) -> bool:
    """Leave in `trial` everything's mean velocity over a substep. Tell whether the ball's could be found."""
    ball = world.ball
    fall = 0.0 if ball.asleep else world.gravity * span / 2
    ball.trial_x, ball.trial_y, ball.give = ball.vx, ball.vy + fall, 0.5
    plan_swings(world, span)
    add_ball_rows(world, span)
    among_tiles = touches_a(world, DOMINO)
    if world.listed_count or among_tiles:
        for place in range(world.listed_count):  # Forget an earlier plan for this substep.
            tile = world.bodies[world.listed[place]]
            tile.trial = tile.spin
        gather_tiles(world, span, margin)
        plan_tiles(world, span)
    if world.row_count == 0:
        return True
    if world.open_episodes:
        _add_grip(world, span)
    weigh_rows(world)
    warm_start(world, span)
    tolerance = tile_tolerance(world, fastest)
    solved, on_bob = True, touches_a(world, PENDULUM)
    ball_tolerance = tolerance / 10 if among_tiles else (STILL if on_bob else ROUNDING) / 10
    for attempt in range(3 if on_bob else 1):
        if attempt:  # The ball changed a bob's arc, and so gravity's pull along it.
            for place in range(world.pendulum_count):
                refine_swing(world, world.bodies[world.pendulums[place]], span)
        solved = solve(world, ball_tolerance, tolerance)
    return solved


@kernel
def _plan(world: World, longest: float) -> float:
    """Plan a substep no longer than this, and short enough for whatever turns fast. Return its span."""
    ball = world.ball
    fastest = fastest_tile(world, world.awake_count)
    span, replans = min(longest, time_to_upright(world)), 0
    while True:
        pace = max(fastest / TILE_STRIDE, fastest_swing(world) / BOB_TURN)  # substeps a second
        if pace * span > 1:
            span /= math.ceil(min(pace, 1 / SHORTEST_SPAN) * span)
        margin = TILE_MARGIN + 2.5 * fastest * span
        solved = _solve_forces(world, span, fastest, margin)
        if world.open_episodes:
            speed = length(2 * ball.trial_x - ball.vx, 2 * ball.trial_y - ball.vy)
            if release_pinch(world, solved, speed):
                continue
        fastest = max(fastest, fastest_tile(world, world.listed_count))
        if replans < MOST_REPLANS and (correct_sides(world) or 2 * fastest * span > margin):
            replans += 1
        elif span > SHORTEST_SPAN and would_sink(world, span):
            span /= 2
        else:
            return span


@kernel
def _move(world: World, span: float) -> None:
    ball = world.ball
    if world.touch_count and abs(ball.trial_x) + abs(ball.trial_y) < ROUNDING:
        ball.trial_x = ball.trial_y = 0.0
    watch_goals(world, ball.trial_x * span, ball.trial_y * span)
    ball.x += ball.trial_x * span
    ball.y += ball.trial_y * span
    ball.vx, ball.vy = 2 * ball.trial_x - ball.vx, 2 * ball.trial_y - ball.vy
    world.time = min(world.time + span, world.step / STEPS_PER_SECOND)
    move_pendulums(world, span)
    if world.listed_count:
        move_tiles(world, span)
    book_rows(world, span)
    if world.listed_count:
        rest_tiles(world)
    review_touches(world)


@kernel
def _substep(world: World, left: float, count: int) -> float:
    """Go on by at most the time that is left of the step. Return the time taken."""
    span, hit, within = left, NONE, HOLDING
    for attempt in range(MOST_REPLANS):
        span = _plan(world, span)
        t, shape = first_hit(world, span)
        if world.ball.asleep and (shape != NONE or support_is_disturbed(world)):
            wake_ball(world)
            return 0.0
        if shape == NONE or count >= MOST_SUBSTEPS:
            break
        hit = shape
        if count >= MOST_EXACT_SUBSTEPS:
            t, within = 0.0, math.inf
        if t < ROUNDING * STEP:
            span = 0.0
        if span - t <= 1e-6 * span or attempt == MOST_REPLANS - 1:
            break
        span = t
    if span > 0:
        _move(world, span)
    logged_before = world.event_count
    if hit != NONE:
        touch(world, hit, within)
    if world.touch_count:
        resolve_impacts(world, logged_before)
        if abs(world.ball.vx) + abs(world.ball.vy) < 2 * ROUNDING:
            world.ball.vx = world.ball.vy = 0.0
    if world.open_episodes:
        watch_episodes(world, False)
    return span


@kernel
def step(world: World) -> None:
    """Advance by one step, and set `outcome` if the run ends with it."""
    if world.step >= world.coast_check and not world.awake_count:
        plan_coast(world)
    world.step += 1
    logged_before = world.event_count
    if world.step <= world.coast_until:
        coast(world)
    else:
        left, count = STEP, 0
        while left > ROUNDING * STEP:
            left -= _substep(world, left, count)
            count += 1
        watch_falls(world)
    world.time = world.step / STEPS_PER_SECOND
    for index in range(logged_before, world.event_count):
        event = world.events[index]
        if event.kind == ARRIVAL:  # It is dated now, so it has the speed of now.
            event.speed_before = event.speed_after = ball_speed(world)
    rest_ball(world)
    if world.goal_time < math.inf and not world.through_goal:
        world.outcome = REACHED_GOAL
    elif has_settled(world):
        world.outcome = SETTLED
        world.ball.vx = world.ball.vy = 0.0
        for place in range(world.pendulum_count):
            world.bodies[world.pendulums[place]].spin = 0.0
    elif world.step >= world.last_step:
        world.outcome = TIMED_OUT
