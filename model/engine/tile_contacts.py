"""The rows that hold dominoes: against each other, the boundaries and their own bases."""

import math

from model.board import WIDTH
from model.engine.geometry import clamp
from model.engine.jit import inlined, kernel
from model.engine.records import BODIES, CEILING_BODY, DOMINO, FIRST_PART, FLOOR_BODY, Body, Row, World
from model.engine.settings import RECOVERY, TILE_FRICTION, TILE_SLOP
from model.engine.solver import new_row


@kernel
def row_key(a: int, b: int, point: int) -> int:
    return (a * BODIES + b) * 2 + point


@kernel
def tile_levers(tile: Body, x: float, y: float, fx: float, fy: float) -> tuple[float, float]:
    """The torques of a unit push f at x, y and of a unit rub there, about the edge that the tile turns on."""
    rx, ry = x - tile.x, y - tile.y
    leaning = tile.angle if tile.angle != 0 else tile.side if tile.side != 0 else tile.spin
    if leaning == 0:
        leaning = rx * fy - ry * fx
        if abs(leaning) <= tile.half_width * fy:  # The push goes through the base, and tips it neither way.
            return 0.0, 0.0
    tile.guessed_left |= leaning < 0
    tile.guessed_right |= leaning > 0
    rx -= math.copysign(tile.half_width, leaning)
    return rx * fy - ry * fx, rx * fx + ry * fy


@kernel
def _close_at_most(world: World, row: Row, gap: float, span: float) -> None:
    """Let the row close its gap in this substep, and no more. An impact (span 0) has no time for that."""
    if span == 0:
        return
    if gap > 0:
        row.target = -gap / span
    elif gap < -TILE_SLOP:
        moving = min(abs(row.a_normal * world.bodies[row.a].spin), abs(row.b_normal * world.bodies[row.b].spin))
        row.target = min((-gap - TILE_SLOP) / span, RECOVERY * moving)


@kernel
def _list_tile(world: World, index: int) -> None:
    tile = world.bodies[index]
    if tile.listed != world.gathering:
        tile.listed = world.gathering
        world.listed[world.listed_count] = index
        world.listed_count += 1


@kernel
def _clearest_face(tile: Body, other: Body) -> tuple[float, float, float, float, float]:
    """The face of `tile` that `other` is furthest beyond: that gap, its normal, depth and half length."""
    dx, dy = other.centre_x - tile.centre_x, other.centre_y - tile.centre_y
    along, across = abs(tile.cos * other.cos + tile.sin * other.sin), abs(tile.cos * other.sin - tile.sin * other.cos)
    u, v = dx * tile.cos + dy * tile.sin, dy * tile.cos - dx * tile.sin
    side_gap = abs(u) - tile.half_width - other.half_width * along - other.half_height * across
    end_gap = abs(v) - tile.half_height - other.half_width * across - other.half_height * along
    if side_gap >= end_gap:
        sign = math.copysign(1.0, u)
        return side_gap, sign * tile.cos, sign * tile.sin, tile.half_width, tile.half_height
    sign = math.copysign(1.0, v)
    return end_gap, -sign * tile.sin, sign * tile.cos, tile.half_height, tile.half_width


@kernel
def _facing_edge(tile: Body, nx: float, ny: float) -> tuple[float, float, float, float]:
    """The edge of a tile that faces most squarely against n: its middle, and half of it as a vector."""
    u, v = nx * tile.cos + ny * tile.sin, ny * tile.cos - nx * tile.sin
    if abs(u) >= abs(v):
        out, half = math.copysign(tile.half_width, u), math.copysign(tile.half_height, u)
        return tile.centre_x - out * tile.cos, tile.centre_y - out * tile.sin, -half * tile.sin, half * tile.cos
    out, half = math.copysign(tile.half_height, v), math.copysign(tile.half_width, v)
    return tile.centre_x + out * tile.sin, tile.centre_y - out * tile.cos, -half * tile.cos, -half * tile.sin


