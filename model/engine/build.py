"""From a packed design to a world at time 0."""

import math

import numpy as np

from model.engine.collide import gap_between
from model.engine.cords import measure_cord
from model.engine.free_place import free_the_bodies
from model.engine.gearing import describe_gearing
from model.engine.geometry import centre_of, length, pose_shapes
from model.engine.islands import gap_to_sensor
from model.engine.jit import kernel
from model.engine.motion import set_going
from model.engine.neighbours import boxes_overlap, can_meet, introduce, notices, pair_number, set_box
from model.engine.point_contacts import arc_end
from model.engine.records.bodies import ARC, CIRCLE, FIRST_PART, FIXED, ZONE, BodyRecord, Shape
from model.engine.records.joints import CORD, GEARING, STREAM
from model.engine.records.layout import NONE, Array
from model.engine.records.results import NO_ROOM, REACHED_GOAL
from model.engine.records.rows import JOINED, TANGLED
from model.engine.records.world import (
    ANCHOR_TABLE,
    BODY_TABLE,
    COUNTS_END,
    JOINT_TABLE,
    SETTINGS_WORDS,
    SHAPE_TABLE,
    World,
)
from model.engine.sensors import watch_zone
from model.engine.settings import (
    CREEP,
    HIT_SAVINGS,
    JOIN_ANGLE,
    JOIN_GAP,
    MARGIN,
    ROCKING_SHARE,
    SKIN,
    SLOP,
    SMALLEST_ROCK,
    STILL,
)


@kernel
def _prepare_rocker(world: World, body: BodyRecord) -> None:
    # Angular momentum about the edge that lands is conserved (Housner's rocking block).
    squatness = 2 * body.rocker.half_base / body.reach
    body.rocker.kept_share = ROCKING_SHARE * max(1 - 1.5 * squatness * squatness, 0.0)
    least_spin = math.sqrt(2 * body.mass * world.gravity * body.rocker.half_base * SMALLEST_ROCK / body.inertia)
    body.rocker.least_spin = least_spin / max(body.rocker.kept_share, 0.25) + STILL


@kernel
def _add_bodies(world: World) -> None:
    first_shape = 0
    for index in range(world.body_count):
        body = world.bodies[index]
        body.first_shape, body.launch.x, body.launch.y = first_shape, body.x, body.y
        if not body.joining.assembly:
            body.joining.assembly = body.joining.next_member = index
        first_shape += body.shape_count
        for number in range(body.first_shape, first_shape):
            world.shapes[number].body = index
        pose_shapes(world, body)
        set_box(world, index, 0.0)
        own = world.pairs[pair_number(index, index)]
        own.count, own.written = 0, NONE
        if body.rocker.half_base > 0:
            _prepare_rocker(world, body)
        if body.motion != FIXED or body.log.turns:
            world.sampled[world.sampled_count] = index
            world.sampled_count += 1
        if body.sensor == ZONE:
            world.zones[world.zone_count] = index
            world.zone_count += 1
        world.sticks |= body.surface.static_friction > body.surface.friction


@kernel
def _is_track(world: World, body: BodyRecord) -> bool:
    shape = world.shapes[body.first_shape]
    is_fixed = body.motion == FIXED and body.shape_count > 0 and not (body.sensor or body.log.turns)
    return bool(is_fixed and shape.kind != CIRCLE and shape.half_width == 0)


@kernel
def _end_of(track: Shape, end: float) -> tuple[float, float, float, float]:
    """Where a track's centre line ends, and the way that it points there."""
    if track.kind == ARC:
        ex, ey = arc_end(track, end)
        return track.x + ex * track.arc_radius, track.y + ey * track.arc_radius, -end * ey, end * ex
    dx, dy = end * track.cos, end * track.sin
    return track.x + dx * track.half_length, track.y + dy * track.half_length, dx, dy


@kernel
def _carries_on(track: Shape, end: float, other: Shape) -> bool:
    """Whether another track in line takes over at this end (-1 or 1)."""
    x, y, out_x, out_y = _end_of(track, end)
    dx, dy = x - other.x, y - other.y
    if other.kind != ARC:
        nx, ny, beside = -other.sin, other.cos, abs(dy * other.cos - dx * other.sin)
        covers = abs((dx + 2 * JOIN_GAP * out_x) * other.cos + (dy + 2 * JOIN_GAP * out_y) * other.sin)
        covered = covers <= other.half_length + 1e-9
    else:
        distance = length(dx, dy) + 1e-300
        nx, ny, beside = dx / distance, dy / distance, abs(distance - other.arc_radius)
        dx, dy = dx + 2 * JOIN_GAP * out_x, dy + 2 * JOIN_GAP * out_y
        covered = dx * other.cos + dy * other.sin >= length(dx, dy) * other.arc_cos - 1e-9
    return bool(covered and beside <= JOIN_GAP and abs(nx * out_x + ny * out_y) <= JOIN_ANGLE)


@kernel
def _introduce_all(world: World) -> None:
    for index in range(FIRST_PART, world.body_count):
        body = world.bodies[index]
        for beside in range(index):
            if not boxes_overlap(world, index, beside):
                continue
            other = world.bodies[beside]
            if can_meet(world, index, beside):
                introduce(world, index, beside)
                was_freed = (
                    body.joining.loose or other.joining.loose
                ) and body.joining.assembly != other.joining.assembly
                is_solid = not was_freed and not other.sensor
                if is_solid and gap_between(world, index, beside, 0.0) < -SLOP:
                    world.pair_flags[pair_number(index, beside)] |= TANGLED


