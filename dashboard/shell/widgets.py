"""Panel's widgets in the page's style. Each has a shadow root, which only its stylesheets and CSS variables reach."""

from typing import Any

import pandas as pd
import panel as pn
import param

CONTROLS = "assets/shell/controls.css"
WIDGETS = "assets/shell/widgets.css"
TABLES = "assets/shell/tables.css"
HTML = {"type": "html"}
"""The formatter of a column whose cells are markup."""
_TABULATOR = {
    "renderVertical": "basic",
    "autoResize": False,  # It would take the rows out and put them back. internals.js fits the columns.
    "keybindings": False,  # They would take Tab, Home and End from the controls in its cells.
    "rowHeight": 44,  # Or it measures every cell at every redraw. tables.css lets rows grow.
}


def select(
    parameter: param.Selector[Any], label: str, *, label_shown: bool = False, **options: Any
) -> pn.widgets.Select:
    """A drop-down for a Selector, whose `objects` may be a dict by label. Its labels are shown as text."""
    style = {"stylesheets": [CONTROLS, WIDGETS], "css_classes": [] if label_shown else ["unlabelled"], "margin": 0}
    return pn.widgets.Select.from_param(parameter, label=label, sizing_mode="stretch_width", **style | options)


def table(frame: pd.DataFrame, *stylesheets: str, **options: Any) -> pn.widgets.Tabulator:
    """Cells show text unless they have an HTML formatter. Column titles are markup, so never users' words unescaped.

    Every row is drawn, so that the keyboard reaches each: page a long table. With `css_classes=["stacked"]` a row
    becomes a card on a narrow screen, and its cells are labelled with the frame's column names.
    """
    given = options.pop("configuration", {})
    columns = {"resizable": False, "headerTooltip": False} | given.get("columnDefaults", {})
    defaults: dict[str, Any] = {
        "disabled": True,
        "show_index": False,
        "selectable": False,
        "container_popup": False,
        "layout": "fit_columns",
        "sizing_mode": "stretch_width",
        "margin": 0,
        "stylesheets": [CONTROLS, TABLES, *stylesheets],
        "configuration": _TABULATOR | given | {"columnDefaults": columns},
    }
    return pn.widgets.Tabulator(frame, **defaults | options)


def show(table: pn.widgets.Tabulator, frame: pd.DataFrame) -> None:
    """Nothing is sent if it is the same. With as many rows as before, internals.js redraws only changed cells."""
    if not frame.equals(table.value):
        table.value = frame
