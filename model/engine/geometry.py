"""Small sums, and where a body's shapes and centre are."""

import math

from model.engine.jit import kernel
from model.engine.records.bodies import SLIDING, BodyRecord, Shape
from model.engine.records.world import World


@kernel
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@kernel
def larger(one: float, two: float) -> float:
    """For inner loops: `max` also looks for NaN."""
    return one if one > two else two


@kernel
def smaller(one: float, two: float) -> float:
    return one if one < two else two


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def turned(x: float, y: float, turn: float) -> tuple[float, float]:
    """A vector turned further. For a step's small turn, a series is as exact as the library and much faster."""
    if abs(turn) < 0.05:
        square = turn * turn
        by_cos = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720 - square * (1 / 40320))))
        by_sin = turn * (1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040))))
    else:
        by_cos, by_sin = math.cos(turn), math.sin(turn)
    return x * by_cos - y * by_sin, y * by_cos + x * by_sin


@kernel
def time_to_close(gap: float, speed: float, acceleration: float) -> float:
    """When gap + speed t + acceleration t²/2 first comes down to zero."""
    discriminant = speed * speed - 2 * acceleration * gap
    if discriminant < 0 or (speed >= 0 and acceleration >= 0):
        return math.inf
    root = math.sqrt(discriminant)
    return 2 * gap / (root - speed) if speed < 0 else -(speed + root) / acceleration


@kernel
def arm_to(body: BodyRecord, x: float, y: float) -> tuple[float, float]:
    """From the point that a body turns about to a point declared on it."""
    x -= body.rocker.side * body.rocker.half_base
    return x * body.cos - y * body.sin, x * body.sin + y * body.cos


@kernel
def centre_of(body: BodyRecord) -> tuple[float, float, float, float]:
    """The place and the velocity of a free or hinged body's centre of mass."""
    dx, dy = arm_to(body, body.centre_x, body.centre_y)
    return body.x + dx, body.y + dy, body.vx - body.spin * dy, body.vy + body.spin * dx


@kernel
def centre_speed(body: BodyRecord) -> float:
    _, _, vx, vy = centre_of(body)
    return length(vx, vy)


@kernel
def pose_shapes(world: World, body: BodyRecord) -> None:
    """Put a body's shapes where it is. That waits until they are needed."""
    body.posed = 1
    for index in range(body.first_shape, body.first_shape + body.shape_count):
        shape = world.shapes[index]
        dx, dy = arm_to(body, shape.local_x, shape.local_y)
        if body.motion == SLIDING:
            dx, dy = dx + shape.slide_x * body.travel, dy + shape.slide_y * body.travel
        shape.x, shape.y = body.x + dx, body.y + dy
        shape.cos = shape.local_cos * body.cos - shape.local_sin * body.sin
        shape.sin = shape.local_sin * body.cos + shape.local_cos * body.sin


@kernel
def velocity_at(world: World, shape: Shape, x: float, y: float) -> tuple[float, float]:
    body = world.bodies[shape.body]
    return (
        body.vx * shape.slide_x - body.spin * (y - body.y),
        body.vx * shape.slide_y + body.vy + body.spin * (x - body.x),
    )
