"""A typed formula, such as `T²` or `2 × m g h`, worked out with its units.

Nothing is run as code. The text is cut into known names, numbers and signs; Pint makes a tree of those, and that is
worked out with the functions listed here. Every number is a float, so no step takes longer than any other.
"""

import math
import operator
import re
import token
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from tokenize import TokenInfo
from typing import Any, Literal, NamedTuple

import numpy as np

from learning.results import units
from learning.results.units import Quantity, in_words, quantity
from model.errors import Refusal, quote
from model.language.amounts import Amount
from model.language.messages import Message, all_of, joined
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import parse_number, plainly, split_unit

LONGEST_FORMULA = 120

_FUNCTIONS = ("sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "ln", "log", "exp", "abs")
_ALSO_CALLED = {"sen": "sin", "tg": "tan", "asen": "asin", "arcsen": "asin", "arctg": "atan", "raiz": "sqrt"}
_ALSO_CALLED |= {"raíz": "sqrt", "wurzel": "sqrt", "arcsin": "asin", "arccos": "acos", "arctan": "atan"}
"""As schools write them. They hold for every reader, since a formula is stored as it was typed."""
_CONSTANTS = {"pi": math.pi, "π": math.pi}
RESERVED = (*_FUNCTIONS, *_ALSO_CALLED, *_CONSTANTS)
_SIGNS = {"+": "+", "-": "-", "**": "^", "^": "^", "(": "(", ")": ")", "[": "(", "]": ")"}
_SIGNS |= dict.fromkeys("*×·⋅∙", "*") | dict.fromkeys("/÷:∕", "/")
_PIECE = re.compile(
    r"(?P<power>⁻?[⁰¹²³⁴-⁹]+)|(?P<fraction>[¼-¾⅐-⅞])|\{(?P<amount>[^{}]*)\}"
    r"|(?P<number>(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][-+]?\d+)?)|(?P<word>[^\W\d][^\W⁰¹²³⁴-⁹¼-¾⅐-⅞]*)|\*\*|\S"
)
_PRIORITIES = {"of": 4, "^": 3, "unary": 2, "*": 1, "/": 1, "": 1, "+": 0, "-": 0}
_UNFINISHED = Message("This formula is not complete. Each sign needs something before and after it.")
_TOO_LARGE = Message("This formula gives a number that is too large, or no number at all.")


class _Piece(NamedTuple):
    kind: Literal["name", "function", "number", "amount", "power", "sign"]
    text: str
    start: int


def names_in(text: str, known: Collection[str]) -> set[str]:
    """Those that it uses, or a Refusal if it is no formula."""
    pieces = list(_pieces(text, known))
    _spelt_out(pieces)
    return {it.text for it in pieces if it.kind == "name" and it.text in known}


def renamed(text: str, known: Collection[str], names: Mapping[str, str]) -> str:
    """
    >>> renamed("mgh + 2m", "mgh", {"m": "M1"})
    'M1 gh + 2M1'
    """
    for kind, name, start in reversed(list(_pieces(text, known))):
        if kind == "name" and name in names:
            rest = text[start + len(name) :]
            text = text[:start] + names[name] + " " * rest[:1].isalpha() + rest
    return text


def with_plain_numbers(text: str, reader: Reader) -> str:
    """As it is stored: a number such as "1,125" is written so that it means the same to everyone."""

    def plain(found: re.Match[str]) -> str:
        parse_number(found[0], reader)
        return found[0].replace(",", ".")

    return re.sub(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,eE])", plain, text.strip())


def in_print(text: str) -> str:
    """As a book would show it, with the reader's decimal mark.

    >>> Reader("de", ",").say(in_print("=0.5*m*v^2 + x**2.5"))
    '0,5×m×v² + x^2,5'
    """

    def unbraced(found: re.Match[str]) -> str:
        """Beside anything but a sum's sign, its unit would read as a letter of the formula."""
        before, after = found.string[: found.start()].rstrip()[-1:], found.string[found.end() :].lstrip()[:1]
        return found[1].strip() if before in "(+-−" and after in ")+-−" else f"({found[1].strip()})"

    text = re.sub(r"\{([^{}]*)\}", unbraced, text.lstrip("= ")).replace("**", "^").replace("*", "×")
    text = re.sub(r"\^([23])(?![\d.,^eE])", lambda found: "²³"[int(found[1]) - 2], text)
    pieces = re.split(r"([0-9]+\.[0-9]+)", text)
    return joined((Amount.of(it, "", True, False) if place % 2 else it for place, it in enumerate(pieces)), "")


