"""The classes as a teacher's page sees them, and what it may call their pupils."""

from sqlite3 import Connection
from typing import Any

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from dashboard.storage import classes, roster
from dashboard.storage.classes import Class
from dashboard.storage.roster import Pupil
from dashboard.storage.school import School
from dashboard.storage.store import SOMETHING_LOST
from dashboard.teacher import export
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.hidden_names import MASK, masking, shown_name, without_part_names
from dashboard.teacher.ordering import in_order

_HIDDEN = "teacher.hide_names"


class _HideNames(param.Parameterized):
    """Shared by all the teacher's pages, since any of them may be on the projector."""

    drawn = param.Boolean()


class Classroom(State):
    units_setting = uses(UnitsSetting)
    classes: list[Class] = held([], doc="Oldest first. All are open.")
    shown: Class = held(doc="The one that this page is looking at, and that its controls act on.")
    wanted: int = held(doc="Its id.")
    pupils: list[Pupil] = held([], doc="Of the shown class, in the order of `name_of`.")
    everyone: dict[int, Pupil] = held({}, doc="Of every class, by id, in the same order.")
    joined: dict[int, int] = held({}, doc="By class, how many have come in at a device, and are not only listed.")
    is_read = param.Boolean(doc="Whether the pupils have been read from the store yet.")
    hide_names = param.Boolean()
    warning = param.String(doc="Why nothing can be stored, if so.")
    lost = param.String(doc="That some change could not be stored, if so.")

    def __init__(self, session: Session) -> None:
        self.school = school = session.shared(School)
        super().__init__(session, shown=school.last_shown)
        self._mask = masking([])
        if session.locker.note(_HIDDEN, session.browser.remembers.get("hide_names") is True):
            self.set_hiding(True)
        hide_names_setting = session.shared(_HideNames)
        self.hide_names = hide_names_setting.drawn
        self.remember_for_page("wanted")
        self._arrange(wanted=self.wanted or school.last_shown.id)
        session.watch(hide_names_setting, lambda: self._arrange(hide_names=hide_names_setting.drawn), "drawn")
        session.watch(school.store, lambda: session.start(self.look_again()), "problem", "lost")
        follow_gathered(session, self.refresh, "classes", "pupils", "names", "deletion")

    def name_of(self, pupil: Pupil) -> str:
        return shown_name(pupil, hidden=self.hide_names)

    def masked(self, text: str) -> str:
        """Free text, such as a conclusion, without pupils' names if those are hidden."""
        if not (self.hide_names and text):
            return text
        return self._mask(text) if self.is_read else MASK  # Any word may be a name.

    def about_parts(self, text: str) -> str:
        """A sentence of ours about a pupil's machine, without the names given to its parts if names are hidden."""
        return without_part_names(text) if self.hide_names else text

    def set_hiding(self, hidden: bool) -> None:
        self.session.locker.set_note(_HIDDEN, hidden)
        self.session.shared(_HideNames).drawn = hidden

    async def show(self, class_id: int) -> None:
        """The teacher's next page opens on it too."""
        self._arrange(wanted=class_id)
        await self.school.write("looking", classes.look_at, class_id)

    async def read_for_export(self, selection: export.Selection) -> export.ClassWork:
        """Without names if those are hidden, even if they were hidden meanwhile."""
        fetch = export.reader_of(self.school.store)
        found = await self.session.jobs.do(export.read, fetch, selection, named=not self.hide_names)
        return found if found.named != self.hide_names else await self.read_for_export(selection)

    async def refresh(self) -> None:
        """It follows the school by itself. Await this after a write, to have the result at once."""
        self._arrange(**await self.school.read(_everything))
        await self.look_again()

    async def look_again(self) -> None:
        self.warning = await self.school.look_again() or self.school.store.problem
        self.lost = SOMETHING_LOST if self.school.store.lost else ""

    def _arrange(self, **news: Any) -> None:
        news["classes"] = list(self.school.classes.values())
        now = self.param.values() | news
        order = sorted(now["everyone"].values(), key=lambda it: in_order(shown_name(it, hidden=now["hide_names"])))
        shown = self.school.classes.get(now["wanted"], self.school.last_shown)
        news |= {"shown": shown, "wanted": shown.id, "everyone": {pupil.id: pupil for pupil in order}}
        news["pupils"] = [pupil for pupil in order if pupil.class_id == shown.id]
        if news["everyone"] != self.everyone:
            self._mask = masking(pupil.name for pupil in order)
        if now["hide_names"] and not self.hide_names:
            self.session.notice = None
        reordered = list(news["everyone"]) != list(self.everyone)
        self.param.update({name: it for name, it in news.items() if reordered or it != getattr(self, name)})


def _everything(db: Connection) -> dict[str, Any]:
    everyone = {pupil.id: pupil for pupil in roster.pupils(db)}
    return {"joined": roster.count_joined(db), "everyone": everyone, "is_read": True}
