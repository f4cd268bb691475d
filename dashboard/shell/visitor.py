"""One open page: its features, and the Panel component through which they talk to the browser."""

import asyncio
import inspect
import json
import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from bokeh.document import Document
from panel.custom import JSComponent

from dashboard.shell import wire
from dashboard.shell.feature import Feature
from model.errors import Refusal, quote

_Feature = TypeVar("_Feature", bound=Feature)
_log = logging.getLogger(__name__)


class Bridge(JSComponent):
    """Carries messages only. It has no synced parameters, so a browser cannot set anything unchecked."""

    _esm = Path(__file__).with_name("bridge.js")

    def send(self, message: object) -> None:
        self._send_msg(message)


class Visitor:
    def __init__(self, document: Document, features: Iterable[type[Feature]]) -> None:
        self.document = document
        self.bridge = Bridge()  # type: ignore[no-untyped-call]
        self.bridge.on_msg(lambda event: self._receive(event.data))
        self._tasks: set[asyncio.Task[None]] = set()
        self._open = True
        self._features: dict[str, Feature] = {}
        for feature in features:
            self._features[feature.folder] = feature(self)
        document.on_event("document_ready", lambda _event: self._reply_at_once())
        document.on_session_destroyed(lambda _context: self._close())

    def feature(self, kind: type[_Feature]) -> _Feature:
        return cast(_Feature, self._features[kind.folder])

    def send(self, message: object) -> None:
        """Queue a message for the browser, in order. Safe from any thread, and after the visitor has gone."""
        if self._open:
            self.document.add_next_tick_callback(partial(self.bridge.send, wire.encode(message)))

    def _reply_at_once(self) -> None:
        """Bokeh writes a message in several small pieces, and Nagle's algorithm would hold each reply for 40 ms."""
        context: Any = self.document.session_context
        for connection in context.session._subscribed_connections:
            connection._socket.set_nodelay(True)

    def _receive(self, text: str) -> None:
        # Tasks start in the order of their making, so requests that do not wait are also answered in order.
        task = asyncio.create_task(self._answer(**json.loads(text)))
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
        return await result if inspect.isawaitable(result) else result

    def _close(self) -> None:
        self._open = False
        for task in self._tasks:
            task.cancel()
        for feature in self._features.values():
            feature.close()
        self._features.clear()
