"""Which bodies could meet soon. Each has a box with room to move in, and those whose boxes overlap are neighbours."""

import math

from model.engine.geometry import pose_shapes
from model.engine.jit import kernel
from model.engine.point_contacts import from_box
from model.engine.records.bodies import ARC, DRIVEN, FIXED, HINGED, ZONE, BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.rows import JOINED, NEAR, TANGLED
from model.engine.records.world import World
from model.engine.settings import SLOP, TOUCHING


@kernel
def pair_number(one: int, two: int) -> int:
    """A body paired with itself stands for its stops."""
    higher = max(one, two)
    return (higher * (higher + 1) >> 1) + min(one, two)


@kernel
def notices(sensor: BodyRecord, body: BodyRecord, index: int) -> bool:
    if sensor.sensor == ZONE:
        return bool(sensor.wants == index if sensor.wants else body.log.scores != 0)
    return bool(body.log.tracked != 0)


@kernel
def can_meet(world: World, one: int, two: int) -> bool:
    lower, higher = world.bodies[min(one, two)], world.bodies[max(one, two)]
    if higher.motion <= DRIVEN or one == two:  # Bodies are numbered in the order of their kinds of motion.
        return False
    if world.pair_flags[pair_number(one, two)] & JOINED:
        return False
    return not lower.sensor or notices(lower, higher, max(one, two))


@kernel
def set_box(world: World, index: int, room: float) -> None:
    body, box = world.bodies[index], world.boxes[index]
    body.near.box_due = body.odometer + room
    if body.motion == DRIVEN or body.rocker.half_base > 0:  # All that it can ever reach. A tile stays above its base.
        x, far, body.near.box_due = body.rocker.base_x, body.rim + body.rocker.half_base + TOUCHING, math.inf
        box[0], box[1], box[2], box[3] = x - far, body.y - far, x + far, body.y + far
        if body.rocker.half_base > 0:
            box[3] = body.y - 4 * TOUCHING
        return
    pose_shapes(world, body)
    box[0], box[1], box[2], box[3] = math.inf, math.inf, -math.inf, -math.inf
    for number in range(body.first_shape, body.first_shape + body.shape_count):
        shape = world.shapes[number]
        around = shape.radius + shape.arc_radius + room + TOUCHING
        across = shape.half_length * abs(shape.cos) + shape.half_width * abs(shape.sin) + around
        down = shape.half_length * abs(shape.sin) + shape.half_width * abs(shape.cos) + around
        box[0], box[1] = min(box[0], shape.x - across), min(box[1], shape.y - down)
        box[2], box[3] = max(box[2], shape.x + across), max(box[3], shape.y + down)


@kernel
def boxes_overlap(world: World, one: int, two: int) -> bool:
    boxes = world.boxes
    beside = (boxes[one, 0] < boxes[two, 2]) & (boxes[two, 0] < boxes[one, 2])
    return bool(beside & (boxes[one, 1] < boxes[two, 3]) & (boxes[two, 1] < boxes[one, 3]))


@kernel
def _is_out_of_reach(world: World, fixed: BodyRecord, hinged: BodyRecord) -> bool:
    """A bob that only grazes the floor at the bottom of its swing must pass. Any push there would stop it dead."""
    shape = world.shapes[fixed.first_shape]
    if hinged.motion != HINGED or fixed.motion != FIXED or fixed.sensor or fixed.shape_count > 1 or shape.kind == ARC:
        return False
    return bool(
        from_box(shape, hinged.rocker.base_x, hinged.y)[0] - shape.radius >= hinged.rim + hinged.rocker.half_base - SLOP
    )


@kernel
def introduce(world: World, one: int, two: int) -> None:
    number = pair_number(one, two)
    pair = world.pairs[number]
    world.pair_flags[number] |= NEAR
    world.dues[number], pair.count, pair.written, pair.held, pair.episode = -math.inf, 0, NONE, NONE, NONE
    pair.winding = NONE
    if _is_out_of_reach(world, world.bodies[min(one, two)], world.bodies[max(one, two)]):
        world.dues[number] = math.inf
    for index, other in ((one, two), (two, one)):
        world.neighbours[index, world.bodies[index].near.neighbour_count] = other
        world.bodies[index].near.neighbour_count += 1


@kernel
def _part(world: World, one: int, two: int) -> None:
    world.pair_flags[pair_number(one, two)] &= ~(NEAR | TANGLED)
    for index, other in ((one, two), (two, one)):
        body, kept = world.bodies[index], 0
        for slot in range(body.near.neighbour_count):
            world.neighbours[index, kept] = world.neighbours[index, slot]
            kept += world.neighbours[index, slot] != other
        body.near.neighbour_count = kept


@kernel
def refit(world: World, index: int, room: float) -> None:
    """Give a body a new box, and bring its neighbours into line."""
    set_box(world, index, room)
    world.work += 4 + (world.body_count >> 2)
    for slot in range(world.bodies[index].near.neighbour_count - 1, -1, -1):
        other = world.neighbours[index, slot]
        if not boxes_overlap(world, index, other):
            _part(world, index, other)
    for other in range(world.body_count):
        is_new = boxes_overlap(world, index, other) and not world.pair_flags[pair_number(index, other)] & NEAR
        if is_new and can_meet(world, index, other):
            introduce(world, index, other)
