"""Where two bodies are nearest. A row is added for each place within `margin`, and the least gap is returned.

A gap that is over the margin may be an underestimate.
"""

import math

from model.engine.box_contacts import box_and_arc, two_boxes
from model.engine.geometry import pose_shapes
from model.engine.jit import kernel
from model.engine.point_contacts import point_and_arc, point_and_box
from model.engine.records.bodies import ARC, CIRCLE, BodyRecord
from model.engine.records.rows import Row
from model.engine.records.world import World
from model.engine.settings import SKEW
from model.geometry.board import WIDTH


@kernel
def swap_rows(one: Row, two: Row) -> None:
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
    return float(row.y - row.ny * row.radius + SKEW * abs(row.x - row.nx * row.radius - WIDTH / 2))


@kernel
def _put_in_order(world: World, first: int) -> None:
    """Sort the latest rows by where they are, in a way that does not tell left from right. See `two_boxes`."""
    for start in range(first + 1, world.row_count):
        for index in range(start, first, -1):
            one, two = world.rows[index - 1], world.rows[index]
            if _rank(one) <= _rank(two):
                break
            swap_rows(one, two)


@kernel
def collide(world: World, lower: BodyRecord, higher: BodyRecord, margin: float) -> float:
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
            if one.kind == ARC and two.kind == CIRCLE:
                gap = min(gap, point_and_arc(world, a, b, key, two.x, two.y, margin))
            elif one.kind == ARC:
                gap = min(gap, box_and_arc(world, a, b, key, margin))
            elif two.kind == CIRCLE:
                gap = min(gap, point_and_box(world, a, b, key, two.x, two.y, margin))
            elif one.kind == CIRCLE:
                gap = min(gap, point_and_box(world, b, a, key, one.x, one.y, margin))
            else:
                gap = min(gap, two_boxes(world, a, b, key, margin))
            key += 8
    if world.row_count > before + 1 and (key > 8 or world.shapes[lower.first_shape].kind == ARC):
        _put_in_order(world, before)
    return gap


@kernel
def gap_between(world: World, one: int, two: int, margin: float) -> float:
    """Like `collide`, but it leaves no rows."""
    before = world.row_count
    gap = collide(world, world.bodies[min(one, two)], world.bodies[max(one, two)], margin)
    world.row_count = before
    return gap
