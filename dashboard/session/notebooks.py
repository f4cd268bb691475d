"""This person's notebooks: the lesson that each is for, and which of its steps may be opened."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import param

import presets
from dashboard.params import held
from dashboard.session.lessons import GONE, LessonList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.assignments import Assignment
from dashboard.storage.locker import REMOVED_DAYS
from dashboard.storage.notebooks import Notebook
from dashboard.storage.school import School
from learning.lessons import hiding, progress
from learning.lessons.lesson import Lesson, LessonStep
from learning.lessons.progress import Record
from learning.lessons.reference import LessonReference, StepReference
from learning.traces.trace import LONGEST_CONCLUSION, checked_text
from model.errors import Refusal
from model.language.messages import Message, joined

MOST_NOTEBOOKS = 500
"""Besides those for assignments."""
ENDED = Message("Your teacher has ended this, so its answers can no longer be changed.")
JOIN_FIRST = Message("A class is doing this lesson. Join your class to open it.")
NOT_HERE = Message("That work is no longer here.")
_MOST_UNTOUCHED = 10
_CART_STEP = "carts.step"


@dataclass(frozen=True)
class LessonPlace:
    """A step of a notebook that is for a lesson."""

    reference: StepReference
    lesson: Lesson
    source: LessonReference
    assignment: Assignment | None = None
    is_ended: bool = False
    """Whether its assignment is no longer open to this pupil."""

    @property
    def number(self) -> int:
        return self.reference.number

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def library(self) -> str:
        """The name of the shipped lesson that it is or was made from, if any."""
        return (self.assignment.library if self.assignment else self.source.kind == "library" and self.source[1]) or ""

    @property
    def starter(self) -> str | None:
        """Traces record it as their `experiment`."""
        return self.library if self.library in presets.NAMES else None

    @property
    def is_starter(self) -> bool:
        """Whether it is a starter that the person chose, which is as free as a machine of their own."""
        return self.starter is not None and self.assignment is None

    @property
    def is_question(self) -> bool:
        return bool(self.assignment and self.assignment.is_question)

    @property
    def heading(self) -> str:
        """What it asks, in a line."""
        question = self.assignment and self.assignment.question
        return question.ask if question else self.step.title or self.lesson.title

    @property
    def hold(self) -> int:
        last = len(self.lesson.steps) - 1
        return min(self.assignment.hold, last) if self.assignment and not self.is_ended else last

    def at(self, number: int) -> "LessonPlace":
        return replace(self, reference=self.reference.at(number))


class NotebookList(State):
    lesson_list = uses(LessonList)

    revision = param.Integer(doc="Counts changes to a notebook, to its answers, and to the lessons that it may be for.")
    in_cart_lab: StepReference | None = held(doc="The step that is there, if any.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stored = session.locker.notebooks
        self._drawn: dict[str, tuple[Lesson, Lesson]] = {}
        self.opens_lesson: Callable[[str], None] | None = None
        """Given a notebook's id. The page's lesson player puts itself here, since a step may be in the cart lab."""
        with suppress(TypeError):
            self.in_cart_lab = self.with_work(StepReference(*session.locker.note(_CART_STEP)))
        self.param.watch(lambda event: session.locker.set_note(_CART_STEP, event.new), "in_cart_lab")
        session.watch(self.stored, self._count, "revision")
        self._follow_lessons()

    @property
    def cart_place(self) -> LessonPlace | None:
        return self.find(self.in_cart_lab)

    @property
    def cart_lab(self) -> StepReference:
        """Where work in the cart lab goes: into the lesson that is there, or else into the lab's own notebook."""
        if place := self.cart_place:
            return place.reference
        own = [it for it in self.stored.by_id.values() if it.is_cart_lab]
        return StepReference(own[-1].id if own else self.stored.add(is_cart_lab=True).id)

    def get(self, notebook_id: str) -> Notebook:
        if notebook_id not in self.stored.by_id:
            raise Refusal(NOT_HERE)
        return self.stored.by_id[notebook_id]

    def place(self, reference: StepReference) -> LessonPlace | None:
        """None for a machine of one's own. The step may be one that is held back."""
        if (source := (notebook := self.get(reference.notebook)).lesson) is None:
            return None
        lesson, assignment = self._lesson_in(notebook, source), self.lesson_list.assignment(notebook.assignment_id)
        if reference.number not in range(len(lesson.steps)):
            raise Refusal(GONE)
        is_for_them = assignment and assignment.is_open and assignment.is_for(self.session.locker.person.pupil_id)
        return LessonPlace(reference, lesson, source, assignment, is_ended=bool(assignment and not is_for_them))

    def checked(self, reference: StepReference) -> LessonPlace | None:
        """The same, or a Refusal that says why the step cannot be open just now."""
        place = self.place(reference)
        if place and place.source.kind == "library" and place.library in self.lesson_list.withheld:
            raise Refusal(JOIN_FIRST)
        if place and place.number > place.hold:
            raise Refusal("Wait here. Your teacher will open the next step.")
        return place

    def find(self, reference: StepReference | None) -> LessonPlace | None:
        with suppress(Refusal):
            return self.checked(reference) if reference else None
        return None

    def of_lesson(self, lesson: LessonReference) -> str | None:
        """The id of the notebook that counts for it, if one has been begun."""
        found = sorted((it for it in self.stored.by_id.values() if it.lesson == lesson), key=_last_changed)
        records = {it.id: self.stored.records_in(it.id) for it in found if not it.removed_at}
        return progress.fullest(records) if records else None

    def with_work(self, at: StepReference | None) -> StepReference | None:
        """After a merge, a lesson that was only opened gives way to the notebook in which it was done."""
        notebook = self.stored.by_id.get(at.notebook) if at else None
        if at and notebook and notebook.lesson and notebook.is_for_lesson and not notebook.changed_at:
            return StepReference(self.of_lesson(self._as_set(notebook.lesson)) or at.notebook, at.number)
        return at

    def steps_done(self, lesson: LessonReference) -> int:
        with suppress(Refusal):
            if found := self.of_lesson(lesson := self._as_set(lesson)):
                steps = self.lesson_list.lesson(lesson)
                return progress.steps_done(steps, progress.records_of(steps, self.stored.records_in(found)))
        return 0

    def for_lesson(self, lesson: LessonReference | None) -> StepReference:
        """Its first step, in a notebook that is begun if need be. A shipped lesson that is set opens as that."""
        if lesson is None:
            raise Refusal(GONE)
        self.lesson_list.lesson(lesson := self._as_set(lesson))
        if found := self.of_lesson(lesson):
            return StepReference(found)
        if lesson.kind == "own":
            return self.begin(written_id=lesson.lesson_id)
        if lesson.kind == "library":
            if lesson.lesson_id in self.lesson_list.withheld:
                raise Refusal(JOIN_FIRST)
            return self._begin_shipped(lesson.lesson_id)
        if all(it.reference != lesson for it in self.lesson_list.to_do):
            raise Refusal("Your teacher has ended this.")
        return StepReference(self.stored.add(assignment_id=int(lesson.lesson_id)).id)

    def begin(self, **values: Any) -> StepReference:
        if sum(it.is_recent_work and not it.assignment_id for it in self.stored.by_id.values()) >= MOST_NOTEBOOKS:
            raise Refusal(
                "You have {most} pieces of recent work, which is the most. Remove some in My builds.",
                most=MOST_NOTEBOOKS,
            )
        self._tidy()
        return StepReference(self.stored.add(**values).id)

    def conclude(self, notebook_id: str, text: str) -> None:
        self.stored.write(self.get(notebook_id).id, conclusion=checked_text(text, "conclusion", LONGEST_CONCLUSION))

    def adopt(self, notebook_id: str) -> None:
        """Work on the library's copy of a lesson is work on the assignment, with its tries and its hold."""
        notebook = self.get(notebook_id)
        if not notebook.assignment_id and (copy := self.lesson_list.set_copy(notebook.library)):
            self.stored.change(notebook_id, assignment_id=copy.id, removed_at=None)

    def _begin_shipped(self, name: str) -> StepReference:
        """It goes on from the answers and tries of an assignment that has ended, since that may be opened again."""
        ended = (it for it in self.lesson_list.assignments if it.library == name and not it.is_question)
        earlier = next(filter(None, (self.of_lesson(it.reference) for it in ended)), None)
        at = self.begin(library=name, **({"seed": self.get(earlier).seed} if earlier else {}))
        for number, record in self.stored.records_in(earlier or "").items():
            self.stored.put_record(at.at(number), record)
        return at

    def _lesson_in(self, notebook: Notebook, source: LessonReference) -> Lesson:
        """With that notebook's own hidden values. Its writer tries it with those on the board."""
        lesson = self.lesson_list.lesson(source)
        if source.kind == "own":
            return lesson
        if self._drawn.get(notebook.seed, (None,))[0] is not lesson:
            self._drawn[notebook.seed] = lesson, hiding.drawn(lesson, notebook.seed)
        return self._drawn[notebook.seed][1]

    def _as_set(self, lesson: LessonReference) -> LessonReference:
        copy = self.lesson_list.set_copy(lesson.lesson_id) if lesson.kind == "library" else None
        return copy.reference if copy else lesson

    def _count(self) -> None:
        self.revision += 1

    @param.depends("lesson_list.assignments", "lesson_list.withheld", "lesson_list.own", watch=True)
    def _follow_lessons(self) -> None:
        """As the store has done, for an assignment that was deleted."""
        known, on_pages = {None, *(it.id for it in self.lesson_list.assignments)}, self.stored.on_pages
        for notebook in list(self.stored.by_id.values()):
            if notebook.assignment_id not in known and not self.session.shared(School).assignment(
                notebook.assignment_id
            ):
                if notebook.library:
                    self.stored.change(notebook.id, assignment_id=None)
                else:
                    self.stored.delete(notebook.id)
            # A starter's earlier notebooks are machines in their own right, until one is opened.
            elif notebook.library and (notebook.library not in presets.NAMES or notebook.id in on_pages):
                self.adopt(notebook.id)
        self._count()

    def _tidy(self) -> None:
        """Away go those that were only looked at, but for the last few, and those that were removed long ago."""
        idle = [it for it in self.stored.by_id.values() if it.id not in self.stored.on_pages and not it.assignment_id]
        untouched = sorted((it for it in idle if not it.changed_at), key=lambda it: it.opened_at)
        expired = [it for it in idle if it.removed_at and time.time() - it.removed_at > REMOVED_DAYS * 24 * 3600]
        for notebook in (*untouched[:-_MOST_UNTOUCHED], *expired):
            self.stored.delete(notebook.id)


