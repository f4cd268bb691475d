"""Impacts of the ball, which take no time.

The pushes that would just stop every approach are found together and applied 1 + bounce times. Friction then
opposes each slip in turn. Neither stage can add energy, however many things touch.
"""

from model.engine.geometry import clamp, length
from model.engine.jit import kernel
from model.engine.log import ball_speed
from model.engine.records import DOMINO, PENDULUM, World
from model.engine.settings import DRIVEN_SPEED_LIMIT, MOST_IMPACT_ROUNDS, ROUNDING, SMALLEST_BOUNCE, TILE_SLOP
from model.engine.solver import normal_speed, slip_speed, solve, strike, touches_a, weigh_rows
from model.engine.tile_contacts import gather_tiles
from model.engine.tiles import tile_tolerance, wake_struck_tiles
from model.engine.touches import add_ball_rows, release_pinch


@kernel
def _start_from_present(world: World) -> None:
    ball = world.ball
    ball.trial_x, ball.trial_y, ball.give = ball.vx, ball.vy, 1.0
    for index in range(world.row_count):
        row = world.rows[index]
        a, b = world.bodies[row.a], world.bodies[row.b]
        a.trial, b.trial = a.spin, b.spin
        if a.kind == PENDULUM:
            a.give = 1 / a.inertia


@kernel
def _make_present(world: World) -> None:
    world.ball.vx, world.ball.vy = world.ball.trial_x, world.ball.trial_y
    for index in range(world.row_count):
        row = world.rows[index]
        a, b = world.bodies[row.a], world.bodies[row.b]
        a.spin, b.spin = a.trial, b.trial


@kernel
def _end_slips(world: World) -> None:
    """A substep's friction is a steady force, so a slip that it ended comes out reversed. Stop it."""
    for place in range(world.touch_count):
        shape, row = world.shapes[world.touches[place]], world.rows[place]
        slip = slip_speed(world, row)
        if row.friction > 0 and (shape.stuck or slip * shape.rub > 0):
            weigh_rows(world)
            limit = row.friction * shape.push * 2
            strike(world, row, 0.0, clamp(-slip * row.tangent_mass, -limit, limit))
        shape.stuck, shape.rub = 0, 0.0


@kernel
def _grip(world: World) -> None:
    """A turning wheel passes on its share of the slip when a contact begins."""
    for place in range(world.touch_count):
        shape, row = world.shapes[world.touches[place]], world.rows[place]
        if shape.gripping:
            strike(world, row, 0.0, -world.bodies[shape.body].grip * slip_speed(world, row))
            shape.gripping = 0


@kernel
def _approach(world: World) -> float:
    fastest = 0.0
    for place in range(world.touch_count):
        fastest = max(fastest, -normal_speed(world, world.rows[place]))
    return fastest


@kernel
def _restitution(world: World, approach: float) -> float:
    """With `trial` holding the outcome of no bounce."""
    ball = world.ball
    if ball.bounce < 1 and approach < world.gravity * SMALLEST_BOUNCE:
        return 0.0
    speed = length(
        ball.trial_x + ball.bounce * (ball.trial_x - ball.vx), ball.trial_y + ball.bounce * (ball.trial_y - ball.vy)
    )
    return 0.0 if world.motor_count and speed > DRIVEN_SPEED_LIMIT else float(ball.bounce)


@kernel
def _collide(world: World, approach: float) -> None:
    """One round of impacts, unless an arm lets go of the ball instead."""
    ball, among_tiles = world.ball, touches_a(world, DOMINO)
    if among_tiles:
        gather_tiles(world, 0.0, TILE_SLOP)
        _start_from_present(world)
    for index in range(world.row_count):
        row = world.rows[index]
        row.friction = -row.friction  # Set aside until the pushes are known.
        if index >= world.touch_count:  # Tiles that are closing on each other already are left to the next substep.
            row.target = min(normal_speed(world, row), 0.0)
    weigh_rows(world)
    tolerance = 1e-5 * approach + tile_tolerance(world, 0.0) / 10 if among_tiles else 1e-12 * approach + ROUNDING / 10
    solved = solve(world, tolerance, tolerance)
    pinched = release_pinch(world, solved, length(ball.trial_x, ball.trial_y))
    scale = 1 + _restitution(world, approach)
    _start_from_present(world)
    if not pinched:
        for index in range(world.row_count):
            strike(world, world.rows[index], scale * world.rows[index].push, 0.0)
        for index in range(world.row_count):
            row = world.rows[index]
            limit = -row.friction * scale * row.push
            strike(world, row, 0.0, clamp(-slip_speed(world, row) * row.tangent_mass, -limit, limit))
        _make_present(world)
    wake_struck_tiles(world)


@kernel
def resolve_impacts(world: World, logged_before: int) -> None:
    """Leave the ball approaching nothing that it touches, and complete the events logged since `logged_before`."""
    for turn in range(MOST_IMPACT_ROUNDS):
        add_ball_rows(world, 0.0)
        _start_from_present(world)
        if turn == 0:
            _end_slips(world)
            _grip(world)
            _make_present(world)
        approach = _approach(world)
        if approach <= (tile_tolerance(world, 0.0) if touches_a(world, DOMINO) else ROUNDING):
            break
        _collide(world, approach)
    for index in range(logged_before, world.event_count):
        world.events[index].speed_after = ball_speed(world)
