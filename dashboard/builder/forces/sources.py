"""What exerts a force, where that is no part of the design."""

from collections.abc import Iterable, Iterator

import numpy as np

from model.designs.design import Design
from model.geometry.board import BOUNDARIES
from model.geometry.bodies import Body, Motion
from model.language.messages import Message
from model.runs.forces import Force
from model.units import GRAVITIES

_PLANETS = {
    GRAVITIES["Earth"]: Message("Earth"),
    GRAVITIES["Moon"]: Message("Moon"),
    GRAVITIES["Mars"]: Message("Mars"),
    GRAVITIES["Jupiter"]: Message("Jupiter"),
}
_OWN = {
    "normal": Message("Its guide"),
    "friction": Message("Its damping"),
    "tension": Message("Its cord"),
    "spring": Message("Its spring"),
    "upthrust": Message("The air"),
    "motor": Message("Its motor"),
}
_CATCH = Message("Its catch")
_LEAST_ARM = 1e-3
"""px."""


def with_sources(forces: Iterable[Force], on: str, body: Body, design: Design) -> Iterator[tuple[Force, str]]:
    """The source is empty for another part, which the page names itself: a new name is no new run."""
    for force in forces:
        if force.by and force.by != on:
            yield force, BOUNDARIES.get(force.by, "")
        elif force.kind == "weight":
            yield force, _PLANETS.get(round(design.gravity), Message("The planet"))
        elif force.kind == "drag":
            yield force, Message("The air") if design.air and body.bulk.volume else _OWN["friction"]
        elif force.kind == "pin" and body.motion is Motion.HINGED and not body.swivels:
            yield from _at_pivot(force, body)
        else:
            yield force, _OWN.get(force.kind, _CATCH)


def _at_pivot(force: Force, body: Body) -> Iterator[tuple[Force, str]]:
    """A pivot has no moment about itself. What it seems to have is its catch's or its stop's, or a tile's base's."""
    is_caught, none = (force.at_x != 0) | (force.at_y != 0), np.zeros_like(force.x)
    if is_caught.any():
        yield Force("pin", None, *(column * is_caught for column in force[2:])), _CATCH
    x, y, moment = (column * ~is_caught for column in (force.x, force.y, force.moment))
    reach = np.divide(moment, y, out=none + np.inf, where=y != 0)
    is_under = (np.abs(reach) <= -2 * body.centre[1]) & (body.balance is not None)
    yield Force("pin", None, x, y, moment * is_under, np.where(is_under, reach, 0.0), none), Message("Its pivot")
    if np.abs(moment * ~is_under).max() > _LEAST_ARM * np.abs(y).max():
        yield Force("normal", None, none, none, moment * ~is_under, none, none), Message("Its stop")
