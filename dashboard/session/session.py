"""One open page, without its HTML: who is at it, their state, their slow work, and what they are told."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from contextvars import Context
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, cast

import param
from pydantic import BaseModel, Field, JsonValue

from dashboard.params import held
from dashboard.session.jobs import Jobs
from dashboard.session.scheduler import Abandoned, Requester, Scheduler
from dashboard.storage.locker import Locker, Lockers
from dashboard.storage.people import OWNER
from dashboard.storage.store import SOMETHING_LOST
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader
from model.units import METRES
from translations import languages

_Thing = TypeVar("_Thing")
_log = logging.getLogger(__name__)
_SCHEDULER = Scheduler()

OUR_FAULT = Message("That did not work. The fault is in chainlab, not in your work.")


class Browser(BaseModel):
    """What a page says of itself when it connects."""

    page: str = Field(default="page", max_length=40)
    """New each time that it is loaded, and the same after a lost connection."""
    before: str = Field(default="", max_length=40)
    """The page that its tab held last."""
    decimal_comma: bool = False
    language: str = "en"
    """These two are the browser's own, which its spreadsheets are likely to share."""
    page_language: str = Field(default="en", max_length=10)
    chose_language: bool = False
    """Whether the page's address names that."""
    decimal_mark: Literal[".", ","] = "."
    """Of the page's language, as it is written where the browser is."""
    secure: bool = True
    """If not, as at a classroom's plain-HTTP address, only some kinds of file can be downloaded."""
    remembers: dict[str, JsonValue] = Field(default={}, max_length=8)
    """What the device keeps for a feature, such as a pupil's key."""
    memory: dict[str, str] = Field(default={}, max_length=100)
    """What its earlier sessions gave it to hold: see `Memory`."""


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    problem: bool = False
    offer: str = ""
    """The label of a button, such as Undo, which calls `accept`."""
    accept: Callable[[], object] | None = None


class Session(param.Parameterized):
    identified = param.Boolean(doc="Whether it is known whose work this page holds. It never holds another's.")
    present = param.Boolean(True, doc="False once the page has closed or lost its connection.")
    link = param.String(doc="The fragment of the page's address, until some state has used it.")
    reader: Reader = held(Reader(units=METRES), doc="The page's language and the person's units.")
    notice: Notice | None = held(doc="The latest, or None if that has been withdrawn.")

    def __init__(self, shared: list[object], address: str = "") -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.address, self.browser = address, Browser()
        self.pupils_address = ""
        """For links, if not the page's own. The teacher's is 127.0.0.1, which on a pupil's device is that device."""
        self.lasting_jobs = Jobs(_SCHEDULER, Requester())
        """Slow work that is worth finishing though the page has closed. It has until the session is dropped."""
        self.jobs = self.lasting_jobs.group()
        """Slow work for the page, given up as soon as that closes."""
        self.at_close = ExitStack()
        self._shared, self._states = shared, dict[type, object]()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._locker: Locker | None = None
        self._identifying = False

    def greet(self, browser: Browser) -> None:
        self.browser = browser
        if browser.page_language in languages():
            self.reader = Reader(browser.page_language, browser.decimal_mark, self.reader.units)

    def shared(self, kind: type[_Thing]) -> _Thing:
        """The server's one object of this kind. One that it did not start with is made, with no arguments."""
        if not any(isinstance(thing, kind) for thing in self._shared):
            self._shared.append(kind())
        return next(thing for thing in self._shared if isinstance(thing, kind))

    def state(self, kind: Callable[["Session"], _Thing]) -> _Thing:
        """This page's one `State` of a kind, made when it is first wanted."""
        key = cast(type, kind)
        if key not in self._states:
            self._states[key] = kind(self)
        return cast(_Thing, self._states[key])

    @property
    def locker(self) -> Locker:
        if self._locker is None:
            raise Refusal("Say who you are first.")
        return self._locker

    async def identify(self, person_id: int) -> None:
        if self._identifying:
            raise Refusal("Someone is at this page already. Reload it.")
        lockers, self._identifying = self.shared(Lockers), True
        try:
            self._locker = await lockers.open(person_id)
        except Refusal:
            self._identifying = False
            raise
        self.at_close.callback(lockers.close, self._locker)
        if person_id == OWNER:
            self.watch(lockers.store, lambda: self.say(SOMETHING_LOST, problem=True), "lost")
        if self.present:
            self._locker.pages.append(self.browser.page)
        self.identified = True

    def watch(self, source: param.Parameterized, changed: Callable[[], object], *names: str) -> None:
        """Follow Params of something that outlives this page, for as long as the page lives."""
        self.at_close.callback(source.param.unwatch, source.param.watch(lambda *_: changed(), list(names)))

    def say(
        self, text: str, *, problem: bool = False, offer: str = "", accept: Callable[[], object] | None = None
    ) -> None:
        self.notice = Notice(text, problem, offer, accept)

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Do something that nobody waits for. If it is refused, that is said."""
        task = asyncio.create_task(self._reported(work), context=Context())
        self.keep_until_done(task)
        task.add_done_callback(lambda _: work.close())  # in case it never began
        return task

    def keep_until_done(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def settled(self) -> None:
        """Until nothing is under way."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def leave(self) -> None:
        self.jobs.abandon()
        if self.present and self._locker:
            self._locker.pages.remove(self.browser.page)
        self.present = False

    def close(self) -> None:
        self.leave()
        for task in self._tasks:
            task.cancel()
        self.at_close.close()
        self._states.clear()

    async def _reported(self, work: Coroutine[Any, Any, object]) -> None:
        if refusal := await attempted(lambda: work):
            self.say(str(refusal), problem=True)


async def attempted(act: Callable[[], object]) -> Refusal | None:
    """Call something, and wait for it if it is slow. Work that is given up is no failure."""
    try:
        if inspect.iscoroutine(result := act()):
            await result
    except Abandoned:
        pass
    except Refusal as refusal:
        return refusal
    except Exception:
        _log.exception("A page's action failed")
        return Refusal(OUR_FAULT)
    return None
