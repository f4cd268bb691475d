"""The Class tab's bar and invitation, and the list of its views."""

from functools import partial

import param

from dashboard.session.state import uses
from dashboard.storage import classes, deleting, hand_in_list
from dashboard.storage.classes import Class
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.deleting.views import DeleteDialog
from dashboard.teacher.gradebook.views import Gradebook
from dashboard.teacher.hand_ins.views import HandIns, ImportDialog
from dashboard.teacher.invitation import Invitation
from dashboard.teacher.marking.opening import HandInOpener
from dashboard.teacher.marking.views import MarkingDialog
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View
from learning.classroom.limits import LONGEST_NAME
from model.errors import Refusal
from model.language.messages import Message, Plural, joined
from model.language.reader import isolated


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

    async def show_class(self, chosen: str) -> None:
        await self.classroom.show(self._class(chosen).id)

    async def add_class(self) -> None:
        added = await self.classroom.school.write("classes", classes.add_class, self.new_name)
        await self.classroom.show(added.id)
        self.new_name = ""
        self.dismiss("#adding-class")
        self.reveal("#invitation")

    async def set_units(self, class_id: int, units: str) -> None:
        """The teacher's own page goes with the class, since it may be on the projector."""
        await self.classroom.school.write("classes", classes.set_units, class_id, units)
        await self.classroom.refresh()
        self.classroom.units_setting.chosen = units or "metres"

    async def allow_what_if(self, class_id: int, ticked: str) -> None:
        await self.classroom.school.write("classes", classes.allow_what_if, class_id, ticked == "true")
        await self.classroom.refresh()

    async def allow_sound(self, class_id: int, ticked: str) -> None:
        await self.classroom.school.write("classes", classes.allow_sound, class_id, ticked == "true")
        await self.classroom.refresh()

    def type_name(self, name: str) -> None:
        self.renamed = name

    async def rename_class(self, class_id: int) -> None:
        name = self.classroom.shown.name if self.renamed is None else self.renamed
        await self.classroom.school.write("names", classes.rename_class, class_id, name)
        await self.classroom.refresh()
        self.renamed = None
        self.session.say(
            Message("The class is called {class_name} now.", class_name=isolated(self.classroom.shown.name))
        )

    async def renew_code(self, class_id: int) -> None:
        await self.classroom.school.write("classes", classes.renew_code, class_id)
        self.session.say(Message("The old code no longer works. Pupils who have joined stay in."))

    async def delete_class(self, class_id: int) -> None:
        classroom, name = self.classroom, isolated(self._class(str(class_id)).name)
        work = sum(it.hand_ins for it in (await classroom.school.read(hand_in_list.summaries, class_id)).values())
        text = Message(
            "This removes the class, its {pupils} and {hand_ins} from this computer, with all their saved work and "
            "marks. It cannot be undone.",
            pupils=Plural("{count} pupil", "{count} pupils", count=len(classroom.pupils)),
            hand_ins=Plural("{count} hand-in", "{count} hand-ins", count=work),
        )
        replaced = "" if classroom.classes[1:] else Message("A new, empty class takes its place.")
        self.page.view(DeleteDialog).ask(
            Message("Delete {name}?", name=name),
            joined((text, replaced)),
            partial(self._delete, class_id),
            done=Message("Deleted {name}.", name=name),
            focus="#class-settings",
        )

    async def _delete(self, class_id: int) -> None:
        await deleting.whole_class(self.classroom.school, class_id)
        self.dismiss("#setting-class")

    def _class(self, chosen: str) -> Class:
        found = next((it for it in self.classroom.classes if str(it.id) == chosen), None)
        if found is None:
            raise Refusal(classes.DELETED)
        return found

    @param.depends("classroom.wanted", watch=True)
    def _forget_typing(self) -> None:
        self.renamed = None

    @param.depends("classroom.hide_names", watch=True)
    def _withdraw_tables(self) -> None:
        self.page.view(TableDownloads).forget()


VIEWS: list[type[BaseView]] = [ClassBar, HandIns, Gradebook, MarkingDialog, ImportDialog, DeleteDialog]
