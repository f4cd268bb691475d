from model.geometry.bodies import Body, Motion, sphere
from model.geometry.handles import Dial, Grip, Handles
from model.geometry.pieces import Box, Look, Piece, Point, Pose, disc, offset
from model.language.messages import Message, Plural
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Moving, bounce_field, damping_field, mass_field, quantity

_BOB = Look("pendulum", "sphere", layer=3, material="metal")
_CORD = Look("steel", depth=2.5, material="metal", layer=1)
_ANCHOR = Look("pendulum", "drum", depth=24, mounted=True, material="metal")


class Pendulum(Moving):
    """A bob on a cord. x, y is its anchor."""

    kind = "pendulum"
    noun = Message("Pendulum")
    counted = Plural("{count} pendulum", "{count} pendulums")
    about = Message("The bob swings fastest at the bottom. A longer cord takes more time for each swing.")
    leaves_out = Message("Only the bob is solid. The cord passes through things and never goes slack.")
    palette = (PaletteEntry(noun, MACHINES),)
    measures = ("period", "top_speed", "top_height")
    rare = ("bounce",)
    tracked = 1
    angle_sign = -1
    swings = True

    length: float = quantity(
        200, 30, 500, "px", Message("Length"), Message("From the anchor to the bob's centre."), step=10
    )
    angle: float = quantity(
        45, -170, 170, "°", Message("Release angle"), Message("0 hangs down; positive is to the right.")
    )
    mass: float = mass_field(2, Message("How heavy the bob is."))
    radius: float = quantity(20, 8, 50, "px", Message("Bob radius"), Message("Half the bob's width."))
    damping: float = damping_field(0.05, 2, Message("0 swings for ever; more stops sooner."))
    bounce: float = bounce_field(1)

    def pieces(self) -> list[Piece]:
        cord = Piece(_CORD, 0, self.length / 2, self.length, 2, 90, solid=False)
        return [disc(_BOB, self.radius, (0, self.length)), cord, disc(_ANCHOR, 5)._replace(solid=False)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, -self.angle)

    def body(self) -> Body:
        return Body(
            Motion.HINGED,
            self.mass,
            self.mass * self.length**2,
            centre=(0, self.length),
            datum=self.y + self.length,
            damping=self.damping,
            bounce=self.bounce,
            swivels=True,
            bulk=sphere(self.radius),
        )

    def bob(self, angle: float | None = None) -> Point:
        """The bob's centre at an angle in degrees (its release angle if none is given)."""
        return offset((self.x, self.y), -(self.angle if angle is None else angle), 0, self.length)

    def extent(self) -> Box:
        left, top, right, _ = Box.around(self.bob(), margin=self.radius)
        return Box.around((left, top), (right, self.y + self.length + self.radius), (self.x, self.y))

    def handles(self) -> Handles:
        end = (0, self.length + self.radius)
        grips = Grip(end, (0, 1), {"length": (0, 1)}), Grip((self.radius, self.length), (1, 0), {"radius": (1, 0)})
        box = Box(-self.radius, 0, self.radius, end[1])
        return Handles(box, grips, (Dial("angle", end, 90, sign=-1),), -self.angle, (0, -4))
