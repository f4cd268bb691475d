"""One open page as a Panel session: its components, what they hear, and redrawing them when state has changed."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from contextvars import Context
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, cast
from weakref import WeakSet, WeakValueDictionary, ref

import panel as pn
import param
from bokeh.document import Document
from panel.io.state import set_curdoc
from panel.viewable import Viewable
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from tornado.websocket import WebSocketHandler

from dashboard.session.jobs import progress_listener
from dashboard.session.language import LanguageSetting
from dashboard.session.message import PIECE_BYTES, FromBrowser
from dashboard.session.page_memory import PageMemory
from dashboard.session.session import Browser, Notice, Session, attempted
from dashboard.session.units import UnitsSetting
from dashboard.ui.component import Component
from dashboard.ui.internals import socket_is_free
from model.errors import Refusal
from model.language.messages import Message

MOST_UNANSWERED = 100
LONGEST_ENTRY = 100_000
ANSWER_AWAITED_SECONDS = 0.1
"""How long a redraw waits for an action to end, so that a quick one is drawn once, and with its answer."""
MALFORMED = Message("chainlab could not understand what this page sent. Reload the page and try again.")

_View = TypeVar("_View")
_log = logging.getLogger(__name__)
_pages: WeakValueDictionary[Document, "Page"] = WeakValueDictionary()
_closed_pages: WeakSet["Page"] = WeakSet()


class Frame(Component):
    """It shows every view's native elements. A component for each would cost a class a third of its arrival."""

    identified = param.Boolean()
    html = param.String(doc="JSON: by its mount, the HTML of each view that has just changed.")
    file = param.Bytes(b"", doc="The bytes that go with a cue.")
    news = param.String(doc="JSON: a count, and a list of cues. It changes after every other Param of a redraw.")


class _Hello(FromBrowser):
    do: Literal["hello"]
    browser: Browser


class _Shown(FromBrowser):
    do: Literal["shown"]
    mounts: list[str] = Field(max_length=100)
    used: list[str] = Field(max_length=100)
    """Those that have shown or been painted. Their elements outlast a session, and must be brought up to date."""


class _Link(FromBrowser):
    do: Literal["link"]
    fragment: str


class _Plain(FromBrowser):
    do: Literal["ping", "leave"]


class _Accept(FromBrowser):
    do: Literal["accept"]
    notice: int


class ControlUsed(FromBrowser):
    """A view's control."""

    do: Literal["work"]
    view: str
    token: str
    text: str | None = Field(default=None, max_length=LONGEST_ENTRY)


_ToFrame = _Hello | _Shown | _Link | _Plain | _Accept | ControlUsed
_FRAME_MESSAGE = Annotated[_ToFrame, Field(discriminator="do")]


class _Envelope(BaseModel):
    number: int = Field(ge=0, le=2**53)
    message: Any


@cache
def _reader(kinds: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kinds)


