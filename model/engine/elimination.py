"""Solving an island's joints exactly, together with the contacts that bear on them.

Sweeps alone would take thousands of turns to carry a heavy load along a light chain. Here the equations whose impulses
are between their bounds are solved at once. Sweeps still decide which those are (Morales, Nocedal and Smelyanskiy,
Numerische Mathematik 111, 2008).
"""

import math

from model.engine.equations import add_term, set_impulse, weigh
from model.engine.jit import kernel
from model.engine.matrix import find_steps
from model.engine.records.joints import EQUATIONS, Equation
from model.engine.records.layout import NONE
from model.engine.records.rows import FRICTION, PUSHES, Island, Row
from model.engine.records.world import World

_NORMAL, _SLIP, _ROLL = range(3)
_WITHIN = 1 - 1e-9
"""Friction under this share of its limit is holding."""
_SLOW = 1e-3
"""px/s. Friction along a slower slip than this does too little work to be kept from it."""
_LEAST_PIVOTS = (1e-6, 1e-5, 1e-4, 1e-3)
"""By turn. See `find_steps`."""


@kernel
def _list(world: World, number: int) -> bool:
    equation = world.equations[number]
    is_free = equation.active != 0 and equation.low < equation.impulse < equation.high
    if is_free:
        world.matrix_rows[world.free_count].equation = number
        world.free_count += 1
    return is_free


@kernel
def _lend(world: World, index: int, component: int, impulse: float) -> Equation:
    """Make an equation of one of a row's impulses."""
    row, equation = world.rows[index], world.equations[world.equation_count]
    world.equation_count += 1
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
    equation.target, equation.low, equation.high = row.target, 0.0, math.inf
    equation.normal, equation.sliding = NONE, 0.0
    return equation


@kernel
def _lend_friction(equation: Equation, normal: int, coefficient: float, limit: float, start_speed: float) -> None:
    """Its target is that of `_resisting` in solver.py. Its limit follows the `normal` equation, if that is free."""
    impulse = equation.impulse
    equation.target = -start_speed * (impulse * start_speed > 0)
    equation.normal, equation.coefficient = normal, coefficient
    equation.sliding = math.copysign(1.0, impulse) if abs(impulse) >= _WITHIN * limit else 0.0
    if normal != NONE:
        limit = math.inf
    elif equation.sliding:
        limit = 0.0
    is_slipping = abs(start_speed) > _SLOW and not equation.sliding
    equation.low = 0.0 if is_slipping and impulse > 0 else -limit
    equation.high = 0.0 if is_slipping and impulse < 0 else limit


@kernel
def _list_row(world: World, row: Row, index: int, kinds: int) -> None:
    normal = NONE
    for component in range(0 if kinds & PUSHES else 1, 3 if kinds & FRICTION else 1):
        impulse = (row.normal_impulse, row.friction_impulse, row.rolling_impulse)[component]
        if impulse == 0 or world.equation_count == EQUATIONS:
            continue
        equation = _lend(world, index, component, impulse)
        if component != _NORMAL:
            coefficient = row.friction if component == _SLIP else row.rolling_resistance
            start_speed = row.start_slip if component == _SLIP else row.start_roll
            _lend_friction(equation, normal, coefficient, coefficient * row.normal_impulse, start_speed)
        if _list(world, world.equation_count - 1) and component == _NORMAL:
            normal = world.equation_count - 1


@kernel
def _list_all(world: World, island: Island, kinds: int, is_crowd: bool) -> bool:
    """In the order in which they were gathered, which keeps the matrix narrow. Tell whether that is all that acts."""
    world.free_count, world.equation_count, place, is_all = 0, world.joint_count, island.first_joint, True
    for index in range(island.first_row, island.end_row + 1):
        while place < island.end_joint and world.joints[world.awake_joints[place]].row <= index:
            number = world.awake_joints[place]
            is_all &= _list(world, number) or not world.equations[number].active
            place += 1
        row = world.rows[index]
        if index < island.end_row and row.active:
            is_all = False
            if row.normal_impulse > 0 and (not is_crowd or world.bodies[row.a].joined or world.bodies[row.b].joined):
                _list_row(world, row, index, kinds)
    return is_all


@kernel
def _first_bound(world: World) -> tuple[float, int, float]:
    """The share of the steps that reaches it, and whose it is. For a friction's limit, also the way that it slides."""
    share, stopped, sliding = 1.0, NONE, 0.0
    for place in range(world.free_count):
        number = world.matrix_rows[place].equation
        equation = world.equations[number]
        room = (equation.high if equation.step > 0 else equation.low) - equation.impulse
        if abs(room) < share * abs(equation.step):
            share, stopped, sliding = abs(room / equation.step), number, 0.0
        if equation.normal != NONE and not equation.sliding:
            normal = world.equations[equation.normal]
            for way in range(-1, 2, 2):
                room = max(equation.coefficient * normal.impulse - way * equation.impulse, 0.0)
                closing = way * equation.step - equation.coefficient * normal.step
                if room < share * closing:
                    share, stopped, sliding = room / closing, number, float(way)
    return share, stopped, sliding


@kernel
def _take_steps(world: World) -> bool:
    """Go as far as the first bound, and let that equation slide or strike it off. Tell whether there was none."""
    share, stopped, sliding = _first_bound(world)
    kept = 0
    for place in range(world.free_count):
        number = world.matrix_rows[kept].equation = world.matrix_rows[place].equation
        equation = world.equations[number]
        impulse = equation.impulse + share * equation.step
        if number == stopped and sliding:
            equation.sliding, equation.low, equation.high = sliding, -math.inf, math.inf
        elif number == stopped:
            impulse, kept = equation.high if equation.step > 0 else equation.low, kept - 1
        elif stopped != NONE and equation.normal == stopped:
            impulse, kept = 0.0, kept - 1
        set_impulse(world, equation, impulse)
        kept += 1
    world.free_count = kept
    return stopped == NONE


@kernel
def eliminate(world: World, island: Island, kinds: int, is_crowd: bool, turn: int) -> bool:
    """Tell whether that is sure to have solved everything. In a crowd, only contacts with joined things are taken.

    Where sliding friction would drag a corner in faster than any push could stop it (Painlevé's paradox), the corner
    must stick. So after two turns, each slip is first tried stuck.
    """
    is_all, least_pivot = _list_all(world, island, kinds, is_crowd), _LEAST_PIVOTS[min(turn, len(_LEAST_PIVOTS) - 1)]
    for number in range(world.joint_count, world.equation_count if turn > 1 else 0):
        world.equations[number].sliding = 0.0
    find_steps(world, least_pivot)
    while not _take_steps(world):
        find_steps(world, least_pivot)
        is_all = False
    for number in range(world.joint_count, world.equation_count):
        equation = world.equations[number]
        row = world.rows[equation.row]
        if equation.component == _NORMAL:
            row.normal_impulse = equation.impulse
        elif equation.component == _SLIP:
            row.friction_impulse = equation.impulse
        else:
            row.rolling_impulse = equation.impulse
    return is_all
