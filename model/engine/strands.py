"""Where a track crosses itself, its strands lie side by side. What rides one of them passes the others.

Each place on such a track has a winding: how far the line has turned, in its loops, to get there. A line must turn
more than half a circle to meet itself, so a place that is wound that far from where a body rides is on another strand.
"""

import math

from model.engine.collide import swap_rows
from model.engine.geometry import clamp
from model.engine.jit import kernel
from model.engine.neighbours import pair_number
from model.engine.records.layout import NONE
from model.engine.records.rows import NEAR, PairRecord, Row
from model.engine.records.world import World
from model.engine.rows import recall_forces
from model.engine.settings import HOP, MARGIN, PASSING, SAME_PLACE, SUNK


@kernel
def _winding_at(world: World, row: Row, track: int) -> float:
    is_face = world.shapes[row.shape_a].body == track
    shape = world.shapes[row.shape_a if is_face else row.shape_b]
    back = row.radius + (row.gap if is_face else 0.0)
    dx, dy = row.x - back * row.nx - shape.x, row.y - back * row.ny - shape.y
    turn = math.atan2(dy * shape.cos - dx * shape.sin, dx * shape.cos + dy * shape.sin)
    half = abs(shape.winds) / 2
    return float(shape.winding + clamp(turn if shape.winds > 0 else -turn, -half, half) + half)


@kernel
def _ridden(world: World, track: int, index: int) -> float:
    """Where a body rides, or else what is pinned or glued to it: a cart follows its wheels."""
    member = index
    while True:
        number = pair_number(track, member)
        if world.pair_flags[number] & NEAR and world.pairs[number].winding != NONE:
            return float(world.pairs[number].winding)
        member = world.bodies[member].joining.next_member
        if member == index:
            return NONE


@kernel
def _is_passed(row: Row, pair: PairRecord, winding: float, ridden: float) -> bool:
    """What a body is already inside is passed too, until they are apart."""
    recall_forces(row, pair)
    wound = 0.0 if ridden == NONE else abs(winding - ridden)
    return bool(wound > math.pi or row.gap < -(PASSING if row.normal_force > 0 or wound < SAME_PLACE else SUNK))


@kernel
def _follow(world: World, pair: PairRecord, track: int, ridden: float, first: int) -> None:
    """A body rides what it touches, and goes on doing so while that is near or it is inside another strand."""
    nearest, found, is_inside = math.inf, ridden, False
    for place in range(first, world.row_count):
        row = world.rows[place]
        winding = _winding_at(world, row, track)
        if _is_passed(row, pair, winding, ridden):
            is_inside |= row.gap < 0
        elif row.gap < nearest:
            nearest, found = row.gap, winding
    is_riding = nearest <= MARGIN or (pair.winding != NONE and (nearest <= HOP or is_inside))
    pair.winding = found if is_riding else NONE


@kernel
def keep_to_strand(world: World, track: int, index: int, first: int, margin: float) -> None:
    """The rows from `first` on reach as far as HOP. Keep those of the body's own strand that are within the margin."""
    pair = world.pairs[pair_number(track, index)]
    _follow(world, pair, track, _ridden(world, track, index), first)
    ridden, kept = _ridden(world, track, index), first
    for place in range(first, world.row_count):
        row = world.rows[place]
        if row.gap <= margin and not _is_passed(row, pair, _winding_at(world, row, track), ridden):
            swap_rows(world.rows[kept], row)
            kept += 1
    world.work += 4 * (world.row_count - first)
    world.row_count = kept
