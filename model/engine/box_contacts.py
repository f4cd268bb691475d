"""A box against an arc or another box. See collide.py."""

import math

from model.engine.geometry import clamp, length, velocity_at
from model.engine.jit import inlined, kernel
from model.engine.point_contacts import arc_end, from_box, new_row, point_and_arc, point_and_box, smooth_join
from model.engine.records.bodies import Shape
from model.engine.records.rows import Row
from model.engine.records.world import World
from model.engine.settings import ROUNDING, SKEW, SLOP
from model.geometry.board import WIDTH

_PARALLEL = 0.999
"""The cosine between two faces that lie flat on each other, near enough."""
_SQUARE = math.sqrt(1 - _PARALLEL**2)
"""And between two that are square to each other, as the top and the side of boxes that lie flat."""


@kernel
def _corner(box: Shape, corner: int) -> tuple[float, float]:
    """Corners 0 and 1 are also the ends of a core that is a line."""
    u = box.half_length if corner == 0 or corner == 3 else -box.half_length
    v = box.half_width if corner < 2 else -box.half_width
    return box.x + u * box.cos - v * box.sin, box.y + u * box.sin + v * box.cos


@kernel
def _crosses_arc(arc: Shape, box: Shape) -> bool:
    """Whether the box's core cuts or holds the arc's centre line, as only one that starts there can."""
    if from_box(box, arc.x + arc.cos * arc.arc_radius, arc.y + arc.sin * arc.arc_radius)[0] < SLOP:
        return True
    for corner in range(4):
        (x0, y0), (x1, y1) = _corner(box, corner), _corner(box, (corner + 1) % 4)
        side = length(x1 - x0, y1 - y0) + 1e-300
        ux, uy, dx, dy = (x1 - x0) / side, (y1 - y0) / side, x0 - arc.x, y0 - arc.y
        square = arc.arc_radius**2 - (dx * uy - dy * ux) ** 2
        for root in range(-1, 2 if square > 0 else -1, 2):
            along = root * math.sqrt(square) - dx * ux - dy * uy
            facing = (dx + along * ux) * arc.cos + (dy + along * uy) * arc.sin
            if 0 < along < side and facing >= arc.arc_radius * arc.arc_cos:
                return True
    return False


@kernel
def box_and_arc(world: World, a: int, b: int, key: int, margin: float) -> float:
    """The box's corners against the arc, the arc's ends against the box, and the box's side against its outside."""
    arc, box = world.shapes[a], world.shapes[b]
    world.work += 8
    if _crosses_arc(arc, box):
        return -float(arc.radius)
    gap = math.inf
    for corner in range(4 if box.half_width > 0 else 2):
        x, y = _corner(box, corner)
        gap = min(gap, point_and_arc(world, a, b, key + corner, x, y, margin))
    for end in range(-1, 2 if arc.arc_cos > -1 else -1, 2):
        ex, ey = arc_end(arc, float(end))
        x, y, before = arc.x + ex * arc.arc_radius, arc.y + ey * arc.arc_radius, world.row_count
        gap = min(gap, point_and_box(world, b, a, key + 6 + end, x, y, margin))
        row = world.rows[before]
        if world.row_count > before and row.bend > 0:  # At a corner it is the arc's end that is round.
            distance = 1 / row.bend
            row.shape_a, row.shape_b, row.radius, row.nx, row.ny = a, b, box.radius, -row.nx, -row.ny
            row.x, row.y = x + row.nx * distance, y + row.ny * distance
            if arc.joined_end if end > 0 else arc.joined_start:
                smooth_join(world, row, world.bodies[box.body], -end * ey, end * ex)
    distance, nx, ny, half_face = from_box(box, arc.x, arc.y)
    if half_face > 0 and distance > arc.arc_radius - SLOP and -nx * arc.cos - ny * arc.sin > arc.arc_cos - ROUNDING:
        outside = distance - arc.arc_radius - arc.radius - box.radius
        gap = min(gap, outside)
        if outside <= margin:
            row = new_row(world, b, a, key + 4, outside)
            row.x, row.y, row.nx, row.ny, row.radius = arc.x, arc.y, nx, ny, arc.arc_radius + arc.radius
    return gap


@kernel
def _clearest_face(box: Shape, other: Shape) -> tuple[float, float, float, float, float]:
    """The face of `box` that `other` is furthest beyond: that distance, its normal, its depth and half its length."""
    dx, dy = other.x - box.x, other.y - box.y
    along, across = abs(box.cos * other.cos + box.sin * other.sin), abs(box.cos * other.sin - box.sin * other.cos)
    u, v = dx * box.cos + dy * box.sin, dy * box.cos - dx * box.sin
    end_gap = abs(u) - box.half_length - other.half_length * along - other.half_width * across
    side_gap = abs(v) - box.half_width - other.half_length * across - other.half_width * along
    if end_gap > side_gap:
        sign = math.copysign(1.0, u)
        return end_gap, sign * box.cos, sign * box.sin, box.half_length, box.half_width
    sign = 1.0 if v > 0 else -1.0
    return side_gap, -sign * box.sin, sign * box.cos, box.half_width, box.half_length


@kernel
def _facing_edge(box: Shape, nx: float, ny: float) -> tuple[float, float, float, float]:
    """The edge that faces most squarely against n: its middle, and half of it, along n turned clockwise."""
    u, v = nx * box.cos + ny * box.sin, ny * box.cos - nx * box.sin
    if abs(u) > abs(v):
        out, half = math.copysign(box.half_length, u), math.copysign(box.half_width, u)
        return box.x - out * box.cos, box.y - out * box.sin, -half * box.sin, half * box.cos
    out, half = math.copysign(box.half_width, v), math.copysign(box.half_length, v)
    return box.x + out * box.sin, box.y - out * box.cos, -half * box.cos, -half * box.sin


