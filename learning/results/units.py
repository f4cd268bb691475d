"""Units that are multiplied, raised and converted, by Pint. It takes 0.2 s to import, so that waits for its first use.

Pint is never given typed text: its own parser would work out 9^9^9 in whole numbers.
"""

import math
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from model.errors import Refusal
from model.language.messages import Message, joined
from model.typed_numbers import plainly, symbol_named

if TYPE_CHECKING:
    import pint

    Quantity: TypeAlias = pint.Quantity[Any]
    Unit: TypeAlias = pint.util.UnitsContainer
    """Powers, by name. A name that is not defined here, such as "swings", counts as a plain number."""
else:
    Quantity = Unit = Any

LONGEST_UNIT = 16
HIGHEST_POWER = 12
# Pint's own list would take "px" for 1/96 inch, and "a" for a year.
_DEFINITIONS = """
m = [length]; kg = [mass]; s = [time]; A = [current]; K = [temperature]; degC = [celsius]; rad = []
km = 1000 * m; cm = m / 100; mm = m / 1000; μm = m / 1e6; nm = m / 1e9; px = cm; inch = 0.0254 * m; ft = 12 * inch
g = kg / 1000; mg = g / 1000; balls = kg; lb = 0.45359237 * kg; oz = lb / 16
ms = s / 1000; μs = s / 1e6; min = 60 * s; h = 60 * min; Hz = 1 / s; kHz = 1000 * Hz; mph = 5280 * ft / h
deg = 0.017453292519943295 * rad; rpm = 360 * deg / min; percent = 0.01; l = m ** 3 / 1000; ml = l / 1000
N = kg * m / s ** 2; kN = 1000 * N; mN = N / 1000; J = N * m; kJ = 1000 * J; mJ = J / 1000; W = J / s; kW = 1000 * W
Pa = N / m ** 2; hPa = 100 * Pa; kPa = 1000 * Pa; mA = A / 1000; C = A * s; V = W / A; mV = V / 1000
ohm = V / A; kohm = 1000 * ohm
"""
_LINES = [line.strip() for line in re.split("[;\n]", _DEFINITIONS) if line]
_NAMES = [line.partition(" ")[0] for line in _LINES]
_SIGNS = {"deg": "°", "percent": "%", "degC": "°C", "ohm": "Ω", "kohm": "kΩ", "inch": "in"}
_SPELLINGS = {name: name for name in _NAMES} | {sign: name for name, sign in _SIGNS.items()}
_SPELLINGS |= {"sec": "s", "secs": "s", "mins": "min", "gm": "g", "kgs": "kg", "ohms": "ohm", "oC": "degC"}
_IN_ANY_CASE = {spelling.casefold(): name for spelling, name in _SPELLINGS.items()}
_RUN_TOGETHER = re.compile("kg|[cmk]m|[NJgms]")
_FACTOR = re.compile(r"[ ·⋅*.×()]*(√?)((?:[^\W\d_]|[°%])+)(?:\^?\(?(-?\d{1,2}(?:\.\d{1,3})?)\)?)?[ )]*")
_SI = ("m", "kg", "s", "A", "K", "degC", "N", "J", "W", "Pa", "C", "V", "ohm")
_SIMPLE = ("", *_SI, "1/kg", "1/s", "m/s", "m/s²", "N/m", "s²")
_IN_WORDS = {"balls": Message("balls", context="unit of mass")}
_RAISED = str.maketrans("0123456789.", "⁰¹²³⁴⁵⁶⁷⁸⁹·")


@cache
def _registry() -> "pint.UnitRegistry[Any]":
    import pint

    registry: pint.UnitRegistry[Any] = pint.UnitRegistry(None)
    for line in _LINES:
        registry.define(line)
    return registry


@lru_cache(maxsize=512)
def unit_of(text: str) -> Unit:
    """All that follows a slash is under the line. Text that is no unit at all is one name.

    >>> [spelt(unit_of(it)) for it in ("ms^-1", "Nm", "kg m / s2", "Sekunden", "m/s/s", "no. of turns!")]
    ['m/s', 'N·m', 'kg·m/s²', 's', 'm/s²', 'no. of turns!']
    """
    powers = _powers(text)
    return _registry().UnitsContainer({text: 1} if powers is None else powers)


def is_known(text: str) -> bool:
    return bool(powers := _powers(text)) and all(name in _NAMES for name in powers or ())


def quantity(number: Any, unit: str | Unit) -> Quantity:
    powers = unit_of(unit) if isinstance(unit, str) else unit
    known = {name: power for name, power in powers.items() if name in _NAMES}
    made: Quantity = _registry().Quantity(number, _registry().UnitsContainer(known))
    return made


def unit_in(amount: Quantity) -> Unit:
    return _registry().UnitsContainer(dict(amount.unit_items()))


