from functools import cached_property

import param

from dashboard.analysis.results.figures import GraphView
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.momentum.figures import MomentumFigure
from dashboard.lessons.player.state import LessonPlayer
from dashboard.params import held
from dashboard.pupil.assignments.state import PupilAssignments
from dashboard.pupil.hand_in.receipts import Receipts
from dashboard.pupil.hand_in.views import HandInDialog
from dashboard.pupil.predictions import answers
from dashboard.pupil.predictions.figures import SpreadFigure
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList
from dashboard.session.state import uses
from dashboard.storage.assignments import Assignment
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.lessons import prose
from learning.lessons.reference import LessonReference


class _AssignmentsView(View):
    answers, prose = answers, prose

    mine = uses(PupilAssignments)
    lesson_list = uses(LessonList)
    notebook_list = uses(NotebookList)
    receipts = uses(Receipts)

    def open(self, lesson: LessonReference) -> None:
        self.session.state(LessonPlayer).start(lesson)
        if self.mine.latest and self.mine.latest.reference == lesson:
            self.mine.hide()


class TeacherStrip(_AssignmentsView):
    """All that comes from the teacher unasked."""

    mount = "class-task"
    template = "pupil/assignments/strip.html"
    always = True

    on_board: Assignment | None = held()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._bench = self.session.state(Workbench)
        self._bench.param.watch(lambda _: self._follow_board(), "place")
        self._follow_board()

    def is_open(self, assignment: Assignment) -> bool:
        in_cart_lab = self.notebook_list.cart_place
        return assignment in (self.on_board, in_cart_lab and in_cart_lab.assignment)

    def hide(self) -> None:
        self.mine.hide()
        self.focus("[role=tab][aria-selected=true]")

    def _follow_board(self) -> None:
        self.on_board = self._bench.place.assignment if self._bench.place else None


class MyWork(_AssignmentsView):
    mount = "my-work-body"
    template = "pupil/assignments/list.html"

    fresh: list[int] = held([], doc="The receipts whose replies were news since the list was opened.")

    def predict(self, lesson: LessonReference) -> None:
        """In the strip, so that their own machine stays on the board."""
        latest = self.mine.latest
        if latest and latest.reference == lesson and not latest.has_design:
            self.mine.bring_back()
            self.dismiss("#my-work")
        else:
            self.open(lesson)

    async def hand_in(self, lesson: LessonReference) -> None:
        await self.hand_in_notebook(self.notebook_list.for_lesson(lesson).notebook)

    async def hand_in_notebook(self, notebook_id: str) -> None:
        self.dismiss("#my-work")
        await self.page.view(HandInDialog).open(notebook_id)

    @param.depends("shown", "receipts.own", watch=True)
    def _read_replies(self) -> None:
        if not self.shown:
            self.fresh = []
        elif unread := self.receipts.unread:
            self.fresh = [*self.fresh, *(it.id for it in unread)]
            self.receipts.mark_read(unread)


class ClassSpread(View):
    mount = "class-spread"
    template = "pupil/assignments/spread.html"
    answers = answers

    mine = uses(PupilAssignments)
    lesson_list = uses(LessonList)

    def __init__(self, page: Page) -> None:
        self.figure = SpreadFigure("15px")
        super().__init__(page)

    @property
    def shown_spread(self) -> answers.Predictions | None:
        return answers.shown_for(self.mine.latest)

    @follows("lesson_list.assignments", "reader")
    def _draw(self) -> None:
        self.figure.show(self.shown_spread, self.reader)
        if not self.shown_spread:
            self.dismiss("#class-spread")


class ShownGraph(GraphView):
    mount = "shown-graph"
    template = "pupil/assignments/class-graph.html"

    mine = uses(PupilAssignments)

    @cached_property
    def momentum(self) -> MomentumFigure:
        return MomentumFigure()

    @follows("mine.graph", "reader")
    def _draw(self) -> None:
        if (graph := self.mine.graph) and graph.analyses:
            self.figure.show(graph.analyses[self.reader.units], graph.places)
        elif graph:
            self.momentum.show(graph.trials)
        else:
            self.dismiss("#shown-graph")


VIEWS = [TeacherStrip, MyWork, ClassSpread, ShownGraph]
