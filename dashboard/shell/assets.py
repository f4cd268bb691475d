"""The page's scripts as one file and its styles as another, so that a class's first visit is a few requests each."""

import json
from collections.abc import Sequence

from dashboard.shell.templates import ROOT

LIBRARIES = {
    "vtk": "abstractvtkplot/vtk.js@30.1.0/vtk.js",
    "katex": "katex/katex@0.16.22/dist/katex.min.js",
    "katexStyle": "katex/katex@0.16.22/dist/katex.min.css",
}
"""What the page loads from the copies that Panel ships, by path under its `bundled` folder."""


def scripts() -> bytes:
    """Each module's source, unchanged, and loader.js, which names them in an import map."""
    modules = {
        f"#dashboard/{file.parent.name}/{file.name}": file.read_text("utf-8") for file in sorted(ROOT.glob("*/*.js"))
    }
    loader = modules.pop("#dashboard/shell/loader.js")
    return f"window.chainlabModules = {json.dumps(modules)};\n{loader}".encode()


def styles(folders: Sequence[str]) -> bytes:
    return b"\n".join(file.read_bytes() for folder in folders for file in sorted((ROOT / folder).glob("*.css")))
