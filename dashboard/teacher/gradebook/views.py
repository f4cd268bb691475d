"""The gradebook of the class that is shown."""

import param

from dashboard.session.state import uses
from dashboard.storage.roster import Pupil
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.gradebook import grades
from dashboard.teacher.gradebook.grades import Column, Grade
from dashboard.teacher.hand_ins.state import ClassHandIns
from dashboard.teacher.marking.views import MarkingDialog
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import View


class Gradebook(View):
    mount = "gradebook"
    template = "teacher/gradebook/gradebook.html"
    page_size, most_tasks = 48, 10

    classroom = uses(Classroom)
    class_hand_ins = uses(ClassHandIns)
    progress = uses(ClassProgress)
    pupils_page = param.Integer(0)
    tasks_page = param.Integer(0, doc="Counted back from the latest tasks.")

    @property
    def titles(self) -> dict[Column, str]:
        """Tasks and then lessons, each oldest first."""
        classroom, by_pupil = self.classroom, self.class_hand_ins.by_pupil or {}
        loose = any(it.task_id is None for pupil in classroom.pupils for it in by_pupil.get(pupil.id, ()))
        found: dict[Column, str] = {None: "No task"} if loose else {}
        found |= {task.id: classroom.masked(task.title) for task in classroom.tasks.get(classroom.shown.id, ())}
        return found | {
            it.reference.lesson_key: f"{classroom.masked(it.title)}: steps done of {it.steps}"
            for it in classroom.shown.lessons
        }

    @property
    def tasks_on_page(self) -> list[Column]:
        return list(self.titles)[::-1][self.tasks_page * self.most_tasks :][: self.most_tasks][::-1]

    @property
    def pupils_on_page(self) -> list[Pupil]:
        return self.classroom.pupils[self.pupils_page * self.page_size :][: self.page_size]

    def turn_to(self, page: int) -> None:
        self.pupils_page = page

    def turn_tasks(self, page: int) -> None:
        self.tasks_page = page

    async def view(self, hand_in: int, task_id: int | None) -> None:
        """The next is the next pupil's, for the same task."""
        column = [grade.latest.id for pupil in self.classroom.pupils if (grade := self.grades(pupil).get(task_id))]
        await self.page.view(MarkingDialog).marking.view(hand_in, column)

    async def export(self) -> None:
        await self.class_hand_ins.refresh()
        await self.progress.refresh()
        classroom, done = self.classroom, self.steps_done()
        pupils: list[tuple[str, dict[Column, str]]] = []
        for pupil in classroom.pupils:
            pupils.append(
                (classroom.name_of(pupil), {task: classroom.masked(it.mark) for task, it in self.grades(pupil).items()})
            )
            pupils[-1][1].update(
                {lesson: str(counts[pupil.id]) for lesson, counts in done.items() if pupil.id in counts}
            )
        table = grades.table(self.titles, pupils)
        await self.page.view(TableDownloads).download(
            f"{classroom.shown.name} gradebook", lambda: [table], several=False
        )

    async def export_answers(self) -> None:
        await self.progress.refresh()
        title, table = (
            f"{self.classroom.shown.name} lesson answers",
            self.progress.answers(*self.classroom.shown.lessons),
        )
        await self.page.view(TableDownloads).download(title, lambda: [table], several=False)

    def steps_done(self) -> dict[str, dict[int, int]]:
        return {it.reference.lesson_key: self.progress.steps_done(it) for it in self.classroom.shown.lessons}

    def grades(self, pupil: Pupil) -> dict[int | None, Grade]:
        return grades.grades((self.class_hand_ins.by_pupil or {}).get(pupil.id, ()))

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.progress.watch(self.mount, self.shown)

    @param.depends(
        "classroom.shown",
        "classroom.pupils",
        "classroom.tasks",
        "class_hand_ins.by_pupil",
        "pupils_page",
        "tasks_page",
        watch=True,
    )
    def _leave_empty_pages(self) -> None:
        if self.tasks_page and self.tasks_page * self.most_tasks >= len(self.titles):
            self.tasks_page = 0
        if self.pupils_page * self.page_size >= len(self.classroom.pupils):
            self.pupils_page = 0
