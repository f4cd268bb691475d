"""The classes as a teacher's page sees them, and what it may call their pupils."""

import asyncio
import re
import unicodedata
from collections.abc import Awaitable, Callable
from sqlite3 import Connection
from typing import Any

import param

from dashboard.classroom import classes, register, tasks
from dashboard.classroom.classes import Class
from dashboard.classroom.hiding import masking, shown_name
from dashboard.classroom.register import Pupil
from dashboard.classroom.school import School, Topic
from dashboard.classroom.tasks import Task
from dashboard.params import held
from dashboard.visit.state import State
from dashboard.visit.visit import Visit

GATHER_SECONDS = 0.25
_HIDDEN = "teacher.hide_names"


class _Curtain(param.Parameterized):
    """Shared by all the teacher's pages, since any of them may be on the projector."""

    drawn = param.Boolean()


def follow_gathered(visit: Visit, refresh: Callable[[], Awaitable[object]], *topics: Topic) -> None:
    """Refresh now and after each change. A class acts all at once, so later changes are gathered for a moment."""
    running = stale = False

    async def catch_up() -> None:
        nonlocal running, stale
        try:
            while stale:
                stale = False
                await refresh()
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            running = False

    def changed() -> None:
        nonlocal running, stale
        stale = True
        if not running:
            running = True
            visit.start(catch_up())

    visit.at_close.callback(visit.shared(School).follow(changed, *topics))
    changed()


class Room(State):
    classes: list[Class] = held([], doc="Oldest first.")
    taught: Class = held(doc="The one that can join and hand in.")
    shown: Class = held(doc="The one being taught, unless the teacher is looking at another.")
    pupils: list[Pupil] = held([], doc="Of the shown class, in the order of `name_of`.")
    everyone: dict[int, Pupil] = held({}, doc="Of every class, by id, in the same order.")
    tasks: dict[int, list[Task]] = held({}, doc="By class, oldest first.")
    hide_names = param.Boolean()
    warning = param.String(doc="Why nothing can be stored, if so.")

    def __init__(self, visit: Visit) -> None:
        self.school = school = visit.shared(School)
        curtain, taught = visit.shared(_Curtain), school.taught
        curtain.drawn = visit.locker.note(_HIDDEN, False)
        super().__init__(visit, classes=[taught], taught=taught, shown=taught, hide_names=curtain.drawn)
        self._wanted: int | None = None
        visit.watch(curtain, lambda: self._arrange(hide_names=curtain.drawn), "drawn")
        visit.watch(school.store, lambda: visit.start(self.look_again()), "problem")
        follow_gathered(visit, self.refresh, "classes", "pupils", "names", "deletion")

    def name_of(self, pupil: Pupil) -> str:
        return shown_name(pupil, hidden=self.hide_names)

    def masked(self, text: str) -> str:
        """Free text, such as a conclusion, without pupils' names if those are hidden."""
        return self._mask(text) if self.hide_names else text

    def set_hiding(self, hidden: bool) -> None:
        self.visit.locker.set_note(_HIDDEN, hidden)
        self.visit.shared(_Curtain).drawn = hidden

    def show(self, class_id: int | None) -> None:
        """None follows the class being taught."""
        self._wanted = None if class_id == self.taught.id else class_id
        self._arrange()

    async def refresh(self) -> None:
        """It follows the school by itself. Await this after a write, to have the result at once."""
        self._arrange(**await self.school.read(_everything))
        await self.look_again()

    async def look_again(self) -> None:
        self.warning = await self.school.look_again() or self.school.store.problem

    def _arrange(self, **news: Any) -> None:
        now = self.param.values() | news
        order = sorted(now["everyone"].values(), key=lambda it: _in_order(shown_name(it, hidden=now["hide_names"])))
        shown = next((found for found in now["classes"] if found.id == self._wanted), now["taught"])
        news |= {"shown": shown, "everyone": {pupil.id: pupil for pupil in order}}
        news["pupils"] = [pupil for pupil in order if pupil.class_id == shown.id]
        if news["everyone"] != self.everyone:
            self._mask = masking(pupil.name for pupil in order)
        if now["hide_names"] and not self.hide_names:
            self.visit.notice = None
        reordered = list(news["everyone"]) != list(self.everyone)
        self.param.update({name: it for name, it in news.items() if reordered or it != getattr(self, name)})

    _mask: Callable[[str], str] = str


def _everything(db: Connection) -> dict[str, Any]:
    found = classes.every_class(db)
    return {
        "classes": sorted(found, key=lambda it: it.id),
        "taught": found[0],
        "everyone": {pupil.id: pupil for pupil in register.pupils(db)},
        "tasks": {it.id: tasks.of_class(db, it.id) for it in found},
    }


def _in_order(name: str) -> list[str | int]:
    """Pupil 2 comes before Pupil 10, and Émile beside Emil."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", plain))]
