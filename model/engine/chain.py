"""What set off what.

A body at rest remembers the moving thing that last pressed on it or held it. When it starts, that is a link, which is
recorded once it has moved visibly or has set off something that has.
"""

import math

from model.engine.jit import kernel
from model.engine.motion import kinetic_energy, next_speed
from model.engine.records.bodies import BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT, LINKS
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import CAUSE_TIME, SET_OFF_DISTANCE, SET_OFF_SPEED


@kernel
def has_cause(world: World, body: BodyRecord) -> bool:
    return bool(world.time - body.cause.at <= CAUSE_TIME)


@kernel
def set_off(world: World, body: BodyRecord) -> None:
    body.rest.resting, body.rest.quick_at, body.link.pending = 0, world.time, has_cause(world, body)
    body.link.by, body.link.gate, body.link.odometer = body.cause.by, body.cause.gate, body.odometer
    body.link.at = world.time if body.cause.gate == NONE else body.cause.at
    body.link.order, body.cause.at = world.set_off_count, -math.inf
    world.set_off_count += 1


@kernel
def _press(world: World, body: BodyRecord, by: int, impulse: float) -> None:
    """A gate that has just let a body go comes before any touch."""
    other = world.bodies[by]
    if body.rest.resting and other.moves and not other.rest.resting:
        by_gate = body.cause.gate != NONE and world.time - body.cause.at < CAUSE_TIME / 10
        if not by_gate and (body.cause.at < world.time or impulse > body.cause.impulse):
            body.cause.by, body.cause.gate, body.cause.at, body.cause.impulse = by, NONE, world.time, impulse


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
            if other.rest.resting and other.moves and has_cause(world, other) and next_speed(other) > world.creep_speed:
                return int(row.a + row.b - index)
    return index


@kernel
def _start_some(world: World, island: Island) -> bool:
    """Set off those that are starting and have a cause, or else the one that drives the rest. Tell whether any."""
    started, driver, least_taken = False, NONE, math.inf
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.rest.resting and next_speed(body) + abs(body.next_spin) * (body.rim - body.reach) > SET_OFF_SPEED:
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
    if body.odometer - body.link.odometer < SET_OFF_DISTANCE and body.mass > 0:
        return
    while body.link.pending:
        if world.link_count == LINKS:
            world.outcome = AT_LIMIT
            return
        link = world.links[world.link_count]
        world.link_count += 1
        link.t, link.order, link.target = body.link.at, body.link.order, index
        link.by, link.through, body.link.pending = body.link.by, body.link.gate, 0
        index, body = link.by, world.bodies[link.by]
        if body.link.order > link.order:
            return
