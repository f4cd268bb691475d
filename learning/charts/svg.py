"""A chart that fills the `<svg>` around it, with its lettering outside that box, in the colour of the text."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import FileSystemLoader, Template
from markupsafe import Markup
from numpy.typing import ArrayLike

from learning.charts.axes import ChartAxis
from model.geometry.pieces import Point
from model.language.templates import environment

WIDTH, HEIGHT = 510, 288
"""The units in which lines are drawn. They stretch to fit the box, and the lettering keeps its size."""


class Polyline(NamedTuple):
    x: ArrayLike
    y: ArrayLike
    colour: str
    dash: Sequence[float] = ()
    marked_at: float | None = None
    """The x of a thin upright line in its colour."""


def chart(
    across: ChartAxis,
    up: ChartAxis,
    lines: Iterable[Polyline],
    dots: Iterable[tuple[float, float, bool]] = (),
    error_bars: Iterable[tuple[float, float, float]] = (),
) -> Markup:
    """A dot is x, y and whether it is hollow. An error bar is x, y and the error."""
    return Markup(
        _template().render(
            across=across,
            up=up,
            x=lambda value: f"{across.share(value):.2%}",
            y=lambda value: f"{1 - up.share(value):.2%}",
            box=f"0 0 {WIDTH} {HEIGHT}",
            lines=[
                (line, points(zip(WIDTH * across.share(line.x), HEIGHT * (1 - up.share(line.y)), strict=True)))
                for line in lines
            ],
            dots=dots,
            error_bars=error_bars,
        )
    )


def points(places: Iterable[Point]) -> str:
    """Without those that repeat the one before."""
    written = [f"{x:.1f},{y:.1f}" for x, y in places]
    return " ".join(place for place, before in zip(written, [None, *written], strict=False) if place != before)


@cache
def _template() -> Template:
    return environment(FileSystemLoader(Path(__file__).parent)).get_template("chart.html")
