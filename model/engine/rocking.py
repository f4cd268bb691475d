"""Bodies that turn about whichever edge of their base they lean toward."""

from model.engine.jit import kernel
from model.engine.motion import is_upright, kinetic_energy, potential_energy
from model.engine.records import Body, Island, World
from model.engine.settings import STILL

_LANDED = 1e-4
"""px. A corner this near where it is when upright is there."""


@kernel
def _lean_to(body: Body, side: float) -> None:
    body.side, body.x, body.posed = side, body.base_x + side * body.rocker, 0
    body.angle, body.cos, body.sin = 0.0, 1.0, 0.0


@kernel
def rocks_on(body: Body) -> bool:
    """Whether it is coming upright fast enough to go over onto its other edge."""
    return bool(-body.spin * body.side > body.rock_spin)


@kernel
def land(world: World, body: Body) -> None:
    """If a rocker has come upright, stand it on its base or send it on about its other edge."""
    if body.side == 0 or body.angle * body.side * body.reach > _LANDED or body.spin * body.side * body.reach > STILL:
        return
    before = kinetic_energy(body, 0.0, 0.0, body.spin) + potential_energy(world, body)
    goes_on = rocks_on(body) and body.rock_keep > 0
    _lean_to(body, -body.side if goes_on else 0.0)
    body.spin = body.spin * body.rock_keep if goes_on else 0.0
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
        world.work += (island.end_row - island.first_row) >> 2
        least = STILL * body.inertia / body.reach
        if abs(turning) > least and abs(turning) - body.rocker * down > least:
            _lean_to(body, 1.0 if turning > 0 else -1.0)
            tipped = True
    return tipped
