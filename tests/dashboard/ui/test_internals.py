"""Each of these fails when something that ui/internals.py leans on has moved. test_internals.py among the browser
tests does the same for internals.js."""

import asyncio
import inspect
import re
from pathlib import Path

import panel
import pytest
from bokeh.document import Document
from bokeh.server.session import ServerSession
from bokeh.server.views.ws import WSHandler
from panel.custom import JSComponent

from dashboard.ui.component import Component
from dashboard.ui.files import download
from dashboard.ui.internals import LIBRARIES
from dashboard.ui.templates import ROOT
from tests.browser.harness import Server
from tests.dashboard.client import Client


@pytest.mark.parametrize("path", LIBRARIES.values())
def test_panel_ships_the_libraries_that_the_page_loads(path):
    assert (Path(panel.__file__).parent / "dist/bundled" / path).is_file()


def test_panel_still_has_the_methods_that_are_replaced():
    assert "_process_bokeh_event" in inspect.getsource(JSComponent._comm_event)
    assert "self._process_event(event)" in inspect.getsource(JSComponent._process_bokeh_event)
    component = Component(role="first")
    model = component.get_root(Document())
    component.role = "second"
    assert (model.data.role, model.stylesheets) == ("second", [])
    model.data.role = "a browser's"
    assert component.role == "second"
    assert "self.param.watch(self._param_change" in inspect.getsource(JSComponent._link_params)


def test_bokeh_still_makes_its_receipts_and_panel_its_collections_where_they_are_replaced():
    assert "return connection.ok(message)" in inspect.getsource(ServerSession._handle_patch)
    assert "if work:" in inspect.getsource(WSHandler.on_message)
    assert "'gc.collect', _garbage_collect" in inspect.getsource(panel.io.document._destroy_document)


def test_panel_still_lists_a_pages_scripts_where_that_is_replaced():
    page_for_session = panel.io.server.server_html_page_for_session
    assert "bundle = bundle_resources(doc.roots, resources)" in inspect.getsource(page_for_session)
    assert "bundle_path = self._bundle_path" in inspect.getsource(JSComponent._get_properties)


def test_panel_still_queues_a_message_behind_the_lock_that_is_waited_for():
    assert re.search(r"self\.write_lock = ", inspect.getsource(WSHandler.__init__))
    assert "socket.write_lock" in inspect.getsource(panel.io.document.unlocked)


async def test_no_id_is_used_again_after_a_restart():
    """A page that comes back still shows the last server's figures, and finds new ones by their ids."""
    ids = set()
    for _ in range(2):
        with Server() as server:
            client = await Client.open(server.url)
            ids |= {client._ids["frame"]}
            await client.close()
    assert len(ids) == 2


async def test_two_files_that_are_asked_for_at_once_both_arrive(world):
    page = await world.page()
    await asyncio.gather(*(download(page.page, f"{name}.csv", name) for name in "ab"))
    assert page.files == [("a.csv", b"a"), ("b.csv", b"b")]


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
