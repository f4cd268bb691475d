"""From a packed design to a world at time 0."""

import math

from model.board import FLOOR, PADDLE_ARM_THICKNESS, PADDLE_HUB_SHARE, RAMP_THICKNESS, WIDTH
from model.engine.free_place import free_the_ball
from model.engine.geometry import length
from model.engine.jit import kernel
from model.engine.log import watch_goals
from model.engine.records import (
    BODIES_START,
    BODY_BYTES,
    COUNTS_END,
    DOMINO,
    FIRST_PART,
    GOAL,
    NO_ROOM,
    PENDULUM,
    RAMP,
    REACHED_GOAL,
    SHAPE_BYTES,
    SHAPES_START,
    WHEEL,
    Body,
    Records,
    Spec,
    World,
)
from model.engine.settings import (
    JOIN_ANGLE,
    JOIN_GAP,
    ROCKING_SHARE,
    SMALLEST_ROCK,
    TILE_DENSITY,
    TILE_MARGIN,
)
from model.engine.tile_contacts import row_key
from model.engine.tiles import pose_tile

_BOUNDARIES = ((0.0, FLOOR, 0.0, -1.0), (0.0, 0.0, 0.0, 1.0), (0.0, 0.0, 1.0, 0.0), (WIDTH, 0.0, -1.0, 0.0))
"""A point on each and its normal, in the order of their bodies."""


