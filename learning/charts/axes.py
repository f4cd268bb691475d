"""Axes that are marked at round numbers."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from model.language import amounts
from model.runs.run import Series

_MOST_STEPS = 6


def round_steps(least: float) -> list[float]:
    """The first few steps from `least` up that are 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return [power * factor for factor in (1, 2, 5, 10, 20, 50) if power * factor >= least]


@dataclass(frozen=True)
class ChartAxis:
    step: float
    first: float
    last: float
    """Its ends, counted in steps."""
    title: str = ""
    scale: float = 1.0
    """What one unit of its values comes to as shown."""

    @classmethod
    def between(cls, low: float, high: float, title: str) -> "ChartAxis":
        step = round_steps((high - low) / _MOST_STEPS)[0]
        return cls(step, low / step, high / step, title)

    @classmethod
    def around(cls, least: float, largest: float, title: str = "", scale: float = 1.0) -> "ChartAxis":
        """From a round number to a round number, with zero on it."""
        least = min(round(least, 1), 0.0)
        largest = max(largest, 0.0, least + 1.0)
        steps = round_steps((largest - least) / _MOST_STEPS)
        axes = (cls(step, math.floor(least / step), math.ceil(largest / step), title, scale) for step in steps)
        return next(axis for axis in axes if axis.last - axis.first <= _MOST_STEPS)

    def share(self, values: ArrayLike) -> Series:
        """How far along it they are, from 0 to 1."""
        return (np.asarray(values, np.float64) / self.step - self.first) / (self.last - self.first)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        values = (count * self.step for count in range(math.ceil(self.first), math.floor(self.last) + 1))
        return [(value, amounts.exact(value * self.scale)) for value in values]
