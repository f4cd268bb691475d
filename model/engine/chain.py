"""What set off what.

A body at rest remembers the moving thing that last pressed on it or held it. When it starts, that is a link, which is
recorded once it has moved visibly or has set off something that has. So is a shove that turns back a body that already
moves, or speeds it up markedly.
"""

import math

from model.engine.geometry import larger
from model.engine.jit import inlined, kernel
from model.engine.motion import kinetic_energy, next_speed
from model.engine.neighbours import pair_number
from model.engine.records.bodies import BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT, LINKS
from model.engine.records.rows import SPED_HIGHER, SPED_LOWER, TOGETHER, Island, Row
from model.engine.records.world import World
from model.engine.settings import CAUSE_TIME, SET_OFF_DISTANCE, SET_OFF_SPEED, SPED_UP_ENERGY, SPED_UP_SPEED, STEP


@kernel
def has_cause(world: World, body: BodyRecord) -> bool:
    return bool(world.time - body.cause.at <= CAUSE_TIME)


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


@kernel
def set_off(world: World, body: BodyRecord) -> None:
    body.rest.resting, body.rest.quick_at, body.link.pending = 0, world.time, has_cause(world, body)
    body.link.by, body.link.gate, body.link.odometer = body.cause.by, body.cause.gate, body.odometer
    body.link.at = world.time if body.cause.gate == NONE else body.cause.at
    body.link.order, body.cause.at = world.set_off_count, -math.inf
    body.rest.settling &= not body.link.pending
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
def _settle_together(world: World, row: Row) -> bool:
    """As a lever and the load that was put on it do. Neither sets the other off."""
    are_settling = world.bodies[row.a].rest.settling and world.bodies[row.b].rest.settling
    return bool(are_settling and world.pair_flags[row.pair] & TOGETHER)


@kernel
def _note_causes(world: World, island: Island, span: float) -> None:
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        impulse = max(row.normal_impulse, row.normal_force * span)  # A support that has just gone bore the second.
        if impulse > 0 and not _settle_together(world, row):
            _press(world, world.bodies[row.a], row.b, impulse)
            _press(world, world.bodies[row.b], row.a, impulse)
    for place in range(island.first_joint, island.end_joint):
        joint, equation = world.joints[world.awake_joints[place]], world.equations[world.awake_joints[place]]
        impulse = max(abs(equation.impulse), abs(joint.force) * span)
        joint.together |= world.time == 0 and equation.active
        for slot in range(equation.term_count if impulse > 0 else 0):
            body = world.bodies[equation.terms[slot].body]
            for other in range(equation.term_count):
                by = equation.terms[other].body
                if not (joint.together and body.rest.settling and world.bodies[by].rest.settling):
                    _press(world, body, by, impulse)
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
def _gain(body: BodyRecord) -> float:
    """Of kinetic energy, from the contacts of this solve."""
    after = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
    return after - kinetic_energy(body, body.free_vx, body.free_vy, body.free_spin)


@kernel
def _start_some(world: World, island: Island) -> bool:
    """Set off those that are starting and have a cause, or else the one that drives the rest. Tell whether any."""
    started, driver, least_taken = False, NONE, math.inf
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.rest.resting and next_speed(body) + abs(body.next_spin) * (body.rim - body.reach) > SET_OFF_SPEED:
            taken = _gain(body)
            if has_cause(world, body):
                set_off(world, body)
                started = True
            elif taken < least_taken:
                driver, least_taken = world.awake[place], taken
    if not started and driver != NONE:
        set_off(world, world.bodies[_pressed_partner(world, island, driver)])
    return started or driver != NONE


@inlined
def _is_sped_up(world: World, body: BodyRecord, span: float) -> bool:
    """By contacts, more than by its own weight or spring."""
    before = kinetic_energy(body, body.vx, body.vy, body.spin)
    free = kinetic_energy(body, body.free_vx, body.free_vy, body.free_spin)
    after = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
    is_turned = _is_turned_back(body)
    if not is_turned and after - free <= (larger(free - before, 0.0) if span > 0 else 0.0):
        return False
    if is_turned or world.time - body.shove.at > 1.5 * STEP:
        body.shove.energy = 0.0 if is_turned else before
    body.shove.at = world.time
    return after > SPED_UP_ENERGY * body.shove.energy and next_speed(body) > SPED_UP_SPEED


@kernel
def _goes_back(body: BodyRecord, vx: float, vy: float, spin: float) -> bool:
    return body.mass * (body.vx * vx + body.vy * vy) + body.inertia * body.spin * spin < 0


