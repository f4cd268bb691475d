"""The one parser of a number that someone has typed, with or without a unit."""

import math
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache

from model.errors import Refusal, quote
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader
from model.units import IN_SI
from translations import languages

LONGEST_TYPED = 100
_ANSWER_SIZES = 1e-9, 1e12

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_NUMBER_AND_UNIT = re.compile(r"([-+ .,\d]*\d[.,]?(?:[eE][-+]?\d+)?) *(%|°.*|/.+|(?![eE][-+\d])[^\W\d_].*)")
_SPACED_SIGN = re.compile(r"^([+-]) +")
_OTHER_MARK = str.maketrans(".,", ",.")
_MINUSES = "−˗⁃➖"
"""Those that Unicode does not class as dashes."""

_ONE = Fraction(1)
_LENGTHS = {"m": _ONE, "cm": _ONE / 100, "mm": _ONE / 1000, "px": _ONE / 100}
_SYMBOLS: dict[str, dict[str, Fraction]] = {
    "m": _LENGTHS,
    "m/s": {name + per: size for name, size in _LENGTHS.items() for per in ("/s", "/sec", "s-1")}
    | {"km/h": Fraction(1000, 3600)},
    "m/s²": {name + per: size for name, size in _LENGTHS.items() for per in ("/s2", "/s/s", "s-2")} | {"n/kg": _ONE},
    "kg": {"kg": _ONE, "kgs": _ONE, "g": _ONE / 1000},
    "N/m": {"n/m": _ONE, "n/cm": _ONE * 100, "kg/s2": _ONE, "balls/s2": _ONE},
    "N": {"n": _ONE, "kn": _ONE * 1000, "kgm/s2": _ONE, "kgms-2": _ONE, "ballspx/s2": _ONE / 100},
    "N·m": {"nm": _ONE, "n-m": _ONE, "ncm": _ONE / 100, "ballspx2/s2": _ONE / 10_000},
    "kg/s": {"kg/s": _ONE, "kgs-1": _ONE, "g/s": _ONE / 1000, "ns/m": _ONE, "balls/s": _ONE},
    "kg/m³": {"kg/m3": _ONE, "kgm-3": _ONE, "g/l": _ONE, "g/cm3": _ONE * 1000},
    "J": {"j": _ONE, "kj": _ONE * 1000, "px2/s2": _ONE / 10_000},
    "kg·m/s": {"kgm/s": _ONE, "kgms-1": _ONE, "ns": _ONE, "ballspx/s": _ONE / 100},
    "s": {"s": _ONE, "sec": _ONE, "secs": _ONE, "ms": _ONE / 1000, "min": _ONE * 60},
    "°": {"°": _ONE, "o": _ONE, "deg": _ONE, "rad": Fraction(180 / math.pi)},
    "rad/s": {"rad/s": _ONE, "rpm": Fraction(math.pi / 30)},
    "1/s": {"1/s": _ONE, "/s": _ONE, "s-1": _ONE},
    "": {"": _ONE, "%": _ONE / 100},
}
"""By SI unit: those that may be typed for it, as `_spelling` leaves them, and the size of each."""
_NAMES = {
    Message("metre, metres, meter, meters", context="ways to type a unit"): "m",
    Message("centimetre, centimetres, centimeter, centimeters", context="ways to type a unit"): "cm",
    Message("kilogram, kilograms, ball, balls", context="ways to type a unit"): "kg",
    Message("gram, grams", context="ways to type a unit"): "g",
    Message("second, seconds", context="ways to type a unit"): "s",
    Message("degree, degrees", context="ways to type a unit"): "°",
    Message("newton, newtons", context="ways to type a unit"): "n",
    Message("joule, joules", context="ways to type a unit"): "j",
    Message("rpm", context="ways to type a unit"): "rpm",
    Message("balls/s²"): "n/m",
    Message("balls·px/s²"): "ballspx/s2",
    Message("balls·px²/s²"): "ballspx2/s2",
    Message("balls/s"): "kg/s",
}


class NotANumber(Refusal):
    """For a box that has a better example to give."""


def plainly(text: str) -> str:
    """Typed or pasted text with every dash as a hyphen, ordinary digits and spaces, and nothing invisible."""
    kinds = ((letter, unicodedata.category(letter)) for letter in unicodedata.normalize("NFKC", text))
    return "".join(
        "-" if kind == "Pd" or letter in _MINUSES else letter for letter, kind in kinds if kind != "Cf"
    ).strip()


def parse_number(text: str, reader: Reader, *, field: str | None = None) -> float:
    """With a decimal point or comma. "1,500" is refused where it could mean thousands, as "1.500" is in German."""
    typed = _SPACED_SIGN.sub(r"\1", plainly(text))
    if (found := _THOUSANDS_OR_DECIMAL.fullmatch(typed)) and found[1] != reader.decimal_mark:
        large, small = (typed.replace(found[1], mark) for mark in ("", reader.decimal_mark))
        raise Refusal(
            "{typed} could mean {first} or {second}. Type one of those.",
            typed=quote(text),
            first=large,
            second=small,
            field=field,
        )
    if not typed:
        raise Refusal("This is empty. Type a number, such as 12 or {example}.", example=0.5, field=field)
    if len(typed) > 40 or not _NUMBER.fullmatch(typed):
        why = Message(
            "{typed} is not a number. Type a number, such as 12 or {example}.", typed=quote(text), example=0.5
        )
        raise NotANumber(why, field=field)
    return float(typed.replace(",", "."))


