"""Units raised to powers and divided by each other, for a graph's axes and its slope."""

from collections.abc import Mapping
from fractions import Fraction

from model.language.messages import Message, joined

Dimension = Mapping[str, Fraction]
"""Powers, by base unit."""

_POWERS = {"²": 2, "³": 3}
_IN_WORDS = {"balls": Message("balls", context="unit of mass")}
_RAISED = str.maketrans("0123456789.", "⁰¹²³⁴⁵⁶⁷⁸⁹·")


def of_unit(unit: str, power: Fraction = Fraction(1)) -> Dimension:
    """
    >>> spelt(divided(of_unit("px/s²"), of_unit("balls·px/s²"))), spelt(of_unit("kg/m³", Fraction(-1)))
    ('1/balls', 'm³/kg')
    """
    sides = zip((1, -1), unit.split("/"), strict=False)
    factors = ((sign, factor) for sign, side in sides for factor in side.split("·") if factor not in ("", "1"))
    return {factor.rstrip("²³"): sign * _POWERS.get(factor[-1], 1) * power for sign, factor in factors}


def divided(top: Dimension, bottom: Dimension) -> Dimension:
    return {base: top.get(base, Fraction()) - bottom.get(base, Fraction()) for base in {**top, **bottom}}


def spelt(dimension: Dimension) -> str:
    """
    >>> spelt(divided(of_unit("s", Fraction(2)), of_unit("m"))), spelt(divided(of_unit("m/s²"), of_unit("kg")))
    ('s²/m', 'm/(s²·kg)')
    """

    def raised(base: str, power: Fraction) -> str:
        name = _IN_WORDS.get(base, base)
        if power == Fraction(1, 2):
            return joined(("√", name), "")
        return joined((name, f"{float(power):g}".translate(_RAISED) if power != 1 else ""), "")

    top, bottom = ([raised(base, sign * it) for base, it in dimension.items() if sign * it > 0] for sign in (1, -1))
    over, under = joined(top, "·"), joined(bottom, "·")
    return joined((over or "1", "/", bracketed(under) if bottom[1:] else under), "") if under else over


def bracketed(text: str) -> str:
    return joined(("(", text, ")"), "")


def titled(label: str, unit: str) -> str:
    """For a unit that is `spelt` here, and so is converted no further."""
    return joined((label, bracketed(unit))) if unit else label
