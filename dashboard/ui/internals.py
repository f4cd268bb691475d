"""All that chainlab uses of Panel and Bokeh beyond their documented interfaces. internals.js has the browser's share.

tests/dashboard/ui/test_internals.py fails when one of these moves.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import bokeh.util.serialization
import panel.io.document
from bokeh.document import Document
from bokeh.events import Event
from bokeh.server.connection import ServerConnection
from bokeh.server.session import ServerSession
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from panel.widgets import FileDownload
from param.parameterized import Event as Change
from tornado.concurrent import chain_future
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketHandler


class QuietComponent(JSComponent):
    """Its Params go one way, so a browser cannot set them, and Panel need not guard against their echoes."""

    _linked_properties = ()

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._design = cast(Any, None)

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        """Its own element is never seen, so it needs none of Panel's stylesheets, nor the design that adds more."""
        wanted = {name: value for name, value in params.items() if name != "stylesheets"}
        return dict(super()._process_param_change(wanted))  # type: ignore[no-untyped-call]

    def _param_change(self, *changes: Change) -> None:
        """They change only in a redraw, which holds the document already."""
        for model, _ in self._models.values():
            cast(Any, model).data.update(**{change.name: change.new for change in changes})

    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        """Without Panel's busy indicator, which the page does not show and which costs more than most actions."""
        with set_curdoc(doc):
            self._process_event(event)


def session_of(document: Document) -> ServerSession | None:
    context: Any = document.session_context
    return context and context.session  # type: ignore[no-any-return]


def sockets_of(session: ServerSession | None) -> list[WebSocketHandler]:
    return [connection._socket for connection in session._subscribed_connections] if session else []


async def socket_is_free(document: Document) -> None:
    """Panel sleeps for 10 ms on finding it busy, as it is while Bokeh sends a message of its own."""
    for socket in sockets_of(session_of(document)):
        async with cast(Any, socket).write_lock:
            pass


@contextmanager
def in_one_write(document: Document) -> Iterator[None]:
    """A message is three frames or more. Each would be a packet, and a system call that gives the GIL away."""
    with ExitStack() as streams:
        for socket in sockets_of(session_of(document)):
            if socket.ws_connection:
                streams.enter_context(_gathering(socket.ws_connection.stream))
        yield


@contextmanager
def _gathering(stream: Any) -> Iterator[None]:
    frames: list[bytes] = []
    written: asyncio.Future[None] = asyncio.Future()

    def gather(frame: bytes) -> asyncio.Future[None]:
        frames.append(frame)
        return written

    stream.write = gather
    try:
        yield
    finally:
        del stream.write
        try:
            if frames:
                chain_future(stream.write(b"".join(frames)), written)
        except StreamClosedError as error:
            written.set_exception(error)


def count_ids_from_now() -> None:
    """Or after a restart, a page would take new models for those that it still shows. Random ids are slow to make."""
    bokeh.util.serialization._simple_id = time.time_ns() // 1000


def omit_receipts(connection: ServerConnection) -> None:
    """Bokeh would send one for each message. The page ignores it, and the real answer has to wait for it."""
    cast(Any, connection).ok = lambda _message: None


def after_sessions_end(collect: Callable[[], None]) -> None:
    """Have Panel call this in place of its full collection, a few seconds after each batch of them."""
    cast(Any, panel.io.document)._garbage_collect = collect


def start_download(widget: FileDownload) -> None:
    """As if it had been clicked."""
    widget._transfer()
