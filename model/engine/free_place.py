"""Moving each free body that starts inside something to the nearest free place."""

import math

from model.engine.collide import collide, gap_between
from model.engine.jit import kernel
from model.engine.neighbours import boxes_overlap, can_meet, set_box
from model.engine.records.bodies import FREE
from model.engine.records.layout import NONE
from model.engine.records.world import World
from model.engine.settings import FREE_PLACE_GRID, FREE_PLACE_RANGE, TOUCHING
from model.geometry.board import WIDTH

_WAITING, _PLACED = 1, 2
"""Values of `shifted`."""


@kernel
def _blocker(world: World, index: int, first: int, earlier_only: bool) -> int:
    """Something that a body overlaps, where it now is. What blocked the last try is the likeliest."""
    set_box(world, index, 0.0)
    for count in range(world.body_count):
        beside = (first + count) % world.body_count
        other = world.bodies[beside]
        if (
            other.sensor
            or other.launch.shifted == _WAITING
            or (earlier_only and other.motion == FREE and beside > index)
        ):
            continue
        is_near = boxes_overlap(world, index, beside) and can_meet(world, index, beside)
        if is_near and gap_between(world, index, beside, 0.0) < -TOUCHING:
            return int(beside)
    return NONE


@kernel
def _try_place(world: World, index: int, x: float, y: float, first: int) -> int:
    world.bodies[index].x, world.bodies[index].y = x, y
    return _blocker(world, index, max(first, 0), False)


@kernel
def _way_out(world: World, index: int, beside: int) -> tuple[float, float]:
    """The shortest move that would clear one other body."""
    world.row_count = 0
    collide(world, world.bodies[min(index, beside)], world.bodies[max(index, beside)], 0.0)
    dx = dy = deepest = 0.0
    for number in range(world.row_count):
        row = world.rows[number]
        if row.gap < deepest:
            deepest, out = row.gap, -row.gap if world.shapes[row.shape_b].body == index else row.gap
            dx, dy = out * row.nx, out * row.ny
    world.row_count = 0
    return dx, dy


@kernel
def _find_place(world: World, index: int) -> bool:
    x, y = world.bodies[index].x, world.bodies[index].y
    for beside in range(world.body_count):
        other = world.bodies[beside]
        blocker = _try_place(world, index, x, y, beside)
        if blocker == NONE:
            return True
        if blocker == beside and not other.sensor:
            dx, dy = _way_out(world, index, beside)
            if _try_place(world, index, x + dx, y + dy, beside) == NONE:
                return True
    blocker, inward = 0, math.tau if x <= WIDTH / 2 else -math.tau
    for ring in range(1, int(FREE_PLACE_RANGE / FREE_PLACE_GRID) + 1):
        distance, places = ring * FREE_PLACE_GRID, 8 * ring
        for count in range(places):  # From straight up, to each side in turn.
            turn = (count + 1) // 2 * (inward if count % 2 else -inward) / places
            blocker = _try_place(world, index, x + distance * math.sin(turn), y - distance * math.cos(turn), blocker)
            if blocker == NONE:
                return True
    return False


@kernel
def free_the_bodies(world: World) -> bool:
    """Tell whether there was room for all. `shifted` tells which ones were moved."""
    for index in range(world.body_count):
        body = world.bodies[index]
        if body.motion == FREE and _blocker(world, index, 0, True) != NONE:
            body.launch.shifted = _WAITING
    for index in range(world.body_count):
        body = world.bodies[index]
        if body.launch.shifted:
            if not _find_place(world, index):
                return False
            body.launch.shifted = _PLACED
            world.shifted_count += 1
    return True
