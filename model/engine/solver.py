"""The impulses that satisfy an island's active rows: projected Gauss-Seidel on the bodies' `next` velocities."""

from model.engine.equations import giving_way, work_by
from model.engine.geometry import clamp, larger
from model.engine.jit import inlined, kernel
from model.engine.motion import kinetic_energy
from model.engine.records.bodies import BodyRecord
from model.engine.records.rows import FRICTION, PUSHES, Island, Row
from model.engine.records.world import World
from model.engine.rows import apply, apply_rolling, contact_speeds, normal_speed, work_of
from model.engine.settings import CROWD, CROWD_SWEEPS, FEW_BODIES, FEW_LOOSE, NEARLY_STILL, SOLVER_SHARE, TALL_STACK


@kernel
def is_loose_crowd(island: Island) -> bool:
    return island.end_body - island.first_body - island.joined_count > FEW_LOOSE


@kernel
def tolerance_for(world: World, island: Island, fastest: float) -> float:
    bodies = island.end_body - island.first_body
    if island.joined_count and not is_loose_crowd(island):
        return 1e-7 * fastest + 1e-6
    if bodies > FEW_BODIES:
        closeness = (TALL_STACK / bodies) ** 6 if bodies > TALL_STACK and fastest < NEARLY_STILL else 1.0
        return closeness * (SOLVER_SHARE * fastest + world.creep_speed / 10)
    return 1e-13 * fastest + 1e-10 if bodies == 1 else 1e-8 * fastest + 1e-7


@inlined
def warm_start(world: World, row: Row, span: float) -> None:
    """Begin from the last substep's forces."""
    if row.normal_force > 0 and row.normal_mass > 0:
        a, b = world.bodies[row.a], world.bodies[row.b]
        row.normal_impulse = row.normal_force * span
        if row.friction > 0 and row.slip_mass > 0:
            row.friction_impulse = row.friction_force * span
        apply(row, a, b, row.normal_impulse, row.friction_impulse)
        if row.rolling_mass > 0:
            row.rolling_impulse = row.rolling_force * span
            apply_rolling(a, b, row.rolling_impulse)


@kernel
def _resisting(impulse: float, mass: float, speed: float, start_speed: float) -> float:
    """The impulse that would stop a slip. Along the slip that there was, it only cancels the mean: it does no work."""
    wanted = impulse - speed * mass
    if wanted * start_speed > 0:
        wanted -= start_speed * mass
        return wanted if wanted * start_speed > 0 else 0.0
    return wanted


@kernel
def _relax_rolling(row: Row, a: BodyRecord, b: BodyRecord, tolerance: float) -> bool:
    limit = row.rolling_resistance * larger(row.normal_impulse, 0.0)
    wanted = _resisting(row.rolling_impulse, row.rolling_mass, b.next_spin - a.next_spin, row.start_roll)
    more = clamp(wanted, -limit, limit) - row.rolling_impulse
    row.rolling_impulse += more
    apply_rolling(a, b, more)
    return bool(abs(more) * row.radius <= tolerance * row.rolling_mass)


@inlined
def _relax(world: World, row: Row, kinds: int, tolerance: float) -> bool:
    """Correct one row; tell whether it was already right."""
    a, b = world.bodies[row.a], world.bodies[row.b]
    right = not (row.rolling_mass > 0 and kinds & FRICTION) or _relax_rolling(row, a, b, tolerance)
    speed, slip = contact_speeds(row, a, b)
    normal, friction, push, rub = row.normal_impulse, row.friction_impulse, 0.0, 0.0
    if kinds & PUSHES:
        push = larger((row.target - speed) * row.normal_mass, -normal)
    if normal == 0 and push == 0 and friction == 0:  # It is only near, and bears nothing.
        return right
    if kinds & FRICTION and row.friction > 0:
        limit, slip = row.friction * (normal + push), slip + row.coupling * push + row.softness * friction
        rub = clamp(_resisting(friction, row.slip_mass, slip, row.start_slip), -limit, limit) - friction
    right &= (abs(push) <= tolerance * row.normal_mass) & (abs(rub) <= tolerance * row.slip_mass)
    row.normal_impulse, row.friction_impulse = normal + push, friction + rub
    row.normal_change += push
    row.friction_change += rub
    apply(row, a, b, push, rub)
    return bool(right)


