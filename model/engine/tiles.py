"""How dominoes move and rest. A tile keeps one spin through a substep (the symplectic Euler rule)."""

import math

from model.engine.geometry import turned
from model.engine.jit import kernel
from model.engine.records import Body, World
from model.engine.settings import SHORTEST_SPAN, SOLVER_SHARE, STILL, TILE_REST, TILE_STRIDE, TILE_TURN


@kernel
def pose_tile(tile: Body) -> None:
    pivot = math.copysign(tile.half_width, tile.angle)
    tile.pivot_x = tile.x + pivot
    tile.centre_x = tile.pivot_x - pivot * tile.cos + tile.half_height * tile.sin
    tile.centre_y = tile.y - pivot * tile.sin - tile.half_height * tile.cos
    tile.half_across = tile.half_width * abs(tile.cos) + tile.half_height * abs(tile.sin)
    tile.half_down = tile.half_width * abs(tile.sin) + tile.half_height * abs(tile.cos)


@kernel
def rest_speed(world: World) -> float:
    return float(world.gravity * TILE_REST + STILL)


@kernel
def tile_tolerance(world: World, fastest: float) -> float:
    return SOLVER_SHARE * fastest + rest_speed(world) / 10


@kernel
def plan_tiles(world: World, span: float) -> None:
    """Set each listed tile's `trial` to the spin that gravity alone would give it."""
    for place in range(world.listed_count):
        tile = world.bodies[world.listed[place]]
        tile.trial = tile.spin
        if tile.angle != 0:
            tile.trial += tile.give * tile.mass * world.gravity * (tile.centre_x - tile.pivot_x) * span


@kernel
def fastest_tile(world: World, count: int) -> float:
    """The highest trial speed of any corner among the first tiles of the list. A small tile counts as larger."""
    fastest = 0.0
    for place in range(count):
        tile = world.bodies[world.listed[place]]
        fastest = max(fastest, abs(tile.trial) * max(tile.reach, TILE_STRIDE / TILE_TURN))
    return fastest


@kernel
def correct_sides(world: World) -> bool:
    """Where an upright tile tips against what one of its rows assumed, fix its side. Tell whether any did."""
    corrected = False
    for place in range(world.listed_count):
        tile = world.bodies[world.listed[place]]
        tips = tile.angle == 0 and tile.side == 0 and abs(tile.trial) * tile.reach >= STILL
        if tips and (tile.guessed_left if tile.trial > 0 else tile.guessed_right):
            tile.side = 1 if tile.trial > 0 else -1
            corrected = True
    return corrected


@kernel
def time_to_upright(world: World) -> float:
    """Until just after the next fast tile rocks onto its other edge, where its levers change."""
    soonest = math.inf
    for place in range(world.awake_count):
        tile = world.bodies[world.listed[place]]
        if tile.angle * tile.spin < 0 and abs(tile.spin) >= tile.rock_spin:
            soonest = min(soonest, -tile.angle / tile.spin)
    return soonest + SHORTEST_SPAN


@kernel
def move_tiles(world: World, span: float) -> None:
    """Turn the listed tiles, and leave in `trial` the mean spin at which impulses did their work."""
    for place in range(world.listed_count):
        tile = world.bodies[world.listed[place]]
        spin, before = tile.trial, tile.angle
        tile.trial = (tile.spin + spin) / 2
        tile.side = tile.guessed_left = tile.guessed_right = 0
        if before == 0 and abs(spin) * tile.reach < STILL:
            tile.spin = 0.0
            continue
        tile.angle += spin * span
        tile.cos, tile.sin = turned(tile.cos, tile.sin, spin * span)
        tile.spin = spin
        if spin * before < 0 and abs(tile.angle) * tile.reach < rest_speed(world) * span:
            tile.angle, tile.cos, tile.sin, tile.spin = 0.0, 1.0, 0.0, 0.0
        elif tile.angle * before < 0:
            tile.spin *= tile.rock_keep
        world.account.impact_loss += tile.inertia * (spin * spin - tile.spin * tile.spin) / 2  # The base's slap.
        pose_tile(tile)


@kernel
def wake_struck_tiles(world: World) -> None:
    """After an impact, wake the listed tiles that it set turning."""
    for place in range(world.awake_count, world.listed_count):
        index = world.listed[place]
        if world.bodies[index].spin != 0:  # If only by a solver's error, it sleeps again after a substep.
            world.listed[world.awake_count] = index
            world.awake_count += 1
    world.listed_count = world.awake_count
