"""The model counts in pixels and ball masses. Metres are a way of showing them: 1 px is 1 cm, and 1 ball is 1 kg."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from model.errors import Refusal, quote
from model.fields import parse_number, plainly

IN_SI = {
    "px": ("m", 2),
    "px/s": ("m/s", 2),
    "px/s²": ("m/s²", 2),
    "px²/s²": ("J", 4),
    "balls": ("kg", 0),
    "balls/s²": ("N/m", 0),
    "balls·px/s": ("kg·m/s", 2),
}
"""By the model's unit: its counterpart, and how many places the decimal point moves to the left."""
ENERGY = "px²/s²"
"""For each ball mass."""
GRAVITIES = {"Earth": 981, "Moon": 162, "Mars": 371, "Jupiter": 2479}
LONGEST_TYPED = 100
_SIZES = 1e-9, 1e12

_ONE = Fraction(1)
_LENGTHS = {"m": _ONE, "cm": _ONE / 100, "mm": _ONE / 1000, "px": _ONE / 100}
_TYPED: dict[str, dict[str, Fraction]] = {
    "m": _LENGTHS | dict.fromkeys(("metre", "metres", "meter", "meters"), _ONE),
    "m/s": {name + per: size for name, size in _LENGTHS.items() for per in ("/s", "/sec", "s-1", "s^-1")}
    | {"km/h": Fraction(1000, 3600)},
    "m/s²": {name + per: size for name, size in _LENGTHS.items() for per in ("/s2", "/s^2", "/s/s", "s-2", "s^-2")}
    | {"n/kg": _ONE},
    "kg": dict.fromkeys(("kg", "kgs", "kilogram", "kilograms", "ball", "balls"), _ONE)
    | dict.fromkeys(("g", "gram", "grams"), _ONE / 1000),
    "N/m": {"n/m": _ONE, "n/cm": _ONE * 100, "balls/s2": _ONE},
    "s": dict.fromkeys(("s", "sec", "second", "seconds"), _ONE) | {"ms": _ONE / 1000, "min": _ONE * 60},
    "°": dict.fromkeys(("°", "o", "deg", "degree", "degrees"), _ONE) | {"rad": Fraction(180 / math.pi)},
    "rad/s": {"rad/s": _ONE, "rpm": Fraction(math.pi / 30)},
    "1/s": dict.fromkeys(("/s", "s-1"), _ONE),
    "": {"%": _ONE / 100},
}
"""By SI unit: those that may be typed for it, as `plainly` leaves them in lower case, and the size of each."""
_NUMBER_AND_UNIT = re.compile(r"([-+ .,\d]*\d[.,]?(?:[eE][-+]?\d+)?) *(%|°|/s|(?![eE][-+\d])[^\W\d_].*)")

_NUMBER = r"[−-]?\d+(?:\.\d+)?(?:e[−+-]\d+)?"
_UNIT = "|".join([*sorted(IN_SI, key=len, reverse=True), "ball"])
_AMOUNT = re.compile(rf"(?<![\w.])(?:(?P<low>{_NUMBER}) to )?(?P<number>{_NUMBER}) (?P<unit>{_UNIT})(?![\w/])")
_AMOUNT_OR_USERS_TEXT = re.compile(rf'"(?:[^"\\]|\\.)*"|\u2068[^\u2069]*\u2069|{_AMOUNT.pattern}')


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

    def titled(self, label: str, own: str) -> str:
        return f"{label} ({self.unit(own)})" if own else label

    def spelt(self, value: float, own: str) -> str:
        """As it stands in a box."""
        return f"{self.value(value, own):.12g}"

    def read(self, text: str, own: str, *, field: str | None = None) -> float:
        """What is typed in a box, in the model's unit.

        >>> METRES.read("0.25", "px"), PIXELS.read("25 cm", "px"), PIXELS.read("250 g", "balls")
        (25.0, 25.0, 0.25)
        """
        value, has_unit = read_amount(text, METRES.unit(own), field=field)
        return float(Decimal(str(value)).scaleb((METRES if has_unit else self).places(own)))

    def retyped(self, text: str, own: str, before: "Units") -> str:
        """A box's text after a change of units. What is no number yet stays."""
        try:
            return self.spelt(before.read(text, own), own)
        except Refusal:
            return text

    def restated(self, sentence: str) -> str:
        """One of chainlab's own sentences. They are written and stored in the model's units, and lose no digit here.

        >>> METRES.restated('Ball "5 px" went from 434.9 px/s to 0 to 250 px/s.')
        'Ball "5 px" went from 4.349 m/s to 0 to 2.5 m/s.'
        """
        return _AMOUNT_OR_USERS_TEXT.sub(_in_si, sentence) if self.is_si else sentence

    def restated_prose(self, text: str) -> str:
        """A lesson's own words, in which balls are counted unless they are said to be a mass.

        >>> METRES.restated_prose("Drop 2 balls of mass 3 balls from 50 px.")
        'Drop 2 balls of mass 3 kg from 0.5 m.'
        """

        def in_si(found: re.Match[str]) -> str:
            is_mass = text.endswith(("mass ", "mass of ", "Mass ", "Mass of "), 0, found.start())
            return found[0] if found["unit"] in ("ball", "balls") and not is_mass else _in_si(found)

        return _AMOUNT_OR_USERS_TEXT.sub(in_si, text) if self.is_si else text


PIXELS, METRES = Units("pixels"), Units("metres")
BY_NAME = {units.name: units for units in (PIXELS, METRES)}


def with_minus(number: str) -> str:
    """A number as it is shown, with a real minus sign. `plainly` is the way back."""
    return number.replace("-", "−")


def has_amount(text: str) -> bool:
    """Whether `restated` would change it."""
    return bool(_AMOUNT.search(text))


def read_amount(text: str, si: str, *, field: str | None = None) -> tuple[float, bool]:
    """The number, in this SI unit if it was typed with a unit; and whether it was."""
    found = _NUMBER_AND_UNIT.fullmatch(plainly(text)) if len(text) <= LONGEST_TYPED else None
    if found is None:
        return parse_number(text, field=field), False
    number, size = parse_number(found[1], field=field), _TYPED[si].get(re.sub("[ .·⋅]", "", found[2]).casefold())
    if size is None:
        raise Refusal(f"{quote(found[2])} is not a unit that this box takes.", field=field)
    # In decimals, so that 9 g is the very number that 0.009 is.
    return float(Decimal(str(number)) * size.numerator / size.denominator), True


def read_number(text: str, unit: str) -> float:
    """With a decimal point or comma, and with or without its unit."""
    number = parse_number(plainly(text).removesuffix(plainly(unit)), field="number")
    if number and not _SIZES[0] <= abs(number) <= _SIZES[1]:
        raise Refusal(f"{quote(text)} is too {'large' if abs(number) > 1 else 'small'} a number.", field="number")
    return number or 0.0  # never -0.0


def _in_si(found: re.Match[str]) -> str:
    if not found["unit"]:
        return found[0]
    unit, places = IN_SI["balls" if found["unit"] == "ball" else found["unit"]]

    def shifted(number: str) -> str:
        exact = Decimal(plainly(number)).scaleb(-places)
        return with_minus(f"{exact if '.' in number else exact.normalize():f}")

    low = f"{shifted(found['low'])} to " if found["low"] else ""
    return f"{low}{shifted(found['number'])} {unit}"
