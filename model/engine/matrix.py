"""The changes of impulse that satisfy all the listed equations, by an LU factorisation of their sparse matrix."""

from model.engine.equations import residual
from model.engine.jit import kernel
from model.engine.records.joints import MATRIX, Equation, MatrixRow
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT
from model.engine.records.world import World
from model.engine.settings import COMPLIANCE

_SAME = 2e-8
"""A share. Factors serve while no term has changed by more, which leaves an error below the solver's tolerance."""
_USUAL_ARM = 50.0
"""px. A moment's change is taken as a share of this."""


@kernel
def _fill(world: World, row: MatrixRow, equation: Equation, place: int, used: int) -> int:
    """Put in the speed that each earlier equation's impulse makes in this one, and this one's in those.

    Friction that slides asks nothing of its speed, only to keep in step with its normal. Return the room now used.
    """
    first = place
    for slot in range(equation.term_count):
        joining = world.bodies[equation.terms[slot].body].joining
        if joining.factored != world.factoring:
            joining.factored, joining.first_place, joining.last_term = world.factoring, place, NONE
        first = min(first, joining.first_place)
    origin, heeds = used - first, 0.0 if equation.sliding else 1.0
    row.first, row.origin = first, origin
    if origin + place > MATRIX:
        world.outcome, row.first = AT_LIMIT, place
        return used
    for column in range(first, place):
        entry = world.matrix[origin + column]
        is_normal = not heeds and world.matrix_rows[column].equation == equation.normal
        entry.lower, entry.upper = -equation.sliding * equation.coefficient if is_normal else 0.0, 0.0
    for slot in range(equation.term_count):
        term, copy = equation.terms[slot], world.matrix_terms[world.matrix_term_count]
        body = world.bodies[term.body]
        x, y, spin = term.x * body.inverse_x, term.y * body.inverse_y, term.spin * body.inverse_inertia
        copy.x, copy.y, copy.spin, copy.heeds = term.x, term.y, term.spin, heeds
        copy.body, copy.place = term.body, place
        earlier = copy.previous = body.joining.last_term
        body.joining.last_term = world.matrix_term_count
        world.matrix_term_count += 1
        while earlier != NONE:
            other = world.matrix_terms[earlier]
            entry, speed = world.matrix[origin + other.place], x * other.x + y * other.y + spin * other.spin
            entry.lower += heeds * speed
            entry.upper += other.heeds * speed
            earlier = other.previous
    return origin + place


@kernel
def _own_entry(equation: Equation) -> float:
    """Its diagonal; or, for friction that slides, its share of its normal's impulse."""
    return equation.sliding * equation.coefficient if equation.sliding else equation.response + equation.softness


@kernel
def _is_as_built(world: World) -> bool:
    """Whether the listed equations would make the last matrix again, as those of a machine that runs steadily do."""
    count = 0
    for place in range(world.free_count):
        row = world.matrix_rows[place]
        equation = world.equations[row.equation]
        if count + equation.term_count > world.matrix_term_count:
            return False
        for slot in range(equation.term_count):
            term, copy = equation.terms[slot], world.matrix_terms[count + slot]
            change = abs(term.x - copy.x) + abs(term.y - copy.y) + abs(term.spin - copy.spin) * (1 / _USUAL_ARM)
            if change > _SAME or copy.body != term.body or copy.place != place:
                return False
            if (copy.heeds == 0) != (equation.sliding != 0):
                return False
        if abs(_own_entry(equation) - row.own) > _SAME * abs(row.own):
            return False
        count += equation.term_count
    return count == world.matrix_term_count


@kernel
def _factorise(world: World, row: MatrixRow, equation: Equation, place: int) -> None:
    """Take the earlier rows from this one, and their steps from its step."""
    row.own, step = _own_entry(equation), row.step
    pivot, first, origin = 1.0 if equation.sliding else row.own, row.first, row.origin
    least = pivot * (world.least_pivot if row.equation >= world.joint_count else COMPLIANCE / 10)
    for column in range(first, place):
        above, entry = world.matrix_rows[column], world.matrix[origin + column]
        lower, upper = entry.lower, entry.upper
        for inner in range(max(first, above.first), column):
            own, theirs = world.matrix[origin + inner], world.matrix[above.origin + inner]
            lower, upper = lower - own.lower * theirs.upper, upper - theirs.lower * own.upper
        lower *= above.inverse_pivot
        entry.lower, entry.upper, pivot, step = lower, upper, pivot - lower * upper, step - lower * above.step
    row.inverse_pivot, row.step = 1 / (pivot if abs(pivot) > least else least), step


@kernel
def find_steps(world: World, least_pivot: float) -> None:
    """Contacts that say the same thing would leave a pivot of zero, so theirs is at least this share of what it was."""
    is_new, used, sums = least_pivot != world.least_pivot or not _is_as_built(world), 0, 0
    if is_new:
        world.factoring, world.matrix_term_count, world.least_pivot = world.factoring + 1, 0, least_pivot
    for place in range(world.free_count):
        row = world.matrix_rows[place]
        equation = world.equations[row.equation]
        if equation.sliding:
            row.step = _own_entry(equation) * world.equations[equation.normal].impulse - equation.impulse
        else:
            row.step = residual(world, equation)
        if is_new:
            used = _fill(world, row, equation, place, used)
            _factorise(world, row, equation, place)
        else:
            for column in range(row.first, place):
                row.step -= world.matrix[row.origin + column].lower * world.matrix_rows[column].step
        sums += (place - row.first + 6) * (place - row.first + 6 if is_new else 2)
    for place in range(world.free_count - 1, -1, -1):
        row = world.matrix_rows[place]
        step = world.equations[row.equation].step = row.step * row.inverse_pivot
        for column in range(row.first, place):
            world.matrix_rows[column].step -= world.matrix[row.origin + column].upper * step
    world.work += 2 + (sums >> 3)
