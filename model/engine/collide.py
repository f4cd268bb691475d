"""Where two shapes are nearest. Each function adds a row for each place within `margin`, and returns the least gap.

A gap that is over the margin may be an underestimate.
"""

import math

from model.board import WIDTH
from model.engine.geometry import clamp, length, pose_shapes
from model.engine.jit import inlined, kernel
from model.engine.records import AT_LIMIT, ROWS, Body, Row, Shape, World
from model.engine.settings import JOIN_GAP, ROUNDING, SLOP, STILL

_SKEW = 0.7
"""Any slant would do that common shapes do not have."""
_PARALLEL = 0.999
"""The cosine between two faces that lie flat on each other, near enough."""


@kernel
def new_row(world: World, a: int, b: int, key: int, gap: float) -> Row:
    """The table's last row is spare: a run that needs it is over."""
    row = world.rows[world.row_count]
    if world.row_count < ROWS - 1:
        world.row_count += 1
    else:
        world.outcome = AT_LIMIT
    row.shape_a, row.shape_b, row.key, row.gap = a, b, key, gap
    row.radius, row.bend, row.ahead, row.behind = world.shapes[b].radius, 0.0, math.inf, math.inf
    return row


@kernel
def from_box(box: Shape, x: float, y: float) -> tuple[float, float, float, float]:
    """From a box's core to a point: the distance, the normal, and half the length of the face, or -1 at a corner."""
    u, v = (x - box.x) * box.cos + (y - box.y) * box.sin, (y - box.y) * box.cos - (x - box.x) * box.sin
    out_u, out_v = abs(u) - box.half_length, abs(v) - box.half_width
    if min(out_u, out_v) >= 0 and out_u + out_v > 0:
        distance, half_face = length(out_u, out_v), -1.0
        nu, nv = math.copysign(out_u / distance, u), math.copysign(out_v / distance, v)
    elif out_u > out_v:
        distance, nu, nv, half_face = out_u, math.copysign(1.0, u), 0.0, box.half_width
    else:
        distance, nu, nv, half_face = out_v, 0.0, 1.0 if v > 0 else -1.0, box.half_length
    return distance, nu * box.cos - nv * box.sin, nu * box.sin + nv * box.cos, half_face


@kernel
def _smooth_join(world: World, row: Row, mover: Body, out_x: float, out_y: float) -> None:
    """The latest row is at a joined end that points this way. Make it flat, or leave it to the track that goes on."""
    facing = row.ny * out_x - row.nx * out_y
    if (1 - abs(facing)) / row.bend - row.gap <= JOIN_GAP:  # The face stands no prouder than a join may.
        side = math.copysign(1.0, facing)
        row.nx, row.ny, row.bend, row.ahead, row.behind = -side * out_y, side * out_x, 0.0, -1.0, -1.0
        if mover.vx * out_x + mover.vy * out_y > STILL:
            world.row_count -= 1


@kernel
def _smooth_box_end(world: World, row: Row) -> None:
    box = world.shapes[row.shape_a]
    end = math.copysign(1.0, row.nx * box.cos + row.ny * box.sin)
    if box.joined_end if end > 0 else box.joined_start:
        _smooth_join(world, row, world.bodies[world.shapes[row.shape_b].body], end * box.cos, end * box.sin)


@kernel
def _point_and_box(world: World, a: int, b: int, key: int, x: float, y: float, margin: float) -> float:
    box = world.shapes[a]
    distance, nx, ny, half_face = from_box(box, x, y)
    gap: float = distance - box.radius - world.shapes[b].radius
    if gap <= margin:
        row = new_row(world, a, b, key, gap)
        row.x, row.y, row.nx, row.ny = x, y, nx, ny
        if half_face >= 0:
            along = (y - box.y) * nx - (x - box.x) * ny
            row.ahead, row.behind = half_face - along, half_face + along
        else:
            row.bend = 1 / distance
            _smooth_box_end(world, row)
    return gap


@kernel
def arc_end(arc: Shape, end: float) -> tuple[float, float]:
    """The direction from an arc's centre to its start (-1) or its end (1)."""
    return arc.cos * arc.arc_cos - end * arc.sin * arc.arc_sin, arc.sin * arc.arc_cos + end * arc.cos * arc.arc_sin


