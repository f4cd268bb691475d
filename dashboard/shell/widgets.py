"""Panel's widgets in the page's style. Each has a shadow root, which only its own stylesheets and CSS variables reach."""

from typing import Any

import pandas as pd
import panel as pn
import param

CONTROLS = "assets/shell/controls.css"
WIDGETS = "assets/shell/widgets.css"
TABLES = "assets/shell/tables.css"


def select(
    parameter: param.Selector[Any], label: str, *, label_shown: bool = False, **options: Any
) -> pn.widgets.Select:
    """A drop-down for a Selector, whose `objects` may be a dict by label. Its labels are shown as text."""
    style = {"stylesheets": [CONTROLS, WIDGETS], "css_classes": [] if label_shown else ["unlabelled"], "margin": 0}
    return pn.widgets.Select.from_param(parameter, label=label, sizing_mode="stretch_width", **style | options)


def table(frame: pd.DataFrame, *stylesheets: str, **options: Any) -> pn.widgets.Tabulator:
    """Cells show text unless they have an HTML formatter. Column titles are markup, so never users' words."""
    defaults: dict[str, Any] = {
        "disabled": True,
        "show_index": False,
        "selectable": False,
        "layout": "fit_columns",
        "sizing_mode": "stretch_width",
        "margin": 0,
        "stylesheets": [CONTROLS, TABLES, *stylesheets],
        "configuration": {"columnDefaults": {"resizable": False}},
    }
    return pn.widgets.Tabulator(frame, **defaults | options)
