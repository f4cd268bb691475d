"""The what-if map: cells for two fields, or a curve over bands for one. map.js fills it."""

from functools import cache
from typing import Any

from bokeh.models import ColumnDataSource, LinearColorMapper
from bokeh.models.annotations.legends import ColorBar
from bokeh.palettes import Viridis256

from dashboard.shell.figures import FONT, as_item, plain_figure


@cache
def map_figure() -> object:
    plot = plain_figure(x_range=(0, 1), y_range=(0, 1), min_border_left=44)
    scale = LinearColorMapper(palette=Viridis256, low=0, high=1, name="scale")
    by_value: Any = {"field": "value", "transform": scale}
    styles: dict[str, dict[str, Any]] = {
        "missed": {},
        "late": {},
        "limit": {"hatch_pattern": ".", "hatch_scale": 6, "fill_alpha": 0},
        "invalid": {"hatch_pattern": "x", "hatch_scale": 7, "fill_alpha": 0},
        "measured": {"fill_color": by_value},
    }
    for name, style in styles.items():
        cells = ColumnDataSource({column: [] for column in ("x", "y", "width", "height", "value")})
        plot.rect("x", "y", "width", "height", source=cells, name=name, line_color=None, dilate=True, **style)
    curve = ColumnDataSource({"x": [], "value": []})
    plot.line("x", "value", source=curve, name="curve", line_width=2)
    plot.scatter("x", "value", source=curve, name="points", size=9, fill_color=by_value)
    bar = ColorBar(color_mapper=scale, name="bar", width=12, background_fill_alpha=0, major_label_text_font=FONT)
    plot.add_layout(bar, "right")
    return as_item(plot)
