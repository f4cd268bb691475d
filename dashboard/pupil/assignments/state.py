"""What is set for a pupil, and how they stand with it. Nothing opens unless the pupil asks."""

import time
from typing import Literal, NamedTuple

import param

from dashboard.analysis.results.class_graph import ClassGraph, SharedGraphs
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.pupil.hand_in.receipts import Receipts
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.assignments import Assignment
from dashboard.storage.hand_in_list import HandIn
from learning.lessons import questions
from learning.lessons.progress import Record
from learning.lessons.reference import StepReference
from model.errors import Refusal

Status = Literal["to do", "begun", "predicted", "not predicted", "handed in", "marked"]


class AssignmentStatus(NamedTuple):
    assignment: Assignment
    status: Status
    steps_done: int
    is_overdue: bool
    receipts: list[HandIn]
    """Oldest first."""


class PupilAssignments(State):
    member = uses(Membership)
    lesson_list = uses(LessonList)
    notebook_list = uses(NotebookList)
    receipts = uses(Receipts)
    graph: ClassGraph | None = held(doc="While the teacher shows one to this class.")
    typed: dict[str, str] = held({}, doc="A number that has not been sent yet, by its assignment.")
    put_away: list[object] = held([], doc="The news that the strip had when it was put away, so that any other shows.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown_graph: ClassGraph | None = None
        self.remember("strip", "put_away")
        self.remember_for_page("typed")
        session.watch(session.shared(SharedGraphs), self._follow_graph, "by_class")
        session.watch(self.notebook_list, self._follow_graph, "revision")
        session.watch(self.notebook_list, self._follow_graph, "in_cart_lab")
        session.watch(session.state(Workbench), self._follow_graph, "place")
        self._follow_graph()

    @property
    def latest(self) -> Assignment | None:
        """The last that was set, shown or opened again."""
        return next(iter(self.lesson_list.to_do), None)

    @property
    def is_put_away(self) -> bool:
        return self.put_away == self._news

    @property
    def statuses(self) -> list[AssignmentStatus]:
        """What is open comes first, by when it is due. What has ended is listed if they did anything in it."""
        found = list(map(self._status, self.lesson_list.assignments))
        to_do = sorted(
            (it for it in found if it.assignment in self.lesson_list.to_do), key=lambda it: it.assignment.due or "~"
        )
        return to_do + [it for it in found if it not in to_do and it.status not in ("to do", "not predicted")]

    @property
    def waiting(self) -> int:
        """How many are open, and have been neither handed in nor predicted."""
        unsent = (it for it in self.lesson_list.to_do if not (self.receipts.of(it.id) or it.spread_shown))
        return sum(self.prediction(it) is None for it in unsent)

    def _status(self, assignment: Assignment) -> AssignmentStatus:
        receipts = self.receipts.of(assignment.id)
        status: Status = "to do"
        if receipts:
            status = "marked" if receipts[-1].is_marked else "handed in"
        elif self.prediction(assignment) is not None:
            status = "predicted"
        elif assignment.spread_shown:
            status = "not predicted"
        elif self.notebook_list.of_lesson(assignment.reference):
            status = "begun"
        is_overdue = status in ("to do", "begun") and assignment.is_late(time.time())
        return AssignmentStatus(
            assignment, status, self.notebook_list.steps_done(assignment.reference), is_overdue, receipts
        )

    def prediction(self, assignment: Assignment) -> float | None:
        return (
            questions.predicted_value(assignment.predicted, self._record(assignment).answer(0))
            if assignment.predicted
            else None
        )

    def has_run(self, assignment: Assignment) -> bool:
        notebook = self.notebook_list.of_lesson(assignment.reference)
        return bool(
            notebook and (place := self.notebook_list.find(StepReference(notebook))) and self._progress.of(place).ran
        )

    def hide(self) -> None:
        self.put_away = self._news

    def bring_back(self) -> None:
        self.put_away = []

    async def predict(self, assignment_id: int, text: str) -> None:
        assignment = self.lesson_list.assignment(assignment_id)
        place = self.notebook_list.checked(self.notebook_list.for_lesson(assignment.reference if assignment else None))
        if place is None or not (assignment and assignment.predicted):
            raise Refusal("The question has changed meanwhile.")
        if not assignment.predicted.choices:
            assignment.predicted.read(text, self.session.reader)
        self._progress.answer(place, 0, text)
        self.typed = {}
        await self.session.locker.store.stored()

    def number_for(self, assignment: Assignment) -> str:
        record, lesson = self._record(assignment), assignment.lesson
        sent = record.in_box(lesson.steps[0], 0, self.session.reader) if lesson else ""
        return self.typed.get(str(assignment.id), sent)

    def type_number(self, assignment_id: int, text: str) -> None:
        self.typed = {str(assignment_id): text}

    async def predict_number(self, assignment_id: int) -> None:
        assignment = self.lesson_list.assignment(assignment_id)
        await self.predict(assignment_id, self.number_for(assignment) if assignment else "")

    @property
    def _progress(self) -> Progress:
        return self.session.state(Progress)

    @property
    def _news(self) -> list[object]:
        latest = self.latest
        return [latest.id, latest.turn, latest.revision, latest.spread_shown, latest.result] if latest else [None]

    def _record(self, assignment: Assignment) -> Record:
        notebook = self.notebook_list.of_lesson(assignment.reference)
        record = self.notebook_list.stored.records.get(StepReference(notebook)) if notebook else None
        return record or Record()

    def _covers(self, graph: ClassGraph) -> bool:
        """Tables from a lesson that was not set do not say which it was, so the one that is open decides."""
        if graph.source[0]:
            return self._progress.covers_set(*graph.source)
        at = self.notebook_list.in_cart_lab if graph.trials else self.session.state(Workbench).reference
        return self._progress.covers(at)

    @param.depends("member.pupil", watch=True)
    def _follow_graph(self) -> None:
        pupil = self.member.pupil
        graph = self.session.shared(SharedGraphs).by_class.get(pupil.class_id if pupil else 0)
        is_covered = graph is not None and self._covers(graph)
        if graph is not self._shown_graph or is_covered != bool(self.graph and self.graph.is_covered):
            self._shown_graph, self.graph = graph, graph.covered() if graph and is_covered else graph
