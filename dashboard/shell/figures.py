"""Bokeh figures are declared once in Python, then filled in the browser: playback and hovering send no messages."""

from typing import Any

from bokeh.embed import json_item
from bokeh.plotting import figure

FONT = "system-ui, sans-serif"


def plain_figure(**options: Any) -> figure:
    """A figure that fills its element, with no toolbar. `plots.js` gives it the theme's colours."""
    defaults: dict[str, Any] = {
        "sizing_mode": "stretch_both",
        "tools": "",
        "toolbar_location": None,
        "context_menu": None,
        "background_fill_color": None,
        "border_fill_color": None,
        "outline_line_color": None,
    }
    plot = figure(**defaults | options)
    for axis in plot.axis:
        axis.update(
            axis_label_text_font=FONT,
            axis_label_text_font_style="normal",
            axis_label_text_font_size="12px",
            major_label_text_font=FONT,
            minor_tick_line_color=None,
            major_tick_in=0,
        )
    return plot


def as_item(plot: figure) -> object:
    """What `embedFigure` takes. Building a figure is slow, so keep the result with `functools.cache`."""
    return json_item(plot)
