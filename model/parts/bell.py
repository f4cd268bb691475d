from model.fields import Choice, declare
from model.geometry.bodies import Body, Motion, sphere
from model.geometry.handles import Grip, Handles
from model.geometry.pieces import Box, Look, Piece, disc, rod
from model.language.messages import Message, Plural, joined
from model.parts.palette import MACHINES, PaletteEntry
from model.parts.part import Part, damping_field, mass_field, quantity
from model.parts.pitches import NOTES, frequency

_DOME = Look("bell", "bell", depth=10, layer=3, material="metal")
_CORE = Look("bell", "drum", depth=4, material="metal")
_LIP = Look("bell", "rim", layer=4, material="metal")
_CLAPPER = Look("steel", "drum", depth=8, material="metal")
_STEM = Look("steel", depth=4, layer=1, material="metal")
_HOOK = Look("steel", "drum", depth=14, mounted=True, material="metal")
# As shares of its width: how far below the hook its middle and its bottom are, and its radius of gyration.
_MIDDLE, _BOTTOM, _SPREAD = 0.8, 1.25, 0.3


class Bell(Part):
    """It hangs from a hook, and swings when it is struck. x, y is its hook."""

    kind = "bell"
    noun = Message("Bell")
    counted = Plural("{count} bell", "{count} bells")
    about = Message("A bell rings its note when something knocks it. Hang some just over a track to play a tune.")
    leaves_out = Message("Its note does not depend on its size or mass, and ringing takes no energy.")
    palette = (PaletteEntry(noun, MACHINES),)
    rare = ("mass", "damping")

    note: str = declare(
        Choice, "C5", shown=NOTES, label=Message("Note", context="musical"), doc=Message("The note that it rings.")
    )
    width: float = quantity(40, 20, 120, "px", Message("Width"), Message("Across its mouth."), step=2)
    mass: float = mass_field(0.05, Message("A light bell hardly slows what knocks it."))
    damping: float = damping_field(2, 5, Message("0 swings for ever; more stops sooner."))

    @property
    def caption(self) -> str:
        """Its number too, by which sentences call it."""
        return self.label if self.given_name else joined((self.short_label, NOTES[self.note]), ": ")

    @property
    def pitch(self) -> float:
        return frequency(self.note)

    def pieces(self) -> list[Piece]:
        size = self.width
        return [
            # The engine has no flared shape, so what is touched is two discs inside the dome, and the lip.
            Piece(_DOME, 0, 0.74 * size, 0.68 * size, 0.86 * size, solid=False),
            *(disc(_CORE, 0.33 * size, (0, down * size)) for down in (0.66, 0.84)),
            rod(_LIP, -0.43 * size, 0.43 * size, 0.14 * size, at=(0, (_BOTTOM - 0.07) * size)),
            disc(_CLAPPER, 0.11 * size, (0, _BOTTOM * size))._replace(solid=False),
            rod(_STEM, 0, 0.36 * size, 3, 90)._replace(solid=False),
            disc(_HOOK, 4)._replace(solid=False),
        ]

    def body(self) -> Body:
        return Body(
            Motion.HINGED,
            self.mass,
            self.mass * self.width**2 * (_MIDDLE**2 + _SPREAD**2),
            centre=(0, _MIDDLE * self.width),
            datum=self.y + _MIDDLE * self.width,
            stops=(-100, 100),
            damping=self.damping,
            bounce=0.3,
            friction=0,
            bulk=sphere(0.3 * self.width),
        )

    def extent(self) -> Box:
        return Box(self.x - self.width / 2, self.y, self.x + self.width / 2, self.y + _BOTTOM * self.width)

    def handles(self) -> Handles:
        half, bottom = self.width / 2, _BOTTOM * self.width
        grips = tuple(Grip((u * half, bottom), (u, 1), {"width": (0, 1 / _BOTTOM)}) for u in (-1, 1))
        return Handles(Box(-half, 0, half, bottom), grips, label=(0, -4), hold=(0, _MIDDLE * self.width))
