"""How a part joins other things or acts on them, in the only terms that the engine knows."""

import math
from typing import NamedTuple

from model.geometry.pieces import Point

BACKBOARD = ""
"""In place of an id."""
SHEAVE_RADIUS = 10.0
"""px. It is drawn this size, and nothing on its rope comes nearer."""


class Anchor(NamedTuple):
    """A point that goes with a thing. `at` is its place on the board at the start."""

    on: str
    at: Point
    drum: float = 0.0
    """A rope that winds on a drum about this point touches it this far to the right of the rope's way, on screen."""
    counterweight: bool = False
    """It is on the second body of a part that has two."""


class Hinge(NamedTuple):
    a: str
    b: str
    at: Point
    rigid: bool = False
    """It does not turn."""


class Motor(NamedTuple):
    """It turns `a` against `b`."""

    a: str
    b: str
    speed: float
    """rad/s, clockwise."""
    torque: float
    """The most that it gives."""


class Cord(NamedTuple):
    """A weightless line through points. An id among them stands for that part's first anchor."""

    path: tuple[Anchor | str, ...]
    extension: float = 0.0
    """The path's length at the start less the cord's own, so slack is negative."""
    stiffness: float = math.inf
    """If it has no limit, the cord pulls and never pushes."""
    damping: float = 0.0

    @property
    def stretches(self) -> bool:
        return self.stiffness < math.inf


class Thrust(NamedTuple):
    anchor: Anchor
    force: float
    direction: float
    seconds: float
    turns: bool
    """With the thing that it acts on."""


class Stream(NamedTuple):
    """Moving air, in a rectangle in front of `mouth`."""

    mouth: Point
    direction: float
    width: float
    length: float
    speed: float


Joint = Hinge | Motor | Cord | Thrust | Stream
