"""Bodies that turn about whichever edge of their base they lean toward."""

from model.engine.jit import kernel
from model.engine.motion import is_upright, kinetic_energy, potential_energy
from model.engine.records.bodies import BodyRecord
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import STILL

_LANDED = 1e-4
"""px. A corner this near where it is when upright is there."""


@kernel
def _lean_to(body: BodyRecord, side: float) -> None:
    body.rocker.side, body.x, body.posed = side, body.rocker.base_x + side * body.rocker.half_base, 0
    body.angle, body.cos, body.sin = 0.0, 1.0, 0.0


@kernel
def rocks_on(body: BodyRecord) -> bool:
    """Whether it is coming upright fast enough to go over onto its other edge."""
    return bool(-body.spin * body.rocker.side > body.rocker.least_spin)


@kernel
def land(world: World, body: BodyRecord) -> None:
    """If a rocker has come upright, stand it on its base or send it on about its other edge."""
    if (
        body.rocker.side == 0
        or body.angle * body.rocker.side * body.reach > _LANDED
        or body.spin * body.rocker.side * body.reach > STILL
    ):
        return
    before = kinetic_energy(body, 0.0, 0.0, body.spin) + potential_energy(world, body)
    goes_on = rocks_on(body) and body.rocker.kept_share > 0
    _lean_to(body, -body.rocker.side if goes_on else 0.0)
    body.spin = body.spin * body.rocker.kept_share if goes_on else 0.0
    body.speed = abs(body.spin) * body.reach
    world.impact_loss += before - kinetic_energy(body, 0.0, 0.0, body.spin) - potential_energy(world, body)


@kernel
def tip_over(world: World, island: Island, span: float) -> bool:
    """Free each upright rocker that the solved impulses would turn about an edge. Tell whether there was any."""
    tipped = False
    for place in range(island.first_body, island.end_body if island.has_upright else 0):
        index = world.awake[place]
        body = world.bodies[index]
        if not is_upright(body):
            continue
        turning, down = 0.0, body.mass * world.gravity * span
        for number in range(island.first_row, island.end_row):
            row = world.rows[number]
            if row.a == index and row.normal_impulse > 0:
                turning += row.a_spin * row.normal_impulse + row.a_slip_spin * row.friction_impulse
                down += row.a_y * row.normal_impulse + row.a_slip_y * row.friction_impulse
            elif row.b == index and row.normal_impulse > 0:
                turning += row.b_spin * row.normal_impulse + row.b_slip_spin * row.friction_impulse
                down += row.b_y * row.normal_impulse + row.b_slip_y * row.friction_impulse
        for at in range(island.first_joint, island.end_joint if body.joined else 0):
            equation = world.equations[world.awake_joints[at]]
            for slot in range(equation.term_count):
                if equation.terms[slot].body == index:
                    turning += equation.terms[slot].spin * equation.impulse
                    down += equation.terms[slot].y * equation.impulse
        world.work += (island.end_row - island.first_row) >> 2
        least = STILL * body.inertia / body.reach
        if abs(turning) > least and abs(turning) - body.rocker.half_base * down > least:
            _lean_to(body, 1.0 if turning > 0 else -1.0)
            tipped = True
    return tipped
