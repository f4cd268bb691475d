"""Each of these fails when something that shell/internals.py leans on has moved. test_internals.py among the browser
tests does the same for internals.js."""

import inspect
import io
import re
from pathlib import Path

import panel
import pytest
from bokeh.document import Document
from bokeh.server.connection import ServerConnection
from bokeh.server.session import ServerSession
from bokeh.server.views.ws import WSHandler
from panel.custom import JSComponent
from panel.widgets import FileDownload

from dashboard.shell import internals
from dashboard.shell.assets import LIBRARIES
from dashboard.shell.component import Component
from dashboard.shell.templates import ROOT


@pytest.mark.parametrize("path", LIBRARIES.values())
def test_panel_ships_the_libraries_that_the_page_loads(path):
    assert (Path(panel.__file__).parent / "dist/bundled" / path).is_file()


@pytest.mark.parametrize(
    ("owner", "name"),
    [(ServerSession, "_subscribed_connections"), (ServerConnection, "_socket"), (WSHandler, "write_lock")],
)
def test_bokeh_keeps_a_sessions_sockets_where_they_are_looked_for(owner, name):
    assert re.search(rf"self\.{name}\b.* = ", inspect.getsource(owner.__init__))


def test_panel_still_has_the_methods_that_are_replaced():
    assert "_process_bokeh_event" in inspect.getsource(JSComponent._comm_event)
    assert "self._process_event(event)" in inspect.getsource(JSComponent._process_bokeh_event)
    component = Component(role="first")
    model = component.get_root(Document())
    component.role = "second"
    assert (model.data.role, model.stylesheets) == ("second", [])
    model.data.role = "a browser's"
    assert component.role == "second"
    assert list(inspect.signature(JSComponent._update_model).parameters) == list(
        inspect.signature(Component._update_model).parameters
    )


def test_a_download_can_be_started_without_a_click():
    widget = FileDownload(io.BytesIO(b"a,b"), filename="table.csv")
    model = widget.get_root(Document())
    internals.start_download(widget)
    assert (model.data.partition(",")[2], model._transfers) == ("YSxi", 1)


def test_no_other_module_reaches_into_a_librarys_private_names():
    sources = {file: file.read_text() for file in ROOT.rglob("*.py") if file.name != "internals.py"}
    own = {
        name
        for text in sources.values()
        for name in re.findall(r"(?:self\.|def |^ +)(_[a-z]\w*)[^\n]*[=(:]", text, re.M)
    }
    named_tuples = {"_asdict", "_replace", "_fields", "_make"}
    reached = {
        f"{file.name}: {name}"
        for file, text in sources.items()
        for name in re.findall(r"(?<!self)\.(_[a-z]\w*)", text)
        if name not in own | named_tuples
    }
    assert reached == set()
