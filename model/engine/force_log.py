"""The impulses that a run's forces are made from. See model/runs/forces.py.

The steps on either side of a sample are kept, and so is every knock. Any other step's last substep is logged, and
forgotten again unless the bodies then sleep or coast.
"""

from model.engine.air import drag_on, upthrust
from model.engine.geometry import arm_to, centre_of, length, turned
from model.engine.jit import kernel
from model.engine.records.bodies import HINGED, SLIDING, BodyRecord
from model.engine.records.joints import GEARING
from model.engine.records.layout import NONE
from model.engine.records.results import IMPULSES
from model.engine.records.rows import TOUCH, Island, Row
from model.engine.records.world import World
from model.engine.settings import ROUNDING, SET_OFF_SPEED, STEP
from model.runs.forces import Kind
from model.runs.run import STEPS_PER_SECOND

_NORMAL, _FRICTION, _SPRING, _DRAG = map(int, (Kind.NORMAL, Kind.FRICTION, Kind.SPRING, Kind.DRAG))
_UPTHRUST, _KNOCK, _TOTAL = map(int, (Kind.UPTHRUST, Kind.KNOCK, Kind.TOTAL))


@kernel
def _log(
    world: World,
    span: float,
    index: int,
    by: int,
    kind: int,
    x: float,
    y: float,
    moment: float,
    at_x: float,
    at_y: float,
) -> None:
    """A knock in no time is left out if it changes the body's speed too little to see."""
    body = world.bodies[index]
    if not (body.log.forces and body.moves) or world.impulse_count == IMPULSES:
        return
    if span == 0 and length(x, y) < body.mass * SET_OFF_SPEED:
        return
    entry = world.impulses[world.impulse_count]
    world.impulse_count += 1
    entry.t, entry.span, entry.body, entry.by, entry.kind = world.time, span, index, by, kind
    entry.x, entry.y, entry.moment, entry.at_x, entry.at_y = x, y, moment if body.inertia > 0 else 0.0, at_x, at_y


@kernel
def _from_origin(world: World, body: BodyRecord, x: float, y: float) -> tuple[float, float]:
    """From its x, y to a point, as from a sliding body's centre."""
    if body.motion != SLIDING:
        return x, y
    shape, (dx, dy) = world.shapes[body.first_shape], arm_to(body, body.centre_x, body.centre_y)
    return x - dx - shape.slide_x * body.travel, y - dy - shape.slide_y * body.travel


@kernel
def _log_contact(world: World, row: Row, span: float, is_knock: bool) -> None:
    nx, ny, push, rub = row.b_slip_y, row.b_y, row.normal_impulse, row.friction_impulse
    for end in range(2):
        index, by, side = (row.b, row.a, 1.0) if end else (row.a, row.b, -1.0)
        body = world.bodies[index]
        if not body.log.forces:
            continue
        at_x, at_y = _from_origin(
            world, body, row.x - row.nx * row.radius - body.x, row.y - row.ny * row.radius - body.y
        )
        x, y, moment = side * nx * push, side * ny * push, (row.b_spin if end else row.a_spin) * push
        rub_x, rub_y = -side * ny * rub, side * nx * rub
        rub_moment = (row.b_slip_spin if end else row.a_slip_spin) * rub + side * row.rolling_impulse
        if is_knock:
            _log(world, span, index, by, _KNOCK, x + rub_x, y + rub_y, moment + rub_moment, at_x, at_y)
        else:
            _log(world, span, index, by, _NORMAL, x, y, moment, at_x, at_y)
            if rub != 0 or row.rolling_impulse != 0:
                _log(world, span, index, by, _FRICTION, rub_x, rub_y, rub_moment, at_x, at_y)


@kernel
def _log_joints(world: World, first: int, end: int, span: float) -> None:
    for place in range(first, end):
        joint, equation = world.joints[world.awake_joints[place]], world.equations[world.awake_joints[place]]
        impulse, kind = equation.impulse, joint.force_kind if span > 0 else _KNOCK
        for slot in range(equation.term_count if impulse != 0 else 0):
            term, by = equation.terms[slot], joint.owner
            body, x, y = world.bodies[term.body], term.x * impulse, term.y * impulse
            if joint.kind == GEARING and by == NONE:  # Gears act on each other with no part between them.
                by = world.anchors[joint.first_anchor].body + world.anchors[joint.first_anchor + 1].body - term.body
            if body.motion == SLIDING:
                x, y = x * world.shapes[body.first_shape].slide_x, x * world.shapes[body.first_shape].slide_y
            at_x, at_y = _from_origin(world, body, term.at_x, term.at_y)
            _log(world, span, term.body, by, kind, x, y, term.spin * impulse, at_x, at_y)


