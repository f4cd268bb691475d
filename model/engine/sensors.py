"""Goals and gates, which notice centres and touch nothing."""

import math

from model.engine.chain import confirm, set_off
from model.engine.geometry import arm_to, centre_of, length, time_to_close
from model.engine.islands import gap_to_sensor
from model.engine.jit import kernel
from model.engine.log import log_event
from model.engine.motion import set_going, wake
from model.engine.neighbours import notices, pair_number
from model.engine.records.bodies import BEAM, Shape
from model.engine.records.joints import STREAM, JointRecord
from model.engine.records.layout import NONE
from model.engine.records.results import ARRIVAL, CROSSING
from model.engine.records.rows import LOGGED
from model.engine.records.world import Sighting, World
from model.engine.settings import STILL
from model.runs.run import STEPS_PER_SECOND


@kernel
def _enters(zone: Shape, x: float, y: float, dx: float, dy: float) -> float:
    """How far along the move d from x, y an upright zone is entered, as a share; over 1 if it is not."""
    first, last = 0.0, 1.0
    for start, move, half in ((x - zone.x, dx, zone.half_length), (y - zone.y, dy, zone.half_width)):
        if move != 0:
            near, far = (-half - start) / move, (half - start) / move
            first, last = max(first, min(near, far)), min(last, max(near, far))
        elif abs(start) > half:
            return 2.0
    return first if first <= last else 2.0


@kernel
def watch_zone(world: World, sensor: int, index: int, x: float, y: float) -> None:
    """Look along the move that a body has made from x, y. An entry is dated at the end of its step."""
    number = pair_number(sensor, index)
    to_x, to_y, _, _ = centre_of(world.bodies[index])
    share = _enters(world.shapes[world.bodies[sensor].first_shape], x, y, to_x - x, to_y - y)
    if share <= 1 and not world.pair_flags[number] & LOGGED:
        world.pair_flags[number] |= LOGGED
        t = world.step / STEPS_PER_SECOND
        world.closest, world.goal_time = 0.0, min(world.goal_time, t)
        log_event(world, ARRIVAL, sensor, index, t, x + share * (to_x - x), y + share * (to_y - y))


@kernel
def watch_distance(world: World) -> None:
    """For a survey: how near anything has come to a goal that wants it."""
    for zone in range(world.zone_count):
        sensor = world.bodies[world.zones[zone]]
        for place in range(world.awake_count):
            body = world.bodies[world.awake[place]]
            if notices(sensor, body, world.awake[place]):
                world.closest = min(world.closest, max(gap_to_sensor(world, sensor, body), 0.0))


@kernel
def _beyond(beam: Shape, x: float, y: float) -> float:
    return float((y - beam.y) * beam.cos - (x - beam.x) * beam.sin)


@kernel
def _time_to_beam(beam: Shape, sighting: Sighting, vx: float, vy: float, span: float) -> float:
    """When a centre that has this velocity after the span reaches a beam's line."""
    side = math.copysign(1.0, _beyond(beam, sighting.x, sighting.y))
    before, after = sighting.vy * beam.cos - sighting.vx * beam.sin, vy * beam.cos - vx * beam.sin
    return time_to_close(abs(_beyond(beam, sighting.x, sighting.y)), side * before, side * (after - before) / span)


@kernel
def first_crossing(world: World, span: float) -> float:
    """Just after the planned substep's first crossing of a beam that something waits for."""
    soonest = math.inf
    for index in range(world.sighting_count):
        sighting = world.sightings[index]
        sensor, body = world.bodies[sighting.sensor], world.bodies[sighting.body]
        beam = world.shapes[sensor.first_shape]
        if sensor.sensor == BEAM and sensor.wants and _beyond(beam, sighting.x, sighting.y) != 0:
            dx, dy = arm_to(body, body.centre_x, body.centre_y)
            vx, vy = body.next_vx - body.next_spin * dy, body.next_vy + body.next_spin * dx
            soonest = min(soonest, _time_to_beam(beam, sighting, vx, vy, span) + 1e-8)
    return soonest


@kernel
def _switch_on(world: World, joint: JointRecord, gate: int, by: int) -> None:
    """A pin's motor, a push or a fan is set off, whether or not it then moves anything. A gear must turn first."""
    joint.waits_for, owner = 0, world.bodies[joint.owner]
    if owner.mass == 0:
        owner.cause.by, owner.cause.gate, owner.cause.at = by, gate, world.time
        set_off(world, owner)
        confirm(world, joint.owner)
    for index in range(world.body_count if joint.kind == STREAM else 0):
        if world.bodies[index].air.volume > 0:
            wake(world, index)
    for index in range(joint.first_anchor, joint.first_anchor + joint.anchor_count):
        wake(world, world.anchors[index].body)


@kernel
def _release(world: World, gate: int, by: int) -> None:
    world.bodies[gate].wants = 0
    for index in range(world.body_count):
        body = world.bodies[index]
        if body.launch.waits_for == gate and body.motion:
            body.cause.by, body.cause.gate, body.cause.at = by, gate, world.time
            set_going(world, index)
            if body.mass == 0:
                set_off(world, body)
    for number in range(world.joint_count):
        if world.joints[number].waits_for == gate:
            _switch_on(world, world.joints[number], gate, by)


@kernel
def _watch_beam(world: World, sighting: Sighting, span: float) -> None:
    sensor = world.bodies[sighting.sensor]
    beam = world.shapes[sensor.first_shape]
    x, y, vx, vy = centre_of(world.bodies[sighting.body])
    before, after = _beyond(beam, sighting.x, sighting.y), _beyond(beam, x, y)
    if before == 0 or before * after > 0 or abs(after - before) <= max(world.creep_speed, STILL) * span:
        return
    t = min(_time_to_beam(beam, sighting, vx, vy, span), span)
    vx, vy = sighting.vx + (vx - sighting.vx) * t / span, sighting.vy + (vy - sighting.vy) * t / span
    x, y = sighting.x + (sighting.vx + vx) / 2 * t, sighting.y + (sighting.vy + vy) / 2 * t
    if abs((x - beam.x) * beam.cos + (y - beam.y) * beam.sin) <= beam.half_length + beam.radius:
        event = log_event(world, CROSSING, sighting.sensor, NONE, world.time - span + t, x, y)
        event.by, event.speed_before, event.speed_after = sighting.body, length(vx, vy), length(vx, vy)
        if sensor.wants:
            _release(world, sighting.sensor, sighting.body)


@kernel
def watch_sensors(world: World, span: float) -> None:
    """After a substep."""
    for index in range(world.sighting_count):
        sighting = world.sightings[index]
        if world.bodies[sighting.sensor].sensor == BEAM:
            _watch_beam(world, sighting, span)
        else:
            watch_zone(world, sighting.sensor, sighting.body, sighting.x, sighting.y)
    world.work += 3 * world.sighting_count
