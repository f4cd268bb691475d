"""The ball's contacts: finding the next one along its path, holding it, and letting go."""

import math

from model.engine.geometry import can_move, least_gap, length, probe
from model.engine.jit import kernel
from model.engine.log import ball_speed, begin_episode, log_event
from model.engine.records import (
    BOUNDARY,
    CONTACT,
    DOMINO,
    FIRST_BALL_KEY,
    FLOOR_BODY,
    NONE,
    PENDULUM,
    TOUCHES,
    WHEEL,
    Body,
    Shape,
    World,
)
from model.engine.settings import (
    DRIVEN_SPEED_LIMIT,
    HOLDING,
    MOST_PROBES,
    NEARBY,
    PINCH_SPEED,
    ROUNDING,
    SINKING,
    STEP,
    TOUCHING,
)
from model.engine.solver import new_row
from model.engine.tile_contacts import tile_levers


@kernel
def is_motor(body: Body) -> bool:
    return bool(body.kind == WHEEL and body.spin != 0)


@kernel
def add_ball_rows(world: World, span: float) -> None:
    """Start the rows afresh, with one for each touch.

    Normals are taken halfway through the substep. A move square to that normal follows a curved surface,
    and the surface's push does no work.
    """
    ball = world.ball
    world.row_count = 0
    x, y = ball.x + ball.vx * span / 2, ball.y + ball.vy * span / 2
    for place in range(world.touch_count):
        shape = world.shapes[world.touches[place]]
        body = world.bodies[shape.body]
        gap, nx, ny = probe(world, shape, x, y, body.spin * span / 2)
        row = new_row(world, shape.body, FLOOR_BODY, FIRST_BALL_KEY + world.touches[place])
        row.nx, row.ny = nx, ny
        row.friction = 0.0 if is_motor(body) else ball.friction
        if body.kind == DOMINO:
            depth = ball.radius + gap
            row.a_normal, row.a_tangent = tile_levers(body, x - nx * depth, y - ny * depth, -nx, -ny)
        elif body.kind == PENDULUM or body.kind == WHEEL:
            # A bob is a point mass: all of it moves as its centre does.
            depth = ball.radius + gap + (body.radius if body.kind == PENDULUM else 0.0)
            rx, ry = x - nx * depth - body.x, y - ny * depth - body.y
            row.a_normal = ry * nx - rx * ny if can_move(body, shape) else 0.0
            row.a_tangent = -(rx * nx + ry * ny)


@kernel
def _let_go(world: World, place: int) -> None:
    world.shapes[world.touches[place]].touching = 0
    world.touch_count -= 1
    world.touches[place] = world.touches[world.touch_count]


@kernel
def _weakest_touch(world: World) -> int:
    weakest = 0
    for place in range(world.touch_count):
        if world.shapes[world.touches[place]].push < world.shapes[world.touches[weakest]].push:
            weakest = place
    return weakest


@kernel
def touch(world: World, index: int, within: float) -> bool:
    """Take a shape into contact if it is near enough, and log what is new about that."""
    ball, shape = world.ball, world.shapes[index]
    body = world.bodies[shape.body]
    gap, nx, ny = probe(world, shape, ball.x, ball.y, 0.0)
    if gap > within or shape.touching or shape.slipping:
        return False
    if world.touch_count == TOUCHES:
        _let_go(world, _weakest_touch(world))
    world.touches[world.touch_count] = index
    world.touch_count += 1
    shape.touching, shape.stuck, shape.gap, shape.push, shape.rub = 1, 0, gap, 0.0, 0.0
    world.warm[FIRST_BALL_KEY + index, 0] = world.warm[FIRST_BALL_KEY + index, 1] = 0.0
    if body.kind == WHEEL and not body.in_episode:
        begin_episode(world, body)
        shape.gripping = is_motor(body)
    if not body.logged:
        body.logged = 1
        x, y = ball.x - nx * ball.radius, ball.y - ny * ball.radius
        log_event(world, CONTACT, shape.body, world.time, x, y, ball_speed(world))
    return True


@kernel
def review_touches(world: World) -> None:
    """After a substep: note what each contact bore, and let go of those that have opened."""
    for place in range(world.touch_count - 1, -1, -1):
        shape, row = world.shapes[world.touches[place]], world.rows[place]
        shape.push, shape.rub = row.push, row.rub
        shape.stuck = abs(row.rub) < row.friction * row.push
        shape.gap = probe(world, shape, world.ball.x, world.ball.y, 0.0)[0]
        if shape.gap > (HOLDING if row.push > 0 else TOUCHING):
            _let_go(world, place)


@kernel
def would_sink(world: World, span: float) -> bool:
    """Whether the planned substep is too long to follow a curved or turning surface that the ball touches."""
    ball = world.ball
    x, y = ball.x + ball.trial_x * span, ball.y + ball.trial_y * span
    for place in range(world.touch_count):
        shape = world.shapes[world.touches[place]]
        body = world.bodies[shape.body]
        if body.kind != BOUNDARY and probe(world, shape, x, y, body.trial * span)[0] < min(shape.gap, 0.0) - SINKING:
            return True
    return False


