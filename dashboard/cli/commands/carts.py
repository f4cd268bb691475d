from json import dumps
from typing import Annotated

from cyclopts import Parameter

from learning.carts import wording
from learning.carts.numbers import read_typed, shown
from model.carts import Carts, Collision

_Number = Annotated[str, Parameter(allow_leading_hyphen=True)]


def carts(
    *,
    mass_a: _Number,
    mass_b: _Number,
    velocity_a: _Number,
    velocity_b: _Number,
    restitution: _Number,
    json: bool = False,
) -> None:
    """Collide two carts on a line. A starts to the left of B, and right is positive.

    Parameters
    ----------
    mass_a
        From 0.1 to 10 kg.
    mass_b
        From 0.1 to 10 kg.
    velocity_a
        Before the collision, from -10 to 10 m/s.
    velocity_b
        Before the collision, from -10 to 10 m/s.
    restitution
        From 0 (they stick together) to 1 (elastic).
    json
        Print the results as JSON, unrounded.
    """
    typed = (mass_a, mass_b, velocity_a, velocity_b, restitution)
    collision = read_typed(Carts, dict(zip(Carts.fields(), typed, strict=True))).collision()
    print(dumps(collision.results()) if json else _report(collision))


def _report(collision: Collision) -> str:
    from learning.carts.accounts import before_and_after

    after = collision.after
    lines = [
        wording.headline(collision),
        f"Afterwards {wording.motion(after.a, 'A')} and {wording.motion(after.b, 'B')}.",
        "",
        f"{'':<20} {'Before':>13} {'After':>13}",
        *(f"{name:<20} {u:>13} {v:>13}" for name, u, v in before_and_after(collision)),
        "",
        f"Impulse on B: {shown(collision.impulse, 'N s')}",
        f"Kinetic energy lost: {shown(collision.energy_lost, 'J')}",
    ]
    return "\n".join(lines)
