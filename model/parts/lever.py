import math
from collections.abc import Mapping

from model.geometry.board import RAMP_THICKNESS
from model.geometry.bodies import Body, Motion
from model.geometry.formula import least
from model.geometry.handles import Dial, Grip, Handles
from model.geometry.pieces import Box, Look, Piece, Pose, disc, rod
from model.language.messages import Message, Plural
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Moving, Surfaced, damping_field, mass_field, quantity

NO_STOPS = 180
_ROD = Look("lever", depth=44, material="wood", marks="ticks")
_PIVOT = Look("steel", "drum", depth=52, mounted=True, material="metal", layer=3)


class Lever(Moving, Surfaced):
    """A rod on a fixed pivot. x, y is its pivot."""

    kind = "lever"
    noun = Message("Lever")
    counted = Plural("{count} lever", "{count} levers")
    about = Message("A lever turns about its pivot. A weight that is further from the pivot turns it more strongly.")
    leaves_out = Message("It never bends, its pivot is not solid, and it does not bounce off its stops.")
    palette = (PaletteEntry(noun, MACHINES),)
    measures = ("period",)
    rare = ("damping", *Surfaced.rare)

    length: float = quantity(300, 40, 800, "px", Message("Length"), Message("From end to end."), step=10)
    pivot: float = quantity(
        0.5, 0, 1, "", Message("Pivot"), Message("The share of the length that is left of the pivot."), step=0.05
    )
    angle: float = quantity(0, -180, 180, "°", Message("Angle"), Message("0 is level; positive lowers the right end."))
    limit: float = quantity(
        30,
        5,
        NO_STOPS,
        "°",
        Message("Limit", context="angle of a lever"),
        Message("How far it can tip either way. 180 is no limit."),
        step=5,
    )
    mass: float = mass_field(1, Message("How heavy the lever is."))
    damping: float = damping_field(0.05, 2, Message("0 turns freely; more stops sooner."))

    def pieces(self) -> list[Piece]:
        beam = rod(_ROD, -self.pivot * self.length, (1 - self.pivot) * self.length, RAMP_THICKNESS)
        return [beam, disc(_PIVOT, 6.5)._replace(solid=False)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.angle)

    def body(self) -> Body:
        limit = self.limit if self.limit < NO_STOPS else math.inf
        return (
            super()
            .body()
            ._replace(
                motion=Motion.HINGED,
                mass=self.mass,
                inertia=self.mass * self.length**2 * (1 / 12 + (self.pivot - 0.5) ** 2),
                centre=((0.5 - self.pivot) * self.length, 0),
                stops=(-limit, limit),
                damping=self.damping,
            )
        )

    def limits(self) -> Mapping[str, tuple[float, float, str]]:
        return {"angle": (-self.limit, self.limit, Message("A lever cannot start past its limit."))}

    def extent(self) -> Box:
        return Box.around(*self.placed()[0].core())

    def handles(self) -> Handles:
        half = RAMP_THICKNESS / 2
        box = Box(-self.pivot * self.length - half, -half, (1 - self.pivot) * self.length + half, half)
        # An end that is at the pivot cannot follow the pointer.
        left, right = (-1 / least(-share, -0.25) for share in (self.pivot, 1 - self.pivot))
        grips = (
            Grip((box.left, 0), (-1, 0), {"length": (-left, 0)}),
            Grip((box.right, 0), (1, 0), {"length": (right, 0)}),
            Grip(((0.5 - self.pivot) * self.length, 8), (0, 1), {"pivot": (-1 / self.length, 0)}),
        )
        return Handles(box, grips, (Dial("angle", (0, -half), -90),), self.angle, (0, 22), label_below=True)
