"""Numbers with their units. Each is given in the model's unit, and shown as finely in the reader's."""

from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

from model.language.messages import Message, Plural, joined
from model.language.reader import Phrase, Reader

_EXACTLY = Context(prec=MAX_PREC)
_IN_WORDS = {
    "balls": Message("balls", context="unit of mass"),
    "balls/s²": Message("balls/s²"),
    "balls·px/s": Message("balls·px/s"),
    "balls·px/s²": Message("balls·px/s²"),
    "balls·px²/s²": Message("balls·px²/s²"),
    "balls/s": Message("balls/s"),
}
_BALLS = Plural("{count} ball", "{count} balls")
_PERCENT = Message("{number}%")


class _Unit(Phrase, kind="unit"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, own: str) -> str:
        shown = reader.units.unit(own)
        return reader.say(_IN_WORDS.get(shown, shown))


class Amount(Phrase, kind="amount"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, digits: str, own: str, keeps_zeros: bool, has_unit: bool) -> str:
        value = Decimal(digits).scaleb(-reader.units.places(own), _EXACTLY)
        value = value if keeps_zeros else value.normalize(_EXACTLY)
        is_usual = not value or -10 < value.adjusted() < 21
        number = reader.digits(format(value or abs(value), "f" if is_usual else "e"))
        if not (has_unit and own):
            return number
        if reader.units.unit(own) == "balls" and number == "1":
            return reader.say(_BALLS)
        if own == "%":
            return reader.say(_PERCENT.format(number=number))
        return f"{number}{'' if own == '°' else ' '}{_Unit.write(reader, own)}"

    @property
    def number(self) -> "Amount":
        """Without its unit, as under a heading that has it."""
        return self.of(*self.facts[:3], False)


def fixed(value: float, decimals: int, unit: str = "") -> Amount:
    """A measurement in a column or a reading. It is rounded as the browser's `toFixed` rounds, and never "-0.0".

    >>> from model.units import METRES
    >>> fixed(434.94, 1, "px/s"), Reader(units=METRES).say(fixed(250, 1, "px/s"))
    ('434.9 px/s', '2.500 m/s')
    """
    rounded = Decimal(value).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP, _EXACTLY)
    return Amount.of(str(rounded), unit, True, True)


def significant(value: float, unit: str = "", figures: int = 3) -> Amount:
    """A measurement or a result whose size is not known beforehand."""
    return Amount.of(f"{value:.{figures - 1}e}" if value else "0", unit, bool(value), True)


def setting(value: float, unit: str = "", decimals: int = 2) -> Amount:
    """With no trailing zeros: "15°", "200 px". One that is not zero never reads as zero."""
    digits = fixed(value, decimals).facts[0]
    return Amount.of(digits if Decimal(digits) else f"{value:.2g}", unit, False, True)


def exact(value: float, unit: str = "") -> Amount:
    """A limit, or a value as someone gave it."""
    return Amount.of(f"{value:.12g}", unit, False, True)


def unit_of(own: str) -> str:
    return _Unit.of(own)


def titled(label: str, own: str) -> str:
    """ "Speed (m/s)"."""
    return joined((label, " (", unit_of(own), ")"), "") if own else label
