"""Arithmetic that can be written down as well as done, so that the page redraws a dragged part from Python's geometry.

A part's pieces and handles are ordinary arithmetic on its fields. Given a `Formula` for each number, the same code
returns formulas. It must not branch on a number, and must take its functions from here.
"""

import math
from collections.abc import Callable
from typing import Any, cast

Written = float | str | list["Written"]
"""A number, a field's name, or an operation followed by its arguments: `["*", "length", 0.5]`."""


class Formula:
    def __init__(self, written: Written) -> None:
        self.written = written

    def __add__(self, other: float) -> float:
        return cast(float, self) if other == 0 else applied("+", self, other)

    def __sub__(self, other: float) -> float:
        return cast(float, self) if other == 0 else applied("-", self, other)

    def __rsub__(self, other: float) -> float:
        return applied("-", other, self)

    def __mul__(self, other: float) -> float:
        return 0.0 if other == 0 else cast(float, self) if other == 1 else applied("*", self, other)

    def __truediv__(self, other: float) -> float:
        return applied("/", self, other)

    def __rtruediv__(self, other: float) -> float:
        return applied("/", other, self)

    def __neg__(self) -> float:
        return applied("-", 0, self)

    def __abs__(self) -> float:
        return applied("abs", self)

    def __bool__(self) -> bool:
        raise TypeError("A part's geometry cannot branch on one of its numbers.")

    __radd__, __rmul__ = __add__, __mul__


def is_formula(value: object) -> bool:
    return isinstance(value, Formula)


def applied(operation: str, *arguments: Any) -> float:
    """The formula for one of the page's `OPERATIONS`. An argument that is a dict reaches it as it is."""
    return cast(float, Formula([operation, *(it.written if isinstance(it, Formula) else it for it in arguments)]))


def _function(name: str, evaluate: Callable[..., float]) -> Callable[..., float]:
    def either(*arguments: Formula | float) -> float:
        return applied(name, *arguments) if Formula in map(type, arguments) else evaluate(*arguments)

    return either


def _exact_at_right_angles(function: Callable[[float], float]) -> Callable[[float], float]:
    """So that a ball sent straight down has no drift to the side."""
    return lambda degrees: value if abs(value := function(math.radians(degrees))) > 1e-15 else 0.0


cos = _function("cos", _exact_at_right_angles(math.cos))
sin = _function("sin", _exact_at_right_angles(math.sin))
atan2 = _function("atan2", lambda down, across: math.degrees(math.atan2(down, across)))
"""All three work in degrees."""
hypot = _function("hypot", math.hypot)
least = _function("min", min)
sign = _function("sign", lambda value: float((value > 0) - (value < 0)))
unset = _function("unset", lambda reference: float(not reference))
"""1 for a reference to nothing, or to the backboard. Otherwise 0."""
