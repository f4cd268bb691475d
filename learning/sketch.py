"""Line drawings of runs, for the report's pictures and for ghosts on the board."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from learning.changes import Change, Thing
from model.board import RAMP_THICKNESS
from model.design import Design
from model.parts import Ball, Domino, Pendulum, Ramp, Wheel
from model.parts.wheel import PADDLE_ARMS, PADDLE_HUB_SHARE
from model.pieces import Point

# Mid tones that show on light and dark. Six colours and five dashes give thirty different pairs.
_COLOURS = ("#2f7fe0", "#0f9d6c", "#b25fd6", "#a38700", "#7d8799", "#0a9db3")
_DASHES = ((9, 5), (2, 4), (11, 4, 2, 4), (18, 5), (7, 3, 2, 3, 2, 3))
_CIRCLE_SIDES = 36


@dataclass(frozen=True)
class Style:
    colour: str
    dash: tuple[int, ...]


def style(index: int) -> Style:
    """How the trace at this place in a comparison is drawn. None is solid, as the live run is."""
    return Style(_COLOURS[index % len(_COLOURS)], _DASHES[index % len(_DASHES)])


def outline(thing: Thing, angle: float | None = None) -> list[Point]:
    """One unbroken line around a thing, at its starting angle or at a recorded one."""
    centre = complex(thing.x, thing.y)
    if isinstance(thing, Domino):
        corners = thing.corners(angle)
        return [*corners, corners[0]]
    if isinstance(thing, Ramp):
        side = cmath.rect(RAMP_THICKNESS / 2, math.radians(thing.angle + 90))
        left, right = (complex(*end) for end in thing.ends())
        points = [left - side, right - side, right + side, left + side, left - side]
    elif isinstance(thing, Pendulum):
        bob = complex(*thing.bob(angle))
        points = [centre, *_circle(bob, thing.radius, cmath.phase(centre - bob))]
    elif isinstance(thing, Wheel) and thing.mode == "paddle":
        start = math.radians(thing.phase if angle is None else angle)
        points = _circle(centre, thing.radius * PADDLE_HUB_SHARE, start)
        for arm in reversed(range(0, _CIRCLE_SIDES, _CIRCLE_SIDES // PADDLE_ARMS)):
            points[arm:arm] = [points[arm], centre + (points[arm] - centre) / PADDLE_HUB_SHARE]
    elif isinstance(thing, Wheel | Ball):
        points = _circle(centre, thing.radius)
    else:
        left_x, top, right_x, bottom = thing.extent()
        return [(left_x, top), (right_x, top), (right_x, bottom), (left_x, bottom), (left_x, top)]
    return [(point.real, point.imag) for point in points]


def changed_things(design: Design, changes: Sequence[Change]) -> list[Thing]:
    """The things of the second design that these changes touched."""
    targets = {value.target for change in changes for value in change.differences if value.after is not None}
    return [thing for thing in design.things if thing.id in targets]


def _circle(centre: complex, radius: float, start: float = 0.0) -> list[complex]:
    return [centre + cmath.rect(radius, start + math.tau * side / _CIRCLE_SIDES) for side in range(_CIRCLE_SIDES + 1)]
