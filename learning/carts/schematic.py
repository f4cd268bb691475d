"""Two carts and their arrows, in a picture 480 wide."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from learning.carts import wording
from model.carts import Pair

_APART, _TOGETHER, _MIDDLE = (120, 360), (190, 290), 240
_ARROW_Y, _HEAD, _LONGEST = 21, 16, 210
_FAST = 5


@dataclass(frozen=True)
class DrawnCart:
    x: int
    arrow: str
    """An SVG path, from the cart's own middle."""
    way: int
    """1 to the right, −1 to the left, and 0 if it is stopped."""
    speed: str


def full_scale(*pairs: Pair) -> float:
    """The speed of a full-length arrow. Below 5 m/s the longest arrow grows with its slider, yet is never tiny."""
    fastest = float(max(abs(cart.velocity) for pair in pairs for cart in pair))
    return max(fastest, sqrt(_FAST * fastest)) or _FAST


def scene(pair: Pair, scale: float, *, stuck: bool = False) -> dict[str, DrawnCart]:
    """Stuck carts share one arrow, over the pair."""
    drawn = {}
    for who, cart, x in zip("ab", pair, _TOGETHER if stuck else _APART, strict=True):
        has_arrow = cart.velocity != 0 and not (stuck and who == "b")
        arrow = _arrow(_MIDDLE - x if stuck else 0, cart.velocity, scale) if has_arrow else ""
        drawn[who] = DrawnCart(x, arrow, (cart.velocity > 0) - (cart.velocity < 0), wording.speed(cart))
    return drawn


def _arrow(centre: int, velocity: Fraction, scale: float) -> str:
    """The slowest cart still gets an arrowhead."""
    half, way = max(_HEAD, _LONGEST * float(abs(velocity)) / scale) / 2, 1 if velocity > 0 else -1
    tail, neck, tip = (round(centre + way * x, 1) + 0.0 for x in (-half, half - _HEAD, half))
    return f"M{tail} {_ARROW_Y - 4}H{neck}v-8L{tip} {_ARROW_Y}L{neck} {_ARROW_Y + 12}v-8H{tail}z"
