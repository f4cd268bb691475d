"""Predictions as they are typed and shown, and their spread."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dashboard.storage.assignments import Assignment
from learning.charts.axes import round_steps
from learning.lessons.lesson import Question

MOST_BARS = 16
_FAR = 3
"""A number further beyond the middle half than this many times the numbers' own scale would flatten the chart."""


@dataclass(frozen=True)
class Spread:
    counts: dict[float, int]
    """By the middle of each bar, in order."""
    width: float
    left_out: list[float]
    """Those that are too far from the rest to draw."""


@dataclass(frozen=True)
class Predictions:
    """A class's, while they are shown."""

    question: Question
    values: Sequence[float]
    result: float | None

    @property
    def spread(self) -> Spread:
        return spread_of(self.question, self.values, self.result)

    def text(self, value: float) -> str:
        return answer_text(self.question, value)


def shown_for(assignment: Assignment | None, masked: Callable[[str], str] = str) -> Predictions | None:
    """`masked` is for the teacher's words."""
    if not (assignment and assignment.spread_shown and assignment.is_open and (question := assignment.predicted)):
        return None
    question = replace(question, ask=masked(question.ask), choices=tuple(map(masked, question.choices)))
    return Predictions(question, assignment.spread, assignment.result)


def answer_text(question: Question, value: float) -> str:
    return question.choices[int(value)] if question.choices else question.amount(value)


def spread_of(question: Question, values: Sequence[float], shown_result: float | None = None) -> Spread:
    """A number counts in the bar whose middle is nearest."""
    if question.choices:
        return Spread({place: values.count(place) for place in range(len(question.choices))}, 1, [])
    result = [] if shown_result is None else [shown_result]
    low, high = _bounds(values)
    low, high = min([low, *result]), max([high, *result])
    drawn = [value for value in values if low <= value <= high]
    width = _bar_width(drawn + result or [0], whole=all(value.is_integer() for value in map(float, drawn)))
    steps = Counter(math.floor(round(value / width, 6) + 0.5) for value in drawn)
    left_out = sorted(value for value in values if not low <= value <= high)
    return Spread({step * width: steps[step] for step in sorted(steps)}, width, left_out)


def _bounds(values: Sequence[float]) -> tuple[float, float]:
    if len(values) < 5:
        return -math.inf, math.inf
    lower, middle, upper = statistics.quantiles(values, method="inclusive")
    reach = _FAR * max(upper - lower, abs(middle)) or math.inf
    return lower - reach, upper + reach


def _bar_width(values: Sequence[float], whole: bool) -> float:
    size = max(map(abs, values)) or 1
    least = max(max(values) - min(values) or size, size * 1e-6) / (MOST_BARS - 2)
    return max(round_steps(least)[0], float(whole))
