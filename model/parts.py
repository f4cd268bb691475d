"""The ball and the kinds of part: their fields, and the space each takes at the start."""

import math
import re
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from model.board import FLOOR, WIDTH
from model.errors import quote
from model.fields import Choice, Declared, Quantity, Text, declare

Point = tuple[float, float]
LONGEST_ID = 80


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, *points: Point, margin: float = 0.0) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def _quantity(default: float, low: float, high: float, unit: str, label: str, doc: str, step: float = 1) -> float:
    declared: float = declare(Quantity, float(default), bounds=(low, high), unit=unit, label=label, doc=doc, step=step)
    return declared


def _turn(label: str, doc: str) -> float:
    declared: float = declare(Quantity, 0.0, softbounds=(-180, 180), unit="°", label=label, doc=doc, step=1)
    return declared


class Placed(Declared):
    """Anything on the board."""

    kind: ClassVar[str]
    x: float = _quantity(100, 0, WIDTH, "px", "X", "Distance from the left wall.")
    y: float = _quantity(100, 0, FLOOR, "px", "Y", "Distance down from the ceiling.")

    def extent(self) -> Box:
        """The box that must lie between the boundaries."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        return self.owner_label(self.values())


class Ball(Placed):
    """The one ball. x, y is its centre."""

    kind = "ball"
    id: ClassVar[str] = "ball"
    radius: float = _quantity(14, 6, 40, "px", "Radius", "Half the ball's width.")
    speed: float = _quantity(0, 0, 1500, "px/s", "Launch speed", "How fast the ball starts.", step=10)
    direction: float = _turn("Launch direction", "0 is right, 90 is down.")
    bounce: float = _quantity(0.35, 0, 1, "", "Bounce", "0 does not bounce; 1 loses no speed in a bounce.", step=0.05)
    friction: float = _quantity(0.03, 0, 1, "", "Friction", "0 slides freely; more drags more.", step=0.01)

    def extent(self) -> Box:
        return Box.around((self.x, self.y), margin=self.radius)


class Part(Placed):
    id: str = declare(Text, "", longest=LONGEST_ID, label="Id", doc="The part's name in logs and files.")

    @classmethod
    def owner_label(cls, values: Mapping[str, object]) -> str:
        name = values.get("id")
        if isinstance(name, str) and re.fullmatch(rf"{cls.kind}-[0-9]{{1,9}}", name):
            return name.replace("-", " ").capitalize()
        return f"{cls.__name__} {quote(name)}" if name else cls.__name__


class Ramp(Part):
    """A fixed slope. x, y is the middle of its centre line."""

    kind = "ramp"
    length: float = _quantity(200, 20, 990, "px", "Length", "From end to end.", step=10)
    angle: float = _quantity(15, -90, 90, "°", "Angle", "0 is level; positive lowers the right end.")

    def ends(self) -> tuple[Point, Point]:
        turn = math.radians(self.angle)
        across, down = self.length / 2 * math.cos(turn), self.length / 2 * math.sin(turn)
        return (self.x - across, self.y - down), (self.x + across, self.y + down)

    def extent(self) -> Box:
        return Box.around(*self.ends())


class Domino(Part):
    """A tile that tips about its base. x, y is the middle of its base."""

    kind = "domino"
    width: float = _quantity(12, 4, 40, "px", "Width", "How thick the tile is.")
    height: float = _quantity(70, 30, 160, "px", "Height", "How tall the tile is.")
    lean: float = _quantity(0, -45, 45, "°", "Lean", "0 is upright; positive leans to the right.")

    def corners(self, lean: float | None = None) -> list[Point]:
        """The tile's outline at a lean in degrees (its starting lean if none is given), base first."""
        turn = math.radians(self.lean if lean is None else lean)
        half = self.width / 2
        pivot = math.copysign(half, turn)
        cos, sin = math.cos(turn), math.sin(turn)
        upright = ((-half, 0.0), (half, 0.0), (half, -self.height), (-half, -self.height))
        return [
            (self.x + pivot + (u - pivot) * cos - v * sin, self.y + (u - pivot) * sin + v * cos) for u, v in upright
        ]

    def extent(self) -> Box:
        return Box.around(*self.corners())


class Wheel(Part):
    """A powered wheel. x, y is its axle."""

    kind = "wheel"
    radius: float = _quantity(55, 20, 120, "px", "Radius", "From the axle to the rim.")
    speed: float = _quantity(5, -20, 20, "rad/s", "Motor speed", "Positive turns clockwise; 0 is off.", step=0.5)
    grip: float = _quantity(0.8, 0, 1, "", "Grip", "How much of the rim's speed passes to the ball.", step=0.05)
    mode: str = declare(Choice, "roller", objects=["roller", "paddle"], label="Mode", doc="A circle, or six arms.")
    phase: float = _turn("Phase", "Where the arms start. It makes no difference to a roller.")

    @property
    def rpm(self) -> float:
        return self.speed * 60 / math.tau

    @property
    def rim_speed(self) -> float:
        return abs(self.speed) * self.radius

    def extent(self) -> Box:
        return Box.around((self.x, self.y), margin=self.radius)


class Pendulum(Part):
    """A bob on a cord. x, y is its anchor."""

    kind = "pendulum"
    length: float = _quantity(200, 30, 500, "px", "Length", "From the anchor to the bob's centre.", step=10)
    angle: float = _quantity(45, -170, 170, "°", "Release angle", "0 hangs down; positive is to the right.")
    mass: float = _quantity(2, 0.1, 10, "balls", "Mass", "How many balls the bob weighs.", step=0.1)
    radius: float = _quantity(20, 8, 50, "px", "Bob radius", "Half the bob's width.")
    damping: float = _quantity(0.05, 0, 2, "1/s", "Damping", "0 swings for ever; more stops sooner.", step=0.05)

    def bob(self, angle: float | None = None) -> Point:
        """The bob's centre at an angle in degrees (its release angle if none is given)."""
        turn = math.radians(self.angle if angle is None else angle)
        return self.x + self.length * math.sin(turn), self.y + self.length * math.cos(turn)

    def extent(self) -> Box:
        left, top, right, _ = Box.around(self.bob(), margin=self.radius)
        return Box.around((left, top), (right, self.y + self.length + self.radius), (self.x, self.y))


class Goal(Part):
    """A rectangle that notices the ball's centre. x, y is its centre."""

    kind = "goal"
    width: float = _quantity(80, 20, 400, "px", "Width", "From side to side.", step=10)
    height: float = _quantity(80, 20, 400, "px", "Height", "From top to bottom.", step=10)

    def extent(self) -> Box:
        across, down = self.width / 2, self.height / 2
        return Box(self.x - across, self.y - down, self.x + across, self.y + down)


PART_TYPES: dict[str, type[Part]] = {kind.kind: kind for kind in (Ramp, Domino, Wheel, Pendulum, Goal)}
