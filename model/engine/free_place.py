"""Moving a ball that starts inside a part to the nearest free place."""

import math

from model.engine.geometry import least_gap, probe
from model.engine.jit import kernel
from model.engine.records import NONE, World
from model.engine.settings import FREE_PLACE_GRID, FREE_PLACE_RANGE, TOUCHING


@kernel
def _blocker(world: World, x: float, y: float, first: int) -> int:
    """A place in `near` whose shape overlaps a ball at x, y. What blocked the last try is the likeliest."""
    for count in range(world.near_count):
        place = (first + count) % world.near_count
        if probe(world, world.shapes[world.near[place]], x, y, 0.0)[0] < -TOUCHING:
            return int(place)
    return NONE


@kernel
def _try_place(world: World, x: float, y: float, first: int) -> int:
    blocker = _blocker(world, x, y, first)
    if blocker == NONE:
        world.ball.x, world.ball.y = x, y
    return blocker


@kernel
def free_the_ball(world: World) -> bool:
    """Tell whether the ball is now free; `moved` tells whether that took a move."""
    x, y = world.ball.x, world.ball.y
    for index in range(world.shape_count):
        if least_gap(world, world.shapes[index], x, y) <= FREE_PLACE_RANGE:
            world.near[world.near_count] = index
            world.near_count += 1
    blocker = _blocker(world, x, y, 0)
    if blocker == NONE:
        return True
    world.moved = 1
    # Straight out of one shape is the shortest way there can be.
    for place in range(world.near_count):
        gap, nx, ny = probe(world, world.shapes[world.near[place]], x, y, 0.0)
        if gap < 0 and _try_place(world, x - gap * nx, y - gap * ny, blocker) == NONE:
            return True
    for ring in range(1, int(FREE_PLACE_RANGE / FREE_PLACE_GRID) + 1):
        distance, places = ring * FREE_PLACE_GRID, 8 * ring
        for count in range(places):  # From straight up, to right and left in turn.
            turn = (count + 1) // 2 * (math.tau if count % 2 else -math.tau) / places
            blocker = _try_place(world, x + distance * math.sin(turn), y - distance * math.cos(turn), blocker)
            if blocker == NONE:
                return True
    return False
