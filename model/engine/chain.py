"""What set off what.

A body at rest remembers the moving thing that last pressed on it or held it. When it starts, that is a link, which is
recorded once it has moved visibly or has set off something that has. So is a shove that turns back a body that already
moves, or speeds it up markedly. A joint passes these on as a contact does. A motor, a push or a fan is a cause itself,
where it gives a fair share of the energy.
"""

import math

from model.engine.air import wind_work
from model.engine.equations import work_by
from model.engine.geometry import larger
from model.engine.jit import inlined, kernel
from model.engine.motion import kinetic_energy, next_speed
from model.engine.neighbours import pair_number
from model.engine.records.bodies import FIXED, BodyRecord
from model.engine.records.joints import CORD, Equation, JointRecord
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT, LINKS
from model.engine.records.rows import SPED_HIGHER, SPED_LOWER, TOGETHER, Island, Row
from model.engine.records.world import World
from model.engine.settings import CAUSE_TIME, SET_OFF_DISTANCE, SET_OFF_SPEED, SPED_UP_ENERGY, SPED_UP_SPEED, STEP


@kernel
def has_cause(world: World, body: BodyRecord) -> bool:
    return bool(world.time - body.cause.at <= CAUSE_TIME)


@kernel
def _rim_speed(body: BodyRecord) -> float:
    """What `next_speed` leaves out, since it moves no outline: the spin of a ball or a gear."""
    return float(abs(body.next_spin) * (body.rim - body.reach))


@kernel
def confirm(world: World, index: int) -> None:
    """Record a body's link if it has now moved far enough, with those that led to it."""
    body = world.bodies[index]
    spun = abs(body.angle - body.link.angle) * (body.rim - body.reach)
    if larger(body.odometer - body.link.odometer, spun) < SET_OFF_DISTANCE and body.mass > 0:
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
    body.link.order, body.link.angle, body.cause.at = world.set_off_count, body.angle, -math.inf
    body.rest.settling &= not body.link.pending
    world.set_off_count += 1


@kernel
def _offer_cause(world: World, body: BodyRecord, by: int, impulse: float) -> None:
    """The strongest of an instant counts. A gate that has just let a body go comes before any touch."""
    by_gate = body.cause.gate != NONE and world.time - body.cause.at < CAUSE_TIME / 10
    if not by_gate and (body.cause.at < world.time or impulse > body.cause.impulse):
        body.cause.by, body.cause.gate, body.cause.at, body.cause.impulse = by, NONE, world.time, impulse


@kernel
def _press(world: World, body: BodyRecord, by: int, impulse: float) -> None:
    if body.rest.resting and world.bodies[by].moves and not world.bodies[by].rest.resting:
        _offer_cause(world, body, by, impulse)


@kernel
def _drive(world: World, index: int, by: int, work: float) -> None:
    """`by` does this work of its own. If it has been trying for a while, the cause is whatever has now let it."""
    body = world.bodies[index]
    gain = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
    gain -= kinetic_energy(body, body.vx, body.vy, body.spin)
    if not body.rest.resting or work <= larger(gain, 0.0) / 4:
        return
    if by == index:
        if _rim_speed(body) > world.creep_speed:
            if world.time <= CAUSE_TIME and body.cause.gate == NONE:
                body.cause.at = -math.inf
            body.rest.settling = 0
            set_off(world, body)
    elif world.time - world.bodies[by].link.at <= CAUSE_TIME:
        _offer_cause(world, body, by, math.inf)
    elif not has_cause(world, body):
        _offer_cause(world, body, by, 0.0)


@kernel
def _settle_together(world: World, a: int, b: int, met_at_start: int) -> bool:
    """As a lever and the load that was put on it do. Neither sets the other off."""
    return bool(met_at_start and world.bodies[a].rest.settling and world.bodies[b].rest.settling)


@kernel
def _is_drive(world: World, joint: JointRecord) -> bool:
    """A motor or a push; or a coil at the start, when what it has stored is its own."""
    return bool(not joint.rigid and (joint.kind != CORD or world.time == 0))


@kernel
def _note_drives(world: World, island: Island, span: float) -> None:
    for place in range(island.first_joint, island.end_joint):
        joint, equation = world.joints[world.awake_joints[place]], world.equations[world.awake_joints[place]]
        joint.together |= world.time == 0 and equation.active
        for slot in range(equation.term_count if _is_drive(world, joint) else 0):
            _drive(world, equation.terms[slot].body, joint.owner, work_by(world, equation))
    for place in range(island.first_body, island.end_body if world.air > 0 else 0):
        body = world.bodies[world.awake[place]]
        _drive(world, world.awake[place], body.air.fan, wind_work(body, span))


