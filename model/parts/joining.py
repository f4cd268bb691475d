"""What the parts that are fixed to other things share."""

from model.fields import Reference, declare
from model.geometry.board import FLOOR, WIDTH
from model.geometry.formula import atan2, hypot, sign, unset
from model.geometry.handles import Handles
from model.geometry.joints import Anchor
from model.geometry.pieces import Box, Look, Piece, Point, disc, offset
from model.language.messages import Message
from model.parts.part import Part, quantity

_BACKBOARD = Message("Backboard")
_RIGID = ("ball", "block", "lever", "gear")
_PLATE = Look("gear", mounted=True, faint=True, layer=6)
_MOTOR = Look("wheel", "drum", depth=58, layer=8)
_WAY = Look("mark", "arc", depth=61, layer=9)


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
    return quantity(0, 0, 1_000_000, "balls·px²/s²", Message("Motor torque"), doc, step=10_000, logarithmic=True)


def plate(size: float, only_if: float, at: Point = (0.0, 0.0), depth: float = 2) -> Piece:
    """The square that shows a fixing to the backboard."""
    return Piece(_PLATE._replace(depth=depth), *at, size, size, rounding=2, solid=False, turns=False, only_if=only_if)


def motor_pieces(radius: float, speed: float, torque: float) -> list[Piece]:
    """A disc, if there is a motor, with an arrow round it the way that it turns."""
    way, ring = sign(speed), radius * 0.56
    end = way * 100 - 90
    arc = Piece(_WAY, 0, 0, 2 * ring, radius * 0.2, -90 - 125 - way * 25, sweep=250)
    head = Piece(_WAY._replace(form="point"), 0, 0, radius * 0.62, radius * 0.7, end + way * 100)
    x, y = offset(offset((0, 0), end, ring), head.angle, radius * 0.2)
    marks = [piece._replace(only_if=torque * abs(way)) for piece in (arc, head._replace(x=x, y=y))]
    return [it._replace(solid=False, turns=False) for it in (disc(_MOTOR, radius)._replace(only_if=torque), *marks)]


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

    def fixings(self, look: Look) -> list[Piece]:
        """A knot at each end, on a plate if that is on the backboard."""
        ends = (0, self.a, (0.0, 0.0)), (-1, self.b, (self.x2 - self.x, self.y2 - self.y))
        return [
            piece._replace(solid=False, turns=False, end=end)
            for end, on, at in ends
            for piece in (plate(13, unset(on), at), disc(look, 3.5, at))
        ]

    def route(self) -> tuple[str, ...]:
        return ()

    def anchors(self) -> tuple[Anchor, ...]:
        return Anchor(self.a, (self.x, self.y)), Anchor(self.b, (self.x2, self.y2))

    def extent(self) -> Box:
        return Box.around((self.x, self.y), (self.x2, self.y2))

    def handles(self) -> Handles:
        return Handles(Box(0, -6, self.distance, 6), (), angle=self.direction, label=(self.distance / 2, -6))
