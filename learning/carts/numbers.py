"""Numbers in and out of the cart lab. Only zero is shown as 0, and whatever was rounded says so."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeVar

from model.errors import Refusal, refuse_unknown
from model.fields import Declared, Quantity
from model.units import read_amount, with_minus

EXACT_DIGITS = 6
"""A value with up to this many significant digits is shown whole."""
ROUNDED_DIGITS = 4
TYPED_DIGITS = 17
"""Enough for any input to be shown whole."""

_PLAIN_POWERS = range(-4, 7)
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_Inputs = TypeVar("_Inputs", bound=Declared)


class Digits(NamedTuple):
    """`mantissa` × 10^`power`, where the power is 0 unless the number is very small or very large."""

    mantissa: str
    power: int
    rounded: bool


def digits(value: Fraction, whole_up_to: int = EXACT_DIGITS) -> Digits:
    number = _to_digits(value, whole_up_to).normalize()
    rounded = Fraction(number) != value
    if rounded:
        number = _to_digits(value, ROUNDED_DIGITS)
    power = 0 if number.adjusted() in _PLAIN_POWERS else number.adjusted()
    return Digits(f"{number.scaleb(-power):f}", power, rounded)


def shown(
    value: Fraction, unit: str = "", *, signed: bool = False, about: str = "≈ ", whole_up_to: int = EXACT_DIGITS
) -> str:
    """A number for the page. `about` stands before one that is rounded.

    >>> shown(Fraction(3, 2), signed=True), shown(Fraction(-1, 3), about="about ")
    ('+1.5', 'about −0.3333')
    """
    mantissa, power, rounded = digits(value, whole_up_to)
    sign = "+" if signed and value > 0 else ""
    scale = f"×10{str(power).translate(_RAISED)}" if power else ""
    return f"{about if rounded else ''}{sign}{with_minus(mantissa)}{scale}{unit and f' {unit}'}"


def percent(share: Fraction, limit: Fraction = Fraction(1)) -> str:
    """A share in whole percent, which is 0% only for nothing and 100% only for all.

    One that would round to a `limit` that it is judged by gets the decimals that show which side it is on.

    >>> percent(Fraction(96, 1000)), percent(Fraction(96, 1000), limit=Fraction(1, 10))
    ('about 10%', '9.6%')
    """
    hundredths = share * 100
    if 0 < hundredths < 1:
        return "under 1%"
    if 99 < hundredths < 100:
        return "over 99%"
    roundings = (round(hundredths, decimals) for decimals in count())
    rounded = next(it for it in roundings if it == hundredths or it not in (limit * 100, 100))
    mantissa, power, _ = digits(rounded, TYPED_DIGITS * 4)
    number = shown(rounded, about="") if power else mantissa
    return f"{'' if rounded == hundredths else 'about '}{number}%"


def percents(share: Fraction, limit: Fraction) -> tuple[str, str]:
    """Both, with as few decimals as tell them apart and from zero.

    >>> percents(Fraction(1, 15), Fraction(7, 100))
    ('6.7%', '7%')
    """
    for decimals in range(7):
        rounded = [round(100 * it, decimals) for it in (share, limit)]
        if share == limit or (rounded[0] != rounded[1] and (rounded[0] or not share)):
            break
    return f"{shown(rounded[0], about='')}%", f"{shown(rounded[1], about='')}%"


def as_typed(value: float) -> str:
    """An input as it stands in its box and in a link. It reads back as the same value."""
    return repr(value).removesuffix(".0")


def read_typed(kind: type[_Inputs], typed: Mapping[str, object]) -> _Inputs:
    """Inputs from the text in each one's box, or a Refusal that names the first wrong box."""
    refuse_unknown(typed, kind.fields(), "Carts")
    quantities = {name: field for name, field in kind.fields().items() if isinstance(field, Quantity)}
    return kind(**{name: _read(name, field, typed.get(name, "")) for name, field in quantities.items()})


def _read(name: str, field: Quantity, text: object) -> float:
    rule = f"{field.label} must be {field.allowed}."
    if not isinstance(text, str) or not text.strip():
        raise Refusal(rule, field=name)
    try:
        value, has_unit = read_amount(text, field.unit)
    except Refusal as refusal:
        cause = str(refusal).partition(" Type a number,")[0]  # its example need not be in this field's range
        raise Refusal(f"{cause} {rule}", field=name) from None
    if field.checked(value) is None:
        in_grams = field.unit == "kg" and not has_unit and field.checked(value / 1000) is not None
        hint = f" If that is in grams, type {value / 1000:.15g}." if in_grams else ""
        raise Refusal(f"{text.strip()} is too {'high' if value > field.span[1] else 'low'}. {rule}{hint}", field=name)
    return value


def _to_digits(value: Fraction, significant: int) -> Decimal:
    return Context(prec=significant, rounding=ROUND_HALF_UP).divide(value.numerator, value.denominator)