@kernel
def _foremost(box: Shape, nx: float, ny: float) -> tuple[float, float]:
    u = math.copysign(box.half_length, nx * box.cos + ny * box.sin)
    v = math.copysign(box.half_width, ny * box.cos - nx * box.sin)
    return box.x + u * box.cos - v * box.sin, box.y + u * box.sin + v * box.cos


@kernel
def _point_to_point(world: World, a: int, b: int, key: int, nx: float, ny: float) -> bool:
    """Sharp corners that meet dead on push along n, between their faces, so that neither is favoured."""
    size = length(nx, ny)
    nx, ny = nx / size, ny / size
    (x0, y0), (x1, y1) = _foremost(world.shapes[a], nx, ny), _foremost(world.shapes[b], -nx, -ny)
    if abs((y1 - y0) * nx - (x1 - x0) * ny) > SLOP:
        return False
    row = new_row(world, a, b, key + 2, (x1 - x0) * nx + (y1 - y0) * ny)
    row.x, row.y, row.nx, row.ny, row.ahead, row.behind = x1, y1, nx, ny, -1.0, -1.0
    return True


@kernel
def _sharp_corners(world: World, row: Row, side: float, beside: float) -> None:
    """The latest row's point is `beside` the end of its face. It holds only if the corners would cut into each other.

    Otherwise a block would catch on the joint between two others that it slides over.
    """
    ax, ay = velocity_at(world, world.shapes[row.shape_a], row.x, row.y)
    bx, by = velocity_at(world, world.shapes[row.shape_b], row.x, row.y)
    dx, dy, tx, ty = 1.5 * world.span * (bx - ax), 1.5 * world.span * (by - ay), -side * row.ny, side * row.nx
    ahead, aside = row.gap + dx * row.nx + dy * row.ny, beside + dx * tx + dy * ty
    row.ahead = row.behind = -1.0
    if max(ahead, aside) > -SLOP:
        world.row_count -= 1
    elif aside > ahead:
        row.gap, row.nx, row.ny = beside, tx, ty


@kernel
def _round_corners(world: World, a: int, b: int, key: int, x: float, y: float, margin: float) -> float:
    """x, y is a corner of b. If the round end is a joined one, it must be the face's."""
    if not (world.shapes[b].joined_start or world.shapes[b].joined_end):
        return point_and_box(world, a, b, key + 2, x, y, margin)
    distance, nx, ny, _ = from_box(world.shapes[a], x, y)
    return point_and_box(world, b, a, key + 2, x - nx * distance, y - ny * distance, margin)


@inlined
def two_boxes(world: World, first: int, second: int, key: int, margin: float) -> float:
    """One box's edge, cut back to where it is opposite the other's face."""
    one, two = world.shapes[first], world.shapes[second]
    from_one, from_two, radii = _clearest_face(one, two), _clearest_face(two, one), one.radius + two.radius
    apart: float = max(from_one[0], from_two[0]) - radii
    if apart > margin:
        return apart
    even = radii == 0 and abs(from_one[0] - from_two[0]) < SLOP
    even = even and _SQUARE < -from_one[1] * from_two[1] - from_one[2] * from_two[2] < _PARALLEL
    if even and _point_to_point(world, first, second, key, from_one[1] - from_two[1], from_one[2] - from_two[2]):
        return apart
    on_one = from_one[0] > from_two[0] - 1e-7
    _, nx, ny, depth, half_face = from_one if on_one else from_two
    a, b = (first, second) if on_one else (second, first)
    face = world.shapes[a]
    mid_x, mid_y, half_x, half_y = _facing_edge(world.shapes[b], nx, ny)
    middle, half = (mid_y - face.y) * nx - (mid_x - face.x) * ny, half_y * nx - half_x * ny
    height, rise = (mid_x - face.x) * nx + (mid_y - face.y) * ny - depth, half_x * nx + half_y * ny
    beside = abs(middle) - half - half_face
    if radii > 0 and apart + radii > 0:
        end = -math.copysign(1.0, middle if beside >= 0 else rise)
        along, up = middle + end * half, height + end * rise
        past = along - clamp(along, -half_face, half_face)
        if beside >= 0 or (past != 0 and end * (past * half + up * rise) <= 0):
            return _round_corners(world, a, b, key, mid_x + end * half_x, mid_y + end * half_y, margin)
    elif beside > -SLOP and apart >= -SLOP:
        side = math.copysign(1.0, middle)
        row = new_row(world, a, b, key + 2, height - side * rise)
        row.x, row.y, row.nx, row.ny = mid_x - side * half_x, mid_y - side * half_y, nx, ny
        _sharp_corners(world, row, side, beside)
        return apart
    # Which end comes first must not depend on left and right, or a mirrored build would be solved in another order.
    end = math.copysign(1.0, half_y + SKEW * (half_x if mid_x > WIDTH / 2 else -half_x))
    for _ in range(2 if half > 0 else 1):
        share = clamp((end * half_face - middle) / half, -1.0, 1.0) if half > 0 else 0.0
        gap = height + share * rise - radii
        if gap <= margin:
            row = new_row(world, a, b, key + (((end > 0) == on_one) if half > 0 else 2), gap)
            row.x, row.y, row.nx, row.ny = mid_x + share * half_x, mid_y + share * half_y, nx, ny
            row.ahead, row.behind = half_face - middle - share * half, half_face + middle + share * half
        end = -end
    return apart
