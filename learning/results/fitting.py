"""Least-squares fits, with standard errors from the scatter of the points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from learning.results.table import Shape
from model.errors import Refusal
from model.language.messages import Message
from model.runs.run import Series

SHAPES: dict[Shape, str] = {
    "line": Message("Line", context="kind of fit"),
    "proportion": Message("Proportion"),
    "power": Message("Power", context="kind of fit"),
}
_CONSTANTS: dict[Shape, int] = {"line": 2, "proportion": 1, "power": 2}
_CURVES: dict[Shape, Callable[..., Series]] = {
    "line": lambda x, slope, intercept: slope * x + intercept,
    "proportion": lambda x, slope: slope * x,
    "power": lambda x, factor, power: factor * x**power,
}
_TOO_FEW = {1: Message("A proportion needs at least 2 points."), 2: Message("This fit needs at least 3 points.")}


class Estimate(NamedTuple):
    value: float
    error: float


@dataclass(frozen=True)
class Fit:
    shape: Shape
    constants: tuple[Estimate, ...]
    """The slope and any intercept; or the factor and the power."""
    residuals: tuple[float, ...]

    def at(self, x: Series) -> Series:
        return _CURVES[self.shape](x, *(constant.value for constant in self.constants))


def fitted(shape: Shape, xs: Sequence[float], ys: Sequence[float]) -> Fit:
    """Every point counts alike. One point more than there are constants is needed, to tell how sure they are."""
    x, y, count = np.array(xs, np.float64), np.array(ys, np.float64), _CONSTANTS[shape]
    if len(x) <= count:
        raise Refusal(_TOO_FEW[count])
    if np.ptp(x) <= 1e-9 * np.abs(x).max():
        raise Refusal("All the points are at one value. Change it, and run again.")
    values, slopes = _power(x, y) if shape == "power" else _straight(x, y, count)
    residuals = y - _CURVES[shape](x, *values)
    # Each row of the pseudo-inverse says how much a constant moves with each point.
    sizes = np.linalg.norm(slopes, axis=0)
    errors = np.linalg.norm(np.linalg.pinv(slopes / sizes), axis=1) / sizes
    errors *= np.linalg.norm(residuals) / np.sqrt(len(x) - count)
    return Fit(shape, tuple(map(Estimate, values.tolist(), errors.tolist())), tuple(residuals.tolist()))


def _straight(x: Series, y: Series, count: int) -> tuple[Series, Series]:
    """The constants, and the curve's slope with respect to each at each point."""
    terms = np.column_stack([x, np.ones_like(x)][:count])
    sizes = np.linalg.norm(terms, axis=0)
    return np.linalg.lstsq(terms / sizes, y)[0] / sizes, terms


def _power(x: Series, y: Series) -> tuple[Series, Series]:
    from scipy.optimize import least_squares

    if (x <= 0).any() or (y <= 0).any():
        raise Refusal("A power needs every point to be above 0 on both axes. Leave the others out.")

    def misses(constants: Series) -> Series:
        return _CURVES["power"](x, *constants) - y

    def slopes(constants: Series) -> Series:
        factor, power = constants
        return np.column_stack([x**power, factor * x**power * np.log(x)])

    power, level = _straight(np.log(x), np.log(y), 2)[0]
    try:
        with np.errstate(over="raise", invalid="raise", under="raise"):
            exact: dict[str, Any] = dict.fromkeys(("ftol", "xtol", "gtol"), 1e-14)
            start = [np.exp(level), power]
            found = least_squares(misses, start, slopes, method="lm", x_scale="jac", **exact)
            return found.x, slopes(found.x)
    except FloatingPointError:
        raise Refusal("No power fits these points.") from None
