"""A circle or a corner against a box or an arc. See collide.py."""

import math

from model.engine.geometry import length
from model.engine.jit import kernel
from model.engine.records.bodies import CIRCLE, BodyRecord, Shape
from model.engine.records.results import AT_LIMIT
from model.engine.records.rows import ROWS, Row
from model.engine.records.world import World
from model.engine.settings import JOIN_GAP, MARGIN, STILL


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
def smooth_join(world: World, row: Row, mover: BodyRecord, out_x: float, out_y: float) -> None:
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
        smooth_join(world, row, world.bodies[world.shapes[row.shape_b].body], end * box.cos, end * box.sin)


@kernel
def point_and_box(world: World, a: int, b: int, key: int, x: float, y: float, margin: float) -> float:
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
def point_and_arc(world: World, a: int, b: int, key: int, x: float, y: float, margin: float) -> float:
    """A box's corner is not tried against the arc's ends, which are tried against the whole box."""
    arc, other = world.shapes[a], world.shapes[b]
    dx, dy = x - arc.x, y - arc.y
    distance = length(dx, dy)
    gap: float = abs(distance - arc.arc_radius) - arc.radius - other.radius
    if distance < margin:  # It could cross the centre, and with little to spare meet the far side unseen.
        spare = max(arc.arc_radius - arc.radius - other.radius, MARGIN)
        world.pace = max(world.pace, world.bodies[other.body].speed / spare)
    if distance > 0 and dx * arc.cos + dy * arc.sin > distance * (arc.arc_cos - 1e-12):
        if gap <= margin:
            row, side = new_row(world, a, b, key, gap), math.copysign(1.0, distance - arc.arc_radius)
            row.bend = side / distance
            row.x, row.y, row.nx, row.ny = x, y, dx * row.bend, dy * row.bend
            row.ahead, row.behind = _room_on_arc(arc, dx, dy, side), _room_on_arc(arc, dx, dy, -side)
        return gap
    gap = math.inf
    for end in range(-1, 2 if other.kind == CIRCLE else -1, 2):
        ex, ey = arc_end(arc, float(end))
        from_x, from_y = dx - ex * arc.arc_radius, dy - ey * arc.arc_radius
        distance = length(from_x, from_y) + 1e-300
        gap = min(gap, distance - arc.radius - other.radius)
        if distance - arc.radius - other.radius <= margin:
            row = new_row(world, a, b, key + 6 + end, distance - arc.radius - other.radius)
            row.x, row.y, row.nx, row.ny, row.bend = x, y, from_x / distance, from_y / distance, 1 / distance
            if arc.joined_end if end > 0 else arc.joined_start:
                smooth_join(world, row, world.bodies[other.body], -end * ey, end * ex)
    return gap
