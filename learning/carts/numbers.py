"""Numbers in and out of the cart lab. Only zero is shown as 0, and whatever was rounded says so."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import count
from math import floor
from typing import NamedTuple, TypeVar

from model.errors import Refusal, quote, refuse_unknown
from model.fields import Declared, Quantity
from model.language import amounts
from model.language.amounts import Amount
from model.language.messages import Message, joined
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import NotANumber, read_amount, split_unit

EXACT_DIGITS = 6
"""A value with up to this many significant digits is shown whole."""
ROUNDED_DIGITS = 4
MEASURED_DIGITS = 3
"""What is worked out from real carts is good to no more."""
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
    return _with_power(_to_digits(value, ROUNDED_DIGITS) if rounded else number, rounded)


def shown(
    value: Fraction, unit: str = "", *, signed: bool = False, in_words: bool = False, whole_up_to: int = EXACT_DIGITS
) -> str:
    """A calculated number. Before one that is rounded stands ≈, or "about" `in_words`.

    >>> shown(Fraction(3, 2), signed=True), shown(Fraction(-1, 3), in_words=True)
    ('+1.5', 'about −0.3333')
    """
    return _written(digits(value, whole_up_to), unit, signed, in_words)


def measurement(value: Fraction, unit: str = "", *, signed: bool = False) -> str:
    """A real cart's mass or velocity, as it was given but to no more than four digits."""
    return shown(value, unit, signed=signed, whole_up_to=ROUNDED_DIGITS)


def deduced(value: Fraction, largest: Fraction, unit: str = "", *, signed: bool = False, in_words: bool = False) -> str:
    """What follows from measurements. It ends at the third digit of the `largest` of its kind, so columns add up.

    >>> deduced(Fraction("0.05615"), Fraction("0.095")), deduced(Fraction("0.001215"), Fraction(1))
    ('≈ 0.0562', '≈ 0.00')
    """
    place = _to_digits(max(largest, abs(value)), MEASURED_DIGITS).adjusted() + 1 - MEASURED_DIGITS
    steps = floor(abs(value) / Fraction(10) ** place + Fraction(1, 2))
    number = Decimal(steps if value > 0 else -steps).scaleb(place)
    rounded = Fraction(number) != value
    return _written(_with_power(number if rounded else number.normalize(), rounded), unit, signed, in_words)


def give_or_take(value: Fraction, error: Fraction) -> str:
    """A velocity and its uncertainty, with the same decimals.

    >>> give_or_take(Fraction("0.6"), Fraction("0.012"))
    '+0.600 ± 0.012'
    """
    both = digits(value, ROUNDED_DIGITS), digits(error, ROUNDED_DIGITS)
    if not any(it.power or it.rounded for it in both):
        decimals = max(len(it.mantissa.partition(".")[2]) for it in both)
        velocity, margin = (it._replace(mantissa=f"{Decimal(it.mantissa):.{decimals}f}") for it in both)
        both = velocity, margin
    return joined((_written(both[0], signed=True), _written(both[1])), " ± ")


def percent(share: Fraction, limit: Fraction = Fraction(1)) -> str:
    """A share in whole percent, which is 0% only for nothing and 100% only for all.

    One that would round to a `limit` that it is judged by gets the decimals that show which side it is on.

    >>> percent(Fraction(96, 1000)), percent(Fraction(96, 1000), limit=Fraction(1, 10))
    ('about 10%', '9.6%')
    """
    hundredths = share * 100
    if 0 < hundredths < 1:
        return Message("under {amount}", amount=amounts.exact(1, "%"))
    if 99 < hundredths < 100:
        return Message("over {amount}", amount=amounts.exact(99, "%"))
    roundings = (round(hundredths, decimals) for decimals in count())
    rounded = next(it for it in roundings if it == hundredths or it not in (limit * 100, 100))
    number = digits(rounded, TYPED_DIGITS * 4)
    return _written(
        (digits(rounded) if number.power else number)._replace(rounded=rounded != hundredths), "%", in_words=True
    )


def percents(share: Fraction, limit: Fraction) -> tuple[str, str]:
    """Both, with as few decimals as tell them apart and from zero.

    >>> percents(Fraction(1, 15), Fraction(7, 100))
    ('6.7%', '7%')
    """
    for decimals in range(7):
        rounded = [round(100 * it, decimals) for it in (share, limit)]
        if share == limit or (rounded[0] != rounded[1] and (rounded[0] or not share)):
            break
    return _amount(digits(rounded[0]), "%"), _amount(digits(rounded[1]), "%")


def as_typed(value: float, reader: Reader = ENGLISH) -> str:
    """An input as it stands in its box and in a link. It reads back as the same value."""
    return repr(value).removesuffix(".0").replace(".", reader.decimal_mark)


def read_typed(kind: type[_Inputs], typed: Mapping[str, object], reader: Reader = ENGLISH) -> _Inputs:
    """Inputs from the text in each one's box, or a Refusal that names the first wrong box."""
    refuse_unknown(typed, kind.fields(), Message("Carts"))
    return kind(**{name: read_input(kind, name, typed.get(name, ""), reader) for name in kind.fields()})


def read_input(kind: type[Declared], name: str, text: object, reader: Reader) -> float:
    field = kind.fields()[name]
    assert isinstance(field, Quantity)
    low, high = amounts.exact(field.span[0]), amounts.exact(field.span[1], field.unit)
    rule = Message("{label} must be a number from {low} to {high}.", label=field.label, low=low, high=high)
    if not isinstance(text, str) or not text.strip():
        raise Refusal(rule, field=name)
    try:
        value = read_amount(text, field.unit, reader)
    except NotANumber:  # Its example need not be in this field's range.
        raise Refusal(joined((Message("{typed} is not a number.", typed=quote(text)), rule)), field=name) from None
    except Refusal as refusal:
        raise Refusal(joined((str(refusal), rule)), field=name) from None
    if not field.allows(value):
        cause = Message("{given} is too high.") if value > field.span[1] else Message("{given} is too low.")
        in_grams = field.unit == "kg" and not split_unit(text)[1] and field.allows(value / 1000)
        hint = Message("If that is in grams, type {number}.", number=value / 1000) if in_grams else ""
        raise Refusal(joined((cause.format(given=text.strip()), rule, hint)), field=name)
    return value


def _with_power(number: Decimal, rounded: bool) -> Digits:
    if number.adjusted() in _PLAIN_POWERS:
        return Digits(f"{number:f}", 0, rounded)
    return Digits(f"{number.scaleb(-number.adjusted()):f}", number.adjusted() if number else 0, rounded)


def _amount(number: Digits, unit: str) -> str:
    if not number.power:
        return Amount.of(number.mantissa, unit, True, True)
    scaled = joined((_amount(number._replace(power=0), ""), f"×10{str(number.power).translate(_RAISED)}"), "")
    return joined((scaled, unit), "" if unit == "%" else " ")


def _written(number: Digits, unit: str = "", signed: bool = False, in_words: bool = False) -> str:
    amount = joined(("+" if signed and Decimal(number.mantissa) > 0 else "", _amount(number, unit)), "")
    if not number.rounded:
        return amount
    return Message("about {amount}", amount=amount) if in_words else joined(("≈", amount))


def _to_digits(value: Fraction, significant: int) -> Decimal:
    return Context(prec=significant, rounding=ROUND_HALF_UP).divide(value.numerator, value.denominator)
