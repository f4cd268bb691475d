"""Undoing overlap that small errors have built up. Bodies are moved apart, and gain no speed from it."""

from model.engine.jit import kernel
from model.engine.motion import next_speed, plan_motion, potential_energy, shift
from model.engine.records.bodies import DRIVEN
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.row_kinds import aim
from model.engine.settings import SLOP, SUNK
from model.engine.solver import PUSHES, solve


@kernel
def recover(world: World, island: Island) -> None:
    """The solver's velocities stand for displacements here."""
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        plan_motion(world, body, 0.0)
        body.next_vx = body.next_vy = body.next_spin = 0.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        aim(world, row, 0.0)
        row.active, row.target = 1, -row.gap - SLOP if row.gap < -2 * SLOP else -max(row.gap, 0.0)
    solve(world, island, PUSHES, SLOP / 20, SLOP)
    furthest = 2 * SUNK
    for place in range(island.first_body, island.end_body):
        furthest = max(furthest, next_speed(world.bodies[world.awake[place]]))
    share = 2 * SUNK / furthest
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.motion != DRIVEN:
            before = potential_energy(world, body)
            shift(body, share * body.next_vx, share * body.next_vy, share * body.next_spin)
            world.impact_loss += before - potential_energy(world, body)  # Its sinking was booked there.