@kernel
def _direction(degrees: float) -> tuple[float, float]:
    """Exact at right angles, so that a ball sent straight down has no drift to the side."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (0.0 if abs(cos) < 1e-15 else cos), (0.0 if abs(sin) < 1e-15 else sin)


@kernel
def _set_angle(body: Body, degrees: float) -> None:
    body.angle = math.radians(degrees)
    body.cos, body.sin = _direction(degrees)


@kernel
def _add_shapes(world: World, index: int, arms: int, phase: float) -> None:
    body = world.bodies[index]
    body.first_shape, body.shape_count = world.shape_count, 1 + arms
    for piece in range(1 + arms):
        shape = world.shapes[world.shape_count]
        world.shape_count += 1
        shape.body, shape.is_arm = index, piece > 0
        if piece:
            shape.cos, shape.sin = _direction(phase % 360 + 360 * piece / arms)


@kernel
def _make_tile(world: World, index: int, spec: Spec) -> None:
    tile = world.bodies[index]
    _set_angle(tile, spec.lean)
    tile.reach = length(spec.width, spec.height)
    tile.mass = TILE_DENSITY * spec.width * spec.height
    tile.inertia = tile.mass * tile.reach * tile.reach / 3
    tile.give = 1 / tile.inertia
    # Angular momentum about the edge that lands is kept (Housner's rocking block).
    squatness = spec.width / tile.reach
    tile.rock_keep = ROCKING_SHARE * max(1 - 1.5 * squatness * squatness, 0.0)
    least_spin = math.sqrt(tile.mass * world.gravity * spec.width * SMALLEST_ROCK * tile.give)
    tile.rock_spin = least_spin / max(tile.rock_keep, 0.25)
    pose_tile(tile)
    tile.rest_angle, tile.held_at = tile.angle, -math.inf
    if spec.lean == 0:
        tile.moved_at = -math.inf
    else:
        world.listed[world.awake_count] = index
        world.awake_count += 1
        world.listed_count += 1
    world.tiles[world.tile_count] = index
    world.tile_count += 1


@kernel
def _add_part(world: World, index: int, spec: Spec) -> None:
    body = world.bodies[index]
    body.kind, body.x, body.y = spec.kind, spec.x, spec.y
    body.half_width, body.half_height = spec.width / 2, spec.height / 2
    if spec.kind == GOAL:
        world.goals[world.goal_count] = index
        world.goal_count += 1
        return
    _add_shapes(world, index, spec.arms, spec.phase)
    if spec.kind == RAMP:
        _set_angle(body, spec.angle)
        body.half_width, body.radius = spec.length / 2, RAMP_THICKNESS / 2
        return
    world.rotors[world.rotor_count] = index
    world.rotor_count += 1
    if spec.kind == DOMINO:
        _make_tile(world, index, spec)
    elif spec.kind == WHEEL:
        body.angle, body.spin, body.trial, body.grip = math.radians(spec.phase), spec.speed, spec.speed, spec.grip
        body.reach, body.half_height = spec.radius, PADDLE_ARM_THICKNESS / 2
        body.radius = spec.radius * PADDLE_HUB_SHARE if spec.arms else spec.radius
        world.motor_count += spec.speed != 0
    elif spec.kind == PENDULUM:
        _set_angle(body, -spec.angle)
        body.reach, body.radius, body.mass, body.damping = spec.length, spec.radius, spec.mass, spec.damping
        body.inertia = spec.mass * spec.length * spec.length
        world.pendulums[world.pendulum_count] = index
        world.pendulum_count += 1


@kernel
def _carries_on(ramp: Body, end: float, other: Body) -> bool:
    """Whether another ramp in line takes over at this end (-1 or 1)."""
    dx = ramp.x + end * ramp.half_width * ramp.cos - other.x
    dy = ramp.y + end * ramp.half_width * ramp.sin - other.y
    onward = -end * (dx * ramp.cos + dy * ramp.sin)
    beside = abs(dy * other.cos - dx * other.sin)
    return bool(beside <= JOIN_GAP and JOIN_GAP - other.half_width < onward <= other.half_width + 2 * JOIN_GAP)


@kernel
def _join_ramps(world: World) -> None:
    for index in range(FIRST_PART, world.body_count):
        ramp = world.bodies[index]
        if ramp.kind != RAMP:
            continue
        for beside in range(FIRST_PART, world.body_count):
            other = world.bodies[beside]
            if other.kind == RAMP and abs(ramp.cos * other.sin - ramp.sin * other.cos) <= JOIN_ANGLE:
                ramp.joined_left |= _carries_on(ramp, -1.0, other)
                ramp.joined_right |= _carries_on(ramp, 1.0, other)


@kernel
def _forget_forces(world: World, a: int, b: int) -> None:
    for point in range(2):
        world.warm[row_key(a, b, point), 0] = world.warm[row_key(a, b, point), 1] = 0.0


@kernel
def _find_neighbours(world: World) -> None:
    """For each tile, the others that it could ever meet."""
    for place in range(world.tile_count):
        index = world.tiles[place]
        tile = world.bodies[index]
        _forget_forces(world, index, index)
        for boundary in range(FIRST_PART):
            _forget_forces(world, index, boundary)
            _forget_forces(world, boundary, index)
        for earlier in range(place):
            beside = world.tiles[earlier]
            other = world.bodies[beside]
            apart = abs(tile.x - other.x) - tile.half_width - other.half_width - tile.reach - other.reach
            if max(apart, max(tile.y - tile.reach - other.y, other.y - other.reach - tile.y)) <= TILE_MARGIN:
                world.neighbours[index, tile.neighbour_count] = beside
                world.neighbours[beside, other.neighbour_count] = index
                tile.neighbour_count += 1
                other.neighbour_count += 1
                _forget_forces(world, beside, index)


@kernel
def _wipe(world: World, memory: Records) -> None:
    bodies, shapes = world.body_count * BODY_BYTES, world.shape_count * SHAPE_BYTES
    for start, size in ((BODIES_START, bodies), (SHAPES_START, shapes), (0, COUNTS_END)):
        memory[start : start + size] = 0


@kernel
def build(world: World, memory: Records, table: Records, last_step: int, through_goal: bool) -> None:
    """Start a new run in a zeroed or used world. Its `outcome` is set if the run ends at once."""
    _wipe(world, memory)
    world.last_step, world.through_goal = last_step, through_goal
    ball, spec = world.ball, table[0]
    world.gravity, world.closest_squared, world.goal_time = spec.gravity, math.inf, math.inf
    ball.x, ball.y, ball.radius, ball.bounce, ball.friction = spec.x, spec.y, spec.radius, spec.bounce, spec.friction
    cos, sin = _direction(spec.direction % 360)
    ball.vx, ball.vy = spec.speed * cos + 0.0, spec.speed * sin + 0.0
    ball.near_range = -1.0
    world.body_count = FIRST_PART + len(table) - 1
    for index in range(world.body_count):
        if index < FIRST_PART:
            body = world.bodies[index]
            body.x, body.y, body.cos, body.sin = _BOUNDARIES[index]
            _add_shapes(world, index, spec.arms, spec.phase)
        else:
            _add_part(world, index, table[index - FIRST_PART + 1])
    _join_ramps(world)
    _find_neighbours(world)
    if not free_the_ball(world):
        world.outcome = NO_ROOM
        return
    ball.rest_x, ball.rest_y = ball.x, ball.y
    watch_goals(world, 0.0, 0.0)
    if world.goal_time == 0 and not world.through_goal:
        world.outcome = REACHED_GOAL
