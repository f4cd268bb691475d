"""The model counts in pixels and ball masses. Metres are a way of showing them: 1 px is 1 cm, and 1 ball is 1 kg."""

import re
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
}
"""By the model's unit: its counterpart, and how many places the decimal point moves to the left."""
ENERGY = "px²/s²"
"""For each ball mass."""
GRAVITIES = {"Earth": 981, "Moon": 162, "Mars": 371, "Jupiter": 2479}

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

    def read(self, text: str, own: str, *, field: str | None = None) -> float:  # OLD
        from model.language.reader import Reader
        from model.typed_numbers import read_amount

        return read_amount(text, own, Reader(units=self), field=field)

    def retyped(self, text: str, own: str, before: "Units") -> str:  # OLD
        from model.language.reader import Reader
        from model.typed_numbers import retyped

        return retyped(text, own, Reader(units=before), Reader(units=self))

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


LONGEST_TYPED = 100  # OLD


def read_amount(text: str, si: str, *, field: str | None = None) -> tuple[float, bool]:  # OLD
    from model import typed_numbers as it
    from model.language.reader import ENGLISH

    return it.read_amount(text, si, ENGLISH, field=field), bool(it.split_unit(text)[1])


def read_number(text: str, unit: str) -> float:  # OLD
    from model.language.reader import ENGLISH
    from model.typed_numbers import read_answer

    return read_answer(text, unit, ENGLISH)


def _in_si(found: re.Match[str]) -> str:
    if not found["unit"]:
        return found[0]
    unit, places = IN_SI["balls" if found["unit"] == "ball" else found["unit"]]

    def shifted(number: str) -> str:
        exact = Decimal(number.replace("−", "-")).scaleb(-places)
        return with_minus(f"{exact if '.' in number else exact.normalize():f}")

    low = f"{shifted(found['low'])} to " if found["low"] else ""
    return f"{low}{shifted(found['number'])} {unit}"
