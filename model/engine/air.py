"""Drag and upthrust, at a body's centre. The drag is that of halfway through the substep, as a damper's is."""

import math

from model.engine.geometry import arm_to, centre_of, length, turned
from model.engine.jit import kernel
from model.engine.records.bodies import FREE, BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.world import World
from model.engine.settings import SHORTEST_SPAN


@kernel
def _feel_wind(world: World, body: BodyRecord, x: float, y: float) -> None:
    """Streams that overlap add up."""
    air = body.air
    air.wind_x, air.wind_y, air.fan = 0.0, 0.0, NONE
    for number in range(world.first_stream, world.joint_count):
        stream = world.joints[number]
        mouth = world.bodies[stream.owner]
        along, aside = (
            (x - mouth.x) * stream.x + (y - mouth.y) * stream.y,
            (y - mouth.y) * stream.x - (x - mouth.x) * stream.y,
        )
        if 0 <= along <= stream.length and abs(aside) <= stream.half_width and not stream.waits_for:
            air.wind_x, air.wind_y = air.wind_x + stream.speed * stream.x, air.wind_y + stream.speed * stream.y
            air.fan = stream.owner
    world.work += 4 + ((world.joint_count - world.first_stream) >> 1)


@kernel
def upthrust(world: World, body: BodyRecord) -> float:
    return world.air * body.air.volume * world.gravity


@kernel
def _resistance(world: World, body: BodyRecord, ux: float, uy: float, span: float) -> float:
    """The drag for each px/s, if the velocity through the air would be this but for the drag."""
    size, area = length(ux, uy), body.air.end_drag
    if body.air.side_drag != NONE and size > 0:
        along, across = abs(ux * body.cos + uy * body.sin), abs(uy * body.cos - ux * body.sin)
        area = (area * along + body.air.side_drag * across) / size
    strength = world.air * area / 2
    return strength * 2 * size / (1 + math.sqrt(1 + 2 * strength * span * size / body.mass))


@kernel
def plan_in_air(world: World, body: BodyRecord, span: float) -> None:
    """Correct the `next` velocities that a body would have without air, and its response to impulses."""
    air = body.air
    x, y, vx, vy = centre_of(body)
    _feel_wind(world, body, x + vx * span / 2, y + vy * span / 2)
    ux, uy = vx - air.wind_x + air.ax * span / 2, vy - air.wind_y + air.ay * span / 2
    air.resistance = resistance = _resistance(world, body, ux, uy, span)
    dx, dy = arm_to(body, body.centre_x, body.centre_y)
    air.arm_x, air.arm_y = dx, dy = turned(dx, dy, body.spin * span / 2)
    x, y = drag_on(body)
    y -= upthrust(world, body)
    if body.motion == FREE:
        body.inverse_x = body.inverse_y = 1 / (body.mass + resistance * span / 2)
        body.next_vx += x * span * body.inverse_x
        body.next_vy += y * span * body.inverse_y
    else:
        body.inverse_inertia = 1 / (1 / body.inverse_inertia + resistance * (dx * dx + dy * dy) * span / 2)
        body.next_spin += (dx * y - dy * x) * span * body.inverse_inertia


@kernel
def _mean_velocity(body: BodyRecord) -> tuple[float, float]:
    spin = (body.spin + body.next_spin) / 2
    return (body.vx + body.next_vx) / 2 - spin * body.air.arm_y, (body.vy + body.next_vy) / 2 + spin * body.air.arm_x


@kernel
def drag_on(body: BodyRecord) -> tuple[float, float]:
    vx, vy = _mean_velocity(body)
    return body.air.resistance * (body.air.wind_x - vx), body.air.resistance * (body.air.wind_y - vy)


@kernel
def wind_work(body: BodyRecord, span: float) -> float:
    """That drag does along a fan's stream, on a body which the stream is speeding up; or else 0."""
    air = body.air
    if air.wind_x == 0 and air.wind_y == 0:
        return 0.0
    wind, (vx, vy) = length(air.wind_x, air.wind_y), _mean_velocity(body)
    along = (vx * air.wind_x + vy * air.wind_y) / wind
    return max(air.resistance * (wind - along) * along, 0.0) * span


@kernel
def book_air(world: World, body: BodyRecord, span: float) -> None:
    """After a substep's solve."""
    air, (vx, vy), (x, y) = body.air, _mean_velocity(body), drag_on(body)
    world.upthrust_work -= upthrust(world, body) * vy * span
    world.fan_work += (x * air.wind_x + y * air.wind_y) * span
    world.drag_loss += (x * (air.wind_x - vx) + y * (air.wind_y - vy)) * span
    if span > SHORTEST_SPAN / 2:
        _, _, start_x, start_y = centre_of(body)
        air.ax, air.ay = 2 * (vx - start_x) / span - x / body.mass, 2 * (vy - start_y) / span - y / body.mass
