"""A graph as SVG, for the report and for a hand-in's picture. Its lettering shrinks with it."""

from markupsafe import Markup

from learning.charts.axes import ChartAxis
from learning.charts.svg import HEIGHT, WIDTH, Polyline, chart
from learning.results.analysis import GraphAnalysis
from learning.results.table import against

_FRAME = Markup(
    '<svg class="thumbnail graph" viewBox="0 0 600 360" role="img" aria-label="{}" font-size="14">'
    f'<svg x="80" y="12" width="{WIDTH}" height="{HEIGHT}" overflow="visible" fill="currentColor">{{}}</svg></svg>'
)


def picture(analysis: GraphAnalysis, across_title: str = "", up_title: str = "") -> Markup:
    """Call it within `Reader.reading`. A title that is given takes the place of the axis's own."""
    graph, own = analysis.graph, analysis.own_line
    wide, high = graph.spans
    across = ChartAxis.between(*wide, across_title or graph.across.title)
    up = ChartAxis.between(*high, up_title or graph.up.title)
    lines = [Polyline(*analysis.curve, "#1478c8")]
    lines += [Polyline(wide, [own.at(x) for x in wide], "#c94e00", (7, 5))] if own else []
    dots = [(point.x, point.y, point.flagged) for point in graph.points]
    error_bars = [(mean.x, mean.y, mean.error) for mean in graph.means]
    return _FRAME.format(against(up.title, across.title), chart(across, up, lines, dots, error_bars))
