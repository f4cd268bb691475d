"""The Class tab's bar and invitation, and the list of its views."""

from functools import partial

import param

from dashboard.session.state import uses
from dashboard.storage import classes, hand_in_list
from dashboard.storage.classes import Class
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.deleting.views import DeleteDialog
from dashboard.teacher.gradebook.views import Gradebook
from dashboard.teacher.hand_ins.filters import EVERY
from dashboard.teacher.hand_ins.views import HandIns, ImportDialog
from dashboard.teacher.invitation import Invitation
from dashboard.teacher.marking.opening import HandInOpener
from dashboard.teacher.marking.views import MarkingDialog
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View
from learning.classroom.limits import LONGEST_NAME
from learning.words.wording import counted, isolated
from model.errors import Refusal


class ClassBar(View):
    """Built at once: links from any tab need the pupils' address, and a comparison must follow Hide names."""

    mount = "class"
    template = "teacher/bar.html"
    always = True
    longest_name = LONGEST_NAME

    classroom = uses(Classroom)
    invitation = uses(Invitation)
    new_name = param.String()
    renamed: str | None = param.String(None, doc="The shown class's name as typed.")  # type: ignore[assignment]

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.session.state(HandInOpener)

    def hide_names(self, hidden: str) -> None:
        self.classroom.set_hiding(hidden == "true")

    def show_class(self, chosen: str) -> None:
        self.classroom.show(None if chosen == EVERY else self._class(chosen).id, every_class=chosen == EVERY)

    async def teach(self, chosen: str) -> None:
        await self.classroom.school.write("classes", classes.teach, self._class(chosen).id)
        await self._show_taught()
        self.session.say(f"{isolated(self.classroom.taught.name)} can join and hand in now. Other classes cannot.")

    async def add_class(self) -> None:
        await self.classroom.school.write("classes", classes.add_class, self.new_name)
        await self._show_taught()
        self.new_name = ""
        self.dismiss("#adding-class")

    def type_name(self, name: str) -> None:
        self.renamed = name

    async def rename_class(self, class_id: int) -> None:
        name = self.classroom.shown.name if self.renamed is None else self.renamed
        await self.classroom.school.write("classes", classes.rename_class, class_id, name)
        await self.classroom.refresh()
        self.session.say(f"The class is called {isolated(self.classroom.shown.name)} now.")

    async def renew_code(self, class_id: int) -> None:
        await self.classroom.school.write("classes", classes.renew_code, class_id)
        self.session.say("The old code no longer works. Pupils who have joined stay in.")

    async def delete_class(self, class_id: int) -> None:
        classroom, name = self.classroom, isolated(self._class(str(class_id)).name)
        work = sum(it.hand_ins for it in (await classroom.school.read(hand_in_list.summaries, class_id)).values())
        text = (
            f"This removes the class, its {counted(len(classroom.pupils), 'pupil')} and {counted(work, 'hand-in')} "
            "from this computer, with all their saved work and marks. It cannot be undone."
        )
        text += " A new, empty class takes its place." if class_id == classroom.taught.id else ""
        delete = partial(self._delete, class_id)
        self.page.view(DeleteDialog).ask(
            f"Delete {name}?", text, delete, done=f"Deleted {name}.", focus="#class-settings"
        )

    async def _delete(self, class_id: int) -> None:
        await self.classroom.school.write("deletion", classes.delete_class, class_id)
        self.dismiss("#setting-class")

    async def _show_taught(self) -> None:
        await self.classroom.refresh()
        self.classroom.show(None)

    def _class(self, chosen: str) -> Class:
        found = next((it for it in self.classroom.classes if str(it.id) == chosen), None)
        if found is None:
            raise Refusal("That class has been deleted.")
        return found

    @param.depends("classroom.shown", watch=True)
    def _forget_typing(self) -> None:
        self.renamed = None

    @param.depends("classroom.hide_names", watch=True)
    def _withdraw_tables(self) -> None:
        self.page.view(TableDownloads).forget()


VIEWS: list[type[BaseView]] = [ClassBar, HandIns, Gradebook, MarkingDialog, ImportDialog, DeleteDialog]
