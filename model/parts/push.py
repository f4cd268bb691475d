from model.fields import Flag, Quantity, declare
from model.geometry.handles import Dial, Handles
from model.geometry.joints import Anchor, Joint, Thrust
from model.geometry.pieces import Box, Look, Piece, offset, rod
from model.language.messages import Message, Plural
from model.parts.joining import moving_thing
from model.parts.palette import JOINING, PaletteEntry
from model.parts.part import Moving, quantity, turn

_LENGTH = 40
_SHAFT = Look("push", depth=52, layer=7)
_HEAD = Look("push", "point", depth=52, layer=7)


class Push(Moving):
    """A steady force, for a time. x, y is where it acts."""

    kind = "push"
    noun = Message("Push", context="a part that pushes")
    counted = Plural("{count} push", "{count} pushes")
    about = Message("A push is a steady force. The same push speeds up a light thing more than a heavy one.")
    leaves_out = Message("It weighs nothing and burns no fuel, and nothing is pushed back.")
    palette = (PaletteEntry(noun, JOINING),)
    elevation = "elevation"

    force: float = quantity(
        500, 0, 10_000, "balls·px/s²", Message("Force"), Message("How hard it pushes."), step=100, logarithmic=True
    )
    direction: float = turn(0, Message("Direction"), Message("The way it pushes: 0 is right, −90 is up."))
    seconds: float = declare(
        Quantity,
        1.0,
        bounds=(0, 120),
        inclusive_bounds=(False, True),
        step=0.5,
        logarithmic=True,
        unit="s",
        label=Message("Duration"),
        doc=Message("How long it goes on pushing."),
    )
    turns: bool = declare(
        Flag,
        False,
        label=Message("Turns with the thing"),
        doc=Message("Its direction follows the thing, as a rocket's does."),
    )
    on: str = moving_thing(Message("Acts on"), Message("What it pushes."), or_backboard=False)

    def pieces(self) -> list[Piece]:
        """An arrow whose point is where it acts."""
        head = Piece(_HEAD, *offset((0, 0), self.direction, -8), 16, 17, self.direction)
        arrow = rod(_SHAFT, 3 - _LENGTH, -14, 6, self.direction), head
        return [piece._replace(solid=False, turns=self.turns, acts=True) for piece in arrow]

    def anchors(self) -> tuple[Anchor, ...]:
        return (Anchor(self.on, (self.x, self.y)),)

    def joints(self) -> tuple[Joint, ...]:
        return (Thrust(self.anchors()[0], self.force, self.direction, self.seconds, self.turns),)

    def extent(self) -> Box:
        return Box.around((self.x, self.y))

    def handles(self) -> Handles:
        dial = Dial("direction", (-_LENGTH, 0), 180)
        return Handles(Box(-_LENGTH, -9, 2, 9), (), (dial,), self.direction, (-_LENGTH / 2, -9))
