"""What a part is made of. The engine collides the solid pieces, and every picture draws them all.

Angles are degrees, clockwise on screen.
"""

import math
from typing import Literal, NamedTuple

from model.geometry.formula import cos, least, sin

Point = tuple[float, float]
Material = Literal["wood", "metal", "rubber", "plastic", "glass", "cord"]
BELL_SIDE = (
    (0, -1),
    (0.4, -0.95),
    (0.72, -0.78),
    (0.92, -0.5),
    (1, -0.15),
    (1.04, 0.25),
    (1.14, 0.6),
    (1.3, 0.85),
    (1.46, 1),
)
"""The right side of the form "bell", in halves of its piece's length and width. It flares out to meet its rim."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, *points: Point, margin: float = 0.0) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def corners(self) -> list[Point]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]


class Look(NamedTuple):
    colour: str
    """A token of the page's palette."""
    form: Literal[
        "slab", "drum", "sphere", "arc", "coil", "zone", "stream", "gear", "point", "blades", "bell", "rim", "decal"
    ] = "slab"
    depth: float = 40
    """In px, for the 3D view."""
    mounted: bool = False
    """It reaches back to the backboard."""
    faint: bool = False
    """Tinted and outlined in 2D, so that what lies on it shows."""
    edged: bool = False
    """In 2D it keeps its own edge where it overlaps another. Otherwise the two look like one."""
    material: Material = "plastic"
    """How it looks and sounds. It has no effect on a run."""
    marks: Literal["", "crate", "pips", "rails", "screws", "ticks"] = ""
    """In 2D, they tell one kind of slab from another without its colour."""
    layer: int = 2
    """Higher is drawn later."""


class Pose(NamedTuple):
    """Where a part is. Its pieces are declared for an angle and a travel of 0."""

    x: float
    y: float
    angle: float = 0.0
    travel: float = 0.0
    rocker: float = 0.0
    """It turns about the point this far to the side that it leans to."""
    slack: float = 0.0
    """In its rope, or in the cord to its counterweight."""
    idle: bool = False
    """It is waiting to act, or has finished."""


class Piece(NamedTuple):
    """A rectangle with rounded corners, centred on x, y from its part's x, y.

    One with a `sweep` is an arc about x, y instead: `length` across its centre line's circle, `width` thick, round at
    the ends, and running clockwise from `angle`.
    """

    look: Look
    x: float
    y: float
    length: float
    width: float
    angle: float = 0.0
    rounding: float = 0.0
    sweep: float = 0.0
    solid: bool = True
    turns: bool = True
    """With its part's angle."""
    slide: Point = (0.0, 0.0)
    stretch: float = 0.0
    spin: float = 0.0
    """These three are how far it moves, lengthens and turns for each px of its part's travel."""
    prop: bool = False
    """It is drawn only where its part has nothing to stand on."""
    counterweight: bool = False
    """It is on the far end of a cord, so it travels further than its part by the slack."""
    only_if: float = 1.0
    """It is drawn only if this is above 0. Geometry cannot branch, so this is how a part's values choose its pieces."""
    acts: bool = False
    """It is not drawn while its part is idle."""
    backdrop: bool = False
    """It is only drawn: nothing picks it, outlines it or makes room for it."""
    sags: bool = False
    """A rod that hangs in a curve when its part has slack."""
    end: int | None = None
    """It marks this end of a rope or coil, 0 or -1, and goes with it."""

    def placed(self, pose: Pose) -> "Piece":
        """This piece in the board's coordinates."""
        turn = pose.angle if self.turns else 0.0
        pivot = math.copysign(pose.rocker, turn)
        x, y = offset((pose.x + pivot, pose.y), turn, self.x - pivot, self.y)
        travel = pose.travel + self.counterweight * pose.slack
        return self._replace(
            x=x + self.slide[0] * travel,
            y=y + self.slide[1] * travel,
            length=self.length + self.stretch * travel,
            angle=self.angle + turn + self.spin * travel,
        )

    def core(self) -> list[Point]:
        """Points whose hull, widened by `rounding`, spans as far left, up, right and down as the piece does."""
        if self.sweep:
            square = range(math.ceil(self.angle / 90) * 90, math.ceil(self.angle + self.sweep), 90)
            turns = (self.angle, *square, self.angle + self.sweep)
            return [offset((self.x, self.y), turn, self.length / 2) for turn in turns]
        along, across = self.length / 2 - self.rounding, self.width / 2 - self.rounding
        return [
            offset((self.x, self.y), self.angle, *corner) for corner in Box(-along, -across, along, across).corners()
        ]

    def box(self) -> Box:
        return Box.around(*self.core(), margin=self.rounding)


def painted(pieces: list[Piece], colour: str) -> list[Piece]:
    """A part's pieces, with a chosen colour in place of the first one's."""
    if not colour:
        return pieces
    own, paint = pieces[0].look.colour, f"paint-{colour}"
    return [it._replace(look=it.look._replace(colour=paint)) if it.look.colour == own else it for it in pieces]


def offset(origin: Point, angle: float, along: float, across: float = 0.0) -> Point:
    """The point `along` and `across` from an origin, in axes turned by `angle`."""
    by_cos, by_sin = cos(angle), sin(angle)
    return origin[0] + along * by_cos - across * by_sin, origin[1] + along * by_sin + across * by_cos


def disc(look: Look, radius: float, at: Point = (0.0, 0.0)) -> Piece:
    return Piece(look, *at, 2 * radius, 2 * radius, rounding=radius)


def unplaced(point: Point, pose: Pose) -> Point:
    """A place on the board, as it would be declared on a part that has this pose."""
    pivot = math.copysign(pose.rocker, pose.angle)
    return offset((pivot, 0), -pose.angle, point[0] - pose.x - pivot, point[1] - pose.y)


def rod(look: Look, start: float, end: float, thickness: float, angle: float = 0.0, at: Point = (0.0, 0.0)) -> Piece:
    """Round at both ends, with its centre line from `start` to `end` along a direction."""
    middle = offset(at, angle, (start + end) / 2)
    return Piece(look, *middle, end - start + thickness, thickness, angle, thickness / 2)


def spokes(look: Look, radius: float) -> list[Piece]:
    """Marks that show a disc turning."""
    thickness = least(radius * 0.14, 8)
    return [rod(look, radius * 0.36, radius * 0.8, thickness, turn)._replace(solid=False) for turn in (0, 120, 240)]