@kernel
def _room_on_arc(arc: Shape, dx: float, dy: float, end: float) -> float:
    ex, ey = arc_end(arc, end)
    room = end * (dx * ey - dy * ex)
    return room if room >= 0 and dx * ex + dy * ey > 0 else math.inf


@kernel
def _point_and_arc(world: World, a: int, b: int, key: int, x: float, y: float, margin: float) -> float:
    """A box's corner is not tried against the arc's ends, which are tried against the whole box."""
    arc, other = world.shapes[a], world.shapes[b]
    dx, dy = x - arc.x, y - arc.y
    distance = length(dx, dy)
    gap: float = abs(distance - arc.arc_radius) - arc.radius - other.radius
    if distance > 0 and dx * arc.cos + dy * arc.sin > distance * (arc.arc_cos - 1e-12):
        if gap <= margin:
            row, side = new_row(world, a, b, key, gap), math.copysign(1.0, distance - arc.arc_radius)
            row.bend = side / distance
            row.x, row.y, row.nx, row.ny = x, y, dx * row.bend, dy * row.bend
            row.ahead, row.behind = _room_on_arc(arc, dx, dy, side), _room_on_arc(arc, dx, dy, -side)
        return gap
    gap = math.inf
    for end in range(-1, 2 if other.is_circle else -1, 2):
        ex, ey = arc_end(arc, float(end))
        from_x, from_y = dx - ex * arc.arc_radius, dy - ey * arc.arc_radius
        distance = length(from_x, from_y) + 1e-300
        gap = min(gap, distance - arc.radius - other.radius)
        if distance - arc.radius - other.radius <= margin:
            row = new_row(world, a, b, key + 6 + end, distance - arc.radius - other.radius)
            row.x, row.y, row.nx, row.ny, row.bend = x, y, from_x / distance, from_y / distance, 1 / distance
            if arc.joined_end if end > 0 else arc.joined_start:
                _smooth_join(world, row, world.bodies[other.body], -end * ey, end * ex)
    return gap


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
def _box_and_arc(world: World, a: int, b: int, key: int, margin: float) -> float:
    """The box's corners against the arc, the arc's ends against the box, and the box's side against its outside."""
    arc, box = world.shapes[a], world.shapes[b]
    world.work += 8
    if _crosses_arc(arc, box):
        return -float(arc.radius)
    gap = math.inf
    for corner in range(4 if box.half_width > 0 else 2):
        x, y = _corner(box, corner)
        gap = min(gap, _point_and_arc(world, a, b, key + corner, x, y, margin))
    for end in range(-1, 2 if arc.arc_cos > -1 else -1, 2):
        ex, ey = arc_end(arc, float(end))
        x, y, before = arc.x + ex * arc.arc_radius, arc.y + ey * arc.arc_radius, world.row_count
        gap = min(gap, _point_and_box(world, b, a, key + 6 + end, x, y, margin))
        row = world.rows[before]
        if world.row_count > before and row.bend > 0:  # At a corner it is the arc's end that is round.
            distance = 1 / row.bend
            row.shape_a, row.shape_b, row.radius, row.nx, row.ny = a, b, box.radius, -row.nx, -row.ny
            row.x, row.y = x + row.nx * distance, y + row.ny * distance
            if arc.joined_end if end > 0 else arc.joined_start:
                _smooth_join(world, row, world.bodies[box.body], -end * ey, end * ex)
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
def velocity_at(world: World, shape: Shape, x: float, y: float) -> tuple[float, float]:
    body = world.bodies[shape.body]
    return (
        body.vx * shape.slide_x - body.spin * (y - body.y),
        body.vx * shape.slide_y + body.vy + body.spin * (x - body.x),
    )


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
        return _point_and_box(world, a, b, key + 2, x, y, margin)
    distance, nx, ny, _ = from_box(world.shapes[a], x, y)
    return _point_and_box(world, b, a, key + 2, x - nx * distance, y - ny * distance, margin)


