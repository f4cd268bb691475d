"""Solving an island's joints exactly, together with the contacts that bear on them.

Sweeps alone would take thousands of turns to carry a heavy load along a light chain. Here the equations whose impulses
are between their bounds are solved at once, by an LDLᵀ factorisation that keeps each row from its first entry. Sweeps
still decide which those are (Morales, Nocedal and Smelyanskiy, Numerische Mathematik 111, 2008).
"""

import math

from model.engine.equations import add_term, residual, set_impulse, weigh
from model.engine.geometry import larger
from model.engine.jit import kernel
from model.engine.records.joints import EQUATIONS, MATRIX, TERMS, Equation
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT
from model.engine.records.rows import FRICTION, PUSHES, Island, Row
from model.engine.records.world import World
from model.engine.settings import COMPLIANCE

_NORMAL, _SLIP, _ROLL = range(3)
_WITHIN = 1 - 1e-9
"""Friction under this share of its limit is holding."""


@kernel
def _list(world: World, number: int) -> None:
    equation = world.equations[number]
    if equation.active and equation.low < equation.impulse < equation.high:
        world.matrix_rows[world.free_count].equation = number
        world.free_count += 1


@kernel
def _lend(world: World, index: int, component: int, impulse: float, limit: float, start_speed: float) -> None:
    """Make an equation of one of a row's impulses. Friction's target is that of `_resisting` in solver.py."""
    if world.equation_count == EQUATIONS or abs(impulse) >= _WITHIN * limit:
        return
    row, equation = world.rows[index], world.equations[world.equation_count]
    if component == _NORMAL:
        a_x, a_y, a_spin, b_x, b_y, b_spin = row.a_x, row.a_y, row.a_spin, row.b_x, row.b_y, row.b_spin
    elif component == _SLIP:
        a_x, a_y, a_spin = row.a_slip_x, row.a_slip_y, row.a_slip_spin
        b_x, b_y, b_spin = row.b_slip_x, row.b_slip_y, row.b_slip_spin
    else:
        a_x, a_y, a_spin, b_x, b_y, b_spin = 0.0, 0.0, -1.0, 0.0, 0.0, 1.0
    equation.term_count, equation.row, equation.component, equation.impulse = 0, index, component, impulse
    add_term(world, equation, row.a, a_x if row.a_shifts else 0.0, a_y, a_spin, 0.0, 0.0)
    add_term(world, equation, row.b, b_x if row.b_shifts else 0.0, b_y, b_spin, 0.0, 0.0)
    weigh(world, equation)
    equation.softness = row.softness if component == _SLIP else 0.0
    if component == _NORMAL:
        equation.target, equation.low, equation.high = row.target, 0.0, limit
    else:
        equation.target, equation.low, equation.high = -start_speed * (impulse * start_speed > 0), -limit, limit
    _list(world, world.equation_count)
    world.equation_count += 1


@kernel
def _lend_row(world: World, row: Row, index: int, kinds: int) -> None:
    if kinds & PUSHES:
        _lend(world, index, _NORMAL, row.normal_impulse, math.inf, 0.0)
    if kinds & FRICTION and row.friction_impulse != 0:
        _lend(world, index, _SLIP, row.friction_impulse, row.friction * row.normal_impulse, row.start_slip)
    if kinds & FRICTION and row.rolling_impulse != 0:
        _lend(world, index, _ROLL, row.rolling_impulse, row.rolling_resistance * row.normal_impulse, row.start_roll)


@kernel
def _list_all(world: World, island: Island, kinds: int, is_crowd: bool) -> None:
    """In the order in which they were gathered, which keeps the matrix narrow."""
    world.free_count, world.equation_count, place = 0, world.joint_count, island.first_joint
    for index in range(island.first_row, island.end_row + 1):
        while place < island.end_joint and world.joints[world.awake_joints[place]].row <= index:
            _list(world, world.awake_joints[place])
            place += 1
        row = world.rows[index]
        is_loaded = index < island.end_row and row.active and row.normal_impulse > 0
        if is_loaded and (not is_crowd or world.bodies[row.a].joined or world.bodies[row.b].joined):
            _lend_row(world, row, index, kinds)


