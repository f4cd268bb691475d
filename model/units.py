"""The model counts in pixels and ball masses. Metres are a way of showing them: 1 px is 1 cm, and 1 ball is 1 kg."""

from dataclasses import dataclass
from decimal import Decimal

IN_SI = {
    "px": ("m", 2),
    "px/s": ("m/s", 2),
    "px/s²": ("m/s²", 2),
    "px²/s²": ("J", 4),
    "balls": ("kg", 0),
    "balls/s²": ("N/m", 0),
    "balls·px/s": ("kg·m/s", 2),
    "balls·px/s²": ("N", 2),
    "balls·px²/s²": ("N·m", 4),
    "balls/s": ("kg/s", 0),
}
"""By the model's unit: its counterpart, and how many places the decimal point moves to the left."""
ENERGY = "px²/s²"
"""For each ball mass."""
FORCE, TORQUE = "balls·px/s²", "balls·px²/s²"
EARTH_AIR = 1.2
"""kg/m³."""
GRAVITIES = {"Earth": 981, "Moon": 162, "Mars": 371, "Jupiter": 2479}


@dataclass(frozen=True)
class Units:
    """Each method takes the model's own unit, and leaves alone one that is the same either way."""

    name: str

    @property
    def is_si(self) -> bool:
        return self.name == "metres"

    def unit(self, own: str) -> str:
        return IN_SI[own][0] if self.is_si and own in IN_SI else own

    def places(self, own: str) -> int:
        """How many more decimals it takes to show a value as finely."""
        return IN_SI[own][1] if self.is_si and own in IN_SI else 0

    def value(self, value: float, own: str) -> float:
        return float(Decimal(str(value)).scaleb(-places)) if (places := self.places(own)) else value


PIXELS, METRES = Units("pixels"), Units("metres")
BY_NAME = {units.name: units for units in (PIXELS, METRES)}
