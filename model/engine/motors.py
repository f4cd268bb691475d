"""A wheel keeps its speed under any load, but jams rather than crush something."""

from model.engine.jit import kernel
from model.engine.log import log_event
from model.engine.motion import halt, next_speed, set_going
from model.engine.neighbours import pair_number
from model.engine.records.bodies import DRIVEN
from model.engine.records.layout import NONE
from model.engine.records.results import JAM
from model.engine.records.rows import JAM_LOGGED, Island, Row
from model.engine.records.world import World
from model.engine.settings import CRUSH_SHARE, DRIVEN_SPEED_LIMIT, PINCH_SPEED, STEP
from model.engine.solver import shortfall


@kernel
def _drive(world: World, row: Row) -> tuple[int, float]:
    """The wheel in a row, and the power with which it is driving the other body."""
    on_a = world.bodies[row.a].motion == DRIVEN
    push, rub = (row.a_spin, row.a_slip_spin) if on_a else (row.b_spin, row.b_slip_spin)
    wheel = row.a if on_a else row.b
    return wheel, -world.bodies[wheel].spin * (push * row.normal_impulse + rub * row.friction_impulse)


@kernel
def _jam(world: World, index: int, row: Row) -> None:
    wheel, other = world.bodies[index], row.a + row.b - index
    halt(wheel)
    wheel.jammed, wheel.moves, wheel.near.margin = 1, 0, 0.0
    world.turning_count -= 1
    world.jammed_count += 1
    if not world.pair_flags[pair_number(index, other)] & JAM_LOGGED:
        world.pair_flags[pair_number(index, other)] |= JAM_LOGGED
        log_event(world, JAM, index, other, world.time, row.x - row.nx * row.radius, row.y - row.ny * row.radius)


@kernel
def _has_two_pairs(world: World, island: Island) -> bool:
    """A pinch takes two sides."""
    first = NONE
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.touching or row.normal_impulse > 0:
            if first != NONE and row.pair != first:
                return True
            first = row.pair
    return False


@kernel
def _is_crushing(world: World, island: Island, solved: bool, rim_speed: float, span: float) -> bool:
    """There is no way out for what the wheel pushes, or only a very fast one."""
    before = after = 0.0
    for place in range(island.first_body, island.end_body):
        body = world.bodies[world.awake[place]]
        if body.motion != DRIVEN:
            before, after = max(before, body.speed), max(after, next_speed(body))
    squeezed = 2 * rim_speed + PINCH_SPEED if _has_two_pairs(world, island) else DRIVEN_SPEED_LIMIT
    allowed = min(squeezed if span > 0 else before + squeezed, DRIVEN_SPEED_LIMIT)
    if after > max(allowed, 1.05 * before + world.gravity * STEP):
        return True
    return not solved and shortfall(world, island) > CRUSH_SHARE * rim_speed


@kernel
def jam_if_crushing(world: World, island: Island, solved: bool, span: float) -> bool:
    """After a solve. If the wheels are crushing something, jam those that drive hardest, and say so."""
    hardest = rim_speed = 0.0
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.grip != NONE and row.normal_impulse > 0:
            wheel, power = _drive(world, row)
            hardest = max(hardest, power)
            rim_speed = max(rim_speed, abs(world.bodies[wheel].spin) * world.bodies[wheel].rim)
    if hardest == 0 or not _is_crushing(world, island, solved, rim_speed, span):
        return False
    for index in range(island.first_row, island.end_row):
        row = world.rows[index]
        if row.grip != NONE and row.normal_impulse > 0:
            wheel, power = _drive(world, row)
            if power > hardest / 2:
                _jam(world, wheel, row)
    kept = 0
    for place in range(world.awake_count):
        world.awake[kept] = world.awake[place]
        kept += world.bodies[world.awake[place]].moves
    world.awake_count = kept
    return True


@kernel
def retry_jammed(world: World) -> None:
    for index in range(world.body_count):
        if world.bodies[index].jammed:
            world.bodies[index].jammed = 0
            set_going(world, index)
    world.jammed_count = 0
