"""Each of these fails when something that ui/internals.py leans on has moved. test_internals.py among the browser
tests does the same for internals.js."""

import asyncio
import inspect
import io
import re
import socket
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import panel
import pytest
from bokeh.document import Document
from bokeh.server.connection import ServerConnection
from bokeh.server.session import ServerSession
from bokeh.server.views.ws import WSHandler
from bokeh.util.serialization import make_id
from panel.custom import JSComponent
from panel.widgets import FileDownload
from tornado.iostream import IOStream
from tornado.websocket import WebSocketProtocol13

from dashboard.ui import internals
from dashboard.ui.assets import LIBRARIES
from dashboard.ui.component import Component
from dashboard.ui.templates import ROOT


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
    assert "self.param.watch(self._param_change" in inspect.getsource(JSComponent._link_params)


def test_bokeh_still_makes_its_receipts_and_panel_its_collections_where_they_are_replaced():
    assert "return connection.ok(message)" in inspect.getsource(ServerSession._handle_patch)
    assert "if work:" in inspect.getsource(WSHandler.on_message)
    assert "'gc.collect', _garbage_collect" in inspect.getsource(panel.io.document._destroy_document)


def test_no_id_is_used_again_after_a_restart():
    internals.count_ids_from_now()
    before = int(make_id().removeprefix("p"))
    assert abs(before / 1e6 - time.time()) < 600


async def test_a_messages_frames_are_written_together_and_in_order(monkeypatch):
    ours, theirs = socket.socketpair()
    stream, writes = IOStream(ours), []
    monkeypatch.setattr(stream, "write_to_fd", lambda data: writes.append(bytes(data)) or len(data))
    protocol = WebSocketProtocol13(None, False, SimpleNamespace(max_message_size=None, compression_options=None))
    protocol.stream = stream
    monkeypatch.setattr(internals, "sockets_of", lambda _: [SimpleNamespace(ws_connection=protocol)])
    with closing(stream), theirs:
        with internals.in_one_write(Document()):
            sent = [protocol.write_message(text) for text in "ab"]
        await asyncio.gather(*sent, protocol.write_message("c"))
    assert writes == [b"\x81\x01a\x81\x01b", b"\x81\x01c"]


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