@inlined
def _add_pair(world: World, first: int, second: int, span: float, margin: float) -> bool:
    """Rows for the one or two points at which two tiles are within the margin. Tell whether they are."""
    a, b = world.bodies[first], world.bodies[second]
    from_a, from_b = _clearest_face(a, b), _clearest_face(b, a)
    if max(from_a[0], from_b[0]) > margin:
        return False
    on_a = from_a[0] > from_b[0]
    _, nx, ny, depth, half_face = from_a if on_a else from_b
    face, sign = world.bodies[first if on_a else second], 1.0 if on_a else -1.0
    mid_x, mid_y, half_x, half_y = _facing_edge(world.bodies[second if on_a else first], nx, ny)
    middle = (mid_y - face.centre_y) * nx - (mid_x - face.centre_x) * ny
    half = half_y * nx - half_x * ny
    for point in range(2):
        # Each end of the edge, cut back to where it is opposite the face.
        share = clamp(((2 * point - 1) * sign * half_face - middle) / half, -1.0, 1.0)
        x, y = mid_x + share * half_x, mid_y + share * half_y
        gap = (x - face.centre_x) * nx + (y - face.centre_y) * ny - depth
        if gap <= margin:
            row = new_row(world, first, second, row_key(first, second, point))
            row.a_normal, row.a_tangent = tile_levers(a, x, y, -sign * nx, -sign * ny)
            row.b_normal, row.b_tangent = tile_levers(b, x, y, sign * nx, sign * ny)
            row.friction = TILE_FRICTION
            _close_at_most(world, row, gap, span)
    return True


@kernel
def _add_boundaries(world: World, index: int, span: float, margin: float) -> None:
    tile = world.bodies[index]
    for boundary in range(CEILING_BODY, FIRST_PART):
        wall = world.bodies[boundary]
        for corner in range(4):
            point, at_top = corner % 2, corner < 2
            out, up = (2 * point - 1) * tile.half_width, tile.half_height if at_top else -tile.half_height
            x = tile.centre_x + out * tile.cos + up * tile.sin
            y = tile.centre_y + out * tile.sin - up * tile.cos
            gap = (x - wall.x) * wall.cos + (y - wall.y) * wall.sin
            if gap <= margin:
                key = row_key(index, boundary, point) if at_top else row_key(boundary, index, point)
                row = new_row(world, index, FLOOR_BODY, key)
                row.a_normal = tile_levers(tile, x, y, wall.cos, wall.sin)[0]
                _close_at_most(world, row, gap, span)


@inlined
def _add_base(world: World, index: int, span: float, margin: float) -> None:
    """What the tile's own base does: hold it upright, catch it as it rocks back, or stop it flat."""
    tile = world.bodies[index]
    lean, lever = abs(tile.angle), math.copysign(tile.reach, tile.angle)
    if lean == 0:
        row = new_row(world, index, FLOOR_BODY, row_key(index, index, 0))
        row.a_normal = tile.reach
        weight = tile.mass * world.gravity * tile.half_width * span / tile.reach
        row.low, row.high = -math.inf if tile.side < 0 else -weight, math.inf if tile.side > 0 else weight
    elif (math.pi / 2 - lean) * tile.reach <= margin:
        row = new_row(world, index, FLOOR_BODY, row_key(index, index, 1))
        row.a_normal = -lever
        _close_at_most(world, row, (math.pi / 2 - lean) * tile.reach, span)
    elif span > 0 and lean * tile.reach <= margin and abs(tile.spin) < tile.rock_spin:
        row = new_row(world, index, FLOOR_BODY, row_key(index, index, 1))
        row.a_normal = lever
        _close_at_most(world, row, lean * tile.reach, span)


@kernel
def gather_tiles(world: World, span: float, margin: float) -> None:
    """List the tiles that are awake, touched by the ball, or within the margin of a listed one; add their rows."""
    world.gathering += 1
    world.listed_count = world.awake_count
    for place in range(world.awake_count):
        world.bodies[world.listed[place]].listed = world.gathering
    for place in range(world.touch_count):
        index = world.shapes[world.touches[place]].body
        if world.bodies[index].kind == DOMINO:
            _list_tile(world, index)
    place = 0
    while place < world.listed_count:
        index = world.listed[place]
        tile = world.bodies[index]
        tile.paired = world.gathering
        for slot in range(tile.neighbour_count):
            beside = int(world.neighbours[index, slot])
            other = world.bodies[beside]
            if (
                other.paired != world.gathering
                and abs(other.centre_x - tile.centre_x) <= tile.half_across + other.half_across + margin
                and abs(other.centre_y - tile.centre_y) <= tile.half_down + other.half_down + margin
                and _add_pair(world, min(index, beside), max(index, beside), span, margin)
            ):
                _list_tile(world, beside)
        if min(min(tile.centre_x, WIDTH - tile.centre_x) - tile.half_across, tile.centre_y - tile.half_down) <= margin:
            _add_boundaries(world, index, span, margin)
        _add_base(world, index, span, margin)
        place += 1
