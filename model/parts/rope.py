from model.fields import References, declare
from model.geometry.joints import Cord, Joint
from model.geometry.pieces import Look, Piece, Pose, rod
from model.language.messages import Message, Plural
from model.parts.joining import TwoEnded
from model.parts.palette import JOINING, PaletteEntry
from model.parts.part import quantity

MOST_SHEAVES = 10
_LOOK = Look("rope", depth=3, layer=6, material="cord")
_KNOT = Look("rope", "drum", depth=18, layer=6, material="cord")


class Rope(TwoEnded):
    """It pulls and never pushes. x, y is its end on `a`."""

    kind = "rope"
    noun = Message("Rope")
    counted = Plural("{count} rope", "{count} ropes")
    about = Message("A rope can pull, but it cannot push. Its tension is the same all along it.")
    leaves_out = Message("It weighs nothing and never stretches. It is not solid, so things pass through it.")
    palette = (PaletteEntry(noun, JOINING),)
    measures = ("tension",)
    rare = ("x2", "y2")
    labelled = False

    slack: float = quantity(
        0, 0, 900, "px", Message("Slack"), Message("How much longer it is than it needs to be at the start."), step=10
    )
    over: tuple[str, ...] = declare(
        References,
        kinds=("sheave",),
        most=MOST_SHEAVES,
        rule=Message("it must be a list of up to {most} ids of sheaves.", most=MOST_SHEAVES),
        label=Message("Runs over"),
        doc=Message("Its sheaves, in order from its first end."),
    )

    def pieces(self) -> list[Piece]:
        return [
            rod(_LOOK, 0, self.distance, 2.5, self.direction)._replace(solid=False, sags=True),
            *self.fixings(_KNOT),
        ]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, slack=self.slack)

    def route(self) -> tuple[str, ...]:
        return self.over

    def joints(self) -> tuple[Joint, ...]:
        start, end = self.anchors()
        return (Cord((start, *self.over, end), -self.slack),)
