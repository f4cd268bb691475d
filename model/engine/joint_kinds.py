"""All that the stepper asks of a joint by its kind. A new kind is a file like pushes.py, and its cases here."""

import math

from model.engine.cords import aim_cord, cord_drift, describe_cord, is_slack, time_to_tighten
from model.engine.equations import set_impulse, speed_of, work_by
from model.engine.gearing import aim_gearing, describe_gearing
from model.engine.geometry import clamp, larger, smaller
from model.engine.jit import kernel
from model.engine.pins import aim_pin, describe_pin, pin_drift
from model.engine.pushes import aim_push, describe_push, is_pushing
from model.engine.records.joints import CORD, GEARING, PIN, PIN_DOWN, PUSH, JointRecord
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import DRIFT, RIPPLE_SHARE, SHORTEST_SPAN


@kernel
def _note_faults(world: World, island: Island, joint: JointRecord) -> None:
    """Whether it has come open, and whether it is opening faster than a ripple would, which takes an impact."""
    gap, opening = (joint.gap, joint.opening) if joint.kind == CORD else (-abs(joint.gap), -abs(joint.opening))
    island.least_gap = smaller(island.least_gap, gap)
    if opening < -world.creep_speed:
        speeds = 0.0
        for index in range(joint.first_anchor, joint.first_anchor + joint.anchor_count if joint.force != 0 else 0):
            speeds += world.bodies[world.anchors[index].body].speed
        island.is_struck |= opening < -RIPPLE_SHARE * speeds


@kernel
def describe_joint(world: World, island: Island, number: int) -> None:
    """As it is gathered."""
    joint = world.joints[number]
    if joint.kind == PIN:
        describe_pin(world, number)
    elif joint.kind == GEARING:
        describe_gearing(world, joint)
    elif joint.kind == CORD:
        describe_cord(world, joint, world.equations[number])
    elif joint.kind == PUSH:
        describe_push(world, joint)
    if joint.rigid and not (joint.kind == CORD and is_slack(joint)):
        _note_faults(world, island, joint)
    world.work += 2 * joint.anchor_count


@kernel
def aim_joints(world: World, island: Island, span: float, with_slack: bool) -> None:
    """Make them ready to solve over a span, from the last substep's forces. In no time, only the rigid ones act."""
    for place in range(island.first_joint, island.end_joint):
        number = world.awake_joints[place]
        joint, equation = world.joints[number], world.equations[number]
        equation.impulse = 0.0
        if joint.kind != PIN_DOWN:
            equation.term_count = equation.active = 0
        if joint.kind == PIN:
            world.equations[number + 1].term_count = 0
            aim_pin(world, number, span)
        elif joint.kind == GEARING:
            aim_gearing(world, joint, equation, span)
        elif joint.kind == CORD and (with_slack or not is_slack(joint)):
            aim_cord(world, joint, equation, span)
        elif joint.kind == PUSH:
            aim_push(world, joint, equation, span)
        equation.active &= span > 0 or joint.rigid != 0
        if span > 0 and (equation.active or joint.kind == PUSH):
            set_impulse(world, equation, clamp(joint.force * span, equation.low, equation.high))
        world.work += 3 * joint.anchor_count


@kernel
def begin_jerk(world: World, island: Island) -> float:
    """Make them ready for a round of an impact. Return the fastest that any is opening."""
    fastest = 0.0
    for place in range(island.first_joint, island.end_joint):
        joint, equation = world.joints[world.awake_joints[place]], world.equations[world.awake_joints[place]]
        if equation.active:
            equation.impulse = equation.target = joint.last_opening = joint.earlier_opening = 0.0
            equation.start_speed = speed = speed_of(world, equation)
            fastest = larger(fastest, -speed if joint.kind == CORD else abs(speed))
    return fastest


@kernel
def span_for_joints(world: World, span: float) -> float:
    """The solved span, unless a rope comes taut in it or a joint would drift too far."""
    soonest, drift = math.inf, 0.0
    for place in range(world.awake_joint_count):
        number = world.awake_joints[place]
        joint = world.joints[number]
        if joint.kind == PIN:
            drift = larger(drift, pin_drift(world, joint, span))
        elif joint.kind == CORD and is_slack(joint):
            soonest = smaller(soonest, time_to_tighten(world, joint, span))
        elif joint.kind == CORD and world.equations[number].impulse != 0:
            drift = larger(drift, cord_drift(world, joint, world.equations[number], span))
    return smaller(soonest, span / 2 if drift > DRIFT and span > 1.5 * SHORTEST_SPAN else span)


@kernel
def _book_work(world: World, joint: JointRecord, impulse: float, work: float, span: float) -> None:
    if joint.rigid:
        world.impact_loss -= work
    elif joint.kind == PUSH:
        world.push_work += work
    elif joint.kind == CORD:
        shortened = work / impulse * span
        world.damping_loss -= work + joint.stiffness * (joint.gap + shortened / 2) * shortened
    elif joint.speed != 0 and not joint.waits_for:
        world.motor_work += work
    else:  # A motor that is set to stand still is a brake.
        world.friction_loss -= work


@kernel
def book_joints(world: World, span: float) -> None:
    """After a substep's solve: account for their work, and remember their forces for the next."""
    for place in range(world.awake_joint_count):
        number = world.awake_joints[place]
        joint, equation = world.joints[number], world.equations[number]
        if equation.impulse != 0:
            _book_work(world, joint, equation.impulse, work_by(world, equation), span)
            for slot in range(equation.term_count):
                world.bodies[equation.terms[slot].body].near.supported = world.gathering
        if span > SHORTEST_SPAN / 2:  # In less, the ripple would swamp the force.
            joint.force, joint.span = equation.impulse / span, span
        joint.earlier_opening, joint.last_opening = joint.last_opening, joint.opening
        if world.time < joint.read_at + SHORTEST_SPAN:
            joint.reading_impulse += equation.impulse
            joint.reading_span += span
        if joint.kind == PUSH and is_pushing(joint):  # What it holds still must be awake when it ends.
            joint.seconds -= span
            world.bodies[world.anchors[joint.first_anchor].body].rest.moved_at = world.stirred_at = world.time + span
    world.work += 2 * world.awake_joint_count
