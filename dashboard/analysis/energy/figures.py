"""The energy chart. main.js sets its time axis, and clips its overlay canvas at the playhead."""

from typing import Any

from bokeh.models import (
    BoxZoomTool,
    CategoricalColorMapper,
    CDSView,
    ColumnDataSource,
    CustomJS,
    IndexFilter,
    Range1d,
)
from bokeh.models.annotations.legends import Legend, LegendItem

from dashboard.analysis.energy.state import EnergyAccount
from dashboard.ui import figures
from model.language import amounts
from model.language.messages import Message
from model.language.reader import Reader

_MOST_HOVER_LINES = 11
_EMPTY_TOP = 600
_DASHES = {"solid": [], "dashed": [7, 4], "dotted": [2, 3]}


class EnergyFigure:
    def __init__(self) -> None:
        self._height, time = Range1d(), Range1d(syncable=False)
        axes: dict[str, Any] = {
            "x_range": time,
            "y_range": self._height,
            "x_axis_label": amounts.titled(Message("Time"), "s"),
        }
        self.plot = plot = figures.plain_figure(Message("Energy against time"), tools=figures.TOOLS, **axes)
        zoom = next(tool for tool in plot.tools if isinstance(tool, BoxZoomTool))
        zoom.overlay.level = "annotation"  # or it would be clipped too
        self.pane = figures.pane(plot)
        self._source, self._charted = (
            ColumnDataSource(_columns(None, Reader()), name="account"),
            IndexFilter(indices=[]),
        )
        self._colours = CategoricalColorMapper(factors=[], palette=[])
        style: dict[str, Any] = {"line_color": {"field": "colour", "transform": self._colours}, "line_dash": "dash"}
        drawn: dict[str, Any] = {"source": self._source, "view": CDSView(filter=self._charted), "level": "overlay"}
        lines: Any = plot.multi_line("t", "value", line_width=2, line_join="round", **style, **drawn)
        # On the page the table is the key, so this shows only in a saved picture.
        named = LegendItem(label={"field": "label"}, renderers=[lines])
        small: dict[str, Any] = {"label_text_font": figures.FONT, "label_text_font_size": "11px", "glyph_height": 12}
        bare: dict[str, Any] = {"location": "center", "margin": 0, "padding": 4, "border_line_alpha": 0}
        plot.add_layout(
            Legend(items=[named], visible=False, ncols=2, spacing=2, label_height=12, **small, **bare), "below"
        )
        self._hover = figures.add_hover(
            plot,
            _hover_row(0),
            mode="vline",
            name="hover",
            sort_by=[("$snap_y", "descending")],
            limit=_MOST_HOVER_LINES,
            filters={"$snap_x": CustomJS(code="export default (_, tool, { value }) => value <= tool.tags[0]")},
        )

    def show(self, account: EnergyAccount | None, unit: str, reader: Reader) -> None:
        self.plot.yaxis.axis_label = reader.say(Message("Energy ({unit})", unit=unit))
        self._source.data = _columns(account, reader)
        self._hover.tooltips = figures.tooltip(_hover_row(account.decimals if account else 0))
        tokens = sorted(set(self._source.data["colour"]))
        figures.themed(self._colours, palette=tokens).factors = tokens

    def chart(self, account: EnergyAccount | None, alone: str) -> None:
        """One row's lines, or else all, at their own scale. Those that read as nothing are not enlarged."""
        lines, decimals = (account.lines, account.decimals) if account else ([], 0)
        self._charted.indices = places = [place for place, line in enumerate(lines) if alone in ("", line.row)]
        low = min([0.0, *(float(lines[place].values.min()) for place in places)])
        high = max((max(float(lines[place].values.max()), 0.0) for place in places), default=_EMPTY_TOP)
        margin = 0.05 * (high - low if round(high - low, decimals) else 1)
        figures.fit(self._height, low - margin / 2, high + margin)


def _hover_row(decimals: int) -> tuple[str, str]:
    return "@label", Message("{amount} at {time}", amount=f"$snap_y{{{0:.{decimals}f}}}", time="$snap_x{0.00} s")


def _columns(account: EnergyAccount | None, reader: Reader) -> dict[str, Any]:
    t, lines = account[:2] if account else (None, [])
    return {
        "label": [reader.say(line.label) for line in lines],
        "colour": [line.colour for line in lines],
        "dash": [_DASHES[line.dash] for line in lines],
        "t": [t] * len(lines),
        "value": [line.values for line in lines],
    }