@kernel
def _log_body(world: World, index: int, span: float) -> None:
    """What acts on it apart from rows and joints, and the sum of all, once its `next` velocities are solved."""
    body = world.bodies[index]
    mean, spin, damping = (body.vx + body.next_vx) / 2, (body.spin + body.next_spin) / 2, body.mount.damping * span
    if body.motion == SLIDING:
        x, y = world.shapes[body.first_shape].slide_x, world.shapes[body.first_shape].slide_y
        own = -body.mount.stiffness * (body.travel + mean * span / 2) * span - damping * body.mass * mean
        _log(
            world,
            span,
            index,
            NONE,
            _SPRING if body.mount.stiffness > 0 else _FRICTION,
            own * x,
            own * y,
            0.0,
            0.0,
            0.0,
        )
        gained = body.mass * (body.next_vx - body.vx)
        _log(world, span, index, NONE, _TOTAL, gained * x, gained * y, 0.0, 0.0, 0.0)
        return
    start_x, start_y = arm_to(body, body.centre_x, body.centre_y)
    end_x, end_y = turned(start_x, start_y, spin * span)
    dx, dy, (_, _, vx, vy) = (start_x + end_x) / 2, (start_y + end_y) / 2, centre_of(body)
    x, y = body.next_vx - body.next_spin * end_y - vx, body.next_vy + body.next_spin * end_x - vy
    _log(
        world,
        span,
        index,
        NONE,
        _TOTAL,
        body.mass * x,
        body.mass * y,
        body.inertia * (body.next_spin - body.spin),
        dx,
        dy,
    )
    if body.motion == HINGED and damping > 0:  # A bob is slowed at its centre, and a lever at its pivot.
        slowing, kind = damping * body.mass * spin * body.surface.swivels, _DRAG if body.surface.swivels else _FRICTION
        _log(world, span, index, NONE, kind, slowing * dy, -slowing * dx, -damping * body.inertia * spin, dx, dy)
    if world.air > 0 and body.air.volume > 0:
        (x, y), lift = drag_on(body), -upthrust(world, body) * span
        _log(world, span, index, NONE, _DRAG, x * span, y * span, (dx * y - dy * x) * span, dx, dy)
        _log(world, span, index, NONE, _UPTHRUST, 0.0, lift, dx * lift, dx, dy)


@kernel
def _log_contacts(world: World, first: int, end: int, span: float, knocks: bool) -> None:
    """Those that are knocks, or those that are not. A slow landing is taken within a substep, but is one too."""
    for index in range(first, end):
        row = world.rows[index]
        is_knock = span == 0 or row.opening < -SET_OFF_SPEED - world.gravity * STEP
        if row.normal_impulse > 0 and is_knock == knocks and row.kind == TOUCH:
            _log_contact(world, row, span, knocks)


@kernel
def log_knocks(world: World, island: Island) -> None:
    """After a round of an impact."""
    _log_contacts(world, island.first_row, island.end_row, 0.0, True)
    _log_joints(world, island.first_joint, island.end_joint, 0.0)
    world.impulses_kept = world.impulse_count


@kernel
def log_coasting(world: World, index: int) -> None:
    """For a hinged or sliding body, in a step at whose end the world's time already is."""
    if world.step % world.force_stride <= 1 or world.step == world.last_step:
        end, world.time, world.impulse_count = world.time, (world.step - 1) / STEPS_PER_SECOND, world.impulses_kept
        _log_body(world, index, STEP)
        world.time, world.impulses_kept = end, world.impulse_count


@kernel
def log_substep(world: World, span: float) -> None:
    """Once it is solved."""
    before = world.impulse_count
    _log_contacts(world, 0, world.row_count, span, True)
    if world.impulse_count > before:
        world.impulses_kept = world.impulse_count
    if world.step % world.force_stride <= 1 or world.time + span > world.step / STEPS_PER_SECOND - 2 * ROUNDING * STEP:
        _log_contacts(world, 0, world.row_count, span, False)
        _log_joints(world, 0, world.awake_joint_count, span)
        for place in range(world.awake_count):
            if world.bodies[world.awake[place]].log.forces:
                _log_body(world, world.awake[place], span)
