from model.fields import Reference, declare
from model.geometry.bodies import Body, Sensor
from model.geometry.formula import least
from model.geometry.handles import CORNERS, SIDES, Handles, centred, rectangle_grips
from model.geometry.pieces import Look, Piece
from model.language.messages import Message, Plural
from model.parts.palette import TRACKS, PaletteEntry
from model.parts.part import Part, quantity

_LOOK = Look("goal", "zone", depth=52, layer=0)
_FLAG = Look("goal", "decal", layer=0)
_CHEQUER = Look("mark", "decal", layer=0)


class Goal(Part):
    """A rectangle that notices a ball's centre. x, y is its centre."""

    kind = "goal"
    noun = Message("Goal")
    counted = Plural("{count} goal", "{count} goals")
    about = Message("The goal notices when the middle of a ball gets inside it.")
    leaves_out = Message("It is not a basket: it does not catch the ball or slow it.")
    palette = (PaletteEntry(noun, TRACKS),)

    width: float = quantity(80, 20, 400, "px", Message("Width"), Message("From side to side."), step=10)
    height: float = quantity(80, 20, 400, "px", Message("Height"), Message("From top to bottom."), step=10)
    wants: str = declare(
        Reference,
        kinds=("ball", "block"),
        none=Message("Any ball"),
        rule=Message("it must be the id of a ball or block, or null."),
        label=Message("Wants"),
        doc=Message("The ball or block that must arrive."),
    )

    def pieces(self) -> list[Piece]:
        square = least(least(self.width, self.height), 110) / 7.5

        def patch(look: Look, x: float, y: float, length: float, width: float) -> Piece:
            return Piece(look, x * square, y * square, length * square, width * square, solid=False)

        pole, flag = patch(_FLAG, -2, 0, 0.4, 5.4), patch(_FLAG, 0.2, -1, 4.4, 3.4)
        squares = ((column, row) for column in range(4) for row in range(3) if (column + row) % 2)
        chequers = (patch(_CHEQUER, column - 1.3, row - 2, 1, 1) for column, row in squares)
        return [Piece(_LOOK, 0, 0, self.width, self.height, solid=False), pole, flag, *chequers]

    def body(self) -> Body:
        return Body(sensor=Sensor.ZONE)

    def notices(self, part: Part) -> bool:
        return part.id == self.wants if self.wants else part.body().scores

    def handles(self) -> Handles:
        grips = rectangle_grips(self.width, self.height, (*CORNERS, *SIDES))
        return Handles(centred(self.width, self.height), grips, label=(0, -self.height / 2))
