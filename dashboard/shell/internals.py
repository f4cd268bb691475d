"""All that chainlab uses of Panel and Bokeh beyond their documented interfaces. internals.js has the browser's share.

tests/dashboard/shell/test_internals.py fails when one of these moves.
"""

from typing import Any, cast

from bokeh.document import Document
from bokeh.events import Event
from bokeh.server.session import ServerSession
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from panel.widgets import FileDownload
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

    def _update_model(self, events: Any, msg: dict[str, Any], root: Any, model: Any, doc: Any, comm: Any) -> None:
        model.data.update(**msg)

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
    """Panel sleeps for 10 ms on finding it busy, as it is with Bokeh's receipt just after each message."""
    for socket in sockets_of(session_of(document)):
        async with cast(Any, socket).write_lock:
            pass


def start_download(widget: FileDownload) -> None:
    """As if it had been clicked."""
    widget._transfer()
