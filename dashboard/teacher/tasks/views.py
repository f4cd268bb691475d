from dataclasses import replace
from functools import lru_cache

import param

from dashboard.addresses import ServerAddress
from dashboard.builder.workbench.playback import drawing
from dashboard.pupil.predictions import answers
from dashboard.pupil.predictions.figures import SpreadFigure
from dashboard.session.state import uses
from dashboard.storage import tasks
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.tasks.state import TaskEditor
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.classroom.limits import LONGEST_QUESTION
from model.designs import buildfile
from model.errors import Refusal


class TaskCard(View):
    mount = "task"
    template = "teacher/tasks/card.html"
    longest_question, longest_unit = LONGEST_QUESTION, tasks.LONGEST_UNIT

    task_editor = uses(TaskEditor)
    classroom = uses(Classroom)

    @property
    def hosting(self) -> bool:
        return self.session.shared(ServerAddress).classroom

    @property
    def start(self) -> dict[str, object]:
        """The starting design's name and picture."""
        return _picture(self.task_editor.task.design) if self.task_editor.task and self.task_editor.task.design else {}

    async def show_spread(self, task_id: int) -> None:
        await self.task_editor.show(task_id, True)
        self.page.view(ProjectedSpread)
        self.reveal("#projected-spread")

    async def withdraw_design(self) -> None:
        await self.task_editor.withdraw_design()
        self.focus("#offer-start")


class ProjectedSpread(View):
    mount = "projected-spread"
    template = "teacher/tasks/projected.html"
    answers = answers

    task_editor = uses(TaskEditor)
    classroom = uses(Classroom)
    number = param.String(doc="The result, as typed.")
    measure = param.String(doc="The name of the one that is chosen.")

    def __init__(self, page: Page) -> None:
        self.figure = SpreadFigure("26px")
        super().__init__(page)

    @property
    def task(self) -> tasks.Task | None:
        """Without pupils' names, if those are hidden."""
        task, masked = self.task_editor.task, self.classroom.masked
        return task and replace(task, question=masked(task.question), choices=tuple(map(masked, task.choices)))

    @property
    def values(self) -> list[float]:
        return list(self.task_editor.taught.predictions.values())

    async def show_number(self, task_id: int) -> None:
        await self.task_editor.show_number(task_id, self.number)
        self.number = ""

    @property
    def chosen_measure(self) -> str:
        measures = self.task_editor.measures()
        return self.measure if self.measure in measures else next(iter(measures), "")

    def choose_measure(self, name: str) -> None:
        self.measure = name

    async def show_measure(self, task_id: int) -> None:
        await self.task_editor.show_measure(task_id, self.chosen_measure)

    @follows("task_editor.taught", "classroom.hide_names")
    def _draw(self) -> None:
        task = self.task
        self.figure.show(task, self.values)
        if not (task and task.spread_shown):
            self.dismiss("#projected-spread")


@lru_cache(maxsize=1)
def _picture(build: str) -> dict[str, object]:
    try:
        design = buildfile.loads(build)
    except Refusal:  # The card must still show, so that it can be withdrawn.
        return {"name": "", "things": []}
    return {"name": design.name, "things": drawing(design)["things"]}


VIEWS = [TaskCard, ProjectedSpread]
