"""The gradebook of the class that is shown."""

import param

from dashboard.classroom import gradebook
from dashboard.classroom.gradebook import Column, Grade
from dashboard.classroom.register import Pupil
from dashboard.exports.views import TableFiles
from dashboard.shell.view import View
from dashboard.teacher.ledger import Ledger
from dashboard.teacher.progress import ClassProgress
from dashboard.teacher.room import Room
from dashboard.teacher.viewing import Viewing
from dashboard.visit.state import uses


class Gradebook(View):
    mount = "gradebook"
    template = "teacher/gradebook.html"
    page_size, most_tasks = 48, 10

    room = uses(Room)
    ledger = uses(Ledger)
    progress = uses(ClassProgress)
    pupils_page = param.Integer(0)
    tasks_page = param.Integer(0, doc="Counted back from the latest tasks.")

    @property
    def titles(self) -> dict[Column, str]:
        """Tasks and then lessons, each oldest first."""
        room, by_pupil = self.room, self.ledger.by_pupil or {}
        loose = any(it.task_id is None for pupil in room.pupils for it in by_pupil.get(pupil.id, ()))
        found: dict[Column, str] = {None: "No task"} if loose else {}
        found |= {task.id: room.masked(task.title) for task in room.tasks.get(room.shown.id, ())}
        return found | {it.ref: f"{room.masked(it.title)}: steps done of {it.steps}" for it in room.shown.lessons}

    @property
    def tasks_on_page(self) -> list[Column]:
        return list(self.titles)[::-1][self.tasks_page * self.most_tasks :][: self.most_tasks][::-1]

    @property
    def pupils_on_page(self) -> list[Pupil]:
        return self.room.pupils[self.pupils_page * self.page_size :][: self.page_size]

    def turn_to(self, page: int) -> None:
        self.pupils_page = page

    def turn_tasks(self, page: int) -> None:
        self.tasks_page = page

    async def view(self, hand_in: int, task_id: int | None) -> None:
        """The next is the next pupil's, for the same task."""
        column = [grade.latest.id for pupil in self.room.pupils if (grade := self.grades(pupil).get(task_id))]
        await self.page.view(Viewing).marking.view(hand_in, column)

    async def export(self) -> None:
        await self.ledger.refresh()
        await self.progress.refresh()
        room, done = self.room, self.steps_done()
        pupils: list[tuple[str, dict[Column, str]]] = []
        for pupil in room.pupils:
            pupils.append(
                (room.name_of(pupil), {task: room.masked(it.mark) for task, it in self.grades(pupil).items()})
            )
            pupils[-1][1].update({ref: str(counts[pupil.id]) for ref, counts in done.items() if pupil.id in counts})
        table = gradebook.table(self.titles, pupils)
        await self.page.view(TableFiles).download(f"{room.shown.name} gradebook", lambda: [table], several=False)

    async def export_answers(self) -> None:
        await self.progress.refresh()
        title, table = f"{self.room.shown.name} lesson answers", self.progress.answers(*self.room.shown.lessons)
        await self.page.view(TableFiles).download(title, lambda: [table], several=False)

    def steps_done(self) -> dict[str, dict[int, int]]:
        return {it.ref: self.progress.steps_done(it) for it in self.room.shown.lessons}

    def grades(self, pupil: Pupil) -> dict[int | None, Grade]:
        return gradebook.grades((self.ledger.by_pupil or {}).get(pupil.id, ()))

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.progress.watch(self.mount, self.shown)

    @param.depends(
        "room.shown", "room.pupils", "room.tasks", "ledger.by_pupil", "pupils_page", "tasks_page", watch=True
    )
    def _leave_empty_pages(self) -> None:
        if self.tasks_page and self.tasks_page * self.most_tasks >= len(self.titles):
            self.tasks_page = 0
        if self.pupils_page * self.page_size >= len(self.room.pupils):
            self.pupils_page = 0
