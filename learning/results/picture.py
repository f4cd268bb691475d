"""A graph as SVG, for the report and for a hand-in's picture. It takes the colour of the text around it."""

import math
from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup

from learning.results.analysis import Analysis

_LEFT, _RIGHT, _TOP, _BOTTOM = 80, 590, 12, 300
_MOST_TICKS = 6


def picture(analysis: Analysis) -> Markup:
    (left, right), (low, high) = analysis.graph.spans

    def across(x: float) -> float:
        return round(_LEFT + (x - left) / (right - left) * (_RIGHT - _LEFT), 1)

    def up(y: float) -> float:
        return round(_BOTTOM - (y - low) / (high - low) * (_BOTTOM - _TOP), 1)

    own = analysis.own_line
    lines = {"fit": list(zip(*analysis.curve, strict=True)), "own": own and [(x, own.at(x)) for x in (left, right)]}
    return Markup(
        _template().render(
            graph=analysis.graph,
            across=across,
            up=up,
            ticks=(_ticks(left, right), _ticks(low, high)),
            lines={name: " ".join(f"{across(x)},{up(y)}" for x, y in line) for name, line in lines.items() if line},
            box={"left": _LEFT, "top": _TOP, "width": _RIGHT - _LEFT, "height": _BOTTOM - _TOP},
        )
    )


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    power = 10 ** math.floor(math.log10((high - low) / _MOST_TICKS))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= _MOST_TICKS)
    values = (step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(value, f"{value:g}".replace("-", "−")) for value in values]


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(Path(__file__).with_name("picture.html").read_text("utf-8"))
