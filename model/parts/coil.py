from collections.abc import Mapping

from model.geometry.joints import Cord, Joint
from model.geometry.pieces import Look, Piece
from model.language.messages import Message, Plural
from model.parts.joining import TwoEnded
from model.parts.palette import JOINING, PaletteEntry
from model.parts.part import quantity

_LOOK = Look("spring", "coil", depth=3, layer=6, material="metal")
_EYE = Look("spring", "drum", depth=18, layer=6, material="metal")


class Coil(TwoEnded):
    """A spring between two points. x, y is its end on `a`."""

    kind = "coil"
    noun = Message("Coil")
    counted = Plural("{count} coil", "{count} coils")
    about = Message(
        "A coil pulls when it is stretched and pushes when it is squeezed. Twice the load stretches it twice as far."
    )
    leaves_out = Message("It weighs nothing, never bends aside and cannot be overstretched. It is not solid.")
    palette = (PaletteEntry(noun, JOINING),)
    measures = ("extension", "period")
    rare = ("x2", "y2")

    stiffness: float = quantity(
        50, 1, 1000, "balls/s²", Message("Stiffness"), Message("More is harder to stretch."), step=10, logarithmic=True
    )
    stretch: float = quantity(
        0,
        -1200,
        1200,
        "px",
        Message("Stretch", context="of a coil"),
        Message("How far it is pulled out at the start. Negative is a squeeze."),
    )
    damping: float = quantity(
        0.5,
        0,
        50,
        "balls/s",
        Message("Damping"),
        Message("0 wobbles for ever; more stops sooner."),
        step=0.5,
        logarithmic=True,
    )

    def pieces(self) -> list[Piece]:
        middle = (self.x2 - self.x) / 2, (self.y2 - self.y) / 2
        return [Piece(_LOOK, *middle, self.distance, 16, self.direction, solid=False), *self.fixings(_EYE)]

    def joints(self) -> tuple[Joint, ...]:
        return (Cord(self.anchors(), self.stretch, self.stiffness, self.damping),)

    def limits(self) -> Mapping[str, tuple[float, float, str]]:
        return {"stretch": (-1200, self.distance, Message("A coil's stretch cannot be more than its whole length."))}
