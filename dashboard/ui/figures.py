"""Bokeh figures in the page's style."""

import re
from typing import Any, TypeVar

import panel as pn
from bokeh.embed import json_item
from bokeh.model import Model
from bokeh.models import BoxZoomTool, CustomJSHover, CustomJSTickFormatter, HoverTool, Range1d, RangeTool, SaveTool
from bokeh.plotting import figure
from markupsafe import Markup

from model.language.messages import Message
from model.language.reader import current_reader

FONT = "system-ui, sans-serif"
TOOLS = "box_zoom,reset,save"
"""None of these takes the wheel, and none takes a finger's drag until its button is pressed."""
_TOOLBAR_PX = 44
_LOCAL = '.replace(".", document.documentElement.dataset.decimalMark).replace("-", "−")'
_TICK = f"return String(Number(tick.toPrecision(12))){_LOCAL}"
_READING = f"""
const text = value.toFixed(format.replace(/\\D/g, "").length - 1);
return (format.includes("[") || Number(text) === 0 ? String(Number(text)) : text){_LOCAL}"""
"""For a format such as 0.00, or 0.[00] for no trailing zeros."""
_Model = TypeVar("_Model", bound=Model)


def plain_figure(label: str = "", **options: Any) -> figure:
    """A figure that fills its element, in the theme's colours. `label` names it for a screen reader and when saved.

    It has no tools unless they are named. plots/tools.js gives them native buttons: Bokeh's have no role, and miss a
    slow or a second press.
    """
    defaults: dict[str, Any] = {
        "sizing_mode": "stretch_both",
        "tools": "",
        "toolbar_location": None,
        "context_menu": None,
        "background_fill_color": None,
        "border_fill_color": None,
        "outline_line_color": None,
    }
    reader = current_reader()
    said: dict[str, Any] = {name: reader.say(it) for name, it in (defaults | options).items()}
    plot = figure(**said)
    plot.toolbar.update(active_drag=None, active_scroll=None)
    if label:
        plot.html_attributes = {"role": "img", "aria-label": reader.say(label)}
    for tool in plot.tools:
        if isinstance(tool, BoxZoomTool):
            accented(tool)
        elif isinstance(tool, SaveTool):
            tool.filename = f"{reader.say(label or Message('Chart'))}.png"
            plot.min_border_top = _TOOLBAR_PX
            # With no background, a saved picture's words could not be read on some.
            themed(plot, background_fill_color="card", border_fill_color="card")
    ticks = CustomJSTickFormatter(code=_TICK)
    for axis in plot.axis:
        axis.update(
            formatter=ticks,
            axis_label_text_font=FONT,
            axis_label_text_font_style="normal",
            axis_label_text_font_size="12px",
            major_label_text_font=FONT,
            minor_tick_line_color=None,
            major_tick_in=0,
        )
    return plot


def themed(model: _Model, **tokens: str | list[str]) -> _Model:
    """Give a model's colours, or its palette, by their names in tokens.css, as in `line_color="ball"`."""
    model.tags = [{"theme": tokens}]
    return model


def accented(tool: BoxZoomTool | RangeTool) -> BoxZoomTool | RangeTool:
    """With its box in the page's accent."""
    tool.overlay.update(fill_alpha=0.12, line_width=1.5, line_dash="solid")
    themed(tool.overlay, fill_color="action", line_color="action")
    return tool


def verbatim(text: str) -> str:
    """Users' text for an axis or a tooltip's label. Bokeh takes $$x$$ for TeX there, and @x or $x for a column."""
    return re.sub(r"[$@\\](?=\S)", "\\g<0>\u2060", text)


def tooltip(*rows: tuple[str, str]) -> str:
    """A row is a label, which may be empty, and a value such as `@t{0.00} s`. Users' text must come from a column."""
    row = Markup('<div dir="auto"><span style="color: var(--muted)">{}</span> <b>{}</b></div>')
    return "".join(row.format(*cells) for cells in rows)


def add_hover(plot: figure, *rows: tuple[str, str], **options: Any) -> HoverTool:
    """With a `tooltip` of these rows."""
    # Beside the pointer, it would run off a phone's screen.
    defaults: dict[str, Any] = {"tooltips": tooltip(*rows) or None, "show_arrow": False, "attachment": "vertical"}
    if numbers := re.findall(r"([@$]\w+)\{0", " ".join(value for _, value in rows)):
        defaults["formatters"] = dict.fromkeys(numbers, CustomJSHover(code=_READING))
    tool = HoverTool(**defaults | options)
    plot.add_tools(tool)
    return tool


def fit(span: Range1d, start: float, end: float) -> None:
    """Show this much now, and again when a zoom is undone."""
    span.update(start=start, end=end, reset_start=start, reset_end=end)


def pane(plot: figure) -> pn.pane.Bokeh:
    """For `place`, in an element that has a height."""
    return pn.pane.Bokeh(plot, sizing_mode="stretch_both", margin=0)


def as_item(plot: figure) -> object:
    """For a figure that the board fills at frame rate, with `embedFigure`. It is made once, for every visitor."""
    return json_item(plot)
