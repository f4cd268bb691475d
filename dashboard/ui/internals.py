"""All that chainlab uses of Panel and Bokeh beyond their documented interfaces. internals.js has the browser's share.

tests/dashboard/ui/test_internals.py fails when one of these moves. `QuietComponent`, `omit_receipts`,
`list_scripts_once` and `after_sessions_end` are here only for speed and memory: docs/reference/performance.md has
what a class costs without them.
"""

from collections.abc import Callable
from typing import Any, cast

import panel.io.document
import panel.io.server  # It puts Panel's handlers in place of Bokeh's.
from bokeh.document import Document
from bokeh.events import Event
from bokeh.server.connection import ServerConnection
from panel.custom import JSComponent
from panel.io.application import build_applications
from panel.io.resources import DIST_DIR, LOCAL_DIST, bundle_resources
from panel.io.state import set_curdoc
from param.parameterized import Event as Change
from tornado.websocket import WebSocketHandler

__all__ = ["DIST_DIR", "LIBRARIES", "LOCAL_DIST", "build_applications"]

LIBRARIES = {
    "vtk": "abstractvtkplot/vtk.js@30.1.0/vtk.js",
    "katex": "katex/katex@0.16.22/dist/katex.min.js",
    "katexStyle": "katex/katex@0.16.22/dist/katex.min.css",
}
"""What the page loads from the copies that Panel ships, by path under its `bundled` folder."""


async def socket_is_free(socket: WebSocketHandler) -> None:
    """If Bokeh is sending a message of its own, Panel queues ours, and can leave it in the queue until the next one."""
    async with cast(Any, socket).write_lock:
        pass


class QuietComponent(JSComponent):
    """Its Params go one way, so a browser cannot set them, and Panel need not guard against their echoes."""

    _linked_properties = ()
    _bundle_path = None  # Or Panel looks for one on the disk, several times for each component.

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


def omit_receipts(connection: ServerConnection) -> None:
    """Bokeh would send one for each message. The page ignores it, and the real answer has to wait for it."""
    cast(Any, connection).ok = lambda _message: None


def list_scripts_once() -> None:
    """Every page loads the same ones. For each, Panel would look through all its classes and their folders again."""
    server, bundles = cast(Any, panel.io.server), list[object]()

    def bundle(*arguments: Any) -> object:
        bundles[:] = bundles or [bundle_resources(*arguments)]
        return bundles[0]

    server.bundle_resources = bundle


def after_sessions_end(collect: Callable[[], None]) -> None:
    """Have Panel call this in place of its full collection, a few seconds after each batch of them."""
    cast(Any, panel.io.document)._garbage_collect = collect