def calculate(text: str, names: Mapping[str, Quantity]) -> Quantity:
    """The names may hold arrays, with NaN for a gap. A row that has no result, as when it divides by 0, is not finite.

    >>> found = calculate("½ m v²", {"m": quantity(500.0, "g"), "v": quantity(2.0, "m/s")})
    >>> float(units.number_in(found, "J"))
    1.0
    """
    from pint.pint_eval import build_eval_tree

    pieces = _spelt_out(list(_pieces(text, names)))
    tokens = [
        TokenInfo(token.OP if kind == "sign" else token.NAME, spelling, (place, 0), (place, 0), "")
        for place, (kind, spelling, _) in enumerate(pieces)
    ]
    tree = build_eval_tree([*tokens, TokenInfo(token.ENDMARKER, "", (0, 0), (0, 0), "")], _PRIORITIES)
    signs: dict[str, Callable[[Any, Any], Any]] = {
        "+": lambda first, second: first + _alike(first, second),
        "-": lambda first, second: first - _alike(first, second),
        "*": operator.mul,
        "/": operator.truediv,
        "^": _raised,
        "of": _applied,
    }
    with np.errstate(all="ignore"):
        found: Quantity = tree.evaluate(
            lambda it: _value(pieces[it.start[0]], names), signs, {"+": operator.pos, "-": operator.neg}
        )
    if not np.ndim(found.magnitude) and not np.isfinite(found.magnitude):
        raise Refusal(_TOO_LARGE)
    return _of_usual_powers(found)


def _pieces(text: str, known: Collection[str]) -> Iterator[_Piece]:
    if len(text) > LONGEST_FORMULA:
        raise Refusal("A formula can have up to {most} characters. Split it over two columns.", most=LONGEST_FORMULA)
    for found in _PIECE.finditer(text, len(text) - len(text.lstrip("= "))):
        typed, start = found[0], found.start()
        if found["word"]:
            yield from _names(typed, start, known)
        elif found["power"]:
            yield _Piece("power", plainly(typed), start)
        elif found["fraction"]:
            if text[start - 1 : start].isdecimal():  # 1½ is not 1 × ½.
                raise Refusal(_UNFINISHED)
            yield _Piece("number", repr(unicodedata.numeric(typed)), start)
        elif found["number"]:
            yield _Piece("number", repr(parse_number(typed, ENGLISH)), start)
        elif found["amount"] is not None:
            yield _Piece("amount", found["amount"], start)
        elif typed == "√":
            yield _Piece("function", typed, start)
        elif sign := _SIGNS.get(typed) or _SIGNS.get(plainly(typed)):
            yield _Piece("sign", sign, start)
        elif plainly(typed):
            hint = Message("Put an amount with a unit in braces, as in {example}.", example="{30°}")
            why = Message("A formula cannot have {typed} in it.", typed=quote(typed))
            raise Refusal(joined((why, hint if typed in "°%{}" else "")))


def _names(word: str, start: int, known: Collection[str]) -> Iterator[_Piece]:
    """Letters that are run together are multiplied, as in mgh. An x that names nothing is a times sign."""
    longest_first, place = sorted((*known, *RESERVED), key=len, reverse=True), 0
    while rest := word[place:]:
        if name := next((it for it in longest_first if rest.startswith(it)), ""):
            yield _Piece("name" if name in known or name in _CONSTANTS else "function", name, start + place)
        elif rest[0] == "x" and start + place:
            yield _Piece("sign", "*", start + place)
            name = "x"
        elif rest.isdecimal() and word[place - 1] == "x" and "x" not in known:
            yield _Piece("number", repr(float(rest)), start + place)
            name = rest
        else:
            why = Message("Nothing is called {typed}.", typed=quote(word))
            raise Refusal(joined((why, Message("You can use {names}.", names=all_of(known)) if known else "")))
        place += len(name)


def _spelt_out(pieces: list[_Piece]) -> list[_Piece]:
    """With every times sign, and each function as `(sin of (x))`. What passes here is a whole formula."""
    written: list[_Piece] = []
    opened: list[int] = []  # For each open bracket, how many functions end with it.
    waiting, has_value = 0, False

    def write(*signs: str) -> None:
        written.extend(_Piece("sign", it, 0) for it in signs)

    for before, piece in zip([None, *pieces], pieces, strict=False):
        kind, text, _ = piece
        is_opening = (kind, text) == ("sign", "(")
        if before and before.kind == "function" and before.text != "√" and not is_opening:
            raise Refusal("Put brackets after {name}, as in {example}.", name=before.text, example=f"{before.text}(x)")
        if kind == "power" or (kind == "sign" and not is_opening):
            if not has_value and (kind == "power" or text not in "+-" or waiting):
                raise Refusal(_UNFINISHED)
            if kind == "power":
                written += [_Piece("sign", "^", 0), _Piece("number", text, 0)]
            elif text != ")":
                write(text)
                has_value = False
            elif opened:
                write(*")" * (1 + opened.pop()))
            else:
                raise Refusal("The {first} and {second} of a formula do not pair up.", first="(", second=")")
            continue
        if has_value and kind == "number":
            raise Refusal("A sign is missing before the number {number}.", number=float(text))
        write(*"*" * has_value)
        has_value = kind not in ("function", "sign")
        if kind == "function":
            written += [_Piece("sign", "(", 0), piece, _Piece("sign", "of", 0)]
            waiting += 1
            continue
        written.append(piece)
        if is_opening:
            opened.append(waiting)
        else:
            write(*")" * waiting)
        waiting = 0
    if opened:
        raise Refusal("The {first} and {second} of a formula do not pair up.", first="(", second=")")
    if not has_value:
        why = _UNFINISHED if pieces else Message("Type a formula, such as {example}.", example="T^2")
        raise Refusal(why)
    return written


