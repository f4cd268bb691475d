"""A calculated collision in words, the same on the page and in the terminal."""

from learning.carts.numbers import percent, shown
from model.carts import Cart, Collision, Pair
from model.language.messages import Message, joined


def headline(collision: Collision) -> str:
    """What happens, in a sentence or two."""
    before, after = collision.before, collision.after
    if not collision.collides:
        return _why_apart(before)
    if collision.restitution == 0:
        if after.momentum > 0:
            return Message("The carts stick together and move right.")
        if after.momentum < 0:
            return Message("The carts stick together and move left.")
        return Message("The carts stick together and stop.")
    if collision.restitution == 1:
        if before.a.mass == before.b.mass:
            return Message("The carts swap velocities and lose no kinetic energy.")
        return Message("The carts bounce apart and lose no kinetic energy.")
    share = percent(collision.energy_lost / before.energy)
    return Message("The carts bounce apart and lose {share} of their kinetic energy.", share=share)


def explosion(collision: Collision) -> str:
    a, b = collision.before
    if a.mass == b.mass:
        return Message(
            "The carts have the same mass, so their velocities change by the same amount, in opposite directions."
        )
    lighter = "A" if a.mass < b.mass else "B"
    return Message("Each cart gets the same push. {cart} is lighter, so its velocity changes more.", cart=lighter)


def outcome(collision: Collision) -> str:
    """The headline, and how each cart moves afterwards."""
    motions = (joined((motion(cart, name), "."), "") for cart, name in zip(collision.after, "AB", strict=True))
    return joined((headline(collision), *motions))


def motion(cart: Cart, name: str) -> str:
    """ "A moves left at 2 m/s"."""
    if cart.velocity == 0:
        return Message("{cart} is stopped", cart=name)
    if cart.velocity > 0:
        return Message("{cart} moves right at {speed}", cart=name, speed=speed(cart))
    return Message("{cart} moves left at {speed}", cart=name, speed=speed(cart))


def speed(cart: Cart) -> str:
    return shown(abs(cart.velocity), "m/s", in_words=True)


def impulse(collision: Collision) -> str:
    if not collision.collides:
        return Message("No push, so no momentum changes.")
    return Message("A pushes B to the right. B pushes A just as hard to the left.")


def energy(collision: Collision) -> str:
    if not collision.collides:
        return Message("No collision, so nothing is lost.")
    if collision.energy_lost == 0:
        return Message("None is lost: the collision is elastic.")
    share = collision.energy_lost / collision.before.energy
    if share == 1:
        return Message("That is all of it. Real carts turn it into heat and sound.")
    return Message("That is {share} of it. Real carts turn it into heat and sound.", share=percent(share))


def _why_apart(pair: Pair) -> str:
    a, b = pair.a.velocity, pair.b.velocity
    if a == b == 0:
        return Message("The carts never meet: both are stopped.")
    if a == b:
        return Message("The carts never meet: they have the same velocity, so the gap never changes.")
    if a < 0 < b:
        return Message("The carts never meet: they move away from each other.")
    slower, faster = "AB" if a >= 0 else "BA"
    if a == 0 or b == 0:
        why = Message("The carts never meet: {cart} is stopped and {other_cart} moves away from it.")
    else:
        why = Message("The carts never meet: {other_cart} is in front and faster, so {cart} cannot catch it.")
    return why.format(cart=slower, other_cart=faster)
