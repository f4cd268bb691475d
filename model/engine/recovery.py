"""Undoing overlap or an open joint that small errors have built up. Bodies are moved, and gain no speed from it."""

from model.engine.cords import coil_energy
from model.engine.island_solver import solve
from model.engine.jit import kernel
from model.engine.joint_kinds import aim_joints
from model.engine.motion import next_speed, plan_motion, potential_energy, shift
from model.engine.records.bodies import DRIVEN
from model.engine.records.rows import PUSHES, Island
from model.engine.records.world import World
from model.engine.row_kinds import aim
from model.engine.settings import SLOP, SUNK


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
    aim_joints(world, island, 0.0, True)
    for place in range(island.first_joint, island.end_joint):
        joint = world.joints[world.awake_joints[place]]
        world.equations[world.awake_joints[place]].target, joint.spare = -joint.gap, 0.0
    solve(world, island, PUSHES, SLOP / 20, SLOP)
    furthest = 2 * SUNK
    for place in range(island.first_body, island.end_body):
        furthest = max(furthest, next_speed(world.bodies[world.awake[place]]))
    share, in_coils = 2 * SUNK / furthest, coil_energy(world)
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.motion != DRIVEN:
            before = potential_energy(world, body)
            shift(body, share * body.next_vx, share * body.next_vy, share * body.next_spin)
            world.impact_loss += before - potential_energy(world, body)  # Its sinking was booked there.
    world.impact_loss += in_coils - coil_energy(world)