@kernel
def _note_causes(world: World, island: Island, span: float) -> None:
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        impulse = max(row.normal_impulse, row.normal_force * span)  # A support that has just gone bore the second.
        if impulse > 0 and not _settle_together(world, row.a, row.b, world.pair_flags[row.pair] & TOGETHER):
            _press(world, world.bodies[row.a], row.b, impulse)
            _press(world, world.bodies[row.b], row.a, impulse)
    for place in range(island.first_joint, island.end_joint):
        joint, equation = world.joints[world.awake_joints[place]], world.equations[world.awake_joints[place]]
        impulse = max(abs(equation.impulse), abs(joint.force) * span)
        for slot in range(equation.term_count if impulse > 0 else 0):
            body = world.bodies[equation.terms[slot].body]
            for other in range(equation.term_count):
                by = equation.terms[other].body
                if not _settle_together(world, equation.terms[slot].body, by, joint.together):
                    # Whatever comes from outside an assembly comes first.
                    _press(world, body, by, impulse * (body.joining.assembly != world.bodies[by].joining.assembly))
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
        if body.rest.resting and next_speed(body) + _rim_speed(body) > SET_OFF_SPEED:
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
    """By contacts, joints and wind, more than by its own weight or spring."""
    before = kinetic_energy(body, body.vx, body.vy, body.spin)
    free = kinetic_energy(body, body.free_vx, body.free_vy, body.free_spin) - wind_work(body, span)
    after = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
    is_turned = _is_turned_back(body)
    if not is_turned and after - free <= (larger(free - before, 0.0) if span > 0 else 0.0):
        return False
    if is_turned or world.time - body.shove.at > 1.5 * STEP:
        body.shove.energy = 0.0 if is_turned else before
    body.shove.at = world.time
    return after > SPED_UP_ENERGY * body.shove.energy and larger(next_speed(body), _rim_speed(body)) > SPED_UP_SPEED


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
def _work_through(world: World, equation: Equation, slot: int) -> float:
    """That one of a joint's bodies does on the others."""
    term = equation.terms[slot]
    body = world.bodies[term.body]
    return larger(
        -equation.impulse * (term.x * body.free_vx + term.y * body.free_vy + term.spin * body.free_spin),
        -equation.impulse * (term.x * body.next_vx + term.y * body.next_vy + term.spin * body.next_spin),
    )


@kernel
def _shover(world: World, island: Island, index: int, span: float) -> int:
    """What did most work on a body, if that is a fair share of what it gained. A wall that it bounces off does none."""
    body, found = world.bodies[index], NONE
    most = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin) / 4
    if not _is_turned_back(body):
        most -= kinetic_energy(body, body.free_vx, body.free_vy, body.free_spin) / 4
    blown = wind_work(body, span)
    if blown > larger(most, 0.0):
        found, most = body.air.fan, blown
    for number in range(island.first_row, island.end_row):
        row = world.rows[number]
        if row.normal_impulse > 0 and (row.a == index or row.b == index):
            by, is_a = row.a + row.b - index, row.b == index
            other = world.bodies[by]
            work = larger(
                _work_by(row, is_a, other.free_vx, other.free_vy, other.free_spin),
                _work_by(row, is_a, other.next_vx, other.next_vy, other.next_spin),
            )
            met_at_start = world.pair_flags[row.pair] & TOGETHER
            if other.moves and work > most and not _settle_together(world, index, by, met_at_start):
                found, most = by, work
    for place in range(island.first_joint, island.end_joint if body.joined else 0):
        joint, equation = world.joints[world.awake_joints[place]], world.equations[world.awake_joints[place]]
        is_own = False
        for slot in range(equation.term_count if equation.impulse != 0 else 0):
            is_own |= equation.terms[slot].body == index
        for slot in range(equation.term_count if is_own else 0):
            by, work = equation.terms[slot].body, _work_through(world, equation, slot)
            if _is_drive(world, joint):
                by, work = joint.owner, work_by(world, equation)
            elif by == index or _settle_together(world, index, by, joint.together):
                continue
            if work > most:
                found, most = by, work
    return NONE if found == index else found


@kernel
def _waits_for(world: World, island: Island, index: int, by: int, span: float) -> bool:
    """Whether its cause has yet to be set off. Of two that turn each other back, the one that gains more is set off."""
    other = world.bodies[by]
    if not other.shove.is_marked:
        return bool(other.rest.resting)
    return _gain(world.bodies[index]) < _gain(other) or _shover(world, island, by, span) != index


@kernel
def _speed_some_up(world: World, island: Island, span: float, in_order: bool) -> bool:
    """Set off those that are marked. `in_order`, each waits until its cause has been. Tell whether any was settled."""
    changed = False
    for place in range(island.first_body, island.end_body):
        index = world.awake[place]
        body = world.bodies[index]
        if not body.shove.is_marked:
            continue
        by = _shover(world, island, index, span)
        if by != NONE and in_order and _waits_for(world, island, index, by, span):
            continue
        body.shove.is_marked, changed = 0, True
        body.shove.energy = kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
        if by == NONE or by == body.link.by:
            continue
        if world.bodies[by].link.by == index and world.bodies[by].motion != FIXED:  # Its own rebound.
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
    can_be_shoved = island.end_body - island.first_body > 1 or island.joined_count > 0 or world.air > 0
    for place in range(island.first_body, island.end_body if can_be_shoved else 0):
        body = world.bodies[world.awake[place]]
        if not body.rest.resting and body.mass > 0 and _is_sped_up(world, body, span):
            body.shove.is_marked, any_marked = 1, True
    for index in range(island.first_row, island.end_row if world.time == 0 else 0):
        world.pair_flags[world.rows[index].pair] |= TOGETHER
    if island.has_resting:
        _note_drives(world, island, span)
    going_on = any_marked or island.has_resting != 0
    while going_on:
        going_on = any_marked and _speed_some_up(world, island, span, True)
        if not going_on and island.has_resting:
            _note_causes(world, island, span)
            going_on = _start_some(world, island)
    if any_marked:
        _speed_some_up(world, island, span, False)