@kernel
def _join_shapes(world: World, body: BodyRecord, other: BodyRecord) -> None:
    """The two may be one body, whose pieces carry each other on."""
    for own in range(body.first_shape, body.first_shape + body.shape_count):
        track = world.shapes[own]
        for beside in range(other.first_shape, other.first_shape + other.shape_count):
            if beside != own:
                track.joined_start |= _carries_on(track, -1.0, world.shapes[beside])
                track.joined_end |= _carries_on(track, 1.0, world.shapes[beside])


@kernel
def _join_tracks(world: World) -> None:
    for index in range(FIRST_PART, world.body_count):
        for beside in range(FIRST_PART, world.body_count if _is_track(world, world.bodies[index]) else 0):
            if boxes_overlap(world, index, beside) and _is_track(world, world.bodies[beside]):
                _join_shapes(world, world.bodies[index], world.bodies[beside])


@kernel
def _start_bodies(world: World) -> None:
    for index in range(FIRST_PART, world.body_count):
        body = world.bodies[index]
        if body.motion == FIXED:
            continue
        if body.launch.waits_for:
            world.bodies[body.launch.waits_for].wants = 1
        else:
            set_going(world, index)
        body.near.margin, body.rest.resting = MARGIN, body.speed == 0 and body.spin == 0
        is_sprung = body.mount.stiffness * body.travel != 0
        body.rest.settling = body.rest.resting and body.moves and not is_sprung
        x, y, _, _ = centre_of(body)
        for place in range(world.zone_count):
            if notices(world.bodies[world.zones[place]], body, index):
                watch_zone(world, world.zones[place], index, x, y)
                gap = gap_to_sensor(world, world.bodies[world.zones[place]], body)
                world.closest = min(world.closest, max(gap, 0.0))


@kernel
def _add_joints(world: World) -> None:
    """Their lengths are taken from where the bodies really start."""
    for index in range(world.anchor_count - 1, -1, -1):
        anchor = world.anchors[index]
        body = world.bodies[anchor.body]
        if body.mass > 0:
            anchor.next, body.joining.first_anchor, body.joined = body.joining.first_anchor, index, 1
            anchor.reach = length(abs(anchor.local_x) + body.rocker.half_base, anchor.local_y) * (body.inertia > 0)
    for number in range(world.joint_count):
        joint, equation = world.joints[number], world.equations[number]
        equation.response, equation.impulse, equation.term_count = 0.0, 0.0, 0
        equation.normal, equation.sliding = NONE, 0.0
        world.first_stream += joint.kind != STREAM
        if joint.waits_for:
            world.bodies[joint.waits_for].wants = 1
        if joint.kind == GEARING:
            describe_gearing(world, joint)
            joint.length = joint.gap
        elif joint.kind == CORD:
            declared, joint.length = joint.length, 0.0
            measure_cord(world, joint)
            joint.length = declared - joint.gap if joint.way > 0 else min(declared, joint.gap)
            joint.force = -joint.stiffness * declared
            for index in range(joint.first_anchor, joint.first_anchor + joint.anchor_count):
                anchor, body = world.anchors[index], world.bodies[world.anchors[index].body]
                if body.mass > 0:  # The most that it can be, for the first substep's pace.
                    equation.response += 1 / body.mass + (anchor.reach**2 / body.inertia if body.inertia > 0 else 0.0)


@kernel
def _copy(memory: Array, packed: Array, first: int, table: tuple[int, int], count: int) -> int:
    for word in range(count * table[1]):
        memory[np.uint64(table[0] + word)] = packed[np.uint64(first + word)]
    return first + count * table[1]


@kernel
def _unpack(world: World, memory: Array, packed: Array) -> None:
    for word in range(COUNTS_END):
        memory[word] = packed[word] if word < SETTINGS_WORDS else np.uint64(0)
    at = _copy(memory, packed, SETTINGS_WORDS, BODY_TABLE, world.body_count)
    at = _copy(memory, packed, at, SHAPE_TABLE, world.shape_count)
    at = _copy(memory, packed, at, JOINT_TABLE, world.joint_count)
    at = _copy(memory, packed, at, ANCHOR_TABLE, world.anchor_count)
    for number in range(pair_number(world.body_count, 0)):
        world.pair_flags[number] = 0
    for word in range(at, at + world.apart_count):
        world.pair_flags[packed[word]] = JOINED


@kernel
def build(world: World, memory: Array, packed: Array) -> None:
    """Start a new run in a zeroed or used world. Its `outcome` is set if the run ends at once."""
    _unpack(world, memory, packed)
    world.creep_speed, world.hit_budget = world.gravity * CREEP + STILL, HIT_SAVINGS
    world.closest, world.goal_time, world.gathering = math.inf, math.inf, 1
    _add_bodies(world)
    _join_tracks(world)
    if not free_the_bodies(world):
        world.outcome = NO_ROOM
        return
    for index in range(FIRST_PART, world.body_count):
        if world.bodies[index].motion != FIXED:
            set_box(world, index, SKIN)
    _introduce_all(world)
    _add_joints(world)
    _start_bodies(world)
    if world.goal_time == 0 and not world.through_goal:
        world.outcome = REACHED_GOAL
