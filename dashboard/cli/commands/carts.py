from json import dumps
from typing import Annotated

from cyclopts import Parameter

from dashboard.cli.output import say, show
from learning.carts import wording
from learning.carts.numbers import read_typed, shown
from model.carts import Carts, Collision
from model.language.messages import Message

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
    show(dumps(collision.results()) if json else _report(collision))


def _report(collision: Collision) -> str:
    from learning.carts.accounts import before_and_after

    a, b = map(wording.motion, collision.after, "AB")
    rows = [list(map(say, row)) for row in (("", Message("Before"), Message("After")), *before_and_after(collision))]
    width = max(len(row[0]) for row in rows)
    lines = [
        wording.headline(collision),
        Message("Afterwards {first} and {second}.", context="each slot says how a cart moves", first=a, second=b),
        "",
        *(f"{name:<{width}} {u:>13} {v:>13}" for name, u, v in rows),
        "",
        Message("Impulse on B: {amount}", amount=shown(collision.impulse, "N s")),
        Message("Kinetic energy lost: {amount}", amount=shown(collision.energy_lost, "J")),
    ]
    return "\n".join(map(say, lines))
