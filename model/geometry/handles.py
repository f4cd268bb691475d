"""Where a part is taken hold of, and which values a drag there sets. The page draws and works them."""

from collections.abc import Mapping
from typing import NamedTuple

from model.geometry.pieces import Box, Point

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Grip(NamedTuple):
    """Dragging it changes sizes."""

    at: Point
    outward: Point
    """The way in which it stands clear of the part."""
    sets: Mapping[str, Point]
    """Each field's change for a px of drag along the frame, and across it."""


class Dial(NamedTuple):
    """Dragging it round the part's x, y changes an angle."""

    field: str
    at: Point
    direction: float
    """Of its stalk, in degrees."""
    sign: float = 1
    """-1 where the field grows anticlockwise."""
    wraps: float | None = 180
    """Past this, either way, the field comes round to the other end."""
    carries: str = ""
    """An angle that turns with it, as far as its own field can go."""
    aims: bool = False
    """It turns only the thing's launch, and not the thing."""


class Launch(NamedTuple):
    """The arrow of a thing that can start with a speed. Its direction is on the board, not in the frame."""

    direction: float
    speed: float
    clear: float
    """How far from the thing's x, y it begins."""


class Handles(NamedTuple):
    """All in a frame that is turned by `angle` degrees about the part's x, y."""

    box: Box
    grips: tuple[Grip, ...]
    dials: tuple[Dial, ...] = ()
    """The first is the one that the rotation keys work."""
    angle: float = 0.0
    label: Point = (0.0, 0.0)
    label_below: bool = False
    hold: Point = (0.0, 0.0)
    """The point that is under the pointer while it is being added."""
    launch: Launch | None = None
    filled: bool = False
    """A press between its pieces takes it too."""


class TrackEnd(NamedTuple):
    """An end of a track, in the frame of its handles. The first dial turns it into line with another's."""

    at: Point
    outward: float
    """The direction in degrees in which the track would go on."""
    give: float = 45
    """The most degrees through which a dragged part is turned to join here."""


def radius_grips(radius: float) -> tuple[Grip, ...]:
    return tuple(Grip((u * radius, v * radius), (u, v), {"radius": (u / 2, v / 2)}) for u, v in CORNERS)


def length_grips(length: float) -> tuple[Grip, ...]:
    """At both ends of something that grows about its middle."""
    return tuple(Grip((u * length / 2, 0), (u, 0), {"length": (2 * u, 0)}) for u in (-1, 1))


def rectangle_grips(width: float, height: float, sides: tuple[tuple[int, int], ...]) -> tuple[Grip, ...]:
    def sets(u: int, v: int) -> dict[str, Point]:
        return ({"width": (2.0 * u, 0.0)} if u else {}) | ({"height": (0.0, 2.0 * v)} if v else {})

    return tuple(Grip((u * width / 2, v * height / 2), (u, v), sets(u, v)) for u, v in sides)


def centred(width: float, height: float) -> Box:
    return Box(-width / 2, -height / 2, width / 2, height / 2)