class Progress(State):
    """It is read from the locker each time, so that a second tab cannot undo what a run has fixed."""

    notebook_list = uses(NotebookList)

    def records(self, place: LessonPlace) -> list[Record]:
        return progress.records_of(place.lesson, self.notebook_list.stored.records_in(place.reference.notebook))

    def of(self, place: LessonPlace) -> Record:
        return self.notebook_list.stored.records.get(place.reference, Record())

    def put(self, place: LessonPlace, record: Record) -> None:
        """Nothing changes once the lesson has ended."""
        if record != (before := self.of(place)) and not place.is_ended:
            stored = self.notebook_list.stored
            if record != replace(before, opened=True):
                stored.note_work(place.reference.notebook)
            stored.put_record(place.reference, record)

    def open(self, place: LessonPlace) -> None:
        """A question in words needs no run before it can be answered, nor does a step without a board."""
        record, step = self.of(place), place.step
        needs_no_run = step.is_table_only or (place.is_question and bool(step.asked))
        at_once = needs_no_run and all(it.when == "after" for it in step.asked)
        self.put(place, replace(record, opened=True, ran=record.ran or at_once))

    def furthest(self, place: LessonPlace) -> int:
        """Its writer may try any step."""
        if place.source.kind == "own":
            return place.hold
        if place.is_ended:
            return progress.last_opened(self.records(place))
        return min(progress.furthest(place.lesson, self.records(place)), place.hold)

    def is_fixed(self, place: LessonPlace, question: int) -> bool:
        return place.is_ended or _is_shown(place) or self.of(place).is_fixed(place.step, question)

    def awaits_prediction(self, place: LessonPlace | None) -> bool:
        if place is None or _is_shown(place) or self.of(place).ran:
            return False
        return any(it.when == "before" for it in place.step.asked)

    def covers(self, at: StepReference | None) -> bool:
        """Whether the law or the verdict of what was made there must wait for the pupil's own."""
        with suppress(Refusal):
            if at and (place := self.notebook_list.place(at)) and not place.is_starter:
                return hiding.is_covered(place.lesson, self.records(place), place.number)
        return False

    def covers_set(self, assignment_id: int | None, number: int) -> bool:
        """The same, for a step of an assignment that they have to do, and may not have begun."""
        notebooks = self.notebook_list
        for it in notebooks.lesson_list.to_do:
            if it.id == assignment_id and it.lesson:
                own = notebooks.stored.records_in(notebooks.of_lesson(it.reference) or "")
                return hiding.is_covered(it.lesson, progress.records_of(it.lesson, own), number)
        return False

    def answer(self, place: LessonPlace, question: int, text: str) -> None:
        """`text` is a choice's English, or what this page's reader typed."""
        if place.is_ended:
            raise Refusal(ENDED)
        if _is_shown(place):
            raise Refusal("Your teacher has shown the predictions, so they cannot be changed now.")
        self.put(place, replace(self.of(place), opened=True).answering(place.step, question, text, self.session.reader))

    def predictions(self, place: LessonPlace) -> str:
        """The answers that a run fixes, as a phrase."""
        record, asked = self.of(place), enumerate(place.step.asked)
        return joined((it.shown(record.answer(number)) for number, it in asked if it.when == "before"), "; ")

    def run(self, place: LessonPlace, prediction: str = "") -> None:
        """It fixes the step's predictions, and is refused without them."""
        record = self.of(place)
        if self.awaits_prediction(place) and place.is_ended:
            raise Refusal("Your teacher has ended this before you made your prediction, so it cannot be run.")
        if not _is_shown(place):
            self.put(place, replace(record.running(place.step), prediction=record.prediction or prediction))


def _is_shown(place: LessonPlace) -> bool:
    return bool(place.assignment and place.assignment.spread_shown)


def _last_changed(notebook: Notebook) -> tuple[float, str]:
    return notebook.changed_at or 0, notebook.id
