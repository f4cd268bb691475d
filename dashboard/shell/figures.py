"""Bokeh figures in the page's style."""

from typing import Any, TypeVar

import panel as pn
from bokeh.embed import json_item
from bokeh.model import Model
from bokeh.plotting import figure

FONT = "system-ui, sans-serif"
_Model = TypeVar("_Model", bound=Model)


def plain_figure(**options: Any) -> figure:
    """A figure that fills its element, with no tools unless they are named. Its axes take the theme's colours."""
    defaults: dict[str, Any] = {
        "sizing_mode": "stretch_both",
        "tools": "",
        "toolbar_location": "above" if options.get("tools") else None,
        "context_menu": None,
        "background_fill_color": None,
        "border_fill_color": None,
        "outline_line_color": None,
    }
    plot = figure(**defaults | options)
    plot.toolbar.logo = None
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


def themed(model: _Model, **tokens: str) -> _Model:
    """Give a glyph's or an annotation's colours by their names in tokens.css, as in `line_color="ball"`."""
    model.tags = [{"theme": tokens}]
    return model


def pane(plot: figure) -> pn.pane.Bokeh:
    """For `place`, in an element that has a height."""
    return pn.pane.Bokeh(plot, sizing_mode="stretch_both", margin=0)


def as_item(plot: figure) -> object:
    """For a figure that the board fills at frame rate, with `embedFigure`. It is made once, for every visitor."""
    return json_item(plot)
