"""The two plots against restitution. `plots.js` fills and colours them."""

from functools import cache

from bokeh.models import ColumnDataSource, DataRange1d, Range1d
from bokeh.models.annotations.geometry import Span

from dashboard.shell.figures import as_item, plain_figure


@cache
def restitution_figures() -> dict[str, object]:
    return {
        "velocities": _figure("Velocity after (m/s)", {"a": "solid", "b": "dashed"}),
        "loss": _figure("Kinetic energy lost (J)", {"lost": "solid"}),
    }


def _figure(label: str, dashes: dict[str, str]) -> object:
    plot = plain_figure(
        x_range=Range1d(start=-0.03, end=1.03),
        y_range=DataRange1d(range_padding=0.2),
        x_axis_label="Restitution",
        y_axis_label=label,
        min_border_left=58,
    )
    curve, point = (
        ColumnDataSource({column: [] for column in ("restitution", *dashes)}, name=name) for name in ("curve", "point")
    )
    plot.add_layout(Span(location=0, dimension="width", level="underlay", name="zero"))
    plot.add_layout(Span(dimension="height", level="underlay", line_width=2, line_dash="dotted", name="now"))
    # An unseen point keeps zero on the scale, so that a line's height means what it seems to.
    plot.scatter([0], [0], alpha=0)
    for column, dash in dashes.items():
        plot.line("restitution", column, source=curve, line_width=3, line_dash=dash, name=f"{column}-curve")
        marker = "circle" if dash == "solid" else "square"
        plot.scatter("restitution", column, source=point, marker=marker, size=12, line_width=2, name=f"{column}-point")
    return as_item(plot)
