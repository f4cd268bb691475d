"""The changes of impulse that satisfy all the listed equations, by an LU factorisation of their sparse matrix."""

from model.engine.equations import residual
from model.engine.jit import kernel
from model.engine.records.joints import MATRIX, TERM_BITS, TERMS, Equation, MatrixRow
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT
from model.engine.records.world import World
from model.engine.settings import COMPLIANCE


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
    row.first, row.origin, row.slides = first, used - first, equation.sliding != 0
    if row.origin + place > MATRIX:
        world.outcome, row.first = AT_LIMIT, place
        return used
    for column in range(first, place):
        entry = world.matrix[row.origin + column]
        is_normal = row.slides and world.matrix_rows[column].equation == equation.normal
        entry.lower, entry.upper = -equation.sliding * equation.coefficient if is_normal else 0.0, 0.0
    for slot in range(equation.term_count):
        term = equation.terms[slot]
        body = world.bodies[term.body]
        x, y, spin = term.x * body.inverse_x, term.y * body.inverse_y, term.spin * body.inverse_inertia
        earlier = term.previous = body.joining.last_term
        while earlier != NONE:
            other = world.equations[earlier >> TERM_BITS].terms[earlier & (TERMS - 1)]
            entry, speed = world.matrix[row.origin + other.place], x * other.x + y * other.y + spin * other.spin
            entry.lower += 0.0 if row.slides else speed
            entry.upper += 0.0 if world.matrix_rows[other.place].slides else speed
            earlier = other.previous
        term.place, body.joining.last_term = place, row.equation << TERM_BITS | slot
    return row.origin + place


@kernel
def find_steps(world: World, least_pivot: float) -> None:
    """Contacts that say the same thing would leave a pivot of zero, so theirs is at least this share of what it was."""
    world.factoring += 1
    used = sums = 0
    for place in range(world.free_count):
        row = world.matrix_rows[place]
        equation = world.equations[row.equation]
        used = _fill(world, row, equation, place, used)
        if row.slides:
            limit = equation.coefficient * world.equations[equation.normal].impulse
            pivot, step = 1.0, equation.sliding * limit - equation.impulse
        else:
            pivot, step = equation.response + equation.softness, residual(world, equation)
        least = pivot * (least_pivot if row.equation >= world.joint_count else COMPLIANCE / 10)
        first, origin = row.first, row.origin
        for column in range(first, place):
            above, entry = world.matrix_rows[column], world.matrix[origin + column]
            lower, upper = entry.lower, entry.upper
            for inner in range(max(first, above.first), column):
                own, theirs = world.matrix[origin + inner], world.matrix[above.origin + inner]
                lower, upper = lower - own.lower * theirs.upper, upper - theirs.lower * own.upper
            lower *= above.inverse_pivot
            entry.lower, entry.upper, pivot, step = lower, upper, pivot - lower * upper, step - lower * above.step
        row.inverse_pivot, row.step = 1 / (pivot if abs(pivot) > least else least), step
        sums += (place - first + 6) ** 2
    for place in range(world.free_count - 1, -1, -1):
        row = world.matrix_rows[place]
        step = world.equations[row.equation].step = row.step * row.inverse_pivot
        for column in range(row.first, place):
            world.matrix_rows[column].step -= world.matrix[row.origin + column].upper * step
    world.work += 2 + (sums >> 3)