def number_in(amount: Quantity, unit: str | Unit) -> Any:
    """Its number, or its array of them."""
    wanted = quantity(1.0, unit)
    if amount.dimensionality == wanted.dimensionality:
        return amount.m_as(wanted.units)
    # The model's own units may mean nothing to this reader.
    if {"px", "balls"} & set(unit_in(amount)) and not {"px", "balls"} & set(unit_in(wanted)):
        amount = _registry().Quantity(1.0, amount.to_root_units().units)
    first, second = in_words(amount), in_words(wanted)
    if not first:
        raise Refusal("This comes out as a plain number, which cannot be turned into {unit}.", unit=second)
    if not second:
        raise Refusal("This comes out in {unit}, which cannot be turned into a plain number.", unit=first)
    raise Refusal("This comes out in {first}, which cannot be turned into {second}.", first=first, second=second)


def size_in(unit: str | Unit, other: str | Unit) -> float:
    """How many of the `other` make one of it."""
    return float(f"{number_in(quantity(1.0, unit), other):.15g}")


def size_in_si(unit: str | Unit) -> float:
    return float(quantity(1.0, unit).to_root_units().magnitude)


def dimension_of(unit: str | Unit) -> str:
    """The same for all units of one kind of amount."""
    return " ".join(f"{name}{power:g}" for name, power in sorted(quantity(1.0, unit).dimensionality.items()))


def simplest(unit: Unit) -> Unit:
    """A shorter name for the very same unit, such as N for kg·m/s². A moment stays in N·m."""
    if len(unit) < 2 or unit == unit_of("N·m") or any(it not in _NAMES or it in ("px", "balls") for it in unit):
        return unit
    dimension, size = dimension_of(unit), size_in_si(unit)
    same = (unit_of(it) for it in _SIMPLE if dimension_of(it) == dimension and math.isclose(size, 1))
    return next((it for it in same if len(it) < len(unit) or it == unit_of("N/m")), unit)


def tidied(unit: Unit) -> Unit:
    """That in which to show what a formula gives. cm/s stays, but g·cm·m/s² becomes J."""
    is_mixed = len({dimension_of(name) for name in unit}) < len(unit)
    if (len(unit) > 2 or is_mixed) and not set(unit) <= {"px", "balls", "s"}:
        si = {dimension_of(name): name for name in _SI} | {"": ""}
        factors = (unit_of(si.get(dimension_of(name), name)) ** power for name, power in unit.items())
        unit = math.prod(factors, start=unit_of(""))
    return simplest(unit)


def spelt(unit: Unit) -> str:
    """
    >>> spelt(unit_of("s") ** 2 / unit_of("m")), spelt(unit_of("m/s²") / unit_of("kg")), spelt(unit_of("kg/m³") ** -1)
    ('s²/m', 'm/(s²·kg)', 'm³/kg')
    """

    def raised(base: str, power: float) -> str:
        name = _IN_WORDS.get(base) or _SIGNS.get(base, base)
        if power == 0.5:
            return joined(("√", name), "")
        return joined((name, f"{power:.3g}".translate(_RAISED) if power != 1 else ""), "")

    powers: dict[str, Any] = dict(unit)
    top, bottom = ([raised(base, sign * it) for base, it in powers.items() if sign * it > 0] for sign in (1, -1))
    over, under = joined(top, "·"), joined(bottom, "·")
    return joined((over or "1", "/", _bracketed(under) if bottom[1:] else under), "") if under else over


def in_words(amount: Quantity) -> str:
    """Its unit, which is empty for a plain number."""
    return spelt(simplest(unit_in(amount))) or spelt(unit_in(amount))


def titled(label: str, unit: str) -> str:
    """For a unit that is shown as it is, and converted no further."""
    return joined((label, _bracketed(unit))) if unit else label


def _bracketed(text: str) -> str:
    return joined(("(", text, ")"), "")


def _powers(text: str) -> dict[str, float] | None:
    powers: dict[str, float] = {}
    for place, side in enumerate(plainly(text.replace("º", "°")).replace("**", "^").split("/")):
        if _FACTOR.sub("", side).strip() not in ("", "1"):
            return None
        for root, word, digits in _FACTOR.findall(side):
            power = float(digits or 1) / (2 if root else 1)
            *before, last = _names_in(word, power)
            for name, own in (*((it, 1.0) for it in before), (last, power)):
                powers[name] = powers.get(name, 0) + (-own if place else own)
    is_usual = all(abs(it) <= HIGHEST_POWER for it in powers.values())
    return {name: power for name, power in powers.items() if power} if is_usual else None


def _names_in(word: str, power: float) -> list[str]:
    """Schools write ms⁻¹ for m/s, and Nm for N·m."""
    if word in _SPELLINGS and not (word == "ms" and power < 0):
        return [_SPELLINGS[word]]
    if not _RUN_TOGETHER.sub("", word):
        return _RUN_TOGETHER.findall(word)
    return [_IN_ANY_CASE.get(word.casefold()) or _IN_ANY_CASE.get(symbol_named(word), word)]
