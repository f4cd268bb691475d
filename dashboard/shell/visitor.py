"""One open page: its features, and the Panel component through which they talk to the browser."""

import asyncio
import inspect
import json
import logging
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from bokeh.document import Document
from bokeh.events import Event
from panel.custom import JSComponent
from panel.models.esm import ESMEvent
from tornado.websocket import WebSocketHandler

from dashboard.shell import wire
from dashboard.shell.feature import Feature
from model.errors import Refusal, quote

_Feature = TypeVar("_Feature", bound=Feature)
_Shared = TypeVar("_Shared")
_log = logging.getLogger(__name__)

MOST_OPEN_REQUESTS = 100
MOST_SLOW_REQUESTS = 4
"""Under way at once. It is fewer than the threads that all visitors share, so that nobody can take them all."""


class Bridge(JSComponent):
    """Carries messages only. It has no synced parameters, so a browser cannot set anything unchecked."""

    _esm = Path(__file__).with_name("bridge.js")

    def send(self, message: object) -> None:
        """Not `_send_msg`, which sleeps 10 ms on finding the socket busy with Bokeh's receipt for the request."""
        for model, _parent in self._models.values():
            if model.document is not None:
                event = ESMEvent(model=model, data=message)  # type: ignore[no-untyped-call]
                model.document.callbacks.send_event(event)

    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        """Without Panel's busy indicator, which the page does not show and which costs more than most requests."""
        self._process_event(event)


class Visitor:
    def __init__(self, document: Document, features: Iterable[type[Feature]], shared: Sequence[object] = ()) -> None:
        self.document = document
        self._shared = shared
        self.bridge = Bridge()  # type: ignore[no-untyped-call]
        self.bridge.on_msg(lambda event: self._receive(event.data))
        self._tasks: set[asyncio.Task[None]] = set()
        self._slow_turns = asyncio.Semaphore(MOST_SLOW_REQUESTS)
        self._open = True
        self._features: dict[str, Feature] = {}
        for feature in features:
            self._features[feature.folder] = feature(self)
        document.on_event("document_ready", lambda _event: self._reply_at_once())
        document.on_session_destroyed(lambda _context: self._close())

    def feature(self, kind: type[_Feature]) -> _Feature:
        return cast(_Feature, self._features[kind.folder])

    def shared(self, kind: type[_Shared]) -> _Shared:
        """The server's one object of this kind."""
        return next(thing for thing in self._shared if isinstance(thing, kind))

    @property
    def address(self) -> str:
        context: Any = self.document.session_context
        return str(context.request.remote_ip)

    def send(self, message: object) -> None:
        """Queue a message for the browser, in order. Safe from any thread, and after the visitor has gone."""
        if self._open:
            self.document.add_next_tick_callback(partial(self.bridge.send, wire.encode(message)))

    def _reply_at_once(self) -> None:
        """Bokeh writes a message in several small pieces, and Nagle's algorithm would hold each reply for 40 ms."""
        for socket in self._sockets():
            socket.set_nodelay(True)

    def _sockets(self) -> list[WebSocketHandler]:
        context: Any = self.document.session_context
        return [connection._socket for connection in context.session._subscribed_connections]

    def _receive(self, text: str) -> None:
        message = json.loads(text)
        if message["name"] == "leave":  # the page has opened another session
            for socket in self._sockets():
                socket.close()
            return
        if len(self._tasks) >= MOST_OPEN_REQUESTS:
            self.send({"number": message["number"], "refusal": "That is too much at once. Wait a moment."})
            return
        # Tasks start in the order of their making, so requests that do not wait are also answered in order.
        task = asyncio.create_task(self._answer(**message))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, number: int, name: str, arguments: dict[str, Any]) -> None:
        try:
            self.send({"number": number, "data": await self._call(name, arguments)})
        except Refusal as refusal:
            self.send({"number": number, "refusal": str(refusal), "field": refusal.field})
        except Exception:
            _log.exception("The request %r failed", name)
            self.send({"number": number, "refusal": "That did not work. The fault is in chainlab, not in your work."})

    async def _call(self, name: str, arguments: dict[str, Any]) -> object:
        if name == "ping":
            return None
        folder, _, action = name.partition(".")
        if folder not in self._features:
            raise Refusal(f"There is no request {quote(name)}.")
        result = self._features[folder].answer(action, arguments)
        if not inspect.iscoroutine(result):
            return result
        with closing(result):  # in case the visitor goes before its turn comes
            async with self._slow_turns:
                return await result

    def _close(self) -> None:
        self._open = False
        for task in self._tasks:
            task.cancel()
        for feature in self._features.values():
            feature.close()
        self._features.clear()
