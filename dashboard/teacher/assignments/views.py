import param

from dashboard.params import held
from dashboard.session.lessons import LessonList
from dashboard.session.state import uses
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.classroom import Classroom
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.page import Page
from dashboard.ui.view import View
from learning.lessons import library


class AssignmentsView(View):
    mount = "class-lessons"
    template = "teacher/assignments/board.html"

    classroom = uses(Classroom)
    lesson_list = uses(LessonList)
    assignments = uses(Assignments)
    following = uses(ClassProgress)

    titles: dict[str, str] = held({}, doc="Of the shipped lessons.")
    deleting = param.Integer(0, doc="The set lesson whose deletion waits to be confirmed.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.session.start(self._load())

    def ask_to_delete(self, lesson_id: int) -> None:
        self.deleting = lesson_id

    async def export(self, lesson_id: int) -> None:
        await self.following.refresh()
        if chosen := next((it for it in self.classroom.shown.lessons if it.id == lesson_id), None):
            title, table = (
                f"{self.classroom.shown.name} {self.classroom.masked(chosen.title)}",
                self.following.answers(chosen),
            )
            await self.page.view(TableDownloads).download(title, lambda: [table], several=False)

    async def _load(self) -> None:
        self.titles = await self.session.jobs.do(lambda: {name: library.load(name).title for name in library.NAMES})

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.following.watch(self.mount, self.shown)


VIEWS = [AssignmentsView]
