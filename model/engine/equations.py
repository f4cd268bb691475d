"""What an equation asks of any number of bodies' velocities."""

import math

from model.engine.geometry import clamp
from model.engine.jit import kernel
from model.engine.records.joints import Equation, JointRecord
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import COMPLIANCE, RIPPLE_DAMPING


@kernel
def add_term(
    world: World, equation: Equation, index: int, x: float, y: float, spin: float, at_x: float, at_y: float
) -> None:
    if not world.bodies[index].moves:
        return
    for slot in range(equation.term_count):
        term = equation.terms[slot]
        if term.body == index:
            term.x, term.y, term.spin = term.x + x, term.y + y, term.spin + spin
            term.at_x, term.at_y = (term.at_x + at_x) / 2, (term.at_y + at_y) / 2
            return
    term = equation.terms[equation.term_count]
    equation.term_count += 1
    term.body, term.x, term.y, term.spin, term.at_x, term.at_y = index, x, y, spin, at_x, at_y


@kernel
def weigh(world: World, equation: Equation) -> None:
    """Once it has its terms."""
    response = speed = 0.0
    for slot in range(equation.term_count):
        term = equation.terms[slot]
        body = world.bodies[term.body]
        response += body.inverse_x * term.x**2 + body.inverse_y * term.y**2 + body.inverse_inertia * term.spin**2
        speed += term.x * body.vx + term.y * body.vy + term.spin * body.spin
    equation.response, equation.start_speed = response, speed
    equation.softness, equation.active = COMPLIANCE * response, response > 1e-12


@kernel
def hold(joint: JointRecord, equation: Equation) -> None:
    """Its mean speed is to be zero, so that it does no work. Its speed at the end then flips to and fro, unless that
    ripple is damped. A second difference picks it out, and leaves a steady turn alone.
    """
    ripple = joint.opening - 2 * joint.last_opening + joint.earlier_opening if joint.force != 0 else 0.0
    equation.target = RIPPLE_DAMPING * ripple - equation.start_speed


@kernel
def speed_of(world: World, equation: Equation) -> float:
    """At the `next` velocities."""
    speed = 0.0
    for slot in range(equation.term_count):
        term = equation.terms[slot]
        body = world.bodies[term.body]
        speed += term.x * body.next_vx + term.y * body.next_vy + term.spin * body.next_spin
    return speed


@kernel
def residual(world: World, equation: Equation) -> float:
    return equation.target - speed_of(world, equation) - equation.softness * equation.impulse


@kernel
def set_impulse(world: World, equation: Equation, impulse: float) -> None:
    """The one place where an equation changes a velocity."""
    more, equation.impulse = impulse - equation.impulse, impulse
    for slot in range(equation.term_count):
        term = equation.terms[slot]
        body = world.bodies[term.body]
        body.next_vx += body.inverse_x * term.x * more
        body.next_vy += body.inverse_y * term.y * more
        body.next_spin += body.inverse_inertia * term.spin * more


@kernel
def relax_joints(world: World, island: Island, tolerance: float, backward: bool) -> bool:
    """Tell whether all were already right. Those that have a bound are corrected, to find which are at it."""
    right, first, end = True, island.first_joint, island.end_joint
    for place in range(first, end):
        equation = world.equations[world.awake_joints[end - 1 - place + first if backward else place]]
        if equation.active and equation.low == -math.inf:
            right = right and abs(residual(world, equation)) <= tolerance
        elif equation.active:
            wanted = equation.impulse + residual(world, equation) / (equation.response + equation.softness)
            wanted = clamp(wanted, equation.low, equation.high)
            right &= abs(wanted - equation.impulse) * equation.response <= tolerance
            set_impulse(world, equation, wanted)
    world.work += 2 * (end - first)
    return right


@kernel
def giving_way(world: World, island: Island) -> float:
    """The speed at which the worst rigid joint yields. It is nothing, unless a wheel is crushing it."""
    worst = 0.0
    for place in range(island.first_joint, island.end_joint):
        number = world.awake_joints[place]
        if world.joints[number].rigid:
            worst = max(worst, abs(world.equations[number].softness * world.equations[number].impulse))
    return worst


@kernel
def work_by(world: World, equation: Equation) -> float:
    return equation.impulse * (equation.start_speed + speed_of(world, equation)) / 2
