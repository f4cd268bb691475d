from model.geometry.formula import unset
from model.geometry.handles import Handles, centred
from model.geometry.joints import SHEAVE_RADIUS, Anchor
from model.geometry.pieces import Box, Look, Piece, disc
from model.language.messages import Message, Plural
from model.parts.joining import moving_thing, plate
from model.parts.palette import JOINING, PaletteEntry
from model.parts.part import Part

_WHEEL = Look("pulley", "drum", depth=12, layer=7, material="metal")
_FACE = Look("mark", "drum", depth=14, layer=7)
_AXLE = Look("steel", "drum", depth=50, material="metal", layer=8)


class Sheave(Part):
    """A pulley for ropes. x, y is its centre."""

    kind = "sheave"
    noun = Message("Sheave")
    counted = Plural("{count} sheave", "{count} sheaves")
    about = Message("A sheave is a pulley wheel for a rope. It changes the direction of the pull, but not its size.")
    leaves_out = Message("It weighs nothing and has no friction. The rope runs through its centre and cannot come off.")
    palette = (PaletteEntry(noun, JOINING),)
    labelled = False

    on: str = moving_thing(Message("Fixed to"), Message("What carries it."))

    def pieces(self) -> list[Piece]:
        wheel = disc(_WHEEL, SHEAVE_RADIUS), disc(_FACE, 6), disc(_AXLE, 3)
        return [*(piece._replace(solid=False) for piece in wheel), plate(22, unset(self.on))]

    def anchors(self) -> tuple[Anchor, ...]:
        return (Anchor(self.on, (self.x, self.y)),)

    def extent(self) -> Box:
        return Box.around((self.x, self.y))

    def handles(self) -> Handles:
        return Handles(centred(2 * SHEAVE_RADIUS, 2 * SHEAVE_RADIUS), (), label=(0, -SHEAVE_RADIUS), filled=True)
