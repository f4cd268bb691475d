import math

from model.geometry.bodies import Body, Motion
from model.geometry.handles import Dial, Grip, Handles
from model.geometry.pieces import Box, Look, Piece, Pose
from model.language.messages import Message, Plural
from model.parts.palette import LOOSE, PaletteEntry
from model.parts.part import Moving, quantity

TILE_DENSITY = 0.25 / (12 * 70)
"""Ball masses per px². The default domino weighs a quarter of the ball."""
_LOOK = Look("domino", depth=38, edged=True, layer=3, marks="pips")
_BRACKET = Look("steel", depth=38, mounted=True, material="metal", layer=1)


class Domino(Moving):
    """A tile that tips about its base. x, y is the middle of its base."""

    kind = "domino"
    noun = Message("Domino")
    counted = Plural("{count} domino", "{count} dominoes")
    about = Message(
        "A small push tips a tile past its balance point. Then gravity takes over, and it can push the next one."
    )
    leaves_out = Message("This tile is hinged to the board, so it only tips. For one that can slide, use a loose tile.")
    palette = (PaletteEntry(noun, LOOSE), PaletteEntry(Message("Row of dominoes"), LOOSE, row=True))
    kept_apart = True
    overlap_rule = Message("Dominoes may touch but not overlap.")

    width: float = quantity(12, 4, 40, "px", Message("Width"), Message("How thick the tile is."))
    height: float = quantity(70, 30, 160, "px", Message("Height"), Message("How tall the tile is."))
    lean: float = quantity(0, -45, 45, "°", Message("Lean"), Message("0 is upright; positive leans to the right."))

    def pieces(self) -> list[Piece]:
        bracket = Piece(_BRACKET, 0, 2.5, self.width + 8, 5, rounding=2, solid=False, turns=False, prop=True)
        return [Piece(_LOOK, 0, -self.height / 2, self.width, self.height), bracket]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.lean, rocker=self.width / 2)

    def base(self) -> float:
        return 0.0

    def body(self) -> Body:
        mass = TILE_DENSITY * self.width * self.height
        return Body(
            Motion.HINGED,
            mass,
            mass * (self.width**2 + self.height**2) / 3,
            centre=(0, -self.height / 2),
            datum=self.y,
            stops=(-90, 90),
            balance=math.degrees(math.atan2(self.width, self.height)),
        )

    def extent(self) -> Box:
        return Box.around(*self.pieces()[0].placed(self.pose()).core())

    def handles(self) -> Handles:
        top, half = (0, -self.height), self.width / 2
        grips = Grip(top, (0, -1), {"height": (0, -1)}), Grip((half, -self.height / 2), (1, 0), {"width": (2, 0)})
        box = Box(-half, -self.height, half, 0)
        return Handles(box, grips, (Dial("lean", top, -90),), self.lean, top, hold=(0, -self.height / 2))