@kernel
def release_pinch(world: World, solved: bool, speed: float) -> bool:
    """If an arm is crushing the ball, or squeezing it out to this speed too fast, let that arm pass through."""
    if world.touch_count < 2:
        return False
    for place in range(world.touch_count):  # Through the ball, an arm can fling a tile or a bob too.
        body = world.bodies[world.rows[place].a]
        solved &= abs(body.trial) * body.reach <= max(DRIVEN_SPEED_LIMIT, abs(body.spin) * body.reach)
    for place in range(world.touch_count):
        shape = world.shapes[world.touches[place]]
        body = world.bodies[shape.body]
        if shape.is_arm and body.spin != 0 and world.rows[place].push > 0:
            allowed = min(2 * abs(body.spin) * body.reach + PINCH_SPEED, DRIVEN_SPEED_LIMIT)
            allowed = max(allowed, ball_speed(world) + world.gravity * STEP)
            if not solved or speed > allowed:
                shape.slipping, shape.slipped_at = 1, world.time
                _let_go(world, place)
                return True
    return False


@kernel
def _list_nearby(world: World, travel: float) -> None:
    ball = world.ball
    ball.near_x, ball.near_y, ball.near_range = ball.x, ball.y, NEARBY + travel
    world.near_count = 0
    for index in range(world.shape_count):
        if least_gap(world, world.shapes[index], ball.x, ball.y) <= ball.near_range:
            world.near[world.near_count] = index
            world.near_count += 1
        else:
            world.shapes[index].slipping = 0


@kernel
def _time_to_close(gap: float, speed: float, acceleration: float) -> float:
    """When gap + speed t + acceleration t²/2 first comes down to zero."""
    discriminant = speed * speed - 2 * acceleration * gap
    if discriminant < 0 or (speed >= 0 and acceleration >= 0):
        return math.inf
    root = math.sqrt(discriminant)
    return 2 * gap / (root - speed) if speed < 0 else -(speed + root) / acceleration


@kernel
def time_of_hit(world: World, shape: Shape, ax: float, ay: float, limit: float) -> float:
    """Follow the ball's parabola in strides that cannot pass the shape, which lies wholly behind its tangent."""
    ball, body = world.ball, world.bodies[shape.body]
    spin = body.trial if can_move(body, shape) else 0.0
    t = 0.0
    for _ in range(MOST_PROBES):
        vx, vy = ball.vx + ax * t, ball.vy + ay * t
        x, y = ball.x + (ball.vx + vx) / 2 * t, ball.y + (ball.vy + vy) / 2 * t
        gap, nx, ny = probe(world, shape, x, y, spin * t)
        speed, acceleration = nx * vx + ny * vy, nx * ax + ny * ay
        if spin != 0:
            rx, ry = x - body.x, y - body.y
            if body.kind == DOMINO:
                rx -= math.copysign(body.half_width, body.angle + spin * (t + ROUNDING))
            speed += spin * (ry * nx - rx * ny)
            # Seen from the turning shape, the path bends by no more than this.
            pull = length(ax, ay)
            top_speed = length(vx, vy) + pull * limit
            acceleration = -pull - abs(spin) * (2 * top_speed + abs(spin) * (length(rx, ry) + top_speed * limit))
        gap = max(gap, 0.0) + ROUNDING
        left = limit - t
        if gap + (speed + min(acceleration, 0.0) * left / 2) * left > 0:
            return math.inf
        stride = _time_to_close(gap, speed, acceleration)
        if stride >= left:
            return math.inf
        if gap <= TOUCHING:
            break
        t += stride
    return t


@kernel
def first_hit(world: World, span: float) -> tuple[float, int]:
    """When, in the planned substep, the ball first reaches a shape that it is not touching; and which."""
    ball = world.ball
    ax, ay = 2 * (ball.trial_x - ball.vx) / span, 2 * (ball.trial_y - ball.vy) / span
    travel = (abs(ball.vx) + abs(ball.vy) + (abs(ax) + abs(ay)) * span / 2) * span
    if abs(ball.x - ball.near_x) + abs(ball.y - ball.near_y) + travel > ball.near_range:
        _list_nearby(world, travel)
    soonest, hit = span, NONE
    for place in range(world.near_count):
        shape = world.shapes[world.near[place]]
        body = world.bodies[shape.body]
        if body.kind == DOMINO:
            outside = max(abs(ball.x - body.centre_x) - body.half_across, abs(ball.y - body.centre_y) - body.half_down)
            if outside > ball.radius + travel + abs(body.trial) * body.reach * span + TOUCHING:
                continue
        if shape.slipping and world.time > shape.slipped_at:
            shape.slipping = probe(world, shape, ball.x, ball.y, 0.0)[0] <= HOLDING
        if not (shape.touching or shape.slipping):
            t = time_of_hit(world, shape, ax, ay, soonest)
            if t < soonest:
                soonest, hit = t, world.near[place]
    return soonest, hit
