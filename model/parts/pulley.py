import math

from model.geometry.bodies import Body, Motion
from model.geometry.formula import least
from model.geometry.handles import Grip, Handles
from model.geometry.joints import BACKBOARD, Anchor, Cord, Joint
from model.geometry.pieces import Box, Look, Piece, disc, spokes
from model.language.messages import Message, Plural
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Moving, damping_field, mass_field, quantity

BUCKET_DEPTH = 40.0
BUCKET_WALL = 6.0
_BUCKET = Look("pulley", depth=44, layer=3, material="metal")
_SHEAVE = Look("pulley", "drum", depth=14, faint=True, layer=1, material="metal")
_SPOKE = Look("steel", depth=20, material="metal")
_AXLE = Look("steel", "drum", depth=24, mounted=True, material="metal")
_CORD = Look("steel", depth=2.5, material="metal", layer=1)


class Pulley(Moving):
    """Two buckets on one cord. x, y is its axle."""

    kind = "pulley"
    noun = Message("Pulley")
    counted = Plural("{count} pulley", "{count} pulleys")
    about = Message("The heavier bucket goes down and lifts the other. Drop something in to tip the balance.")
    leaves_out = Message("Only the buckets are solid, and they never swing. The cord and the wheel weigh nothing.")
    palette = (PaletteEntry(noun, MACHINES),)
    measures = ("acceleration",)
    rare_measures = ("tension",)
    rare = ("radius", "width", "damping")
    opposed_masses = ("left_mass", "right_mass")

    radius: float = quantity(50, 20, 150, "px", Message("Radius"), Message("From the axle to each cord."))
    left: float = quantity(
        200, 80, 500, "px", Message("Left drop"), Message("From the axle down to the left bucket's floor."), 10
    )
    right: float = quantity(
        200, 80, 500, "px", Message("Right drop"), Message("From the axle down to the right bucket's floor."), 10
    )
    left_mass: float = mass_field(1, Message("How heavy the empty left bucket is."), Message("Left mass"))
    right_mass: float = mass_field(1, Message("How heavy the empty right bucket is."), Message("Right mass"))
    width: float = quantity(60, 30, 120, "px", Message("Bucket width"), Message("The room inside a bucket."), step=10)
    damping: float = damping_field(0.05, 2, Message("0 runs freely; more stops sooner."))

    def pieces(self) -> list[Piece]:
        marks = [spoke._replace(x=0, y=0, length=self.radius * 1.7) for spoke in spokes(_SPOKE, self.radius)]
        wheel = [disc(_SHEAVE, self.radius), *marks, disc(_AXLE, 6)]
        turning = [piece._replace(solid=False, spin=math.degrees(1) / self.radius) for piece in wheel]
        return [*self._side(-1, self.left), *self._side(1, self.right), *turning]

    def _side(self, side: int, drop: float) -> list[Piece]:
        x, beside, rim = side * self.radius, (self.width + BUCKET_WALL) / 2, drop - BUCKET_DEPTH
        bucket = [
            Piece(_BUCKET, x, drop + BUCKET_WALL / 2, self.width + 2 * BUCKET_WALL, BUCKET_WALL),
            *(
                Piece(_BUCKET, x + u * beside, rim + 21.5, BUCKET_WALL, BUCKET_DEPTH + 3, rounding=BUCKET_WALL / 2)
                for u in (-1, 1)
            ),
            Piece(_CORD, x, rim + 3, 2 * beside, 2, solid=False),
        ]
        cord = Piece(
            _CORD, x, (rim + 3) / 2, rim + 3, 2, 90, solid=False, slide=(0, side / 2), stretch=side, sags=side < 0
        )
        return [it._replace(counterweight=side < 0) for it in (*(it._replace(slide=(0, side)) for it in bucket), cord)]

    def body(self) -> Body:
        """The right bucket."""
        return self._bucket(1, self.right_mass, self.right, (-self._headroom(self.right), math.inf))

    def counterweight(self) -> Body:
        return self._bucket(-1, self.left_mass, self.left, (-math.inf, self._headroom(self.left)))

    def _headroom(self, drop: float) -> float:
        return max(drop - self.radius - BUCKET_DEPTH, 0)

    def _bucket(self, side: int, mass: float, drop: float, stops: tuple[float, float]) -> Body:
        centre = (side * self.radius, drop)
        return Body(Motion.SLIDING, mass, centre=centre, stops=stops, damping=self.damping, overweight=side * mass)

    def joints(self) -> tuple[Joint, ...]:
        left, right = self.x - self.radius, self.x + self.radius
        path = (
            Anchor(self.id, (left, self.y + self.left - BUCKET_DEPTH), counterweight=True),
            Anchor(BACKBOARD, (left, self.y)),
            Anchor(BACKBOARD, (right, self.y)),
            Anchor(self.id, (right, self.y + self.right - BUCKET_DEPTH)),
        )
        return (Cord(path),)

    def handles(self) -> Handles:
        beside = self.radius + self.width / 2 + BUCKET_WALL
        grips = (
            Grip((0, -self.radius), (0, -1), {"radius": (0, -1)}),
            Grip((-self.radius, self.left + BUCKET_WALL), (0, 1), {"left": (0, 1)}),
            Grip((self.radius, self.right + BUCKET_WALL), (0, 1), {"right": (0, 1)}),
            Grip((beside, self.right - BUCKET_DEPTH / 2), (1, 0), {"width": (2, 0)}),
        )
        lowest = BUCKET_WALL - least(-self.left, -self.right)
        return Handles(Box(-beside, -self.radius, beside, lowest), grips, label=(0, -self.radius))
