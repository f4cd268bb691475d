"""Sleep for what has stopped, and knowing when nothing can change any more.

Something is still when it has stayed in one place for `REST_TIME`. Speeds alone would not tell: a solved
contact leaves a small error in them.
"""

from model.engine.jit import kernel
from model.engine.pendulums import hangs_still
from model.engine.records import DOMINO, PENDULUM, World
from model.engine.settings import REST_TIME, STILL
from model.engine.tiles import rest_speed
from model.engine.touches import is_motor


@kernel
def rest_tiles(world: World) -> None:
    """After a substep, keep awake only the listed tiles that moved lately."""
    for index in range(world.row_count):
        row = world.rows[index]
        if row.push > 0:
            world.bodies[row.a].held_at = world.bodies[row.b].held_at = world.time
    drift = rest_speed(world) * REST_TIME
    world.awake_count = 0
    for place in range(world.listed_count):
        index = world.listed[place]
        tile = world.bodies[index]
        # A tile near its balance point is slow too, but nothing holds it.
        supported = world.time - tile.held_at < REST_TIME / 2 or tile.angle == 0 or world.gravity == 0
        travel = max(abs(tile.angle - tile.rest_angle), abs(tile.spin) * REST_TIME / 4) * tile.reach
        if travel > drift or not supported:
            tile.rest_angle, tile.moved_at = tile.angle, world.time
        if world.time - tile.moved_at < REST_TIME:
            world.listed[world.awake_count] = index
            world.awake_count += 1
        else:
            tile.spin = 0.0
        tile.trial = tile.spin
    world.listed_count = world.awake_count


@kernel
def _ball_is_still(world: World) -> bool:
    return bool(world.time - world.ball.moved_at >= REST_TIME)


@kernel
def rest_ball(world: World) -> None:
    """After a step, put a still ball to sleep unless what it touches is moving. Its touches are kept aside."""
    ball = world.ball
    if ball.asleep:
        return
    drift, disturbed = STILL * REST_TIME, False
    for place in range(world.touch_count):
        body = world.bodies[world.shapes[world.touches[place]].body]
        if body.kind == DOMINO or body.kind == PENDULUM:
            drift = rest_speed(world) * REST_TIME
            disturbed |= body.kind == PENDULUM or world.time - body.moved_at < REST_TIME
        disturbed |= is_motor(body)
    if abs(ball.x - ball.rest_x) + abs(ball.y - ball.rest_y) > drift:
        ball.rest_x, ball.rest_y, ball.moved_at = ball.x, ball.y, world.time
    elif _ball_is_still(world) and not disturbed:
        ball.asleep, ball.vx, ball.vy = 1, 0.0, 0.0
        ball.supports, world.touch_count = world.touch_count, 0


@kernel
def support_is_disturbed(world: World) -> bool:
    """Whether a tile under the sleeping ball is in the substep that was just planned."""
    disturbed = False
    for place in range(world.ball.supports):
        body = world.bodies[world.shapes[world.touches[place]].body]
        disturbed |= body.kind == DOMINO and world.listed_count > 0 and body.listed == world.gathering
    return disturbed


@kernel
def wake_ball(world: World) -> None:
    ball = world.ball
    world.touch_count, ball.supports, ball.asleep, ball.moved_at = ball.supports, 0, 0, world.time


@kernel
def has_settled(world: World) -> bool:
    if world.motor_count or world.awake_count or not _ball_is_still(world):
        return False
    for place in range(world.pendulum_count):
        bob = world.bodies[world.pendulums[place]]
        shape = world.shapes[bob.first_shape]
        leaning_on_ball = shape.touching and shape.push > 0 and abs(bob.spin) * bob.reach < rest_speed(world)
        if not (leaning_on_ball or hangs_still(world, bob)):
            return False
    return True
