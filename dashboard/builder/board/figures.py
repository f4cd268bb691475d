"""The workbench's Bokeh figures: the 2D board and the charts."""

from functools import cache
from typing import Any

from bokeh.models import BasicTicker, ColumnDataSource

from dashboard.ui.figures import as_item, plain_figure
from model.geometry.board import FLOOR, HEIGHT, WIDTH
from model.language import amounts
from model.language.messages import Message
from model.language.reader import Reader

_GRID = 50
_UNSELECTABLE = {"selection_glyph": None, "nonselection_glyph": None, "muted_glyph": None}


@cache
def board() -> object:
    plot = plain_figure(
        x_range=(0, WIDTH),
        y_range=(HEIGHT, 0),
        x_axis_type=None,
        y_axis_type=None,
        min_border=0,
        lod_threshold=None,
        title=None,  # Even an empty one has the page restyled each time that the view moves.
    )
    plot.quad(left=0, right=WIDTH, top=0, bottom=FLOOR, line_width=2, name="sheet")
    across, down = range(_GRID, int(WIDTH), _GRID), range(_GRID, int(FLOOR), _GRID)
    lines = [((x, x), (0, FLOOR)) for x in across] + [((0, WIDTH), (y, y)) for y in down]
    plot.multi_line([xs for xs, _ in lines], [ys for _, ys in lines], name="grid")
    # Bokeh paints the overlay level on a canvas of its own, so a frame repaints neither the grid nor the fixed parts.
    # board2d.js paints the pieces in place of these two.
    plot.patches([], [], name="fixed")
    plot.patches([], [], name="moving", level="overlay")
    return as_item(plot)


@cache
def chart(reader: Reader) -> object:
    """Lines against time. charts.js fills it and clips the overlay canvas at the playhead."""
    label = reader.say(amounts.titled(Message("Time"), "s"))
    plot = plain_figure(x_range=(0, 1), y_range=(0, 1), x_axis_label=label, min_border_left=44)
    plot.yaxis.ticker = BasicTicker(desired_num_ticks=4)
    plot.xaxis.axis_label_standoff = 0
    source = ColumnDataSource({column: [] for column in ("t", "value", "colour", "dash", "width")})
    style: dict[str, Any] = {"line_color": "colour", "line_dash": "dash", "line_width": "width", "line_join": "round"}
    plot.multi_line("t", "value", source=source, name="lines", level="overlay", **style).update(**_UNSELECTABLE)
    return as_item(plot)
