"""The gradebook of the class that is shown."""

from typing import Any

import pandas as pd
import param

from dashboard.classroom import gradebook
from dashboard.classroom.gradebook import Column, Grade
from dashboard.classroom.register import Pupil
from dashboard.exports.views import TableFiles
from dashboard.shell import widgets
from dashboard.shell.page import Page
from dashboard.shell.templates import templates
from dashboard.shell.view import View, follows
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

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.table = widgets.table(
            pd.DataFrame(columns=["Pupil"]),
            "assets/teacher/gradebook.widget.css",
            sortable=False,
            frozen_columns=["Pupil"],
            configuration={"columnDefaults": {"minWidth": 120, "maxWidth": 260}},
        )

    @property
    def titles(self) -> dict[Column, str]:
        """Tasks and then lessons, each oldest first."""
        room, by_pupil = self.room, self.ledger.by_pupil or {}
        loose = any(it.task_id is None for pupil in room.pupils for it in by_pupil.get(pupil.id, ()))
        found: dict[Column, str] = {None: "No task"} if loose else {}
        found |= {task.id: room.masked(task.title) for task in room.tasks.get(room.shown.id, ())}
        return found | {it.ref: f"{room.masked(it.title)}: steps done of {it.steps}" for it in room.shown.lessons}

    def turn_to(self, page: int) -> None:
        self.pupils_page = page

    def turn_tasks(self, page: int) -> None:
        self.tasks_page = page

    async def view(self, hand_in: int, task_id: int | None) -> None:
        """The next is the next pupil's, for the same task."""
        column = [grade.latest.id for pupil in self.room.pupils if (grade := self._grades(pupil).get(task_id))]
        await self.page.view(Viewing).marking.view(hand_in, column)

    async def export(self) -> None:
        await self.ledger.refresh()
        await self.progress.refresh()
        room, done = self.room, self._steps_done()
        pupils: list[tuple[str, dict[Column, str]]] = []
        for pupil in room.pupils:
            pupils.append(
                (room.name_of(pupil), {task: room.masked(it.mark) for task, it in self._grades(pupil).items()})
            )
            pupils[-1][1].update({ref: str(counts[pupil.id]) for ref, counts in done.items() if pupil.id in counts})
        table = gradebook.table(self.titles, pupils)
        await self.page.view(TableFiles).download(f"{room.shown.name} gradebook", lambda: [table], several=False)

    async def export_answers(self) -> None:
        await self.progress.refresh()
        title, table = f"{self.room.shown.name} lesson answers", self.progress.answers(*self.room.shown.lessons)
        await self.page.view(TableFiles).download(title, lambda: [table], several=False)

    def _steps_done(self) -> dict[str, dict[int, int]]:
        return {it.ref: self.progress.steps_done(it) for it in self.room.shown.lessons}

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.progress.watch(self.mount, self.shown)

    def _grades(self, pupil: Pupil) -> dict[int | None, Grade]:
        return gradebook.grades((self.ledger.by_pupil or {}).get(pupil.id, ()))

    @follows(
        "progress.found",
        "room.shown",
        "ledger.by_pupil",
        "room.pupils",
        "room.tasks",
        "room.hide_names",
        "shown",
        "pupils_page",
        "tasks_page",
    )
    def _fill_table(self) -> None:
        room, controls = self.room, self.controls("rows")
        cells: Any = templates.get_template("teacher/cells.html").module
        titles = self.titles if self.shown else {}
        if self.tasks_page * self.most_tasks >= len(titles):
            self.tasks_page = 0
        if self.pupils_page * self.page_size >= len(room.pupils):
            self.pupils_page = 0
        tasks = list(titles)[::-1][self.tasks_page * self.most_tasks :][: self.most_tasks][::-1]
        lines, done = [], self._steps_done()
        for pupil in room.pupils[self.pupils_page * self.page_size :][: self.page_size] if self.shown else ():
            name, own = room.name_of(pupil), self._grades(pupil)
            lines.append([name])
            for task in tasks:
                if isinstance(task, str):
                    lines[-1].append(f'<span class="steps-done">{done[task].get(pupil.id, "")}</span>')
                    continue
                grade = own.get(task)
                press = grade and controls.press(self.view, grade.latest.id, task)
                lines[-1].append(str(cells.grade(grade, grade and room.masked(grade.mark), press, name, titles[task])))
        fields = {f"task-{task}": str(cells.task_title(titles[task])) for task in tasks}
        self.table.param.update(titles=fields, formatters=dict.fromkeys(fields, widgets.HTML))
        widgets.show(self.table, pd.DataFrame(lines, columns=["Pupil", *fields]))
