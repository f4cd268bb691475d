import math

from model.geometry.bodies import Body, Bulk, Motion
from model.geometry.formula import cos, sin
from model.geometry.handles import CORNERS, Dial, Handles, Launch, centred, rectangle_grips
from model.geometry.pieces import Look, Piece, Pose, offset
from model.language.messages import Message, Plural
from model.parts.palette import LOOSE, Companion, PaletteEntry
from model.parts.part import (
    Moving,
    bounce_field,
    friction_field,
    mass_field,
    quantity,
    static_friction_field,
    turn,
)

SLENDER = 3
"""An upright block that is this many times as tall as it is wide is a loose tile."""
DEPTH = 20.0
"""px, for the air. Its drag coefficient is 1."""
_TILE = {"width": 10, "height": 64, "mass": 0.2, "friction": 0.2, "static_friction": 0.4}
"""Its frictions are those of hard plastic."""
_LOOK = Look("block", depth=38, edged=True, layer=3, material="wood", marks="crate")
_WHEEL = {"radius": 18, "mass": 0.1, "rolling": "disc", "rolling_friction": 0, "friction": 1, "bounce": 0}
_AXLES = (-38, 15), (38, 15)
_RUNNING_GEAR = (
    *(Companion("ball", at, _WHEEL, name=Message("Wheel")) for at in _AXLES),
    *(Companion("pin", at, on={"a": wheel, "b": 0}) for wheel, at in enumerate(_AXLES, 1)),
)


class Block(Moving):
    """A free rectangle. x, y is its centre."""

    kind = "block"
    noun = Message("Block")
    counted = Plural("{count} block", "{count} blocks")
    about = Message("A block slides, tips and stacks. A tall, thin one falls like a real domino.")
    leaves_out = Message(
        "It never bends or breaks. Unless you set Static friction, it starts sliding as easily as it keeps sliding."
    )
    palette = (
        PaletteEntry(noun, LOOSE),
        PaletteEntry(Message("Row of loose tiles"), LOOSE, _TILE, row=True),
        PaletteEntry(Message("Cart"), LOOSE, {"width": 120, "height": 30}, comes_with=_RUNNING_GEAR, is_name=True),
    )
    measures = ("top_speed", "top_height")
    rare_measures = ("acceleration", "distance", "range", "flight_time")
    rare = ("speed", "direction", "bounce", "static_friction")
    tracked = 2
    elevation = "launch_angle"

    width: float = quantity(60, 4, 400, "px", Message("Width"), Message("From side to side."))
    height: float = quantity(40, 4, 400, "px", Message("Height"), Message("From top to bottom."))
    angle: float = quantity(0, -180, 180, "°", Message("Angle"), Message("0 is upright; positive turns it clockwise."))
    mass: float = mass_field(1, Message("How heavy the block is."))
    speed: float = quantity(0, 0, 1500, "px/s", Message("Launch speed"), Message("How fast the block starts."), step=10)
    direction: float = turn(0, Message("Launch direction"), Message("0 is right, 90 is down."))
    bounce: float = bounce_field(0)
    friction: float = friction_field(0.5)
    static_friction: float | None = static_friction_field()

    def pieces(self) -> list[Piece]:
        return [Piece(_LOOK, 0, 0, self.width, self.height)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.angle)

    def base(self) -> float:
        return (abs(self.width * sin(self.angle)) + abs(self.height * cos(self.angle))) / 2

    def body(self) -> Body:
        stands = self.height >= SLENDER * self.width and abs(self.angle) <= 45
        return Body(
            Motion.FREE,
            self.mass,
            self.mass * (self.width**2 + self.height**2) / 12,
            velocity=offset((0, 0), self.direction, self.speed),
            bounce=self.bounce,
            friction=self.friction,
            static_friction=self.static_friction,
            bulk=Bulk(self.width * self.height * DEPTH, self.height * DEPTH, self.width * DEPTH),
            balance=math.degrees(math.atan2(self.width, self.height)) if stands else None,
        )

    def handles(self) -> Handles:
        top = (0, -self.height / 2)
        grips = rectangle_grips(self.width, self.height, CORNERS)
        box, launch = centred(self.width, self.height), Launch(self.direction, self.speed, 0)
        return Handles(box, grips, (Dial("angle", top, -90),), self.angle, top, launch=launch)