@kernel
def _extrapolate(world: World, island: Island, last_size: float) -> float:
    """Go on in the direction of the latest sweeps (nonsmooth conjugate gradients). Return the last one's size.

    Sweeps alone crawl in a narrow wedge, or when a light body is caught between heavy ones.
    """
    size = 0.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.normal_change != 0:
            size += row.normal_change**2 / row.normal_mass
        if row.friction_change != 0:
            size += row.friction_change**2 / row.slip_mass
    share = size / last_size if size < last_size else 0.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        normal, friction = (share * row.normal_trend, share * row.friction_trend) if share else (0.0, 0.0)
        row.normal_trend, row.friction_trend = normal + row.normal_change, friction + row.friction_change
        if normal != 0 or friction != 0:
            row.normal_impulse += normal
            row.friction_impulse += friction
            apply(row, world.bodies[row.a], world.bodies[row.b], normal, friction)
    return size


@kernel
def shortfall(world: World, island: Island) -> float:
    """The speed at which the worst active row is closing beyond its target, or a joint is opening."""
    worst = giving_way(world, island)
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.active and row.normal_mass > 0:
            worst = max(worst, row.target - normal_speed(row, world.bodies[row.a], world.bodies[row.b]))
    return worst


@kernel
def _falls_short(world: World, island: Island, slack: float) -> bool:
    """Whether the `shortfall` is this much. It need seldom look far."""
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        short = row.target - normal_speed(row, world.bodies[row.a], world.bodies[row.b])
        if short >= slack and row.active and row.normal_mass > 0:
            return True
    return giving_way(world, island) >= slack


@kernel
def sweep_rows(world: World, island: Island, kinds: int, tolerance: float, slack: float, most: int) -> bool:
    """Tell whether it converged. A crowd's solve ends sooner, once no row falls short by more than the slack."""
    first, end, size = island.first_row, island.end_row, 0.0
    for sweep in range(most):
        # Sweeping there and back carries a push along a row of tiles in either direction.
        backward = sweep % 2 == 0
        if backward and sweep > 0:
            if end - first > CROWD and sweep * (end - first) > CROWD_SWEEPS and not _falls_short(world, island, slack):
                return False
            if sweep > 2:
                size = _extrapolate(world, island, size)
            for index in range(first, end):
                world.rows[index].normal_change = world.rows[index].friction_change = 0.0
        right = True
        for turn in range(end - first):
            at = end - first - 1 - turn if backward else turn
            if end - first > CROWD:  # Its halves take turns, so that a processor can work on two rows at once.
                at = (at >> 1) + (at & 1) * ((end - first + 1) >> 1)
            row = world.rows[first + at]
            if row.active:
                right &= _relax(world, row, kinds, tolerance)
        world.work += 1 + (3 * (end - first) >> 1)
        if right:
            return True
    return False


@kernel
def work_done(world: World, island: Island) -> tuple[float, float, float]:
    """By all its rows and rigid joints. See `work_of`."""
    impact = friction = motor = 0.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.normal_impulse != 0 or row.friction_impulse != 0:
            pushed, rubbed, driven = work_of(row, world.bodies[row.a], world.bodies[row.b])
            impact, friction, motor = impact + pushed, friction + rubbed, motor + driven
    for place in range(island.first_joint, island.end_joint):
        if world.joints[world.awake_joints[place]].rigid:
            impact -= work_by(world, world.equations[world.awake_joints[place]])
    return impact, friction, motor


@kernel
def forbid_gain(world: World, island: Island, gain: float) -> None:
    """Impulses that have not converged may give energy. Cut them all back to the share at which they give none."""
    # A share s of them gains s × gain − s (1 − s) × the kinetic energy of the change that they make.
    change = 0.0
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        change += kinetic_energy(
            body, body.next_vx - body.free_vx, body.next_vy - body.free_vy, body.next_spin - body.free_spin
        )
    if gain <= 1e-9 * change or change == 0:
        return
    share = max(1 - gain / change, 0.0)
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        row.normal_impulse *= share
        row.friction_impulse *= share
        row.rolling_impulse *= share
    for place in range(island.first_joint, island.end_joint):
        world.equations[world.awake_joints[place]].impulse *= share
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        body.next_vx = body.free_vx + share * (body.next_vx - body.free_vx)
        body.next_vy = body.free_vy + share * (body.next_vy - body.free_vy)
        body.next_spin = body.free_spin + share * (body.next_spin - body.free_spin)


@kernel
def movement_energy(world: World, island: Island) -> float:
    """At the `next` velocities."""
    total = 0.0
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        total += kinetic_energy(body, body.next_vx, body.next_vy, body.next_spin)
    return total
