"""After a step: which tiles have fallen, sleep for what has stopped, and knowing when nothing can change any more."""

from model.engine.chain import confirm
from model.engine.geometry import arm_to, centre_of, larger
from model.engine.jit import kernel
from model.engine.log import log_event
from model.engine.motion import halt, is_upright, kinetic_energy
from model.engine.records.bodies import DRIVEN, FREE, HINGED, BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.results import FALL
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import FALLEN, JAM_RETRY, MARGIN, REST_TIME, SET_OFF_SPEED, SMALLEST_SWING, STEP, STILL


@kernel
def _hangs_still(world: World, body: BodyRecord, speed: float) -> bool:
    """For a hinged or sliding body that nothing holds. Near the top of its swing it is slow, but not still."""
    if body.motion == HINGED and body.reach == 0:
        return speed <= world.creep_speed
    if body.motion == HINGED:
        dx, dy = arm_to(body, body.centre_x, body.centre_y)
        weight = body.mass * world.gravity / body.reach
        force, stiffness, mass = weight * dx, weight * dy / body.reach, body.inertia / body.reach**2
    else:
        force = body.mount.overweight * world.gravity - body.mount.stiffness * body.travel
        stiffness, mass = body.mount.stiffness, body.mass
    if stiffness > 0:
        return bool(force * force + stiffness * mass * body.speed**2 <= (stiffness * SMALLEST_SWING) ** 2)
    return bool(abs(force) <= mass * STILL and body.speed <= world.creep_speed)


@kernel
def is_still(world: World, body: BodyRecord, speed: float, alone: bool) -> bool:
    if body.motion == DRIVEN or speed > SET_OFF_SPEED:
        return False
    if (body.joined and body.near.supported == world.gathering) or (world.air > 0 and body.air.volume > 0):
        return speed <= world.creep_speed / 4  # It may be at the end of a slow swing.
    if body.near.supported == world.gathering or is_upright(body):
        return bool(speed <= (10 * STILL if alone else world.creep_speed))
    return bool(world.gravity == 0 and speed <= STILL) if body.motion == FREE else _hangs_still(world, body, speed)


@kernel
def _leans_on_a_tile(world: World, island: Island, index: int) -> bool:
    for number in range(island.first_row, island.end_row):
        row = world.rows[number]
        is_own = row.normal_impulse > 0 and (row.a == index or row.b == index)
        if is_own and world.bodies[row.a + row.b - index].log.balance != NONE:
            return True
    return False


@kernel
def _watch_fall(world: World, island: Island, index: int) -> None:
    tile = world.bodies[index]
    lean = abs(tile.angle)
    has_stopped = lean > tile.log.balance and world.time - tile.rest.moved_at >= REST_TIME
    if lean > FALLEN or (has_stopped and _leans_on_a_tile(world, island, index)):
        tile.log.fallen = 1
        world.fallen += 1
        x, y, _, _ = centre_of(tile)
        log_event(world, FALL, index, NONE, world.time, x, y)


@kernel
def _is_gaining_speed(world: World, island: Island) -> bool:
    """Step after step. However slow it is, it is then out of balance."""
    fastest = 0.0
    for place in range(island.first_body, island.end_body):
        fastest = larger(fastest, world.bodies[world.awake[place]].speed)
    eased_at = 0.0
    for place in range(island.first_body, island.end_body):
        rest = world.bodies[world.awake[place]].rest
        if fastest <= rest.island_speed + STILL:
            rest.eased_at = world.time
        rest.island_speed, eased_at = fastest, larger(eased_at, rest.eased_at)
    return world.time - eased_at >= REST_TIME / 2


@kernel
def _review(world: World, island: Island) -> bool:
    """Tell whether the whole island has been still for long enough to sleep."""
    sleepy, alone = True, island.end_body - island.first_body == 1
    is_gaining = _is_gaining_speed(world, island)
    for place in range(island.first_body, island.end_body):
        index = world.awake[place]
        body = world.bodies[index]
        speed = body.speed + abs(body.spin) * (body.rim - body.reach)
        if not is_still(world, body, speed, alone):
            body.rest.moved_at = world.stirred_at = world.time
        if speed > SET_OFF_SPEED or body.motion == DRIVEN:
            body.rest.quick_at = world.time
        elif world.time - body.rest.quick_at >= REST_TIME:
            body.rest.resting = 1
        if body.link.pending:
            confirm(world, index)
        if body.log.balance != NONE and not body.log.fallen:
            _watch_fall(world, island, index)
        if world.time - body.rest.moved_at < REST_TIME:
            sleepy = False
        elif not is_gaining:
            body.rest.settling = 0
    return sleepy and not is_gaining


@kernel
def review_islands(world: World) -> bool:
    """Tell whether any went to sleep, which leaves the islands out of date."""
    kept = end = 0
    for number in range(world.island_count):
        island = world.islands[number]
        sleepy, end = _review(world, island), island.end_body
        for place in range(island.first_body, end):
            body = world.bodies[world.awake[place]]
            if sleepy:
                world.impact_loss += kinetic_energy(body, body.vx, body.vy, body.spin)
                halt(body)
                body.near.margin = MARGIN
            else:
                world.awake[kept] = world.awake[place]
                kept += 1
    for place in range(end, world.awake_count):  # Those that a gate has just let go.
        world.awake[kept] = world.awake[place]
        kept += 1
    slept, world.awake_count = kept < world.awake_count, kept
    return bool(slept)


@kernel
def has_settled(world: World) -> bool:
    """A jammed wheel must have tried again since everything stopped."""
    wait = REST_TIME + (2 * JAM_RETRY * STEP if world.jammed_count else 0.0)
    return bool(world.awake_count == 0 and world.time - world.stirred_at >= wait - STEP / 2)
