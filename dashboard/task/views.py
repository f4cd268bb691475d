from dataclasses import replace
from functools import lru_cache

import param

from dashboard.classroom import tasks
from dashboard.classroom.limits import LONGEST_QUESTION
from dashboard.hosting.addresses import Place
from dashboard.shell.page import Page
from dashboard.shell.view import View, follows
from dashboard.task import answers
from dashboard.task.figure import SpreadFigure
from dashboard.task.state import Setting
from dashboard.teacher.room import Room
from dashboard.visit.state import uses
from dashboard.workbench.playback import drawing
from model import buildfile
from model.errors import Refusal


class TaskCard(View):
    mount = "task"
    template = "task/card.html"
    longest_question, longest_unit = LONGEST_QUESTION, tasks.LONGEST_UNIT

    setting = uses(Setting)
    room = uses(Room)

    @property
    def hosting(self) -> bool:
        return self.visit.shared(Place).classroom

    @property
    def start(self) -> dict[str, object]:
        """The starting design's name and picture."""
        return _picture(self.setting.task.design) if self.setting.task and self.setting.task.design else {}

    async def show_spread(self, task_id: int) -> None:
        await self.setting.show(task_id, True)
        self.page.view(Projected)
        self.reveal("#projected-spread")

    async def withdraw_design(self) -> None:
        await self.setting.withdraw_design()
        self.focus("#offer-start")


class Projected(View):
    mount = "projected-spread"
    template = "task/projected.html"
    answers = answers

    setting = uses(Setting)
    room = uses(Room)
    number = param.String(doc="The result, as typed.")
    measure = param.String(doc="The name of the one that is chosen.")

    def __init__(self, page: Page) -> None:
        self.figure = SpreadFigure("26px")
        super().__init__(page)

    @property
    def task(self) -> tasks.Task | None:
        """Without pupils' names, if those are hidden."""
        task, masked = self.setting.task, self.room.masked
        return task and replace(task, question=masked(task.question), choices=tuple(map(masked, task.choices)))

    @property
    def values(self) -> list[float]:
        return list(self.setting.taught.predictions.values())

    async def show_number(self, task_id: int) -> None:
        await self.setting.show_number(task_id, self.number)
        self.number = ""

    @property
    def chosen_measure(self) -> str:
        measures = self.setting.measures()
        return self.measure if self.measure in measures else next(iter(measures), "")

    def choose_measure(self, name: str) -> None:
        self.measure = name

    async def show_measure(self, task_id: int) -> None:
        await self.setting.show_measure(task_id, self.chosen_measure)

    @follows("setting.taught", "room.hide_names")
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


VIEWS = [TaskCard, Projected]
