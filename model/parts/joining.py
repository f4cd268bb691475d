"""What the parts that are fixed to other things share."""

from model.fields import Reference, declare
from model.geometry.board import FLOOR, WIDTH
from model.geometry.formula import atan2, hypot
from model.geometry.handles import Handles
from model.geometry.joints import Anchor
from model.geometry.pieces import Box
from model.language.messages import Message
from model.parts.part import Part, quantity

_BACKBOARD = Message("Backboard")
_RIGID = ("ball", "block", "lever", "gear")


def rigid_thing(label: str, doc: str, *, or_backboard: bool = True) -> str:
    """What a pin or glue can join."""
    rule = (
        Message("it must be the id of a ball, block, lever or gear, or null.")
        if or_backboard
        else Message("it must be the id of a ball, block, lever or gear.")
    )
    return _holder(_RIGID, label, doc, rule, or_backboard)


def moving_thing(label: str, doc: str, *, or_backboard: bool = True) -> str:
    """What a rope, coil, sheave or push can be on."""
    rule = (
        Message("it must be the id of a ball, block, lever, gear, pendulum or domino, or null.")
        if or_backboard
        else Message("it must be the id of a ball, block, lever, gear, pendulum or domino.")
    )
    return _holder((*_RIGID, "pendulum", "domino"), label, doc, rule, or_backboard)


def _holder(kinds: tuple[str, ...], label: str, doc: str, rule: str, or_backboard: bool) -> str:
    none = _BACKBOARD if or_backboard else ""
    declared: str = declare(Reference, kinds=kinds, none=none, holds=True, rule=rule, label=label, doc=doc)
    return declared


def motor_speed_field() -> float:
    return quantity(0, -20, 20, "rad/s", Message("Motor speed"), Message("Positive turns clockwise."), step=0.5)


def torque_field() -> float:
    doc = Message("The most that its motor can give. 0 is no motor.")
    return quantity(0, 0, 1_000_000, "balls·px²/s²", Message("Motor torque"), doc, step=10_000)


class TwoEnded(Part):
    """It runs from x, y on `a` to x2, y2 on `b`."""

    x2: float = quantity(100, 0, WIDTH, "px", Message("X of the second end"), Message("Distance from the left wall."))
    y2: float = quantity(
        200, 0, FLOOR, "px", Message("Y of the second end"), Message("Distance down from the ceiling.")
    )
    a: str = moving_thing(Message("First end on"), Message("What one end is tied to."))
    b: str = moving_thing(Message("Second end on"), Message("What the other end is tied to."))

    @property
    def distance(self) -> float:
        return hypot(self.x2 - self.x, self.y2 - self.y)

    @property
    def direction(self) -> float:
        return atan2(self.y2 - self.y, self.x2 - self.x)

    def anchors(self) -> tuple[Anchor, ...]:
        return Anchor(self.a, (self.x, self.y)), Anchor(self.b, (self.x2, self.y2))

    def extent(self) -> Box:
        return Box.around((self.x, self.y), (self.x2, self.y2))

    def handles(self) -> Handles:
        return Handles(Box(0, -6, self.distance, 6), (), angle=self.direction, label=(self.distance / 2, -6))
