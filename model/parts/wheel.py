from model.fields import Choice, declare
from model.geometry.board import RAMP_THICKNESS
from model.geometry.bodies import Body, Motion
from model.geometry.handles import Dial, Handles, centred, radius_grips
from model.geometry.pieces import Box, Look, Piece, Pose, disc, offset, rod, spokes
from model.language.messages import Message, Plural, joined
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Drive, Moving, quantity, turn

PADDLE_ARMS = 6
"""Each is round at its tip, which reaches exactly the wheel's radius. At phase 0 one points right."""
PADDLE_HUB_SHARE = 0.3
_MODES = {"roller": Message("roller"), "paddle": Message("paddle")}
_ROLLER = Look("wheel", "drum", faint=True, layer=1, material="rubber")
_ARM = Look("wheel", material="rubber")
_SPOKE = Look("steel", depth=46, material="metal")
_HUB = Look("steel", "drum", depth=50, mounted=True, material="metal")


class Wheel(Moving):
    """A powered wheel. x, y is its axle."""

    kind = "wheel"
    noun = Message("Wheel")
    counted = Plural("{count} wheel", "{count} wheels")
    about = Message("A motor turns the wheel. Its moving edge can speed up or slow down whatever touches it.")
    leaves_out = Message(
        "The motor never slows, but it jams rather than crush something. Wheels do not turn each other."
    )
    palette = (PaletteEntry(noun, MACHINES),)

    radius: float = quantity(55, 20, 120, "px", Message("Radius"), Message("From the axle to the rim."))
    speed: float = quantity(
        5, -20, 20, "rad/s", Message("Motor speed"), Message("Positive turns clockwise; 0 is off."), step=0.5
    )
    grip: float = quantity(
        0.8, 0, 1, "", Message("Grip"), Message("How much of the rim's speed passes to the ball."), step=0.05
    )
    mode: str = declare(Choice, "roller", shown=_MODES, label=Message("Mode"), doc=Message("A circle, or six arms."))
    phase: float = turn(0, Message("Phase"), Message("Where the arms start. It makes no difference to a roller."))

    @property
    def caption(self) -> str:
        if not self.speed:
            return Message("{thing} (off)", thing=self.label)
        return joined((self.label, "↻" if self.speed > 0 else "↺"))

    def pieces(self) -> list[Piece]:
        if self.mode == "roller":
            hub = disc(_HUB, self.radius * 0.14)._replace(solid=False)
            return [disc(_ROLLER, self.radius), *spokes(_SPOKE, self.radius), hub]
        tip = self.radius - RAMP_THICKNESS / 2
        arms = [rod(_ARM, 0, tip, RAMP_THICKNESS, 360 * arm / PADDLE_ARMS) for arm in range(PADDLE_ARMS)]
        return [*arms, disc(_HUB, self.radius * PADDLE_HUB_SHARE)]

    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.phase)

    def body(self) -> Body:
        return Body(Motion.DRIVEN, spin=self.speed, grip=self.grip)

    def drive(self) -> Drive:
        return Drive(self.speed, self.radius)

    def extent(self) -> Box:
        return Box.around((self.x, self.y), margin=self.radius)

    def handles(self) -> Handles:
        dial = Dial("phase", offset((0, 0), self.phase - 90, self.radius), self.phase - 90)
        box = centred(2 * self.radius, 2 * self.radius)
        return Handles(box, radius_grips(self.radius), (dial,), label=(0, self.radius), label_below=True, filled=True)
