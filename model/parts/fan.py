from model.geometry.handles import Dial, Grip, Handles
from model.geometry.joints import Joint, Stream
from model.geometry.pieces import Box, Look, Piece, Pose, offset, rod
from model.language.messages import Message, Plural
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Moving, quantity, turn

_DEPTH = 16
_GUARD = Look("air", depth=3, faint=True, layer=1)
_BLADES = Look("air", "blades", depth=56, layer=2)
_MOTOR = Look("steel", depth=16, mounted=True, material="metal", layer=3)
_STREAM = Look("air", "stream", depth=3, layer=0)
_GUST = Look("air", depth=5, layer=0)
_GUSTS = ((0.18, -0.28), (0.18, 0.28), (0.5, 0), (0.82, -0.28), (0.82, 0.28))
"""Where the marks in its stream are, as shares of its length and width."""


class Fan(Moving):
    """It moves the air in front of it. x, y is the middle of its mouth."""

    kind = "fan"
    noun = Message("Fan")
    counted = Plural("{count} fan", "{count} fans")
    about = Message("A fan blows the air in front of it. Large, light things are carried along most easily.")
    leaves_out = Message(
        "Its stream has one speed and a sharp edge, and nothing shelters from it. The fan is not solid."
    )
    palette = (PaletteEntry(noun, MACHINES),)
    elevation = "elevation"

    speed: float = quantity(1500, 0, 3000, "px/s", Message("Wind speed"), Message("How fast the air moves."), step=100)
    direction: float = turn(0, Message("Direction"), Message("The way it blows: 0 is right, −90 is up."))
    width: float = quantity(80, 20, 300, "px", Message("Width"), Message("How wide the stream is."), step=10)
    length: float = quantity(300, 50, 900, "px", Message("Length"), Message("How far the stream reaches."), step=10)

    def pieces(self) -> list[Piece]:
        """Seen from the side. Its stream shows while it blows."""
        fan = (
            Piece(_GUARD, -_DEPTH / 2, 0, _DEPTH, self.width, rounding=6),
            Piece(_BLADES, -_DEPTH / 2, 0, 11, self.width - 6),
            Piece(_MOTOR, -_DEPTH, 0, 22, 13, rounding=5),
        )
        gusts = (
            rod(_GUST, 0, 6, 1.2, turn, (along * self.length, across * self.width))
            for along, across in _GUSTS
            for turn in (140, -140)
        )
        stream = Piece(_STREAM, self.length / 2, 0, self.length, self.width), *gusts
        blowing = (piece._replace(acts=True, backdrop=True) for piece in stream)
        return [piece._replace(solid=False) for piece in (*fan, *blowing)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.direction)

    def joints(self) -> tuple[Joint, ...]:
        return (Stream((self.x, self.y), self.direction, self.width, self.length, self.speed),)

    def extent(self) -> Box:
        return Box.around(*(offset((self.x, self.y), self.direction, 0, side * self.width / 2) for side in (-1, 1)))

    def handles(self) -> Handles:
        half = self.width / 2
        grips = Grip((self.length, 0), (1, 0), {"length": (1, 0)}), Grip((0, half), (0, 1), {"width": (0, 2)})
        dial = Dial("direction", (-_DEPTH, 0), 180)
        return Handles(Box(-_DEPTH, -half, 0, half), grips, (dial,), self.direction, (-_DEPTH / 2, -half))
