"""All that the stepper asks of a row by its kind. A new kind is a file like stops.py, and a case in each of these."""

from model.engine.contacts import aim_contact, is_contact_watched
from model.engine.jit import kernel
from model.engine.records.rows import TOUCH, Row
from model.engine.records.world import World
from model.engine.rows import is_abrupt
from model.engine.settings import SET_OFF_SPEED
from model.engine.stops import aim_stop, is_stop_watched


@kernel
def aim(world: World, row: Row, span: float) -> None:
    """Make a row ready to solve over a span, which is 0 for an impact."""
    row.normal_impulse = row.friction_impulse = row.rolling_impulse = row.softness = row.rolling_mass = 0.0
    if row.kind == TOUCH:
        aim_contact(world, row, span)
    else:
        aim_stop(row, world.bodies[row.b])


@kernel
def is_watched(world: World, row: Row) -> bool:
    """Whether a row is left out of the solve, for its hit to be timed instead.

    A joined body's landing always is. If it were slowed just before, its rope would go slack too soon.
    """
    if row.touching or not world.exact:
        return False
    a, b = world.bodies[row.a], world.bodies[row.b]
    is_landing = (a.joined or b.joined) and not (a.moves and b.moves) and row.opening < -SET_OFF_SPEED
    if is_abrupt(row) or is_landing:
        return True
    return is_contact_watched(world, row) if row.kind == TOUCH else is_stop_watched(row, b)
