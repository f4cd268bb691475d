from model.geometry.bodies import Body, Motion
from model.geometry.formula import least, sign
from model.geometry.handles import Handles, centred, radius_grips
from model.geometry.joints import BACKBOARD, Joint, Motor
from model.geometry.pieces import Box, Look, Piece, disc, rod
from model.language.messages import Message, Plural
from model.parts.joining import motor_pieces, motor_speed_field, torque_field
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Drive, Moving, mass_field, quantity

_DISC = Look("gear", "gear", depth=24, faint=True, layer=1, material="metal")
_SPOKE = Look("steel", depth=0, mounted=True, material="metal")
_DRUM = Look("steel", "drum", depth=14, mounted=True, faint=True, material="metal")
_AXLE = Look("steel", "drum", depth=22, mounted=True, material="metal", layer=3)


class Gear(Moving):
    """A solid disc on a fixed axle. x, y is its axle."""

    kind = "gear"
    noun = Message("Gear")
    counted = Plural("{count} gear", "{count} gears")
    about = Message(
        "Gears that touch turn each other, and the larger one turns more slowly. A rope on a gear winds onto its drum."
    )
    leaves_out = Message("Its teeth never slip, and its axle has no friction. To anything else, it is a plain disc.")
    palette = (PaletteEntry(noun, MACHINES),)
    measures = ("turning_speed",)
    rare = ("mass",)

    radius: float = quantity(50, 20, 150, "px", Message("Radius"), Message("From the axle to the rim."))
    speed: float = motor_speed_field()
    torque: float = torque_field()
    drum: float = quantity(
        15, 5, 150, "px", Message("Drum radius"), Message("A rope winds on at this distance from the axle.")
    )
    mass: float = mass_field(1, Message("How heavy the gear is."))

    def pieces(self) -> list[Piece]:
        hub = (piece._replace(solid=False) for piece in (disc(_DRUM, self.drum), disc(_AXLE, 3)))
        motor = motor_pieces(least(self.radius / 2, 12), self.speed, self.torque)
        inner, outer = 6 - least(-self.drum, -0.3 * self.radius), self.radius - 9
        spoke = (rod(_SPOKE, inner, outer, least(self.radius * 0.12, 7), turn) for turn in (0, 120, 240))
        spokes = (piece._replace(solid=False, only_if=outer - inner + 1) for piece in spoke)
        return [disc(_DISC, self.radius), *spokes, *hub, *motor]

    def winch(self) -> Drive:
        return Drive(self.speed * sign(self.torque), self.drum)

    def body(self) -> Body:
        inertia = self.mass * self.radius**2 / 2
        return Body(Motion.HINGED, self.mass, inertia, datum=self.y, pitch_radius=self.radius, drum=self.drum)

    def joints(self) -> tuple[Joint, ...]:
        return (Motor(self.id, BACKBOARD, self.speed, self.torque),) if self.torque else ()

    def extent(self) -> Box:
        return Box.around((self.x, self.y), margin=self.radius)

    def handles(self) -> Handles:
        box = centred(2 * self.radius, 2 * self.radius)
        return Handles(box, radius_grips(self.radius), label=(0, self.radius), label_below=True, filled=True)
