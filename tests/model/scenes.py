"""Scene builders that the model's tests and benchmarks share."""

import math
import random
from collections import Counter

from model.designs.design import Design
from model.geometry.board import FLOOR, RAMP_THICKNESS
from model.geometry.pieces import offset
from model.parts import (
    Ball,
    Block,
    Domino,
    Pendulum,
    Pin,
    Ramp,
    Wheel,
)

G = 500
STEP = 1 / 240
PARKED = Ball(x=6, y=FLOOR - 6, radius=6)
"""A ball that lies in the corner, out of the way."""


def scene(ball, *parts, gravity=G):
    """Parts are numbered by kind: ramp-1, domino-1, domino-2."""
    named = []
    for part in parts:
        named.append(part.replace(id=f"{part.kind}-{1 + sum(other.kind == part.kind for other in named)}"))
    return Design(ball=ball, parts=named, gravity=gravity)


def row(count, pitch, *, x=200, y=FLOOR, first_lean=0, **size):
    return [Domino(x=x + pitch * i, y=y, lean=0 if i else first_lean, **size) for i in range(count)]


def ramp_between(x0, y0, x1, y1):
    angle = math.remainder(math.degrees(math.atan2(y1 - y0, x1 - x0)), 180)
    return Ramp(x=(x0 + x1) / 2, y=(y0 + y1) / 2, length=math.hypot(x1 - x0, y1 - y0), angle=angle)


def ball_on(ramp, along, radius=14, **fields):
    """A ball that rests on a ramp, this far from its middle."""
    turn, lift = math.radians(ramp.angle), radius + RAMP_THICKNESS / 2
    x = ramp.x + along * math.cos(turn) + lift * math.sin(turn)
    return Ball(x=x, y=ramp.y + along * math.sin(turn) - lift * math.cos(turn), radius=radius, **fields)


def pile(blocks=100, balls=50, seed=0):
    """Blocks and balls of mixed sizes, dropped together from a loose grid."""
    chance = random.Random(seed)
    kinds = chance.sample([Block] * blocks + [Ball] * balls, blocks + balls)
    parts = []
    for number, kind in enumerate(kinds):
        place = {"x": 150 + 50 * (number % 15) + chance.uniform(-3, 3), "y": 550 - 40 * (number // 15)}
        if kind is Block:
            size = {"width": chance.uniform(24, 40), "height": chance.uniform(16, 26), "angle": chance.uniform(-15, 15)}
        else:
            size = {"radius": chance.uniform(10, 16)}
        parts.append(kind(**place, **size))
    return scene(None, *parts)


def _around(radius, degrees):
    return {"x": 500 + radius * math.cos(math.radians(degrees)), "y": 290 + radius * math.sin(math.radians(degrees))}


def caged_ball():
    """It has a hundredth of a pixel to spare on every side."""
    bars = Ramp(x=489.99, y=290, angle=90), Ramp(x=510.01, y=290, angle=90), Ramp(x=500, y=279.99, angle=0)
    ball = Ball(x=500, y=290, radius=6, speed=300, direction=133, bounce=1, friction=0)
    return scene(ball, *bars, Wheel(**_around(61.01, 90), speed=0, grip=0), gravity=0)


def squeezed_ball():
    """Between light bobs and fast rollers."""
    bobs = (Pendulum(x=at["x"], y=at["y"] - 200, angle=0, mass=0.1) for at in (_around(34.01, n) for n in (0, 30, 60)))
    rollers = (Wheel(**_around(69.01, 90 + 30 * n), speed=(-20, 0, 20)[n % 3]) for n in range(9))
    return scene(Ball(x=500, y=290, speed=1500, direction=-66, bounce=1, friction=0), *bobs, *rollers)


def ring_of_wheels(mode):
    """Two hundred at full speed, all within half a pixel of one ball."""
    wheels = (
        Wheel(**_around(160.5, 1.8 * n), radius=120, speed=20 * (-1) ** n, mode=mode, phase=7.3 * n) for n in range(200)
    )
    return scene(Ball(x=500, y=290, radius=40, speed=1500, direction=40, bounce=1, friction=0), *wheels, gravity=2000)


def joined(*parts, gravity=G, **own):
    """As `scene`, with no ball of its own, so that the first ball is ball-1."""
    counts, named = Counter(), []
    for part in parts:
        counts[part.kind] += 1
        named.append(part.replace(id=f"{part.kind}-{counts[part.kind]}"))
    return Design(ball=None, parts=named, gravity=gravity, **own)


def cart(x=200, mass=2, wheel_mass=0.5, **motor):
    """block-1 on ball-1 and ball-2, on the floor. Any motor is on the left wheel."""
    wheels = [Ball(x=x + side, y=FLOOR - 20, radius=20, mass=wheel_mass, friction=1, bounce=0) for side in (-40, 40)]
    pins = [Pin(x=wheel.x, y=wheel.y, a=f"ball-{n}", b="block-1") for n, wheel in enumerate(wheels, 1)]
    return Block(x=x, y=FLOOR - 25, width=120, height=20, mass=mass), *wheels, pins[0].replace(**motor), pins[1]


def chain_of_links(count=20, load=100, angle=0, length=20):
    """Pinned end to end from the backboard, this many degrees below level, with a ball of `load` links' mass."""
    points = [offset((500, 100), angle, length * n) for n in range(count + 1)]
    middles = (offset(point, angle, length / 2) for point in points[:-1])
    links = [Block(x=x, y=y, width=length, height=4, angle=angle, mass=0.1) for x, y in middles]
    names = ["", *(f"block-{n + 1}" for n in range(count)), "ball-1"]
    pins = (Pin(x=x, y=y, a=names[n + 1], b=names[n]) for n, (x, y) in enumerate(points))
    return joined(*links, Ball(x=points[-1][0], y=points[-1][1], radius=10, mass=0.1 * load), *pins)