@kernel
def _is_turned_back(body: BodyRecord) -> bool:
    """By this solve. An impact has several, and what it meets in a later one did not turn it."""
    was_turned = _goes_back(body, body.free_vx, body.free_vy, body.free_spin)
    return not was_turned and _goes_back(body, body.next_vx, body.next_vy, body.next_spin)


@kernel
def _work_by(row: Row, is_a: bool, vx: float, vy: float, spin: float) -> float:
    """That one of a row's bodies does on the other, at these velocities."""
    push, rub = row.normal_impulse, row.friction_impulse
    work = spin * (row.a_spin * push + row.a_slip_spin * rub if is_a else row.b_spin * push + row.b_slip_spin * rub)
    if is_a and row.a_shifts:
        work += (row.a_x * vx + row.a_y * vy) * push + (row.a_slip_x * vx + row.a_slip_y * vy) * rub
    elif not is_a and row.b_shifts:
        work += (row.b_x * vx + row.b_y * vy) * push + (row.b_slip_x * vx + row.b_slip_y * vy) * rub
    return -work


@kernel
def _shover(world: World, island: Island, index: int) -> int:
    """What did most work on a body, if that is a fair share of what it gained. A wall that it bounces off does none."""
    body, found = world.bodies[index], NONE
    most = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin) / 4
    if not _is_turned_back(body):
        most -= kinetic_energy(body, body.free_vx, body.free_vy, body.free_spin) / 4
    for number in range(island.first_row, island.end_row):
        row = world.rows[number]
        if row.normal_impulse > 0 and (row.a == index or row.b == index):
            by, is_a = row.a + row.b - index, row.b == index
            other = world.bodies[by]
            work = larger(
                _work_by(row, is_a, other.free_vx, other.free_vy, other.free_spin),
                _work_by(row, is_a, other.next_vx, other.next_vy, other.next_spin),
            )
            if other.moves and work > most and not _settle_together(world, row):
                found, most = by, work
    return found


@kernel
def _waits_for(world: World, island: Island, index: int, by: int) -> bool:
    """Whether its cause has yet to be set off. Of two that turn each other back, the one that gains more is set off."""
    other = world.bodies[by]
    if not other.shove.is_marked:
        return bool(other.rest.resting)
    return _gain(world.bodies[index]) < _gain(other) or _shover(world, island, by) != index


@kernel
def _speed_some_up(world: World, island: Island, in_order: bool) -> bool:
    """Set off those that are marked. `in_order`, each waits until its cause has been. Tell whether any was settled."""
    changed = False
    for place in range(island.first_body, island.end_body):
        index = world.awake[place]
        body = world.bodies[index]
        if not body.shove.is_marked:
            continue
        by = _shover(world, island, index)
        if by != NONE and in_order and _waits_for(world, island, index, by):
            continue
        body.shove.is_marked, changed = 0, True
        body.shove.energy = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
        if by == NONE or by == body.link.by or world.bodies[by].link.by == index:  # The last is its own rebound.
            continue
        # A stirred heap would fill the table, so these are kept once for a pair, and leave room for the others.
        pair, flag = pair_number(index, by), SPED_LOWER if index < by else SPED_HIGHER
        if not world.pair_flags[pair] & flag and world.link_count < LINKS // 2:
            world.pair_flags[pair] |= flag
            confirm(world, index)
            body.cause.by, body.cause.gate, body.cause.at = by, NONE, world.time
            set_off(world, body)
    return changed


@kernel
def note_links(world: World, island: Island, span: float) -> None:
    """After a solve over this span. A blow can pass through several bodies at once, some moving and some at rest."""
    any_marked = False
    for place in range(island.first_body, island.end_body if island.end_body - island.first_body > 1 else 0):
        body = world.bodies[world.awake[place]]
        if not body.rest.resting and body.mass > 0 and _is_sped_up(world, body, span):
            body.shove.is_marked, any_marked = 1, True
    for index in range(island.first_row, island.end_row if world.time == 0 else 0):
        world.pair_flags[world.rows[index].pair] |= TOGETHER
    going_on = any_marked or island.has_resting != 0
    while going_on:
        going_on = any_marked and _speed_some_up(world, island, True)
        if not going_on and island.has_resting:
            _note_causes(world, island, span)
            going_on = _start_some(world, island)
    if any_marked:
        _speed_some_up(world, island, False)
