from model.geometry.formula import unset
from model.geometry.handles import Handles, centred
from model.geometry.joints import Anchor, Hinge, Joint
from model.geometry.pieces import Box, Look, Piece, disc, rod
from model.language.messages import Message, Plural
from model.parts.joining import plate, rigid_thing
from model.parts.palette import JOINING, PaletteEntry
from model.parts.part import Part

_SPOT = Look("spring", "drum", depth=54, layer=7)
_CROSS = Look("mark", depth=57, layer=8)


class Glue(Part):
    """It makes two things move as one. x, y is a point on both."""

    kind = "glue"
    noun = Message("Glue")
    counted = Plural("{count} spot of glue", "{count} spots of glue")
    about = Message("Glue makes two things move as one, or fixes one thing to the backboard.")
    leaves_out = Message("It weighs nothing, and it never bends or breaks.")
    palette = (PaletteEntry(noun, JOINING),)
    labelled = False

    a: str = rigid_thing(Message("Holds", context="what glue holds"), Message("One of the two things."))
    b: str = rigid_thing(Message("Glued to"), Message("The other of the two things."))

    def pieces(self) -> list[Piece]:
        spot = disc(_SPOT, 6.5), *(rod(_CROSS, -3.2, 3.2, 2, turn) for turn in (45, -45))
        return [*(piece._replace(solid=False) for piece in spot), plate(19, unset(self.a) + unset(self.b), depth=51)]

    def anchors(self) -> tuple[Anchor, ...]:
        return Anchor(self.a, (self.x, self.y)), Anchor(self.b, (self.x, self.y))

    def joints(self) -> tuple[Joint, ...]:
        return (Hinge(self.a, self.b, (self.x, self.y), rigid=True),)

    def extent(self) -> Box:
        return Box.around((self.x, self.y))

    def handles(self) -> Handles:
        return Handles(centred(14, 14), (), label=(0, -7))
