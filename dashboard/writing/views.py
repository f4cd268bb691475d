from collections.abc import Callable
from typing import Any

import param

from dashboard.shell.page import Page
from dashboard.shell.view import Part, View
from dashboard.store.people import OWNER
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from dashboard.workbench.state import Workbench
from dashboard.writing.shelves import Shelves, WholeLessons, Worksheet
from dashboard.writing.solving import Solving
from dashboard.writing.state import Writer
from learning.lessons import editing, hiding, locks, rules
from learning.lessons.answers import answered
from learning.lessons.checking import problems_of, tidied
from learning.lessons.lesson import Step
from learning.lessons.lessonfile import LONGEST
from model.design import Design
from model.errors import Refusal
from model.parts import PART_TYPES

_EDITS: dict[str, Callable[..., Step]] = {name: it for name, it in vars(editing).items() if callable(it)}


class WritingTab(WholeLessons):
    mount = "writing-form"
    template = "writing/form.html"
    editing, rules, locks, longest, kinds = editing, rules, locks, LONGEST, tuple(PART_TYPES)
    can_be_hidden = staticmethod(hiding.can_be_hidden)

    bench = uses(Workbench)
    scale = uses(Scale)

    @property
    def problems(self) -> list[str]:
        return list(problems_of(tidied(self.writer.step))) if self.writer.step else []

    def edit(self, number: int, name: str, *arguments: Any) -> None:
        """`name` is that of a function in editing.py. It comes from the template, never from the browser."""
        try:
            self.writer.edit(number, _EDITS[name], *arguments)
        except Refusal as refusal:
            raise Refusal(self.scale.units.restated(str(refusal))) from None


class Solver(WholeLessons):
    mount = "solver"
    template = "writing/solver.html"

    solving = uses(Solving)
    scale = uses(Scale)
    bench = uses(Workbench)

    @property
    def is_previewing(self) -> bool:
        place = self.bench.place
        return bool(place and (place.ref, place.number) == (f"own-{self.writer.lesson_id}", self.writer.number))

    def keep_board(self) -> None:
        if self.is_previewing:
            self._keep(self.bench.design)

    def keep_found(self, words: str) -> None:
        for found in self.solving.found:
            if found.words == words:
                self._keep(found.design)

    def forget(self) -> None:
        self._keep(None)

    async def watch(self, words: str) -> None:
        """One that was found or, with no words, the writer's own."""
        step, design = self.writer.step, next((it.design for it in self.solving.found if it.words == words), None)
        if step and (design or step.answer):
            design = design or answered(hiding.masked(step.design, step), step.answer or {})
            await self.preview(f"own-{self.writer.lesson_id}", self.writer.number)
            self.bench.change(design.replace(name=self.bench.design.name))

    def _keep(self, design: Design | None) -> None:
        if step := self.writer.step:
            self.writer.edit(self.writer.number, editing.set_answer, hiding.masked(step.design, step), design)

    @param.depends("shown", watch=True)
    def _want(self) -> None:
        self.solving.wanted = self.shown


class Desk(View):
    """It shows the tab while a lesson is being written, and keeps the board's edits going into that."""

    mount = "writing-state"
    template = "writing/state.html"
    always = True

    is_open = param.Boolean()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        if self.visit.locker.person.id == OWNER:
            writer = self.visit.state(Writer)
            self.is_open = writer.lesson is not None
            writer.param.watch(lambda event: self.param.update(is_open=event.new is not None), "lesson")


VIEWS: list[type[Part]] = [Desk, Shelves, WritingTab, Solver, Worksheet]
