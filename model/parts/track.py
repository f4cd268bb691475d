from model.fields import Flag, Sections, declare
from model.geometry.board import RAMP_THICKNESS
from model.geometry.bodies import Body
from model.geometry.formula import atan2, cos, hypot, sin
from model.geometry.handles import Dial, Grip, Handles, TrackEnd, centred
from model.geometry.loops import loop_bends
from model.geometry.pieces import Box, Look, Piece, Pose, offset
from model.geometry.sections import Station, furthest, laid, sections_in, station
from model.language.messages import Message, Plural
from model.parts.palette import TRACKS, PaletteEntry
from model.parts.part import Surfaced, quantity, turn

_LOOK = Look("ramp", depth=48, mounted=True, layer=1, material="wood", marks="rails")
_BEYOND = 24.0
"""px from the track to its grip, which leaves room for the points that reshape it."""


class DrawnTrack(Surfaced):
    """A fixed, smooth line of any shape. x, y is where its centre line starts."""

    kind = "track"
    noun = Message("Track", context="a part that is drawn by hand")
    counted = Plural("{count} track", "{count} tracks")
    about = Message(
        "A track has no bumps. With no friction, a ball's speed on it depends only on how far it has dropped."
    )
    leaves_out = Message("Nothing holds a ball onto the track, so a fast one flies off a hill.")
    palette = (PaletteEntry(Message("Draw a track"), TRACKS),)
    rare = (*Surfaced.rare, "sections")

    angle: float = turn(55, Message("Angle"), Message("The way that it sets off: 0 is level, and 90 is straight down."))
    scale: float = quantity(
        1, 0.25, 4, "", Message("Size"), Message("1 is as it was drawn; 2 is twice as large."), 0.05
    )
    flipped: bool = declare(Flag, False, label=Message("Flipped"), doc=Message("Left and right change places."))
    sections: str = declare(
        Sections,
        "60 0; 130 -85; 130 55",
        label=Message("Shape", context="of a track"),
        doc=Message("Each section's length in px, and the degrees that it bends clockwise."),
    )

    @property
    def section_count(self) -> int:
        return len(sections_in(self.sections))

    @property
    def _way(self) -> float:
        return 1 - 2 * self.flipped

    def _at(self, share: float) -> Station:
        return station(self.sections, share, self.scale, self._way)

    def pieces(self) -> list[Piece]:
        return laid(_LOOK, RAMP_THICKNESS, self.sections, self.scale, self._way)

    def body(self) -> Body:
        return super().body()._replace(loop_bends=tuple(self._way * bend for bend in loop_bends(self.sections)))

    def pose(self) -> Pose:
        return Pose(self.x, self.y, 180 * self.flipped + self._way * self.angle)

    def extent(self) -> Box:
        return Box.around(*(point for piece in self.placed() for point in piece.core()))

    def handles(self) -> Handles:
        far, middle = self._at(furthest(self.sections)), self._at(0.5)
        away, reach = atan2(far.y, far.x), hypot(far.x, far.y)
        outward, rate = (cos(away), sin(away)), self.scale / reach
        grip = Grip(offset(far[:2], away, _BEYOND), outward, {"scale": (rate * outward[0], rate * outward[1])})
        dial = Dial("angle", far[:2], away - 90 * self._way, sign=self._way)
        facing = self.pose().angle
        label = offset(middle[:2], -facing, 0, 26)
        return Handles(centred(0, 0), (grip,), (dial,), facing, label, label_below=True, hold=middle[:2])

    def track_ends(self) -> tuple[TrackEnd, ...]:
        end = self._at(1)
        return TrackEnd((0, 0), 180), TrackEnd(end[:2], end.heading)
