"""How a body moves of its own accord: by the midpoint rule, so that a force's work is the energy that it gives up."""

import math

from model.engine.air import plan_in_air
from model.engine.geometry import arm_to, length, turned
from model.engine.jit import inlined, kernel
from model.engine.records.bodies import FREE, HINGED, SLIDING, BodyRecord
from model.engine.records.world import World
from model.engine.settings import SWING


@kernel
def is_upright(body: BodyRecord) -> bool:
    """A hinged tile on its whole base. It is as good as fixed until something tips it."""
    return bool(body.rocker.half_base > 0 and body.rocker.side == 0)


@inlined
def _plan_swing(world: World, body: BodyRecord, span: float) -> None:
    """Gravity's mean torque over the arc, which in turn depends on the spin, as a stiffness does."""
    half = body.spin * span / 2
    square = half * half
    chord_over_arc = 1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040)))
    dx, dy = arm_to(body, body.centre_x, body.centre_y)
    dx, dy = turned(dx, dy, half)
    weight, drag = body.mass * world.gravity, body.mount.damping * body.inertia
    stiffness = weight * (dy * chord_over_arc + dx * half * (1 / 3))
    body.inverse_inertia = 1 / (body.inertia + (drag + stiffness * span / 2) * span / 2)
    body.next_spin += (weight * dx * chord_over_arc - drag * body.spin) * span * body.inverse_inertia


@inlined
def plan_motion(world: World, body: BodyRecord, span: float) -> None:
    """Set the velocities that a body would have after a span without contacts, and its response to impulses in it."""
    body.next_vx, body.next_vy, body.next_spin = body.vx, body.vy, body.spin
    if body.motion == FREE:
        body.next_vy += world.gravity * span
    elif is_upright(body):
        body.inverse_inertia = 0.0
    elif body.motion == HINGED:
        _plan_swing(world, body, span)
    elif body.motion == SLIDING:
        drag = body.mount.damping * body.mass
        force = (
            body.mount.overweight * world.gravity
            - body.mount.stiffness * (body.travel + body.vx * span / 2)
            - drag * body.vx
        )
        body.inverse_x = 1 / (body.mass + (drag + body.mount.stiffness * span / 2) * span / 2)
        body.next_vx += force * span * body.inverse_x
    if world.air > 0 and body.air.volume > 0:
        plan_in_air(world, body, span)
    body.free_vx, body.free_vy, body.free_spin = body.next_vx, body.next_vy, body.next_spin


@kernel
def own_pace(body: BodyRecord) -> float:
    """The substeps a second that it needs even with nothing near."""
    if body.motion == HINGED:
        return float(abs(body.spin) * (1 / SWING))
    return math.sqrt(body.mount.stiffness / body.mass) * (1 / SWING) if body.mount.stiffness > 0 else 0.0


@kernel
def next_speed(body: BodyRecord) -> float:
    """Of its fastest corner."""
    sliding = length(body.next_vx, body.next_vy) if body.motion == FREE else abs(body.next_vx)
    return float(sliding + abs(body.next_spin) * body.reach)


@inlined
def shift(body: BodyRecord, dx: float, dy: float, turn: float) -> None:
    if body.motion == FREE:
        body.x += dx
        body.y += dy
        body.odometer += length(dx, dy)
    elif body.motion == SLIDING:
        body.travel += dx
        body.odometer += abs(dx)
    body.angle += turn
    if turn != 0 and (body.sweeps or body.joined):
        body.cos, body.sin = turned(body.cos, body.sin, turn)
        body.odometer += abs(turn) * body.reach
    body.posed = 0


@kernel
def adopt_next(body: BodyRecord) -> None:
    body.vx, body.vy, body.spin, body.speed = body.next_vx, body.next_vy, body.next_spin, next_speed(body)


@inlined
def move(world: World, body: BodyRecord, span: float) -> None:
    vx, vy, spin = (body.vx + body.next_vx) / 2, (body.vy + body.next_vy) / 2, (body.spin + body.next_spin) / 2
    shift(body, vx * span, vy * span, spin * span)
    if body.mount.damping > 0:
        world.damping_loss += body.mount.damping * (body.mass * vx * vx + body.inertia * spin * spin) * span
    adopt_next(body)


@kernel
def kinetic_energy(body: BodyRecord, vx: float, vy: float, spin: float) -> float:
    return float(body.mass * (vx * vx + vy * vy) + body.inertia * spin * spin) / 2


@kernel
def potential_energy(world: World, body: BodyRecord) -> float:
    height = body.datum - body.y - arm_to(body, body.centre_x, body.centre_y)[1]
    by_travel = (body.mount.stiffness * body.travel / 2 - body.mount.overweight * world.gravity) * body.travel
    return float(body.mass * world.gravity * height + by_travel)


@kernel
def halt(body: BodyRecord) -> None:
    body.vx = body.vy = body.spin = body.next_vx = body.next_vy = body.next_spin = body.speed = 0.0


@kernel
def set_going(world: World, index: int) -> None:
    """Start a body as it was declared, at time 0 or when its gate is crossed."""
    body = world.bodies[index]
    body.moves, body.next_vx, body.next_vy, body.next_spin = 1, body.launch.vx, body.launch.vy, body.launch.spin
    body.shifts = body.motion == FREE or body.motion == SLIDING
    adopt_next(body)
    if body.motion == FREE:
        body.inverse_x = body.inverse_y = 1 / body.mass
        body.inverse_inertia = 1 / body.inertia if body.inertia > 0 else 0.0
    world.turning_count += body.mass == 0
    body.air.ay = world.gravity * (1 - world.air * body.air.volume / body.mass) if body.motion == FREE else 0.0
    body.rest.moved_at = -math.inf if is_upright(body) else world.time
    world.awake[world.awake_count] = index
    world.awake_count += 1


@kernel
def wake(world: World, index: int) -> None:
    """Between substeps, for a body on which a force is about to change."""
    body = world.bodies[index]
    if body.moves:
        body.rest.moved_at = world.time
        if body.near.listed != world.gathering:
            body.near.listed, world.awake[world.awake_count] = world.gathering, index
            world.awake_count += 1
