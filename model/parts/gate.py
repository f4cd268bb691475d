from model.geometry.bodies import Body, Sensor
from model.geometry.handles import Dial, Handles, centred, length_grips
from model.geometry.pieces import Box, Look, Piece, Pose
from model.language.messages import Message, Plural
from model.parts.palette import TRACKS, PaletteEntry
from model.parts.part import Part, quantity

_BEAM = Look("gate", depth=2.5, layer=0)
_LAMP = Look("gate", depth=24, mounted=True, layer=0)


class Gate(Part):
    """A light beam. x, y is the middle of its beam."""

    kind = "gate"
    noun = Message("Gate")
    counted = Plural("{count} gate", "{count} gates")
    about = Message(
        "A light gate notes when something crosses it, and how fast. Another part can wait for it, like a switch."
    )
    leaves_out = Message("It sees only the middle of a ball, block or bob. It is not solid.")
    palette = (PaletteEntry(noun, TRACKS),)
    measures = ("time", "speed")

    length: float = quantity(80, 20, 400, "px", Message("Length"), Message("From lamp to lamp."), step=10)
    angle: float = quantity(90, -90, 90, "°", Message("Angle"), Message("0 is level and 90 is upright."))

    def pieces(self) -> list[Piece]:
        lamps = (Piece(_LAMP, u * self.length / 2, 0, 7, 13, rounding=2, solid=False) for u in (-1, 1))
        return [Piece(_BEAM, 0, 0, self.length, 2, rounding=1, solid=False), *lamps]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.angle)

    def body(self) -> Body:
        return Body(sensor=Sensor.BEAM)

    def extent(self) -> Box:
        return Box.around(*((lamp.x, lamp.y) for lamp in self.placed()[1:]))

    def handles(self) -> Handles:
        dial = Dial("angle", (0, -7), -90, wraps=90)
        end = (-self.length / 2 - 4, 0)
        return Handles(centred(self.length + 8, 14), length_grips(self.length + 8), (dial,), self.angle, end)
