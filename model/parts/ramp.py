import math

from model.geometry.board import RAMP_THICKNESS
from model.geometry.formula import sin
from model.geometry.handles import Dial, Handles, TrackEnd, centred, length_grips
from model.geometry.pieces import Box, Look, Piece, Point, Pose, offset, rod
from model.language.messages import Message, Plural
from model.parts.palette import TRACKS, PaletteEntry
from model.parts.part import Slope, Surfaced, quantity

_LOOK = Look("ramp", depth=48, mounted=True, layer=1, material="wood", marks="screws")


class Ramp(Surfaced):
    """A fixed slope. x, y is the middle of its centre line."""

    kind = "ramp"
    noun = Message("Ramp")
    counted = Plural("{count} ramp", "{count} ramps")
    about = Message("A ramp turns a fall into a slide. On a steeper ramp the ball gains speed sooner.")
    leaves_out = Message("The ramp never bends or moves, and nothing holds it up.")
    palette = (
        PaletteEntry(noun, TRACKS),
        PaletteEntry(Message("Shelf"), TRACKS, {"length": 500, "angle": 0}, is_name=True),
    )

    length: float = quantity(200, 20, 990, "px", Message("Length"), Message("From end to end."), step=10)
    angle: float = quantity(15, -90, 90, "°", Message("Angle"), Message("0 is level; positive lowers the right end."))

    def pieces(self) -> list[Piece]:
        return [rod(_LOOK, -self.length / 2, self.length / 2, RAMP_THICKNESS)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.angle)

    def ends(self) -> tuple[Point, Point]:
        middle = (self.x, self.y)
        return offset(middle, self.angle, -self.length / 2), offset(middle, self.angle, self.length / 2)

    def extent(self) -> Box:
        return Box.around(*self.ends())

    def handles(self) -> Handles:
        box = centred(self.length + RAMP_THICKNESS, RAMP_THICKNESS)
        dial = Dial("angle", (0, box.top), -90, wraps=90)
        label = (0, 4 + 40 * abs(sin(self.angle)))
        return Handles(box, length_grips(self.length + RAMP_THICKNESS), (dial,), self.angle, label, label_below=True)

    def track_ends(self) -> tuple[TrackEnd, ...]:
        return TrackEnd((-self.length / 2, 0), 180), TrackEnd((self.length / 2, 0), 0)

    def slope(self) -> Slope:
        return Slope(self.length, self.angle, RAMP_THICKNESS)

    def misplaced(self, across: float, down: float, tilt: float) -> dict[str, float]:
        angle = self.angle + math.degrees(math.atan2(tilt, self.length / 2))
        return super().misplaced(across, down, tilt) | {"angle": math.remainder(angle, 180)}
