from collections.abc import Mapping

from model.geometry.board import RAMP_THICKNESS
from model.geometry.bodies import Body, Motion
from model.geometry.formula import cos, least, sin
from model.geometry.handles import Dial, Grip, Handles
from model.geometry.pieces import Box, Look, Piece, Pose
from model.language.messages import Message, Plural
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Moving, damping_field, mass_field, quantity, turn

MOST_SQUEEZE = 0.8
"""As a share of the length."""
_PLATE = Look("spring", depth=44, layer=3, material="rubber")
_COIL = Look("steel", "coil", depth=4, material="metal", layer=1)
_FOOT = Look("ramp", depth=44, mounted=True, material="wood")


class Spring(Moving):
    """A plate on a spring. x, y is its foot."""

    kind = "spring"
    noun = Message("Spring")
    counted = Plural("{count} spring", "{count} springs")
    about = Message(
        "A spring pushes back harder the further it is squeezed. Squeeze it at the start to launch something."
    )
    leaves_out = Message("Only the plate is solid, and it slides in a straight line. The coil weighs nothing.")
    palette = (PaletteEntry(noun, MACHINES),)
    measures = ("period",)
    rare_measures = ("extension",)
    rare = ("width", "mass", "damping")
    elevation = "elevation"

    direction: float = turn(-90, Message("Direction"), Message("The way it pushes: 0 is right, −90 is up."))
    length: float = quantity(
        80, 30, 300, "px", Message("Length"), Message("At rest, from the foot to the plate's outer face."), step=10
    )
    width: float = quantity(60, 20, 200, "px", Message("Width"), Message("How wide the plate is."), step=10)
    stiffness: float = quantity(
        200, 1, 1000, "balls/s²", Message("Stiffness"), Message("More is harder to squeeze."), step=10, logarithmic=True
    )
    mass: float = mass_field(0.2, Message("How heavy the plate is."))
    squeeze: float = quantity(0, 0, 240, "px", Message("Squeeze"), Message("How far it is pressed in at the start."))
    damping: float = damping_field(2, 20, Message("0 wobbles for ever; more stops sooner."))

    def pieces(self) -> list[Piece]:
        dx, dy, coil = cos(self.direction), sin(self.direction), self.length - RAMP_THICKNESS
        middle = self.length - RAMP_THICKNESS / 2
        return [
            Piece(_PLATE, middle, 0, RAMP_THICKNESS, self.width, slide=(dx, dy)),
            Piece(_COIL, coil / 2, 0, coil, self.width * 0.4, solid=False, slide=(dx / 2, dy / 2), stretch=1),
            Piece(_FOOT, 2, 0, 4, self.width * 0.6, rounding=2, solid=False),
        ]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.direction, -self.squeeze)

    def base(self) -> float:
        return abs(cos(self.direction)) * self.width / 2 - least(0, -sin(self.direction)) * self.length

    def body(self) -> Body:
        return Body(
            Motion.SLIDING,
            self.mass,
            centre=(self.length - RAMP_THICKNESS / 2, 0),
            stops=(-MOST_SQUEEZE * self.length, float("inf")),
            damping=self.damping,
            stiffness=self.stiffness,
            overweight=self.mass * sin(self.direction),
        )

    def limits(self) -> Mapping[str, tuple[float, float, str]]:
        return {"squeeze": (0, MOST_SQUEEZE * self.length, Message("A spring stops at a fifth of its length."))}

    def extent(self) -> Box:
        return Box.around((self.x, self.y), *self.placed()[0].core())

    def handles(self) -> Handles:
        face, half = self.length - self.squeeze, self.width / 2
        grips = (
            Grip((self.length, 0), (1, 0), {"length": (1, 0)}),
            Grip((face - RAMP_THICKNESS / 2, half), (0, 1), {"width": (0, 2)}),
            Grip((face - RAMP_THICKNESS / 2, -half), (0, -1), {"squeeze": (-1, 0)}),
        )
        dial = Dial("direction", (self.length, 0), 0)
        label = (self.length / 2, half + 24)
        return Handles(Box(0, -half, self.length, half), grips, (dial,), self.direction, label)
