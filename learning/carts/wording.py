"""A calculated collision in words, the same on the page and in the terminal."""

from fractions import Fraction

from learning.carts.numbers import percent, shown
from model.carts import Cart, Collision, Pair


def headline(collision: Collision) -> str:
    """What happens, in a sentence or two."""
    before, after = collision.before, collision.after
    if not collision.collides:
        return f"The carts never meet: {_why_apart(before)}."
    if collision.restitution == 0:
        return f"The carts stick together and {f'move {_way(after.a.velocity)}' if after.momentum else 'stop'}."
    if collision.restitution == 1:
        swap = before.a.mass == before.b.mass
        return f"The carts {'swap velocities' if swap else 'bounce apart'} and lose no kinetic energy."
    return f"The carts bounce apart and lose {percent(collision.energy_lost / before.energy)} of their kinetic energy."


def explosion(collision: Collision) -> str:
    a, b = collision.before
    if a.mass == b.mass:
        return "The carts have the same mass, so their velocities change by the same amount, in opposite directions."
    return f"Each cart gets the same push. {'A' if a.mass < b.mass else 'B'} is lighter, so its velocity changes more."


def outcome(collision: Collision) -> str:
    """The headline, and how each cart moves afterwards."""
    return f"{headline(collision)} A {motion(collision.after.a)}. B {motion(collision.after.b)}."


def motion(cart: Cart) -> str:
    """What follows a cart's name: "moves left at 2 m/s"."""
    if cart.velocity == 0:
        return "is stopped"
    return f"moves {_way(cart.velocity)} at {shown(abs(cart.velocity), 'm/s', about='about ')}"


def impulse(collision: Collision) -> str:
    if not collision.collides:
        return "No push, so no momentum changes."
    return "A pushes B to the right. B pushes A just as hard to the left."


def energy(collision: Collision) -> str:
    if not collision.collides:
        return "No collision, so nothing is lost."
    if collision.energy_lost == 0:
        return "None is lost: the collision is elastic."
    share = collision.energy_lost / collision.before.energy
    return f"That is {'all' if share == 1 else percent(share)} of it. Real carts turn it into heat and sound."


def _way(velocity: Fraction) -> str:
    return "right" if velocity > 0 else "left"


def _why_apart(pair: Pair) -> str:
    a, b = pair.a.velocity, pair.b.velocity
    if a == b:
        return "they have the same velocity, so the gap never changes" if a else "both are stopped"
    if a == 0:
        return "A is stopped and B moves away from it"
    if b == 0:
        return "B is stopped and A moves away from it"
    if a > 0:
        return "B is in front and faster, so A cannot catch it"
    return "A is in front and faster, so B cannot catch it" if b < 0 else "they move away from each other"
