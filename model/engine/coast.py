"""The short cut for most of a run: a ball in flight, or sliding along one flat face, with no tile moving.

Its acceleration is then steady, so one look ahead tells how many steps need no solving and no search for hits.
"""

import math

from model.engine.geometry import least_gap, length, probe
from model.engine.jit import kernel
from model.engine.log import watch_goals
from model.engine.pendulums import fastest_swing, move_pendulums, plan_swings
from model.engine.records import BOUNDARY, PENDULUM, RAMP, World
from model.engine.settings import BOB_TURN, COAST_RETRY, LONGEST_COAST, ROUNDING, STEP
from model.engine.touches import time_of_hit


@kernel
def _slide(world: World) -> float:
    """Set the acceleration along the one face that the ball touches, and return how long it holds."""
    ball, shape = world.ball, world.shapes[world.touches[0]]
    body = world.bodies[shape.body]
    if body.kind == BOUNDARY:
        nx, ny, room = body.cos, body.sin, math.inf
    elif body.kind == RAMP:
        nx, ny = body.sin, -body.cos
        room = body.half_width - abs((ball.x - body.x) * body.cos + (ball.y - body.y) * body.sin)
    else:
        return 0.0
    pressure, slip = -world.gravity * ny, nx * ball.vy - ny * ball.vx
    if shape.push == 0 or room <= 0 or slip == 0 or abs(nx * ball.vx + ny * ball.vy) > ROUNDING:
        return 0.0
    if pressure < 0 or (ball.x - body.x) * nx + (ball.y - body.y) * ny < 0:
        return 0.0
    drag = -math.copysign(ball.friction * pressure, slip)
    along = world.gravity * nx + drag
    ball.ax, ball.ay, ball.drag_x, ball.drag_y = -ny * along, nx * along, -ny * drag, nx * drag
    until_stopped = -slip / along if slip * along < 0 else math.inf
    return float(min(until_stopped, room / (abs(slip) + abs(along) * LONGEST_COAST)))


@kernel
def plan_coast(world: World) -> None:
    """Set `coast_until`, the last step that can take the short cut."""
    ball = world.ball
    world.coast_check = world.step + COAST_RETRY
    if world.open_episodes or world.touch_count > 1 or fastest_swing(world) * STEP > BOB_TURN / 2:
        return
    ball.ax = ball.drag_x = ball.drag_y = 0.0
    ball.ay = 0.0 if ball.asleep else world.gravity
    clear = min(LONGEST_COAST, _slide(world)) if world.touch_count else LONGEST_COAST
    top_speed = length(ball.vx, ball.vy) + length(ball.ax, ball.ay) * clear
    for index in range(world.shape_count):
        if clear < 2 * STEP:
            return
        shape = world.shapes[index]
        if shape.touching or least_gap(world, shape, ball.x, ball.y) > top_speed * clear:
            continue
        body = world.bodies[shape.body]
        if shape.is_arm or body.kind == PENDULUM:
            closing = top_speed + abs(body.spin) * body.reach + world.gravity * clear + ROUNDING
            clear = min(clear, max(probe(world, shape, ball.x, ball.y, 0.0)[0], 0.0) / closing)
        else:
            clear = min(clear, time_of_hit(world, shape, ball.ax, ball.ay, clear))
    world.coast_until = world.coast_check = world.step + int(clear / STEP) - 1


@kernel
def coast(world: World) -> None:
    ball = world.ball
    dx, dy = (ball.vx + ball.ax * (STEP / 2)) * STEP, (ball.vy + ball.ay * (STEP / 2)) * STEP
    watch_goals(world, dx, dy)
    ball.x += dx
    ball.y += dy
    ball.vx += ball.ax * STEP
    ball.vy += ball.ay * STEP
    world.account.friction_loss -= ball.drag_x * dx + ball.drag_y * dy
    if world.pendulum_count:
        plan_swings(world, STEP)
        move_pendulums(world, STEP)
