from model.geometry.board import RAMP_THICKNESS
from model.geometry.formula import cos, sin
from model.geometry.handles import Dial, Grip, Handles, TrackEnd, centred
from model.geometry.pieces import Box, Look, Piece, Pose, offset
from model.language.messages import Message, Plural
from model.parts.palette import TRACKS, PaletteEntry
from model.parts.part import Surfaced, quantity, turn

_LOOK = Look("ramp", "arc", depth=48, mounted=True, layer=1, material="wood", marks="screws")
_GIVE = 100
"""Degrees. Over a right angle, so that one new curve carries another on."""


class Curve(Surfaced):
    """A fixed arc. x, y is its circle's centre."""

    kind = "curve"
    noun = Message("Curve")
    counted = Plural("{count} curve", "{count} curves")
    about = Message(
        "A curve turns a moving thing without a bump. To loop the loop, a ball must still be fast at the top."
    )
    leaves_out = Message("The curve never bends or moves, and nothing holds it up.")
    palette = (PaletteEntry(noun, TRACKS),)

    radius: float = quantity(
        120, 30, 500, "px", Message("Radius"), Message("From the circle's centre to the middle of the track."), 10
    )
    start: float = turn(
        0,
        Message("Start", context="where a curve begins"),
        Message("Where it begins: 0 is right of the centre, 90 is below it."),
    )
    sweep: float = quantity(
        90,
        10,
        360,
        "°",
        Message("Sweep", context="angle of a curve"),
        Message("How far it goes on, clockwise. 360 is a whole ring."),
        step=5,
    )

    def pieces(self) -> list[Piece]:
        return [Piece(_LOOK, 0, 0, 2 * self.radius, RAMP_THICKNESS, rounding=RAMP_THICKNESS / 2, sweep=self.sweep)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.start)

    def extent(self) -> Box:
        return Box.around(*self.placed()[0].core())

    def handles(self) -> Handles:
        outer, half = self.radius + RAMP_THICKNESS / 2, self.sweep / 2
        outward = (cos(half), sin(half))
        grip = Grip(offset((0, 0), half, outer), outward, {"radius": outward})
        dials = (
            Dial("start", grip.at, half),
            Dial("sweep", (outer, 0), 0, sign=-1, wraps=None, carries="start"),
            Dial("sweep", offset((0, 0), self.sweep, outer), self.sweep, wraps=None),
        )
        middle, label = offset((0, 0), half, self.radius), offset((0, 0), half, self.radius - 44)
        return Handles(centred(0, 0), (grip,), dials, self.start, label, label_below=True, hold=middle)

    def track_ends(self) -> tuple[TrackEnd, ...]:
        end = offset((0, 0), self.sweep, self.radius)
        return TrackEnd((self.radius, 0), -90, _GIVE), TrackEnd(end, self.sweep + 90, _GIVE)
