"""Impacts, which take no time.

In each round the pushes that would just stop every approach are found together, and applied 1 + bounce times. Friction
then opposes the slips. Rounds repeat while anything approaches, which gives both an even bounce in a V and Newton's
cradle (Seghete and Murphey, arXiv 1709.02296). No stage can add energy.
"""

import math

from model.engine.chain import note_links
from model.engine.force_log import log_knocks
from model.engine.island_solver import solve
from model.engine.jit import kernel
from model.engine.joint_kinds import aim_joints, begin_jerk
from model.engine.motion import adopt_next, next_speed, plan_motion
from model.engine.motors import jam_if_crushing
from model.engine.records.rows import BOTH, FRICTION, PUSHES, Island
from model.engine.records.world import World
from model.engine.rocking import tip_over
from model.engine.row_kinds import aim
from model.engine.rows import apply, bounces, contact_speeds, normal_speed, slip_speed
from model.engine.settings import DRIVEN_SPEED_LIMIT, MOST_IMPACT_ROUNDS, MOST_WORK, ROUNDING, SINK_SPEED, STILL
from model.engine.solver import forbid_gain, movement_energy, tolerance_for, work_done


@kernel
def _begin_stage(world: World, island: Island) -> None:
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        body.free_vx, body.free_vy, body.free_spin = body.next_vx, body.next_vy, body.next_spin
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        a, b = world.bodies[row.a], world.bodies[row.b]
        row.start_speed, row.start_slip = contact_speeds(row, a, b)
        row.start_roll = b.next_spin - a.next_spin
    world.work += 2 * (island.end_row - island.first_row) + 4


@kernel
def _choose_rows(world: World, island: Island, may_bounce: bool) -> tuple[bool, float]:
    """Make active the rows of one round. Tell whether any of them bounces, and the fastest approach."""
    bouncing, fastest = False, begin_jerk(world, island)
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        row.normal_impulse = row.friction_impulse = row.rolling_impulse = row.target = 0.0
        row.watched = row.touching and may_bounce and bounces(world, row, -row.start_speed)
        bouncing |= row.watched != 0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if bouncing and row.touching and row.normal_force > 0 and row.start_speed < STILL:
            row.watched |= row.bounce > 0 and not world.bodies[row.a].moves  # What it rests on shares the blow.
        # A contact that loses nothing is never finished off. The midpoint rule turns back what is left of it.
        holds = row.bounce == 0 if bouncing else row.bounce < 1
        row.active = row.watched or (row.touching and holds)
        if row.active:
            fastest = max(fastest, -row.start_speed)
    return bouncing, fastest


@kernel
def _rebound(world: World, island: Island, share: float) -> None:
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.watched:
            apply(row, world.bodies[row.a], world.bodies[row.b], share * row.bounce * row.normal_impulse, 0.0)


@kernel
def _released(world: World, island: Island) -> float:
    """The work of the whole rebound, which has just been applied."""
    work = 0.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.watched:
            work += row.bounce * row.normal_impulse * normal_speed(row, world.bodies[row.a], world.bodies[row.b]) / 2
    return work


@kernel
def _bounce(world: World, island: Island, tolerance: float) -> None:
    """With the approaches stopped, give back each one's share. Unequal shares in a wedge could give back too much."""
    allowed, share = 0.0, 1.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.watched:
            allowed -= row.bounce**2 * row.normal_impulse * row.start_speed / 2
    _rebound(world, island, share)
    if island.joined_count:
        solve(world, island, 0, tolerance, SINK_SPEED)
    released = _released(world, island)
    if released > allowed * (1 + 1e-6):
        share = math.sqrt(max(allowed, 0.0) / released)
    for place in range(island.first_body, island.end_body if world.turning_count else 0):
        if next_speed(world.bodies[world.awake[place]]) > DRIVEN_SPEED_LIMIT:
            share = 0.0
    if share < 1:
        _rebound(world, island, share - 1)
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.watched:
            row.normal_impulse *= 1 + share * row.bounce


@kernel
def _round(world: World, island: Island, bouncing: bool, tolerance: float) -> bool:
    """Tell whether the pushes could be found."""
    solved = solve(world, island, PUSHES if bouncing else BOTH, tolerance, SINK_SPEED)
    if bouncing and solved:
        _bounce(world, island, tolerance)
        for index in range(island.first_row, island.end_row):
            row = world.rows[index]
            a, b = world.bodies[row.a], world.bodies[row.b]
            row.start_slip, row.start_roll = slip_speed(row, a, b), b.next_spin - a.next_spin
        solve(world, island, FRICTION, tolerance, SINK_SPEED)
    return solved


@kernel
def resolve_impacts(world: World, island: Island) -> bool:
    """Leave nothing approaching what it touches. If a tile tips or a wheel jams, change no velocity and say no."""
    rows = island.end_row - island.first_row
    for place in range(island.first_body, island.end_body):
        plan_motion(world, world.bodies[world.awake[place]], 0.0)
    for index in range(island.first_row, island.end_row):
        aim(world, world.rows[index], 0.0)
    aim_joints(world, island, 0.0, False)
    start, motor, friction, most = movement_energy(world, island), 0.0, 0.0, MOST_IMPACT_ROUNDS + rows
    for number in range(most + 1):
        _begin_stage(world, island)
        bouncing, approach = _choose_rows(world, island, number < most and world.work < MOST_WORK)
        if approach <= STILL:
            break
        before = movement_energy(world, island)
        solved = _round(world, island, bouncing, tolerance_for(world, island, approach))
        if tip_over(world, island, 0.0) or (world.turning_count and jam_if_crushing(world, island, solved, 0.0)):
            return False
        if not solved:
            most = min(most, number + 1)
        gain = movement_energy(world, island) - before - work_done(world, island)[2]
        if gain > ROUNDING * before:
            forbid_gain(world, island, gain)
        _, rubbed, driven = work_done(world, island)
        motor, friction = motor + driven, friction + rubbed
        note_links(world, island, 0.0)
        if world.force_stride:
            log_knocks(world, island)
        world.hit_budget -= 1 + (rows >> 2)
        if not bouncing:
            break
    world.motor_work += motor
    world.friction_loss += friction
    world.impact_loss += start + motor - friction - movement_energy(world, island)
    for place in range(island.first_body, island.end_body):
        adopt_next(world.bodies[world.awake[place]])
    return True