@inlined
def _two_boxes(world: World, first: int, second: int, key: int, margin: float) -> float:
    """One box's edge, cut back to where it is opposite the other's face."""
    one, two = world.shapes[first], world.shapes[second]
    from_one, from_two, radii = _clearest_face(one, two), _clearest_face(two, one), one.radius + two.radius
    apart: float = max(from_one[0], from_two[0]) - radii
    if apart > margin:
        return apart
    even = radii == 0 and abs(from_one[0] - from_two[0]) < SLOP
    even = even and 0 < -from_one[1] * from_two[1] - from_one[2] * from_two[2] < _PARALLEL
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
    end = math.copysign(1.0, half_y + _SKEW * (half_x if mid_x > WIDTH / 2 else -half_x))
    for _ in range(2 if half > 0 else 1):
        share = clamp((end * half_face - middle) / half, -1.0, 1.0) if half > 0 else 0.0
        gap = height + share * rise - radii
        if gap <= margin:
            row = new_row(world, a, b, key + (((end > 0) == on_one) if half > 0 else 2), gap)
            row.x, row.y, row.nx, row.ny = mid_x + share * half_x, mid_y + share * half_y, nx, ny
            row.ahead, row.behind = half_face - middle - share * half, half_face + middle + share * half
        end = -end
    return apart


@kernel
def _swap(one: Row, two: Row) -> None:
    """Field by field: Numba takes minutes to compile the copying of a whole record."""
    one.shape_a, one.shape_b, two.shape_a, two.shape_b = two.shape_a, two.shape_b, one.shape_a, one.shape_b
    one.key, one.gap, one.radius, two.key, two.gap, two.radius = (
        two.key,
        two.gap,
        two.radius,
        one.key,
        one.gap,
        one.radius,
    )
    one.x, one.y, one.nx, one.ny, two.x, two.y, two.nx, two.ny = (
        two.x,
        two.y,
        two.nx,
        two.ny,
        one.x,
        one.y,
        one.nx,
        one.ny,
    )
    one.ahead, one.behind, two.ahead, two.behind = two.ahead, two.behind, one.ahead, one.behind
    one.bend, two.bend = two.bend, one.bend


@kernel
def _rank(row: Row) -> float:
    return float(row.y - row.ny * row.radius + _SKEW * abs(row.x - row.nx * row.radius - WIDTH / 2))


@kernel
def _put_in_order(world: World, first: int) -> None:
    """Sort the latest rows by where they are, in a way that does not tell left from right. See `_two_boxes`."""
    for start in range(first + 1, world.row_count):
        for index in range(start, first, -1):
            one, two = world.rows[index - 1], world.rows[index]
            if _rank(one) <= _rank(two):
                break
            _swap(one, two)


@kernel
def collide(world: World, lower: Body, higher: Body, margin: float) -> float:
    """All the shapes of two bodies, given in the order of their numbers. Only the lower can have an arc."""
    if not lower.posed:
        pose_shapes(world, lower)
    if not higher.posed:
        pose_shapes(world, higher)
    gap, key, before = math.inf, 0, world.row_count
    world.work += 3 * lower.shape_count * higher.shape_count
    for a in range(lower.first_shape, lower.first_shape + lower.shape_count):
        for b in range(higher.first_shape, higher.first_shape + higher.shape_count):
            one, two = world.shapes[a], world.shapes[b]
            if one.arc_radius > 0 and two.is_circle:
                gap = min(gap, _point_and_arc(world, a, b, key, two.x, two.y, margin))
            elif one.arc_radius > 0:
                gap = min(gap, _box_and_arc(world, a, b, key, margin))
            elif two.is_circle:
                gap = min(gap, _point_and_box(world, a, b, key, two.x, two.y, margin))
            elif one.is_circle:
                gap = min(gap, _point_and_box(world, b, a, key, one.x, one.y, margin))
            else:
                gap = min(gap, _two_boxes(world, a, b, key, margin))
            key += 8
    if world.row_count > before + 1 and (key > 8 or world.shapes[lower.first_shape].arc_radius > 0):
        _put_in_order(world, before)
    return gap


@kernel
def gap_between(world: World, one: int, two: int, margin: float) -> float:
    """Like `collide`, but it leaves no rows."""
    before = world.row_count
    gap = collide(world, world.bodies[min(one, two)], world.bodies[max(one, two)], margin)
    world.row_count = before
    return gap
