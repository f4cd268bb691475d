"""What exerts a force, where that is no part of the design."""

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
_AT_PIVOT = {"pin": Message("Its pivot"), "normal": Message("Its stop")}


def source_of(force: Force, on: str, body: Body, design: Design) -> str:
    """Empty for a part, which the page names itself: a new name is no new run."""
    if force.by and force.by != on:
        return BOUNDARIES.get(force.by, "")
    if force.kind == "weight":
        return _PLANETS.get(round(design.gravity), Message("The planet"))
    if force.kind == "drag":
        return Message("The air") if design.air and body.bulk.volume else Message("Its damping")
    if body.motion is Motion.HINGED and not body.swivels and force.kind in _AT_PIVOT:
        return _AT_PIVOT[force.kind]
    return _OWN.get(force.kind, Message("Its catch"))
