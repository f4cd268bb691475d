"""Small machines with joining parts, whose numbers a textbook gives."""

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Coil, Fan, Gear, Pin, Push, Ramp, Rope, Sheave
from tests.model.scenes import scene


def trolley(mass=2.0, hanging=0.5):
    """Block 1 slides on a smooth table. Block 2 pulls it until it has fallen 120 px."""
    parts = (
        Ramp(x=350, y=304, length=600, angle=0),
        Block(x=100, y=280, mass=mass, friction=0),
        Block(x=700, y=FLOOR - 140, width=30, mass=hanging),
        Sheave(x=700, y=280),
        Rope(x=130, y=280, a="block-1", x2=700, y2=FLOOR - 160, b="block-2", over=("sheave-1",)),
    )
    return scene(None, *parts).replace(seconds=4)


def on_a_coil(mass=1.0, **coil):
    return scene(Ball(x=500, y=250, mass=mass), Coil(x=500, y=50, x2=500, y2=250, b="ball", **coil))


def winch():
    """Gear 1 drives Gear 2, twice its size, whose drum of 15 px lifts a block of mass 2."""
    parts = (
        Gear(x=410, y=100, radius=30, speed=4, torque=100_000),
        Gear(x=500, y=100, radius=60),
        Block(x=515, y=500, mass=2),
        Rope(x=515, y=100, a="gear-2", x2=515, y2=480, b="block-1"),
    )
    return scene(None, *parts).replace(seconds=2)


def cart(*others, x=100, ground=FLOOR, **push):
    """A chassis of mass 2 on two discs of mass 0.5, pushed with 350."""
    y, places = ground - 20, (x - 35, x + 35)
    parts = (
        Block(x=x, y=y, width=100, height=16, mass=2),
        *(Ball(x=at, y=y, radius=20, mass=0.5, friction=1, bounce=0) for at in places),
        *(Pin(x=at, y=y, a=f"ball-{number}", b="block-1") for number, at in enumerate(places, 1)),
        Push(x=x, y=y, on="block-1", force=350, **push),
    )
    return scene(None, *parts, *others).replace(seconds=3)


def every_source():
    """A winch, a coil, a pushed block, and a light ball over a fan, in air."""
    others = (
        Ball(x=800, y=400, radius=20, mass=0.06),
        Fan(id="fan-1", x=800, y=560, direction=-90, speed=600),
        Block(id="block-2", x=60, y=FLOOR - 20),
        Push(id="push-1", x=60, y=FLOOR - 20, on="block-2"),
        Ball(id="ball-1", x=250, y=250),
        Coil(id="coil-1", x=250, y=50, x2=250, y2=250, b="ball-1", stiffness=10),
    )
    return winch().with_things(*others).replace(air=1.2)
