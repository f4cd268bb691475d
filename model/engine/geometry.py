"""Distances and normals between the ball and a shape."""

import math

from model.engine.jit import kernel
from model.engine.records import BOUNDARY, DOMINO, PENDULUM, RAMP, Body, Shape, World
from model.engine.settings import JOIN_COSINE


@kernel
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def turned(cos: float, sin: float, turn: float) -> tuple[float, float]:
    """A direction turned further. For a step's small turn, a series is as exact as the library and much faster."""
    if abs(turn) < 0.05:
        square = turn * turn
        by_cos = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720 - square * (1 / 40320))))
        by_sin = turn * (1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040))))
    else:
        by_cos, by_sin = math.cos(turn), math.sin(turn)
    return cos * by_cos - sin * by_sin, sin * by_cos + cos * by_sin


@kernel
def _from_point(dx: float, dy: float) -> tuple[float, float, float]:
    distance = length(dx, dy)
    if distance == 0:
        return 0.0, 0.0, -1.0
    return distance, dx / distance, dy / distance


@kernel
def _from_line(dx: float, dy: float, cos: float, sin: float, start: float, end: float) -> tuple[float, float, float]:
    along = dx * cos + dy * sin
    if start <= along <= end:
        across = dy * cos - dx * sin
        return (across, -sin, cos) if across > 0 else (-across, sin, -cos)
    along = clamp(along, start, end)
    return _from_point(dx - along * cos, dy - along * sin)


@kernel
def _from_ramp(ramp: Body, dx: float, dy: float) -> tuple[float, float, float]:
    distance, nx, ny = _from_line(dx, dy, ramp.cos, ramp.sin, -ramp.half_width, ramp.half_width)
    if ramp.joined_right if dx * ramp.cos + dy * ramp.sin > 0 else ramp.joined_left:
        facing = ny * ramp.cos - nx * ramp.sin
        if abs(facing) > JOIN_COSINE:
            side = math.copysign(1.0, facing)
            return distance, -side * ramp.sin, side * ramp.cos
    return distance, nx, ny


@kernel
def _from_tile(tile: Body, dx: float, dy: float, turn: float) -> tuple[float, float, float]:
    cos, sin = turned(tile.cos, tile.sin, turn)
    pivot = math.copysign(tile.half_width, tile.angle + turn)
    u = (dx - pivot) * cos + dy * sin + pivot
    v = dy * cos - (dx - pivot) * sin + tile.half_height
    out_u, out_v = abs(u) - tile.half_width, abs(v) - tile.half_height
    if out_u > 0 and out_v > 0:
        distance, nu, nv = _from_point(math.copysign(out_u, u), math.copysign(out_v, v))
    elif out_u > out_v:
        distance, nu, nv = out_u, math.copysign(1.0, u), 0.0
    else:
        distance, nu, nv = out_v, 0.0, math.copysign(1.0, v)
    return distance, nu * cos - nv * sin, nu * sin + nv * cos


@kernel
def probe(world: World, shape: Shape, x: float, y: float, turn: float) -> tuple[float, float, float]:
    """The gap to a ball at x, y and the normal toward it, with the shape turned further than it is now."""
    body = world.bodies[shape.body]
    dx, dy = x - body.x, y - body.y
    if body.kind == BOUNDARY:
        distance, nx, ny = dx * body.cos + dy * body.sin, body.cos, body.sin
    elif body.kind == RAMP:
        distance, nx, ny = _from_ramp(body, dx, dy)
    elif body.kind == DOMINO:
        distance, nx, ny = _from_tile(body, dx, dy, turn)
    elif body.kind == PENDULUM:
        cos, sin = turned(body.cos, body.sin, turn)
        distance, nx, ny = _from_point(dx + body.reach * sin, dy - body.reach * cos)
    elif shape.is_arm:
        cos, sin = turned(shape.cos, shape.sin, body.spin * world.time + turn)
        distance, nx, ny = _from_line(dx, dy, cos, sin, 0.0, body.reach - body.half_height)
        return distance - body.half_height - world.ball.radius, nx, ny
    else:
        distance, nx, ny = _from_point(dx, dy)
    return distance - body.radius - world.ball.radius, nx, ny


@kernel
def can_move(body: Body, shape: Shape) -> bool:
    """Whether the shape's outline can change. A roller's or a hub's does not."""
    return bool(body.kind == DOMINO or body.kind == PENDULUM or shape.is_arm)


@kernel
def least_gap(world: World, shape: Shape, x: float, y: float) -> float:
    """A gap that the shape can never close on a ball at x, y, however it turns."""
    body = world.bodies[shape.body]
    if not can_move(body, shape):
        return probe(world, shape, x, y, 0.0)[0]
    outside: float = length(x - body.x, y - body.y) - body.reach
    if body.kind == PENDULUM:
        outside = abs(outside) - body.radius
    elif body.kind == DOMINO:
        outside -= body.half_width
    gap: float = outside - world.ball.radius
    return gap
