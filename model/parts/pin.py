from model.geometry.formula import unset
from model.geometry.handles import Handles, centred
from model.geometry.joints import Anchor, Hinge, Joint, Motor
from model.geometry.pieces import Box, Look, Piece, disc
from model.language.messages import Message, Plural
from model.parts.joining import motor_pieces, motor_speed_field, plate, rigid_thing, torque_field
from model.parts.palette import JOINING, PaletteEntry
from model.parts.part import Moving

_HEAD = Look("steel", "drum", depth=56, material="metal", layer=7)
_SLOT = Look("mark", depth=57, layer=7)


class Pin(Moving):
    """A hinge, which may have a motor. x, y is the hinge."""

    kind = "pin"
    noun = Message("Pin")
    counted = Plural("{count} pin", "{count} pins")
    about = Message("A pin joins two things and lets them turn. Give its motor a speed and a torque to drive a wheel.")
    leaves_out = Message("It has no friction and never breaks. The two things pass through each other.")
    palette = (PaletteEntry(noun, JOINING), PaletteEntry(Message("Motor"), JOINING, {"speed": 8}, is_name=True))
    labelled = False

    speed: float = motor_speed_field()
    torque: float = torque_field()
    a: str = rigid_thing(Message("Turns", context="what a pin turns"), Message("What its motor turns."))
    b: str = rigid_thing(Message("Pinned to"), Message("What its motor pushes against."))

    def pieces(self) -> list[Piece]:
        head = disc(_HEAD, 6)._replace(solid=False), Piece(_SLOT, 0, 0, 8, 2, solid=False)
        return [*head, plate(19, unset(self.a) + unset(self.b), depth=51), *motor_pieces(10, self.speed, self.torque)]

    def anchors(self) -> tuple[Anchor, ...]:
        return Anchor(self.a, (self.x, self.y)), Anchor(self.b, (self.x, self.y))

    def joints(self) -> tuple[Joint, ...]:
        hinge = Hinge(self.a, self.b, (self.x, self.y))
        return (hinge, Motor(self.a, self.b, self.speed, self.torque)) if self.torque else (hinge,)

    def extent(self) -> Box:
        return Box.around((self.x, self.y))

    def handles(self) -> Handles:
        return Handles(centred(14, 14), (), label=(0, -7))
