"""What set off what.

A body at rest remembers the moving thing that last pressed on it or held it. When it starts, that is a link, which is
recorded once it has moved visibly or has set off something that has.
"""

import math

from model.engine.jit import kernel
from model.engine.motion import kinetic_energy, next_speed
from model.engine.records import AT_LIMIT, LINKS, NONE, Body, Island, World
from model.engine.settings import CAUSE_TIME, SET_OFF_DISTANCE, SET_OFF_SPEED


@kernel
def has_cause(world: World, body: Body) -> bool:
    return bool(world.time - body.cause_at <= CAUSE_TIME)


@kernel
def set_off(world: World, body: Body) -> None:
    body.resting, body.quick_at, body.pending = 0, world.time, has_cause(world, body)
    body.set_off_by, body.set_off_gate, body.set_off_odometer = body.cause, body.cause_gate, body.odometer
    body.set_off_at = world.time if body.cause_gate == NONE else body.cause_at
    body.set_off_order, body.cause_at = world.set_off_count, -math.inf
    world.set_off_count += 1


@kernel
def _press(world: World, body: Body, by: int, impulse: float) -> None:
    """A gate that has just let a body go comes before any touch."""
    other = world.bodies[by]
    if body.resting and other.moves and not other.resting:
        by_gate = body.cause_gate != NONE and world.time - body.cause_at < CAUSE_TIME / 10
        if not by_gate and (body.cause_at < world.time or impulse > body.cause_impulse):
            body.cause, body.cause_gate, body.cause_at, body.cause_impulse = by, NONE, world.time, impulse


@kernel
def _note_causes(world: World, island: Island, span: float) -> None:
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        impulse = max(row.normal_impulse, row.normal_force * span)  # A support that has just gone bore the second.
        if impulse > 0:
            _press(world, world.bodies[row.a], row.b, impulse)
            _press(world, world.bodies[row.b], row.a, impulse)
    world.work += (island.end_row - island.first_row) >> 1


@kernel
def _pressed_partner(world: World, island: Island, index: int) -> int:
    """Something that touches this body and is being pressed, though it is too slow to have started."""
    for number in range(island.first_row, island.end_row):
        row = world.rows[number]
        if row.normal_impulse > 0 and (row.a == index or row.b == index):
            other = world.bodies[row.a + row.b - index]
            if other.resting and other.moves and has_cause(world, other) and next_speed(other) > world.creep_speed:
                return int(row.a + row.b - index)
    return index


@kernel
def _start_some(world: World, island: Island) -> bool:
    """Set off those that are starting and have a cause, or else the one that drives the rest. Tell whether any."""
    started, driver, least_taken = False, NONE, math.inf
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.resting and next_speed(body) + abs(body.next_spin) * (body.rim - body.reach) > SET_OFF_SPEED:
            taken = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
            taken -= kinetic_energy(body, body.free_vx, body.free_vy, body.free_spin)
            if has_cause(world, body):
                set_off(world, body)
                started = True
            elif taken < least_taken:
                driver, least_taken = world.awake[place], taken
    if not started and driver != NONE:
        set_off(world, world.bodies[_pressed_partner(world, island, driver)])
    return started or driver != NONE


@kernel
def note_starts(world: World, island: Island, span: float) -> None:
    """After a solve over this span."""
    starting = island.has_resting != 0
    while starting:
        _note_causes(world, island, span)
        starting = _start_some(world, island)


@kernel
def confirm(world: World, index: int) -> None:
    """Record a body's link if it has now moved far enough, with those that led to it."""
    body = world.bodies[index]
    if body.odometer - body.set_off_odometer < SET_OFF_DISTANCE and body.mass > 0:
        return
    while body.pending:
        if world.link_count == LINKS:
            world.outcome = AT_LIMIT
            return
        link = world.links[world.link_count]
        world.link_count += 1
        link.t, link.order, link.target = body.set_off_at, body.set_off_order, index
        link.by, link.through, body.pending = body.set_off_by, body.set_off_gate, 0
        index, body = link.by, world.bodies[link.by]
        if body.set_off_order > link.order:
            return
