"""The page: each feature's HTML in its slots, rendered once and served to every visitor as a Panel app."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jinja2
import panel as pn

from dashboard.shell.feature import Feature
from dashboard.shell.visitor import Visitor

ROOT = Path(__file__).parents[1]

LIBRARIES = {
    "tabulator": "datatabulator/tabulator-tables@6.4.0/dist/js/tabulator.min.js",
    "tabulatorStyle": "datatabulator/tabulator-tables@6.4.0/dist/css/tabulator.min.css",
    "vtk": "abstractvtkplot/vtk.js@30.1.0/vtk.js",
    "katex": "katex/katex@0.16.22/dist/katex.min.js",
    "katexStyle": "katex/katex@0.16.22/dist/katex.min.css",
}
"""What the page loads on first use from the copies that Panel ships, by path under its `bundled` folder."""

templates = jinja2.Environment(loader=jinja2.FileSystemLoader(ROOT), autoescape=True, undefined=jinja2.StrictUndefined)
templates.policies["json.dumps_kwargs"] = {"sort_keys": False, "separators": (",", ":")}  # fields keep their order


def page_app(features: Sequence[type[Feature]], shared: Sequence[object] = ()) -> Callable[[], Any]:
    """The Panel app for a page that has these features. `shared` is what all its visitors have in common."""
    folders = ["shell", *(feature.folder for feature in features)]
    values = {name: value for feature in features for name, value in feature.template_values().items()}
    variables = {
        "body": templates.get_template("shell/body.html").render(folders=folders, **values),
        "stylesheets": [f"{name}/{file.name}" for name in folders for file in sorted((ROOT / name).glob("*.css"))],
        "folders": folders,
        "libraries": {name: f"static/extensions/panel/bundled/{path}" for name, path in LIBRARIES.items()},
    }

    def open_page() -> None:
        document = pn.state.curdoc
        assert document is not None
        Visitor(document, features, shared).bridge.server_doc(document, location=False)
        document.template = templates.get_template("shell/page.html")
        document.template_variables.update(variables)

    return open_page