class Page:
    """`views` are by the id of the element whose showing builds them. `owner` is who is here, if that is known."""

    def __init__(self, document: Document, session: Session, views: Mapping[str, Any], owner: int | None) -> None:
        self.document, self.session = document, session
        self._kinds, self._owner = views, owner
        self._views: dict[Any, Any] = {}
        self._shown: list[str] = []
        self._used: list[str] = []
        self._undrawn: dict[Callable[[], object], None] = {}
        self._after_drawing: ExitStack | None = None
        self._awaiting_answer: asyncio.TimerHandle | None = None
        self._cues: list[dict[str, object]] = []
        self._redraws = self._unanswered = self._notices = 0
        self._greeted = self._redraw_is_due = self._closed = self._deaf = False
        self._sending_file, self._sending_bytes = asyncio.Lock(), asyncio.Lock()
        self._html: dict[str, str] = {}
        self.workers: dict[str, Callable[[ControlUsed], Awaitable[None]]] = {}
        """By a view's mount, what works its controls."""
        self.sockets: dict[object, WebSocketHandler] = {}
        """By Bokeh's connection. The server keeps this up to date."""
        self.frame = Frame(role="frame")
        self.listen(self.frame, _FRAME_MESSAGE, self._hear)
        self.add(self.frame)
        session.param.watch(lambda _: self.redraw(self._build_views), "identified")
        session.param.watch(lambda _: self._tell_views_of_reader(), "reader")
        session.param.watch(lambda event: self._show_notice(event.new), "notice")
        session.param.watch(lambda event: None if event.new else self.cue("link-used"), "link")
        session.state(PageMemory).param.watch(lambda event: self.cue("memorise", values=event.new), "noted")
        document.on_session_destroyed(lambda _context: self._close())
        _pages[document] = self

    def view(self, kind: Callable[["Page"], _View]) -> _View:
        """This page's one view of a kind, built when it is first wanted."""
        if kind not in self._views:
            with self.session.reader.reading():
                self._views[kind] = view = cast(Any, kind(self))
            if (component := view.__panel__()) is not self.frame:
                self.redraw(lambda: self.add(component))
        return cast(_View, self._views[kind])

    def add(self, component: Any) -> str:
        """Make it a root of the document, while redrawing, and return the id by which the browser finds it."""
        if self._after_drawing:  # Bokeh would walk the whole document twice for each root.
            self._after_drawing.enter_context(self.document.models.freeze())
        cast(Viewable, component).server_doc(self.document, location=False)
        return str(self.document.roots[-1].id)

    def show(self, mount: str, html: str) -> None:
        """While redrawing. Each element at the top updates the one with its id on the page, or joins the page."""
        self._html[mount] = html

    def redraw(self, draw: Callable[[], object] | None = None) -> None:
        """Call `draw` soon, once however often it is asked for, at a moment when the document may be changed."""
        if draw:
            self._undrawn[draw] = None
        if not (self._redraw_is_due or self._awaiting_answer or self._closed):
            self._redraw_is_due = True
            Context().run(self.document.add_next_tick_callback, cast(Any, self._redraw))

    async def redrawn(self) -> None:
        """Until what has changed so far is on its way to the browser."""
        done = asyncio.Event()
        self.redraw(done.set)
        self._stop_awaiting()
        await done.wait()

    def cue(self, name: str, **values: object) -> None:
        """Have the browser do something once, after it has the state's latest: see `onCue`."""
        self._cues.append({"cue": name, **self.session.reader.throughout(values)})
        self.redraw()

    async def send_file(self, name: str, content: bytes) -> None:
        async with self._sending_file:
            for start in range(0, len(content) or 1, PIECE_BYTES):
                end = start + PIECE_BYTES
                await self.send_bytes(content[start:end], "download", filename=name, more=end < len(content))

    async def send_bytes(self, content: bytes, cue: str, **values: object) -> None:
        """The browser finds them in the frame's `file` when it takes the cue."""
        async with self._sending_bytes:
            self.redraw(lambda: self.frame.param.update(file=content))
            self.cue(cue, **values)
            await self.redrawn()
            self.redraw(lambda: self.frame.param.update(file=b""))
            await self.redrawn()

    async def end(self) -> None:
        """Hear no more from this page, whatever its browser does, and close it once it has its last cues."""
        self._deaf = True
        await self.redrawn()
        self.close()

    def close(self) -> None:
        """At once. Its browser then opens a new session."""
        self._close()
        self.hang_up()

    def hang_up(self) -> None:
        for socket in list(self.sockets.values()):
            socket.close()

    def listen(self, component: Component, kinds: Any, act: Callable[[Any], object]) -> None:
        """Call `act` with each `FromBrowser` of these kinds. It may be slow, and may raise a Refusal."""
        component.on_msg(lambda event: self._receive(event.data, kinds, act))

    def _receive(self, text: object, kinds: Any, act: Callable[[Any], object]) -> None:
        if self._deaf:
            return
        try:
            sent = _Envelope.model_validate_json(text if isinstance(text, str) else "")
        except ValidationError:
            self.session.say(MALFORMED, problem=True)
            return

        def checked() -> object:
            if self._unanswered > MOST_UNANSWERED:
                raise Refusal("That is too much at once. Wait a moment.")
            try:
                message = _reader(kinds).validate_python(sent.message)
            except ValidationError:
                raise Refusal(MALFORMED) from None
            return act(message)

        # Tasks start in the order of their making, so what a user did first is done first.
        self.session.keep_until_done(asyncio.create_task(self._answer(sent.number, checked), context=Context()))

    async def _answer(self, number: int, act: Callable[[], object]) -> None:
        # Weakly, since every timer that the action sets keeps this until its time is up, even once it is cancelled.
        page = ref(self)
        progress_listener.set(lambda share: it.cue("working", number=number, share=share) if (it := page()) else None)
        self._unanswered += 1
        later = asyncio.get_running_loop().call_later
        self._awaiting_answer = self._awaiting_answer or later(ANSWER_AWAITED_SECONDS, self._stop_awaiting)
        refusal = await attempted(act)
        self._unanswered -= 1
        if refusal and str(refusal):
            self.session.say(str(refusal), problem=True)
        self.cue("answered", number=number, done=refusal is None)
        self._stop_awaiting()

    def _stop_awaiting(self) -> None:
        if self._awaiting_answer:
            self._awaiting_answer.cancel()
            self._awaiting_answer = None
            self.redraw()

    async def _hear(self, message: _ToFrame) -> None:
        match message:
            case ControlUsed(view=mount):
                if mount not in self.workers:
                    raise Refusal(MALFORMED)
                await self.workers[mount](message)
            case _Hello(browser=browser) if not self._greeted:
                await self._greet(browser)
            case _Shown(mounts=mounts, used=used):
                self._shown, self._used = mounts, used
                self.redraw(self._build_views)
            case _Link(fragment=fragment):
                self.session.link = fragment
            case _Accept(notice=self._notices) if (notice := self.session.notice) and notice.accept:
                self.session.notice = None
                if refusal := await attempted(notice.accept):
                    raise refusal
            case _Plain(do="leave"):  # The page has opened another session.
                self.hang_up()

    async def _greet(self, browser: Browser) -> None:
        self.session.greet(browser)
        self._greeted = True
        self.redraw(self._build_views)
        if self._owner is not None:
            await self.session.identify(self._owner)

    def _build_views(self) -> None:
        if self.session.identified and not self.frame.identified:
            self.session.state(UnitsSetting)
            language = self.session.state(LanguageSetting)
            language.param.watch(lambda event: self.cue("language", language=event.new), "chosen")
            if language.chosen or self.session.browser.chose_language:
                self.cue("language", language=language.chosen)
        for mount, kind in self._kinds.items() if self._greeted else ():
            is_wanted = kind.always or mount in self._used or kind in self._views
            if is_wanted and (self.session.identified or not kind.needs_person):
                self.view(kind).shown = mount in self._shown
        self.frame.identified = self.session.identified

    def _tell_views_of_reader(self) -> None:
        for view in list(self._views.values()):
            view.reader = self.session.reader

    def _show_notice(self, notice: Notice | None) -> None:
        if notice:
            self._notices += 1
            self.cue("notice", number=self._notices, text=notice.text, problem=notice.problem, offer=notice.offer)
        else:
            self.cue("withdraw", number=self._notices)

    async def _redraw(self) -> None:
        """All that has changed goes in one message."""
        for socket in list(self.sockets.values()):
            await socket_is_free(socket)
        if self._closed:
            return
        with (
            set_curdoc(self.document),
            pn.io.hold(self.document),
            ExitStack() as self._after_drawing,
        ):
            while self._undrawn:
                draw = next(iter(self._undrawn))
                del self._undrawn[draw]
                try:
                    with self.session.reader.reading():
                        draw()
                except Exception:
                    _log.exception("A view could not be drawn")
            if self._html:
                self.frame.html, self._html = json.dumps(self._html, ensure_ascii=False), {}
            if self._cues:
                self._redraws += 1
                self.frame.news, self._cues = json.dumps([self._redraws, self._cues]), []
            self._redraw_is_due = False

    def _close(self) -> None:
        self._closed = self._deaf = True
        self.session.close()
        self._views.clear()
        self.workers.clear()
        self._undrawn.clear()
        _pages.pop(self.document, None)
        _closed_pages.add(self)


def page_counts() -> tuple[int, int]:
    """Of those that are open, and of those that have closed and still take up memory."""
    return len(_pages), len(_closed_pages)


def page_of(document: Document) -> Page | None:
    """Until it has closed."""
    return _pages.get(document)
