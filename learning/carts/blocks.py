"""A collision of carts as two blocks that slide on the builder's floor."""

from fractions import Fraction
from typing import cast

from learning.carts import real
from model.carts import Collision
from model.designs.design import Design
from model.errors import Refusal
from model.fields import Quantity
from model.geometry import board
from model.language import amounts
from model.language.messages import Message, joined
from model.language.reader import ENGLISH, Reader
from model.parts import Block
from model.units import METRES

_PX_PER_METRE = 1 / METRES.value(1, "px")
_WIDTH, _HEIGHT, _ROOM = 80, 50, 400
"""In px. `_ROOM` is how far a block may go from the middle without touching a wall."""
_LIGHTEST, _HEAVIEST = cast(Quantity, Block.fields()["mass"]).span
_FASTEST = cast(Quantity, Block.fields()["speed"]).span[1] / _PX_PER_METRE
_LONGEST_APPROACH = 2
_SLOWEST_BOUNCE = 0.02
"""In m/s. Under gravity, slower things come to rest against each other instead."""


def as_blocks(collision: Collision, reader: Reader = ENGLISH) -> tuple[Design, str]:
    """The design, and what to say of it. It ends before a wall is reached, so its last speeds are those after."""
    model, _ = real.model_of(collision)
    if real.explodes(collision) or not collision.collides or model is None or model.restitution is None:
        raise Refusal("Only carts that run into each other and bounce or stick can be tried on the board.")
    masses = [cart.mass for cart in model.before]
    scale = next((it for it in (1, 10, 100) if min(masses) * it >= Fraction(str(_LIGHTEST))), 100)
    before, after = ([float(cart.velocity) * _PX_PER_METRE for cart in pair] for pair in (model.before, model.after))
    if max(masses) * scale > _HEAVIEST or max(map(abs, before)) > _FASTEST * _PX_PER_METRE:
        raise Refusal(
            "The board's blocks go from {low} to {high}, and up to {speed}.",
            low=amounts.exact(_LIGHTEST),
            high=amounts.exact(_HEAVIEST, "kg"),
            speed=amounts.exact(_FASTEST, "m/s"),
        )
    approach, parting = (min(_LONGEST_APPROACH, _ROOM / max(1, *map(abs, it))) for it in (before, after))
    blocks = [
        Block(
            id=f"block-{number}",
            x=round(board.WIDTH / 2 + side * _WIDTH / 2 - velocity * approach, 3),
            y=board.FLOOR - _HEIGHT / 2,
            width=_WIDTH,
            height=_HEIGHT,
            mass=float(mass * scale),
            speed=round(abs(velocity), 9),
            direction=180 if velocity < 0 else 0,
            bounce=round(float(model.restitution), 6),
            friction=0,
        )
        for number, side, mass, velocity in zip((1, 2), (-1, 1), masses, before, strict=True)
    ]
    design = Design(
        name=reader.say(Message("Two carts")), ball=None, parts=blocks, seconds=round(approach + parting, 2)
    )
    if model.before.closing_speed < _SLOWEST_BOUNCE:
        design = design.replace(gravity=0)
    first, second = (design.label_of(it.id) for it in blocks)
    said = Message("{thing} is cart A and {other} is cart B.", thing=first, other=second)
    in_pixels = "" if reader.units.is_si else Message("A metre is 100 pixels.")
    heavier = Message("Both are {number} times as heavy, which changes no velocity.", number=scale) if scale > 1 else ""
    return design, joined((said, in_pixels, heavier))