def _value(piece: _Piece, names: Mapping[str, Quantity]) -> Any:
    kind, text, _ = piece
    if kind == "function":
        return text
    if kind == "name" and text in names:
        return names[text] * np.float64(1)  # Python's own floats raise an error where NumPy's give NaN.
    if kind == "amount":
        digits, unit = split_unit(text)
        if unit and not units.is_known(unit):
            raise Refusal("{typed} is not a unit that a formula knows.", typed=quote(unit))
        return quantity(np.float64(parse_number(digits, ENGLISH)), unit)
    return quantity(np.float64(_CONSTANTS.get(text, text)), "")


def _alike(first: Quantity, second: Quantity) -> Quantity:
    """To Pint, a plain number that is added to an angle is in radians."""
    is_angle = {"deg" in units.unit_in(it) for it in (first, second) if it.dimensionless}
    is_plain = not all(map(units.unit_in, (first, second)))
    if first.dimensionality == second.dimensionality and not (is_plain and True in is_angle):
        return second
    if is_plain:
        why = Message(
            "The units do not fit: a plain number and an amount in {unit} cannot be added or subtracted.",
            unit=in_words(first) or in_words(second),
        )
    else:
        why = Message(
            "The units do not fit: {first} and {second} cannot be added or subtracted.",
            first=in_words(first),
            second=in_words(second),
        )
    example = f"{{5 {units.spelt(units.unit_in(first) or units.unit_in(second))}}}"
    hint = Message("Put an amount with a unit in braces, as in {example}.", example=example)
    raise Refusal(joined((why, hint if is_plain else "")))


def _raised(base: Quantity, power: Quantity) -> Quantity:
    if not power.dimensionless:
        raise Refusal("An exponent must be a plain number, but this one is in {unit}.", unit=in_words(power))
    exponent, unit = units.number_in(power, ""), units.unit_in(base)
    if unit and np.ndim(exponent):
        raise Refusal("An amount in {unit} needs the same power in every row.", unit=in_words(base))
    if unit and not abs(exponent) <= units.HIGHEST_POWER:
        raise Refusal(_TOO_LARGE)
    number = np.power(base.magnitude, exponent) + 0 * base.magnitude + 0 * exponent  # A gap to the power 0 is a gap.
    if not np.ndim(number) and not np.isfinite(number):
        raise Refusal(_TOO_LARGE)
    return _of_usual_powers(quantity(number, unit ** float(exponent) if unit and exponent else ""))


def _applied(typed: str, amount: Quantity) -> Quantity:
    """Angles are in degrees, as on a school calculator, unless they say otherwise."""
    name = _ALSO_CALLED.get(typed, typed)
    if name in ("sqrt", "√"):
        return _raised(amount, quantity(0.5, ""))
    if name == "abs":
        return quantity(np.abs(amount.magnitude), units.unit_in(amount))
    if not amount.dimensionless:
        raise Refusal(
            "{name} cannot be taken of an amount in {unit}. Divide it by {example} first.",
            name=typed,
            unit=in_words(amount),
            example=f"{{1 {units.spelt(units.unit_in(amount))}}}",
        )
    number = units.number_in(amount, "")
    if name in ("sin", "cos", "tan"):
        is_angle = {"deg", "rad", "rpm"} & set(units.unit_in(amount))
        return quantity(np.round(getattr(np, name)(number if is_angle else np.radians(number)), 15), "")
    if inverse := {"asin": np.arcsin, "acos": np.arccos, "atan": np.arctan}.get(name):
        return quantity(np.degrees(inverse(number)), "°")
    return quantity({"ln": np.log, "log": np.log10, "exp": np.exp}[name](number), "")


def _of_usual_powers(amount: Quantity) -> Quantity:
    powers: dict[str, Any] = dict(amount.unit_items())
    if any(abs(power) > units.HIGHEST_POWER for power in powers.values()):
        raise Refusal(_TOO_LARGE)
    return amount
