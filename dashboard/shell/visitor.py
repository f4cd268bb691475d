"""One open page: its features, and the Panel component through which they talk to the browser."""

import asyncio
import inspect
import json
import logging
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from bokeh.document import Document
from bokeh.events import Event
from panel.custom import JSComponent
from panel.models.esm import ESMEvent
from tornado.websocket import WebSocketHandler

from dashboard.shell.feature import Feature
from dashboard.visit.cores import Abandoned, Cores, Person
from dashboard.visit.errands import Errands, progress_listener
from dashboard.workbench import packing as wire
from model.errors import Refusal, quote

_Feature = TypeVar("_Feature", bound=Feature)
_Shared = TypeVar("_Shared")
_log = logging.getLogger(__name__)

MOST_OPEN_REQUESTS = 100
MALFORMED = "chainlab could not understand what this page sent. Reload the page and try again."

_CORES = Cores()
_visitors: WeakValueDictionary[Document, "Visitor"] = WeakValueDictionary()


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
        self.lasting_errands = Errands(_CORES, Person())
        """Slow work that is worth finishing though the page has closed. It has until the session is dropped."""
        self.errands = self.lasting_errands.group()
        """Slow work for the page, given up as soon as that closes."""
        _visitors[document] = self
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

    def _receive(self, text: object) -> None:
        match _parsed(text):
            case {"name": "leave"}:  # the page has opened another session
                for socket in self._sockets():
                    socket.close()
            case {"number": int(number)} if len(self._tasks) >= MOST_OPEN_REQUESTS:
                self.send({"number": number, "refusal": "That is too much at once. Wait a moment."})
            case {"number": int(number), "name": str(name), "arguments": dict(arguments)}:
                # Tasks start in the order of their making, so requests that do not wait are also answered in order.
                task = asyncio.create_task(self._answer(number, name, arguments))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            case {"number": int(number)}:
                self.send({"number": number, "refusal": MALFORMED})
            case _:
                self.send({"number": None, "refusal": MALFORMED})

    async def _answer(self, number: int, name: str, arguments: dict[str, Any]) -> None:
        progress_listener.set(lambda share: self.send({"number": number, "progress": share}))
        try:
            self.send({"number": number, "data": await self._call(name, arguments)})
        except Abandoned:
            self.send({"number": number, "data": None})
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
        return await result if inspect.iscoroutine(result) else result

    def _close(self) -> None:
        self._open = False
        for task in self._tasks:
            task.cancel()
        for feature in self._features.values():
            feature.close()
        self._features.clear()
        _visitors.pop(self.document, None)


def page_closed(document: Document) -> None:
    """Its last websocket has closed. Bokeh keeps the session for some seconds more."""
    if visitor := _visitors.get(document):
        visitor.errands.abandon()


def _parsed(text: object) -> object:
    try:
        return json.loads(text, parse_int=_whole) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        return None


def _whole(digits: str) -> int | float:
    """A browser has only floats, and writes some very large ones as if they were whole numbers."""
    return int(digits) if abs(float(digits)) <= 2**53 else float(digits)
