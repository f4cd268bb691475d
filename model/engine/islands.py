"""Gathering rows. Bodies that share rows or joints are an island: they are solved, sleep and wake together."""

from model.engine.collide import collide, gap_between
from model.engine.contacts import describe_contact
from model.engine.geometry import centre_of, larger
from model.engine.jit import inlined, kernel
from model.engine.joint_kinds import describe_joint
from model.engine.motion import is_upright
from model.engine.neighbours import pair_number, refit
from model.engine.point_contacts import from_box
from model.engine.records.bodies import FREE, HINGED, BodyRecord
from model.engine.records.joints import PIN
from model.engine.records.layout import NONE
from model.engine.records.results import AT_LIMIT
from model.engine.records.rows import TANGLED, Island
from model.engine.records.world import SIGHTINGS, World
from model.engine.settings import HOP, MARGIN, SKIN, SKIN_TIME, STEP
from model.engine.stops import add_stops
from model.engine.strands import keep_to_strand


@kernel
def margin_for(world: World, speed: float) -> float:
    """How near something must be to need a row. It covers this substep and the half step that stopping takes."""
    return float(MARGIN + (1.2 * speed + 1.5 * world.gravity * STEP) * (world.span + STEP / 2))


@kernel
def gap_to_sensor(world: World, sensor: BodyRecord, body: BodyRecord) -> float:
    x, y, _, _ = centre_of(body)
    shape = world.shapes[sensor.first_shape]
    return float(from_box(shape, x, y)[0] - shape.radius)


@kernel
def _sight(world: World, sensor: int, index: int) -> None:
    if world.sighting_count == SIGHTINGS:
        world.outcome = AT_LIMIT
        return
    sighting = world.sightings[world.sighting_count]
    world.sighting_count += 1
    sighting.sensor, sighting.body = sensor, index
    sighting.x, sighting.y, sighting.vx, sighting.vy = centre_of(world.bodies[index])


@kernel
def _meet(world: World, island: Island, one: int, two: int, margin: float) -> bool:
    """Look at a pair that is due. Tell whether it has rows."""
    number = pair_number(one, two)
    pair, lower, higher = world.pairs[number], world.bodies[min(one, two)], world.bodies[max(one, two)]
    travelled, before = lower.odometer + higher.odometer, world.row_count
    if lower.sensor:
        gap = gap_to_sensor(world, lower, higher)
        world.dues[number] = travelled + gap
        if gap <= margin:
            _sight(world, min(one, two), max(one, two))
        return False
    if world.pair_flags[number] & TANGLED:
        gap = gap_between(world, one, two, 0.0)
        if gap <= 0:
            world.dues[number] = travelled - gap
            return False
        world.pair_flags[number] &= ~TANGLED
    may_ride = lower.has_loops and higher.motion == FREE
    world.dues[number] = travelled + collide(world, lower, higher, larger(margin, HOP) if may_ride else margin)
    if may_ride:
        keep_to_strand(world, min(one, two), max(one, two), before, margin)
    for index in range(before, world.row_count):
        describe_contact(world, island, world.rows[index], number)
    world.work += 4 * (world.row_count - before)
    if world.row_count == before:
        pair.count = 0
    return bool(world.row_count > before)


@kernel
def _list(world: World, index: int) -> None:
    world.bodies[index].near.listed = world.gathering
    world.awake[world.awake_count] = index
    world.awake_count += 1


@kernel
def _gather_joints(world: World, island: Island, body: BodyRecord) -> None:
    island.joined_count += 1
    at = body.joining.first_anchor
    while at != NONE:
        number, at = world.anchors[at].joint, world.anchors[at].next
        joint = world.joints[number]
        if joint.listed == world.gathering:
            continue
        for each in range(number, number + 1 + (joint.kind == PIN)):
            world.joints[each].listed, world.joints[each].row = world.gathering, world.row_count
            world.awake_joints[world.awake_joint_count] = each
            world.awake_joint_count += 1
            describe_joint(world, island, each)
        for anchor in range(joint.first_anchor, joint.first_anchor + joint.anchor_count):
            other = world.bodies[world.anchors[anchor].body]
            if other.moves and other.near.listed != world.gathering:
                _list(world, world.anchors[anchor].body)


@inlined
def _gather_around(world: World, island: Island, index: int) -> None:
    body = world.bodies[index]
    body.near.paired = world.gathering
    island.has_upright |= is_upright(body)
    island.has_resting |= body.rest.resting
    world.work += 6 + (body.near.neighbour_count >> 1)
    for slot in range(body.near.neighbour_count):
        beside = world.neighbours[index, slot]
        other = world.bodies[beside]
        if other.near.paired == world.gathering:
            continue
        margin = body.near.margin + other.near.margin
        is_due = body.odometer + other.odometer + margin >= world.dues[pair_number(index, beside)]
        if (
            is_due
            and _meet(world, island, index, beside, margin)
            and other.moves
            and other.near.listed != world.gathering
        ):
            _list(world, beside)
    if body.motion >= HINGED:
        add_stops(world, island, index)
    if body.joined:
        _gather_joints(world, island, body)


@kernel
def gather(world: World) -> None:
    """List the rows of every awake body, waking whatever they reach, island by island."""
    world.gathering += 1
    seeds = world.awake_count
    for place in range(seeds):
        index = world.seeds[place] = world.awake[place]
        body = world.bodies[index]
        body.near.margin = larger(body.near.margin, margin_for(world, body.speed))
        if body.odometer + body.near.margin > body.near.box_due:
            refit(world, index, body.near.margin + SKIN + body.speed * SKIN_TIME)
    world.awake_count = world.island_count = world.row_count = world.sighting_count = world.news_count = 0
    world.pace, world.awake_joint_count = 0.0, 0
    for seed in range(seeds):
        if world.bodies[world.seeds[seed]].near.listed == world.gathering:
            continue
        island = world.islands[world.island_count]
        world.island_count += 1
        island.first_body = place = world.awake_count
        island.first_row, island.least_gap = world.row_count, 0.0
        island.first_joint, island.joined_count = world.awake_joint_count, 0
        island.is_struck = island.is_closing = island.has_upright = island.has_resting = 0
        _list(world, world.seeds[seed])
        while place < world.awake_count:
            _gather_around(world, island, world.awake[place])
            place += 1
        island.end_body, island.end_row, island.end_joint = world.awake_count, world.row_count, world.awake_joint_count