@kernel
def _fill_row(world: World, place: int, used: int) -> int:
    """Put in the speed that each earlier equation's impulse makes in this one. Return the room now used."""
    row = world.matrix_rows[place]
    equation, row.first = world.equations[row.equation], place
    for slot in range(equation.term_count):
        joining = world.bodies[equation.terms[slot].body].joining
        if joining.factored != world.factoring:
            joining.factored, joining.first_place, joining.last_term = world.factoring, place, NONE
        row.first = min(row.first, joining.first_place)
    row.base = used - row.first
    if row.base + place > MATRIX:
        world.outcome, row.first = AT_LIMIT, place
        return used
    for entry in range(used, row.base + place):
        world.matrix[entry] = 0.0
    for slot in range(equation.term_count):
        term = equation.terms[slot]
        body = world.bodies[term.body]
        x, y, spin = term.x * body.inverse_x, term.y * body.inverse_y, term.spin * body.inverse_inertia
        earlier = term.previous = body.joining.last_term
        while earlier != NONE:
            other = world.equations[earlier // TERMS].terms[earlier % TERMS]
            world.matrix[row.base + other.place] += x * other.x + y * other.y + spin * other.spin
            earlier = other.previous
        term.place, body.joining.last_term = place, row.equation * TERMS + slot
    return row.base + place


@kernel
def _find_steps(world: World) -> None:
    world.factoring += 1
    used = sums = 0
    for place in range(world.free_count):
        used = _fill_row(world, place, used)
        row = world.matrix_rows[place]
        equation, first, base = world.equations[row.equation], row.first, row.base
        for column in range(first + 1, place):
            above, entry = world.matrix_rows[column], world.matrix[base + column]
            for inner in range(max(first, above.first), column):
                entry -= world.matrix[base + inner] * world.matrix[above.base + inner]
            world.matrix[base + column] = entry
        # Contacts that say the same thing would leave a pivot of zero. Joints have their softness.
        least = COMPLIANCE * equation.response * (10 if row.equation >= world.joint_count else 0.1)
        pivot, step = equation.response + equation.softness, residual(world, equation)
        for column in range(first, place):
            above, entry = world.matrix_rows[column], world.matrix[base + column]
            share = world.matrix[base + column] = entry * above.inverse_pivot
            pivot, step = pivot - share * entry, step - share * above.step
        row.inverse_pivot, row.step = 1 / larger(pivot, least), step
        sums += (place - first + 6) ** 2
    for place in range(world.free_count):
        world.matrix_rows[place].step *= world.matrix_rows[place].inverse_pivot
    for place in range(world.free_count - 1, 0, -1):
        row = world.matrix_rows[place]
        for column in range(row.first, place):
            world.matrix_rows[column].step -= world.matrix[row.base + column] * row.step
    world.work += 2 + (sums >> 4)


@kernel
def _bound_ahead(equation: Equation, step: float) -> float:
    return equation.high if step > 0 else equation.low


@kernel
def _take_steps(world: World) -> bool:
    """Go as far as the first bound, and strike that equation off. Tell whether there was none."""
    share, stopped = 1.0, NONE
    for place in range(world.free_count):
        row = world.matrix_rows[place]
        equation = world.equations[row.equation]
        room = _bound_ahead(equation, row.step) - equation.impulse
        if abs(room) < share * abs(row.step):
            share, stopped = abs(room / row.step), place
    kept = 0
    for place in range(world.free_count):
        row = world.matrix_rows[place]
        equation = world.equations[row.equation]
        impulse = _bound_ahead(equation, row.step) if place == stopped else equation.impulse + share * row.step
        set_impulse(world, equation, impulse)
        world.matrix_rows[kept].equation = row.equation
        kept += place != stopped
    world.free_count = kept
    return stopped == NONE


@kernel
def eliminate(world: World, island: Island, kinds: int, is_crowd: bool) -> None:
    """In a crowd, contacts between things that have no joints are left to the sweeps."""
    _list_all(world, island, kinds, is_crowd)
    done = False
    while not done:
        _find_steps(world)
        done = _take_steps(world)
    for number in range(world.joint_count, world.equation_count):
        equation = world.equations[number]
        row = world.rows[equation.row]
        if equation.component == _NORMAL:
            row.normal_impulse = equation.impulse
        elif equation.component == _SLIP:
            row.friction_impulse = equation.impulse
        else:
            row.rolling_impulse = equation.impulse