def split_unit(text: str) -> tuple[str, str]:
    """The number, and the unit after it or nothing."""
    found = _NUMBER_AND_UNIT.fullmatch(plainly(text)) if len(text) <= LONGEST_TYPED else None
    return (found[1], found[2]) if found else (text, "")


def read_amount(text: str, unit: str, reader: Reader, *, field: str | None = None) -> float:
    """What is typed in a box, in `unit`. A bare number is in the unit that the reader is shown for that.

    >>> from model.units import METRES
    >>> read_amount("0.25", "px", Reader(units=METRES)), read_amount("250 g", "balls", ENGLISH)
    (25.0, 0.25)
    """
    digits, typed = split_unit(text)
    number = parse_number(digits, reader, field=field)
    given, wanted = _spelling(typed or reader.units.unit(unit)), _spelling(unit)
    if given == wanted:  # It may be any that a teacher has written.
        return number
    (kind, given_size), (wanted_kind, wanted_size) = (_kind_and_size(it, reader) for it in (given, wanted))
    if kind is None or kind != wanted_kind:
        raise Refusal("{typed} is not a unit that this box takes.", typed=quote(typed), field=field)
    size = given_size / wanted_size
    # In decimals, so that 9 g is the very number that 0.009 is.
    return float(Decimal(str(number)) * size.numerator / size.denominator)


def read_answer(text: str, unit: str, reader: Reader) -> float:
    """An amount that has no range of its own."""
    number = read_amount(text, unit, reader, field="number")
    if abs(number) > _ANSWER_SIZES[1]:
        raise Refusal("{typed} is too large a number.", typed=quote(text), field="number")
    if 0 < abs(number) < _ANSWER_SIZES[0]:
        raise Refusal("{typed} is too small a number.", typed=quote(text), field="number")
    return number or 0.0  # never -0.0


def retyped(text: str, unit: str, before: Reader, now: Reader) -> str:
    """A box's text that means to one reader what this did to another, with its own digits and unit if it can keep them.

    >>> [retyped(it, "kg", Reader("de", ","), ENGLISH) for it in ("1,125", "250 g", "250 Gramm", "1.125")]
    ['1.125', '250 g', '0.25', '1,125']
    """

    def value_of(typed: str, typist: Reader) -> float | None:
        with suppress(Refusal):
            return read_amount(typed.strip().lstrip("±"), unit, typist)
        return None

    if (value := value_of(text, before)) is None:  # What was unclear stays unclear.
        return text if before.decimal_mark == now.decimal_mark else text.translate(_OTHER_MARK)
    same = text.replace(before.decimal_mark, now.decimal_mark)
    is_readable = before.language == now.language or _spelling(split_unit(same)[1]) in _units_in(now.language)
    return same if is_readable and value_of(same, now) == value else now.spelt(value, unit)


def model_unit(typed: str) -> str | None:
    """That in which the model counts this kind of amount, such as "px" for "cm". None if the unit is unknown."""
    if plainly(typed) == "nm":  # Nanometres, unless a box asks for a torque.
        return None
    si = _units_in(ENGLISH.language).get(_spelling(typed), (None,))[0]
    return next((own for own, (counterpart, _) in IN_SI.items() if counterpart == si), si)


def symbol_named(word: str) -> str:
    """ "kg" for "kilograms", in any language and in small letters. Empty if it names no unit."""
    named = ((Reader(language).say(names), symbol) for language in languages() for names, symbol in _NAMES.items())
    return next((symbol for names, symbol in named if _spelling(word) in map(_spelling, names.split(","))), "")


def is_same_unit(first: str, second: str) -> bool:
    """As "m/s^2" and "m/s²" are."""
    return _spelling(first) == _spelling(second)


def _spelling(unit: str) -> str:
    return re.sub("[ .·⋅*^]", "", plainly(unit)).casefold()


def _kind_and_size(spelling: str, reader: Reader) -> tuple[str | None, Fraction]:
    """A teacher may have named the unit in another language than the pupil's."""
    tables = map(_units_in, (reader.language, *languages()))
    return next((known[spelling] for known in tables if spelling in known), (None, _ONE))


@cache
def _units_in(language: str) -> dict[str, tuple[str, Fraction]]:
    """By its spelling, each unit's SI unit and its size in that. English names are always understood."""
    known = {symbol: (si, size) for si, sizes in _SYMBOLS.items() for symbol, size in sizes.items()}
    for names, symbol in _NAMES.items():
        for reader in (ENGLISH, Reader(language)):
            known |= dict.fromkeys(map(_spelling, reader.say(names).split(",")), known[symbol])
    return known
