from model.fields import Choice, declare
from model.geometry.board import RAMP_THICKNESS
from model.geometry.bodies import Body, Motion
from model.geometry.handles import Dial, Handles, centred, radius_grips
from model.geometry.pieces import Box, Look, Piece, Pose, disc, offset, rod, spokes
from model.parts.part import Drive, Moving, PaletteEntry, quantity, turn

PADDLE_ARMS = 6
"""Each is round at its tip, which reaches exactly the wheel's radius. At phase 0 one points right."""
PADDLE_HUB_SHARE = 0.3
_ROLLER = Look("wheel", "drum", faint=True, layer=1)
_ARM = Look("wheel")
_SPOKE = Look("wheel", depth=46, metal=True)
_HUB = Look("wheel", "drum", depth=50, mounted=True, metal=True)


class Wheel(Moving):
    """A powered wheel. x, y is its axle."""

    kind = "wheel"
    about = "A motor turns the wheel. Its moving edge can speed up or slow down whatever touches it."
    leaves_out = "The motor never slows, but it jams rather than crush something. Wheels do not turn each other."
    palette = (PaletteEntry("Wheel"),)

    radius: float = quantity(55, 20, 120, "px", "Radius", "From the axle to the rim.")
    speed: float = quantity(5, -20, 20, "rad/s", "Motor speed", "Positive turns clockwise; 0 is off.", step=0.5)
    grip: float = quantity(0.8, 0, 1, "", "Grip", "How much of the rim's speed passes to the ball.", step=0.05)
    mode: str = declare(Choice, "roller", objects=["roller", "paddle"], label="Mode", doc="A circle, or six arms.")
    phase: float = turn(0, "Phase", "Where the arms start. It makes no difference to a roller.")

    @property
    def caption(self) -> str:
        return f"{self.label} {'↻' if self.speed > 0 else '↺' if self.speed else '(off)'}"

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
