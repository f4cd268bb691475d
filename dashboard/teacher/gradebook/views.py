"""The gradebook of the class that is shown."""

from collections.abc import Callable

import param

from dashboard.session.state import uses
from dashboard.storage.roster import Pupil
from dashboard.teacher import export, grades
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.export import ClassWork
from dashboard.teacher.grades import Grade
from dashboard.teacher.hand_ins.state import ClassHandIns
from dashboard.teacher.marking.views import MarkingDialog
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import View
from learning.exports.tables import Table
from model.language.messages import Message, joined


class Gradebook(View):
    mount = "gradebook"
    template = "teacher/gradebook/gradebook.html"
    page_size, most_columns = 48, 10

    classroom = uses(Classroom)
    class_hand_ins = uses(ClassHandIns)
    progress = uses(ClassProgress)
    pupils_page = param.Integer(0)
    columns_page = param.Integer(0, doc="Counted back from the latest assignments.")

    @property
    def titles(self) -> dict[int | None, str]:
        """By assignment, oldest first."""
        found: dict[int | None, str] = {None: grades.OWN_WORK} if self.class_hand_ins.senders[None] else {}
        return found | {it.id: self.classroom.masked(it.title) for it in self.classroom.shown.assignments}

    @property
    def columns_on_page(self) -> list[int | None]:
        return list(self.titles)[::-1][self.columns_page * self.most_columns :][: self.most_columns][::-1]

    @property
    def pupils_on_page(self) -> list[Pupil]:
        return self.classroom.pupils[self.pupils_page * self.page_size :][: self.page_size]

    def turn_to(self, page: int) -> None:
        self.pupils_page = page

    def turn_columns(self, page: int) -> None:
        self.columns_page = page

    async def view(self, hand_in: int, assignment_id: int | None) -> None:
        """The next is the next pupil's, for the same assignment."""
        found = (self.grades(pupil).get(assignment_id) for pupil in self.classroom.pupils)
        await self.page.view(MarkingDialog).marking.view(hand_in, [it.latest.id for it in found if it])

    async def export(self, class_id: int) -> None:
        await self._download(class_id, Message("gradebook", context="file name"), export.marks_table)

    async def export_answers(self, class_id: int) -> None:
        await self._download(class_id, Message("answers", context="file name"), export.answers_table)

    def steps_done(self) -> dict[int, dict[int, int]]:
        """By assignment and pupil."""
        return {it.id: self.progress.steps_done(it) for it in self.classroom.shown.assignments if it.steps > 1}

    def grades(self, pupil: Pupil) -> dict[int | None, Grade]:
        return grades.grades((self.class_hand_ins.by_pupil or {}).get(pupil.id, ()))

    async def _download(self, class_id: int, what: str, table: Callable[[ClassWork], Table]) -> None:
        found = await self.classroom.read_for_export(export.Selection(class_id))
        title = joined([*(it.name for it in found.classes), what])
        await self.page.view(TableDownloads).download(title, lambda: [table(found)], several=False)

    @param.depends(
        "shown",
        "classroom.shown",
        "classroom.pupils",
        "class_hand_ins.by_pupil",
        "pupils_page",
        "columns_page",
        watch=True,
    )
    def _follow(self) -> None:
        if self.columns_page and self.columns_page * self.most_columns >= len(self.titles):
            self.columns_page = 0
        if self.pupils_page * self.page_size >= len(self.classroom.pupils):
            self.pupils_page = 0
        shown = self.columns_on_page if self.shown else []
        self.progress.watch(
            self.mount, [it for it in self.classroom.shown.assignments if it.id in shown and it.steps > 1]
        )
