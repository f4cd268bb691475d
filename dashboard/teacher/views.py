"""The Class tab's bar and invitation, and the list of its views."""

from functools import partial

import param

from dashboard.classroom import classes, listing
from dashboard.classroom.classes import Class
from dashboard.classroom.limits import LONGEST_NAME
from dashboard.exports.views import TableFiles
from dashboard.shell.page import Page
from dashboard.shell.view import Part, View
from dashboard.teacher.deleting import Deleting
from dashboard.teacher.gradebook import Gradebook
from dashboard.teacher.hand_ins import HandIns, ImportDialog
from dashboard.teacher.invitation import Invitation
from dashboard.teacher.opening import Opening
from dashboard.teacher.room import Room
from dashboard.teacher.sifting import EVERY
from dashboard.teacher.viewing import Viewing
from dashboard.visit.state import uses
from learning.words.wording import counted, isolated
from model.errors import Refusal


class ClassBar(View):
    """Built at once: links from any tab need the pupils' address, and a comparison must follow Hide names."""

    mount = "class"
    template = "teacher/bar.html"
    always = True
    longest_name = LONGEST_NAME

    room = uses(Room)
    invitation = uses(Invitation)
    new_name = param.String()
    renamed: str | None = param.String(None, doc="The shown class's name as typed.")  # type: ignore[assignment]

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.visit.state(Opening)

    def hide_names(self, hidden: str) -> None:
        self.room.set_hiding(hidden == "true")

    def show_class(self, chosen: str) -> None:
        self.room.show(None if chosen == EVERY else self._class(chosen).id, every_class=chosen == EVERY)

    async def teach(self, chosen: str) -> None:
        await self.room.school.write("classes", classes.teach, self._class(chosen).id)
        await self._show_taught()
        self.visit.say(f"{isolated(self.room.taught.name)} can join and hand in now. Other classes cannot.")

    async def add_class(self) -> None:
        await self.room.school.write("classes", classes.add_class, self.new_name)
        await self._show_taught()
        self.new_name = ""
        self.dismiss("#adding-class")

    def type_name(self, name: str) -> None:
        self.renamed = name

    async def rename_class(self, class_id: int) -> None:
        name = self.room.shown.name if self.renamed is None else self.renamed
        await self.room.school.write("classes", classes.rename_class, class_id, name)
        await self.room.refresh()
        self.visit.say(f"The class is called {isolated(self.room.shown.name)} now.")

    async def renew_code(self, class_id: int) -> None:
        await self.room.school.write("classes", classes.renew_code, class_id)
        self.visit.say("The old code no longer works. Pupils who have joined stay in.")

    async def delete_class(self, class_id: int) -> None:
        room, name = self.room, isolated(self._class(str(class_id)).name)
        work = sum(it.hand_ins for it in (await room.school.read(listing.standings, class_id)).values())
        text = (
            f"This removes the class, its {counted(len(room.pupils), 'pupil')} and {counted(work, 'hand-in')} from "
            "this computer, with all their saved work and marks. It cannot be undone."
        )
        text += " A new, empty class takes its place." if class_id == room.taught.id else ""
        delete = partial(self._delete, class_id)
        self.page.view(Deleting).ask(f"Delete {name}?", text, delete, done=f"Deleted {name}.", focus="#class-settings")

    async def _delete(self, class_id: int) -> None:
        await self.room.school.write("deletion", classes.delete_class, class_id)
        self.dismiss("#setting-class")

    async def _show_taught(self) -> None:
        await self.room.refresh()
        self.room.show(None)

    def _class(self, chosen: str) -> Class:
        found = next((it for it in self.room.classes if str(it.id) == chosen), None)
        if found is None:
            raise Refusal("That class has been deleted.")
        return found

    @param.depends("room.shown", watch=True)
    def _forget_typing(self) -> None:
        self.renamed = None

    @param.depends("room.hide_names", watch=True)
    def _withdraw_tables(self) -> None:
        self.page.view(TableFiles).forget()


VIEWS: list[type[Part]] = [ClassBar, HandIns, Gradebook, Viewing, ImportDialog, Deleting]
