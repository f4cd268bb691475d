"""Textbook set-ups, under Earth's gravity."""

import math

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Domino, Lever, Pendulum, Pin, Pulley, Push, Ramp, Rope, Sheave, Spring
from tests.model.scenes import cart, joined

G = 981


def _scene(*parts):
    return joined(*parts, gravity=G, seconds=1)


def on_slope(degrees):
    """2 kg slides, with a friction of 0.2."""
    turn, along = math.radians(degrees), -math.copysign(200, degrees)
    x, y = 500 + along * math.cos(turn) + 24 * math.sin(turn), 300 + along * math.sin(turn) - 24 * math.cos(turn)
    return _scene(Ramp(x=500, y=300, length=700, angle=degrees), Block(x=x, y=y, angle=degrees, mass=2, friction=0.2))


SEESAW = _scene(
    Lever(x=500, y=400, length=500, damping=0), Block(x=400, y=376, mass=2), Block(x=700, y=376, mass=1, width=40)
)
"""2 kg at 1 m balances 1 kg at 2 m."""
PLANK = _scene(
    Block(x=500, y=300, width=400, height=20, mass=3),
    Pin(x=300, y=300, a="block-1"),
    Rope(x=600, y=300, a="block-1", x2=600, y2=100),
)
"""Its weight is 2 m from the pin, and the rope 3 m."""
TROLLEY = _scene(
    Ramp(x=400, y=250, length=600, angle=0),
    Block(x=250, y=226, mass=2, friction=0),
    Block(x=740, y=330, width=40, mass=0.5),
    Sheave(x=740, y=226),
    Rope(x=280, y=226, a="block-1", x2=740, y2=310, b="block-2", over=("sheave-1",)),
)
CART = _scene(*cart(), Push(x=140, y=FLOOR - 25, on="block-1", force=700, direction=0, seconds=5))
"""7 N on 2 kg, which rolls on two discs of 0.5 kg."""
BUCKETS = _scene(Pulley(x=500, y=100, left_mass=1, right_mass=1.5, damping=0))
DROP = _scene(Ball(x=500, y=FLOOR - 214, mass=2, bounce=0))
"""It falls 2 m."""
ONE_OF_EACH = _scene(
    Pendulum(x=200, y=100, damping=0),
    Domino(x=400, y=FLOOR, lean=-20),
    Spring(x=550, y=FLOOR, direction=-60, squeeze=20),
    Pulley(x=800, y=100, right_mass=4),
    Block(x=100, y=FLOOR - 20),
    Push(x=70, y=FLOOR - 20, on="block-1", force=700),
)
