"""The classes as a teacher's page sees them, and what it may call their pupils."""

import re
import unicodedata
from sqlite3 import Connection
from typing import Any

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from dashboard.storage import classes, roster, tasks
from dashboard.storage.classes import Class
from dashboard.storage.roster import Pupil
from dashboard.storage.school import School
from dashboard.storage.store import SOMETHING_LOST
from dashboard.storage.tasks import Task
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.hidden_names import masking, shown_name

_HIDDEN = "teacher.hide_names"


class _HideNames(param.Parameterized):
    """Shared by all the teacher's pages, since any of them may be on the projector."""

    drawn = param.Boolean()


class Classroom(State):
    units_setting = uses(UnitsSetting)
    classes: list[Class] = held([], doc="Oldest first.")
    taught: Class = held(doc="The one that can join and hand in.")
    shown: Class = held(doc="The one being taught, unless the teacher is looking at another.")
    wanted: int | None = held(doc="The id of that other.")
    every_class = param.Boolean(doc="Whether the hand-ins of every class are listed.")
    pupils: list[Pupil] = held([], doc="Of the shown class, in the order of `name_of`.")
    everyone: dict[int, Pupil] = held({}, doc="Of every class, by id, in the same order.")
    tasks: dict[int, list[Task]] = held({}, doc="By class, oldest first. Empty until the first refresh.")
    joined = param.Integer(doc="How many of the class being taught have come in at a device, and are not only listed.")
    hide_names = param.Boolean()
    warning = param.String(doc="Why nothing can be stored, if so.")
    lost = param.String(doc="That some change could not be stored, if so.")

    def __init__(self, session: Session) -> None:
        self.school = school = session.shared(School)
        super().__init__(session, classes=[school.taught], taught=school.taught, shown=school.taught)
        self._mask = masking([])
        if session.locker.note(_HIDDEN, session.browser.remembers.get("hide_names") is True):
            self.set_hiding(True)
        hide_names_setting = session.shared(_HideNames)
        self.hide_names = hide_names_setting.drawn
        self.remember_for_page("wanted", "every_class")
        session.watch(hide_names_setting, lambda: self._arrange(hide_names=hide_names_setting.drawn), "drawn")
        session.watch(school.store, lambda: session.start(self.look_again()), "problem", "lost")
        follow_gathered(session, self.refresh, "classes", "pupils", "names", "deletion")

    def name_of(self, pupil: Pupil) -> str:
        return shown_name(pupil, hidden=self.hide_names)

    def masked(self, text: str) -> str:
        """Free text, such as a conclusion, without pupils' names if those are hidden."""
        return self._mask(text) if self.hide_names else text

    def task(self, class_id: int, task_id: int | None) -> Task | None:
        return next((task for task in self.tasks.get(class_id, ()) if task.id == task_id), None)

    def set_hiding(self, hidden: bool) -> None:
        self.session.locker.set_note(_HIDDEN, hidden)
        self.session.shared(_HideNames).drawn = hidden

    def show(self, class_id: int | None, *, every_class: bool = False) -> None:
        """None follows the class being taught."""
        self._arrange(wanted=None if class_id == self.taught.id else class_id, every_class=every_class)

    async def refresh(self) -> None:
        """It follows the school by itself. Await this after a write, to have the result at once."""
        self._arrange(**await self.school.read(_everything))
        await self.look_again()

    async def look_again(self) -> None:
        self.warning = await self.school.look_again() or self.school.store.problem
        self.lost = SOMETHING_LOST if self.school.store.lost else ""

    def _arrange(self, **news: Any) -> None:
        now = self.param.values() | news
        order = sorted(now["everyone"].values(), key=lambda it: in_order(shown_name(it, hidden=now["hide_names"])))
        shown = next((found for found in now["classes"] if found.id == now["wanted"]), now["taught"])
        news |= {"shown": shown, "everyone": {pupil.id: pupil for pupil in order}}
        news["pupils"] = [pupil for pupil in order if pupil.class_id == shown.id]
        if news["everyone"] != self.everyone:
            self._mask = masking(pupil.name for pupil in order)
        if now["hide_names"] and not self.hide_names:
            self.session.notice = None
        reordered = list(news["everyone"]) != list(self.everyone)
        self.param.update({name: it for name, it in news.items() if reordered or it != getattr(self, name)})


def _everything(db: Connection) -> dict[str, Any]:
    found = classes.every_class(db)
    return {
        "classes": sorted(found, key=lambda it: it.id),
        "taught": found[0],
        "joined": roster.count_joined(db, found[0].id),
        "everyone": {pupil.id: pupil for pupil in roster.pupils(db)},
        "tasks": {it.id: tasks.of_class(db, it.id) for it in found},
    }


def in_order(text: str) -> list[str | int]:
    """A key for sorting: Pupil 2 comes before Pupil 10, and Émile beside Emil."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", plain))]
