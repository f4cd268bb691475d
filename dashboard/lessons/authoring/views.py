from collections.abc import Callable
from dataclasses import replace
from typing import Any

import param
from markupsafe import Markup

from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.authoring import pictures
from dashboard.lessons.authoring.solving import Solving
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.player.state import LessonPlayer
from dashboard.params import held
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList
from dashboard.session.state import uses
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from dashboard.ui.files import download
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View
from learning.exports.filenames import file_name
from learning.lessons import editing, hiding, judging, lessonfile, locks, prose, rules, schemes, screen, working
from learning.lessons.answers import answered
from learning.lessons.checking import finished, formula_problems, problems_of, table_problems, tidied
from learning.lessons.lesson import Lesson, LessonStep
from learning.lessons.lessonfile import LONGEST
from learning.lessons.paper import Paper, paper_for
from learning.lessons.reference import LessonReference
from model.designs.design import CONDITIONS, Design
from model.designs.variables import Variable, find_variable
from model.language.messages import Message
from model.parts import PART_TYPES
from model.units import BY_NAME, Units

_EDITS: dict[str, Callable[..., LessonStep]] = {name: it for name, it in vars(editing).items() if callable(it)}


class Worksheet(View):
    mount = "worksheet"
    template = "lessons/authoring/worksheet.html"
    prose, locks, rule_texts = prose, locks, staticmethod(judging.rule_texts)
    schemes, pictures, empty_rows = schemes, pictures, 8

    lesson: Lesson | None = held()
    is_for_teacher = param.Boolean(doc="Whether it is the teacher's sheet instead.")

    def paper_for(self, lesson: Lesson, number: int) -> Paper:
        return paper_for(lesson, number, self._units)

    def for_pupils(self, caller: Callable[[], Markup]) -> Markup:
        with replace(self.reader, units=self._units).reading():
            return caller()

    @property
    def _units(self) -> Units:
        """Those that pupils' pages show: those that every class is set to, or else the lesson's."""
        of_classes = {it.units for it in self.session.shared(School).classes.values()}
        name = (of_classes.pop() if len(of_classes) == 1 else "") or (self.lesson.units if self.lesson else "")
        return BY_NAME.get(name, self.reader.units)


class LessonActions(View):
    """What the library and the writer's tab both offer."""

    prose, schemes = prose, schemes

    lesson_list = uses(LessonList)
    writer = uses(Writer)

    async def export(self, reference: LessonReference) -> None:
        lesson = await self._finished(reference)
        name = self.reader.say(Message("lesson {title}", context="file name", title=lesson.title))
        await download(self.page, file_name(name, ".json"), lessonfile.dumps(lesson))

    async def print_guide(self, reference: LessonReference) -> None:
        await self.print(reference, is_for_teacher=self.lesson_list.may_write)

    async def print(self, reference: LessonReference, *, is_for_teacher: bool = False) -> None:
        self.page.view(Worksheet).param.update(lesson=await self._finished(reference), is_for_teacher=is_for_teacher)
        await self.page.redrawn()
        self.page.cue("print-worksheet")

    async def preview(self, reference: LessonReference, number: int = 0) -> None:
        """Afresh, as a pupil would find it. Earlier work on it can be brought back."""
        await self._finished(reference)
        notebooks = self.session.state(NotebookList)
        earlier = [it.id for it in notebooks.stored.by_id.values() if it.lesson == reference and it.is_recent_work]
        self.session.state(LessonPlayer).go(notebooks.begin(written_id=reference.lesson_id).at(number))
        for notebook_id in earlier:
            notebooks.stored.remove(notebook_id)

    async def _finished(self, reference: LessonReference) -> Lesson:
        return await self.session.jobs.do(finished, self.lesson_list.lesson(reference))


class WritingTab(LessonActions):
    mount = "writing-form"
    template = "lessons/authoring/form.html"
    editing, rules, locks, longest, kinds = editing, rules, locks, LONGEST, PART_TYPES
    whens, answer_kinds = lessonfile.WHENS, lessonfile.ANSWER_KINDS
    conditions, working, screen = CONDITIONS, working, screen
    can_be_hidden = staticmethod(hiding.can_be_hidden)

    bench = uses(Workbench)

    @property
    def problems(self) -> list[str]:
        lesson, step = self.writer.lesson, self.writer.step
        if not (lesson and step):
            return []
        number = self.writer.number
        return [*problems_of(tidied(step)), *table_problems(lesson, number), *formula_problems(lesson, number)]

    def hidden_values(self, step: LessonStep) -> dict[str, Variable]:
        return {path: it for path in step.hidden if (it := find_variable(step.design, path))}

    def edit(self, number: int, name: str, *arguments: Any) -> None:
        """`name` is that of a function in editing.py. It comes from the template, never from the browser."""
        self.writer.edit(number, _EDITS[name], *arguments)


class Solver(LessonActions):
    mount = "solver"
    template = "lessons/authoring/solver.html"

    solving = uses(Solving)
    bench = uses(Workbench)

    @property
    def is_previewing(self) -> bool:
        return bool(
            (place := self.bench.place) and (place.source, place.number) == (self.writer.reference, self.writer.number)
        )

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
            await self.preview(self.writer.reference, self.writer.number)
            self.bench.change(design.replace(name=self.bench.design.name))

    def _keep(self, design: Design | None) -> None:
        if step := self.writer.step:
            self.writer.edit(self.writer.number, editing.set_answer, hiding.masked(step.design, step), design)

    @param.depends("shown", watch=True)
    def _want(self) -> None:
        self.solving.wanted = self.shown


class WritingStatus(View):
    """It shows the tab while a lesson is being written, and keeps the board's edits going into that."""

    mount = "writing-state"
    template = "lessons/authoring/state.html"
    always = True

    is_open = param.Boolean()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        if self.session.locker.person.id == OWNER:
            writer = self.session.state(Writer)
            self.is_open = writer.lesson is not None
            writer.param.watch(lambda event: self.param.update(is_open=event.new is not None), "lesson")


VIEWS: list[type[BaseView]] = [WritingStatus, WritingTab, Solver, Worksheet]
