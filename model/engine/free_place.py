"""Moving each free body that starts inside something to the nearest free place, with all that is fixed to it."""

import math

from model.engine.collide import collide, gap_between
from model.engine.jit import kernel
from model.engine.neighbours import boxes_overlap, can_meet, set_box
from model.engine.records.layout import NONE
from model.engine.records.world import World
from model.engine.settings import FREE_PLACE_GRID, FREE_PLACE_RANGE, TOUCHING
from model.geometry.board import WIDTH

_WAITING, _PLACED = 1, 2
"""Values of `shifted`."""


@kernel
def _blocker_of(world: World, index: int, first: int, earlier_only: bool) -> int:
    """Something that a body overlaps, where it now is. What blocked the last try is the likeliest."""
    set_box(world, index, 0.0)
    assembly = world.bodies[index].joining.assembly
    for count in range(world.body_count):
        beside = (first + count) % world.body_count
        other = world.bodies[beside]
        is_later = earlier_only and other.joining.loose and other.joining.assembly > assembly
        if other.sensor or other.launch.shifted == _WAITING or is_later or other.joining.assembly == assembly:
            continue
        is_near = boxes_overlap(world, index, beside) and can_meet(world, index, beside)
        if is_near and gap_between(world, index, beside, 0.0) < -TOUCHING:
            return int(beside)
    return NONE


@kernel
def _try_place(world: World, assembly: int, dx: float, dy: float, first: int, earlier_only: bool) -> int:
    """Put it this far from where it was declared. Return something that it then overlaps."""
    index, blocker = assembly, NONE
    while True:
        body = world.bodies[index]
        body.x, body.y, body.posed = body.launch.x + dx, body.launch.y + dy, 0
        if blocker == NONE:
            blocker = _blocker_of(world, index, max(first, 0), earlier_only)
        index = body.joining.next_member
        if index == assembly:
            return blocker


@kernel
def _way_out(world: World, assembly: int, beside: int) -> tuple[float, float]:
    """The shortest move that would clear one other body."""
    dx = dy = deepest = 0.0
    index = assembly
    while True:
        world.row_count = 0
        collide(world, world.bodies[min(index, beside)], world.bodies[max(index, beside)], 0.0)
        for number in range(world.row_count):
            row = world.rows[number]
            if row.gap < deepest:
                deepest, out = row.gap, -row.gap if world.shapes[row.shape_b].body == index else row.gap
                dx, dy = out * row.nx, out * row.ny
        world.row_count, index = 0, world.bodies[index].joining.next_member
        if index == assembly:
            return dx, dy


@kernel
def _find_place(world: World, assembly: int) -> bool:
    for beside in range(world.body_count):
        blocker = _try_place(world, assembly, 0.0, 0.0, beside, False)
        if blocker == NONE:
            return True
        if blocker == beside:
            dx, dy = _way_out(world, assembly, beside)
            if _try_place(world, assembly, dx, dy, beside, False) == NONE:
                return True
    blocker, inward = 0, math.tau if world.bodies[assembly].launch.x <= WIDTH / 2 else -math.tau
    for ring in range(1, int(FREE_PLACE_RANGE / FREE_PLACE_GRID) + 1):
        distance, places = ring * FREE_PLACE_GRID, 8 * ring
        for count in range(places):  # From straight up, to each side in turn.
            turn = (count + 1) // 2 * (inward if count % 2 else -inward) / places
            blocker = _try_place(world, assembly, distance * math.sin(turn), -distance * math.cos(turn), blocker, False)
            if blocker == NONE:
                return True
    return False


@kernel
def _mark(world: World, assembly: int, shifted: int) -> None:
    for index in range(assembly, world.body_count):
        if world.bodies[index].joining.assembly == assembly:
            world.bodies[index].launch.shifted = shifted


@kernel
def free_the_bodies(world: World) -> bool:
    """Tell whether there was room for all. `shifted` tells which ones were moved."""
    for index in range(world.body_count):
        joining = world.bodies[index].joining
        if joining.loose and joining.assembly == index and _try_place(world, index, 0.0, 0.0, 0, True) != NONE:
            _mark(world, index, _WAITING)
    for index in range(world.body_count):
        if world.bodies[index].launch.shifted == _WAITING:
            if not _find_place(world, index):
                return False
            _mark(world, index, _PLACED)
            world.shifted_count += 1
    return True
