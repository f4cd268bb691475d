"""The lessons that this person can open, and their progress in each."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.locker import Item
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from dashboard.storage.set_lessons import SetLesson
from learning.lessons import hiding, lessonfile, library, progress
from learning.lessons.checking import tidied_lesson
from learning.lessons.lesson import Lesson, LessonStep
from learning.lessons.progress import Record
from learning.lessons.reference import StepReference, stored_form
from model.designs.design import Design
from model.errors import Refusal

MOST_OWN = 200
GONE = "That lesson is no longer here."
_CART_STEP = "lessons.cart_origin"


@dataclass(frozen=True)
class LessonPlace:
    reference: StepReference
    lesson: Lesson
    set_as: SetLesson | None = None

    @property
    def number(self) -> int:
        return self.reference.number

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def is_starter(self) -> bool:
        return self.reference.starter is not None

    @property
    def hold(self) -> int:
        return self.set_as.hold if self.set_as else len(self.lesson.steps) - 1


class LessonList(State):
    set_lessons: list[SetLesson] = held([], doc="Those that are open for this pupil, latest first.")
    own: list[Item] = held([], doc="Oldest first.")
    in_cart_lab: StepReference | None = held(doc="The step that is there, if any.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self._written: dict[str, tuple[Item, Lesson]] = {}
        self._tidied: tuple[Lesson, Lesson] | None = None
        self.in_cart_lab = StepReference.parse(session.locker.note(_CART_STEP))
        self.param.watch(lambda event: session.locker.set_note(_CART_STEP, stored_form(event.new)), "in_cart_lab")
        session.at_close.callback(self._school.follow(self._look, "classes", "names", "deletion"))
        session.watch(session, self._look, "identified")
        session.watch(session.locker, self._look, "lessons")
        self._look()

    @property
    def may_write(self) -> bool:
        return self.session.locker.person.id == OWNER

    @property
    def cart_place(self) -> LessonPlace | None:
        return self.find(self.in_cart_lab)

    def find(self, reference: StepReference | None, *, held_back: bool = False) -> LessonPlace | None:
        """A step beyond the teacher's hold is found only with `held_back`."""
        with suppress(Refusal):
            place = self.place(reference)
            if 0 <= place.number <= (len(place.lesson.steps) - 1 if held_back else place.hold):
                return place
        return None

    def place(self, reference: StepReference | None) -> LessonPlace:
        match reference:
            case StepReference(kind="library", lesson_id=name) if name in library.NAMES:
                return LessonPlace(reference, library.load(name))
            case StepReference(kind="own", lesson_id=item_id):
                written = self.written(item_id)
                if not self._tidied or self._tidied[0] is not written:
                    self._tidied = written, tidied_lesson(written)
                return LessonPlace(reference, self._tidied[1])
            case StepReference(kind="set"):
                for set_as in self.set_lessons:
                    if set_as.reference == reference.at(0) and set_as.id in self._school.lessons:
                        return LessonPlace(reference, self._school.lessons[set_as.id], set_as)
        raise Refusal(GONE)

    def written(self, item_id: str) -> Lesson:
        """One of their own as it stands, with any problems."""
        item = next((it for it in self.session.locker.lessons if it.id == item_id), None)
        if item is None:
            raise Refusal(GONE)
        if self._written.get(item_id, (None,))[0] is not item:
            self._written[item_id] = item, lessonfile.from_data(item.about.get("lesson"))
        return self._written[item_id][1]

    def write(self, lesson: Lesson, item_id: str = "") -> str:
        """In place of one, or as a new one. Returns its id."""
        locker, about = self.session.locker, {"lesson": lessonfile.to_data(lesson)}
        if not self.may_write:
            raise Refusal("Only the teacher can write lessons here.")
        if not item_id and len(locker.lessons) >= MOST_OWN:
            raise Refusal(f"You can keep up to {MOST_OWN} lessons. Export some, then remove them.")
        if len(json.dumps(about)) > lessonfile.LARGEST_FILE / 2:
            raise Refusal("That would make the lesson too large for its file. Split it in two.")
        before = locker.find(item_id)
        with param.parameterized.batch_call_watchers(locker):
            item = locker.put("lessons", lesson.title, "", about, id=item_id, made_at=before.made_at if before else 0)
            self._written[item.id] = item, lesson
        return item.id

    def _look(self) -> None:
        pupil_id, locker = self.session.locker.person.pupil_id, self.session.locker
        mine = [it for it in self._school.taught.lessons[::-1] if pupil_id and it.is_open and it.is_for(pupil_id)]
        now: dict[str, Any] = {"set_lessons": mine, "own": locker.lessons}
        self.param.update({name: it for name, it in now.items() if it != getattr(self, name)})


class Progress(State):
    """It is read from the locker each time, so that a second tab cannot undo what a run has fixed."""

    lesson_list = uses(LessonList)
    changed = param.Event()

    def records(self, place: LessonPlace) -> list[Record]:
        return progress.records_of(place.lesson, self.session.locker.note(f"lesson.{place.reference.lesson_key}", {}))

    def of(self, place: LessonPlace) -> Record:
        return self.records(place)[place.number]

    def put(self, place: LessonPlace, record: Record) -> None:
        if record != self.of(place):
            locker, name = self.session.locker, f"lesson.{place.reference.lesson_key}"
            locker.set_note(name, locker.note(name, {}) | {str(place.number): progress.to_data(record)})
            self.param.trigger("changed")

    def furthest(self, place: LessonPlace) -> int:
        """Its writer may try any step."""
        if place.reference.kind == "own":
            return place.hold
        return min(progress.furthest(place.lesson, self.records(place)), place.hold)

    def awaits_prediction(self, place: LessonPlace | None) -> bool:
        return bool(place and not self.of(place).ran and any(it.when == "before" for it in place.step.asked))

    def forget(self, place: LessonPlace) -> None:
        self.session.locker.set_note(f"lesson.{place.reference.lesson_key}", {})
        for number in range(len(place.lesson.steps)):
            self.session.locker.set_note(f"board.{place.reference.at(number)}", None)
        self.param.trigger("changed")


def as_it_runs(school: School, reference: StepReference | None, design: Design) -> Design:
    """For the teacher: a pupil's design with its hidden values."""
    if reference is None:
        return design
    if reference.kind == "library" and reference.lesson_id in library.NAMES:
        lesson: Lesson | None = library.load(reference.lesson_id)
    else:
        lesson = {it.reference: school.lessons.get(it.id) for it in school.taught.lessons}.get(reference.at(0))
    return hiding.revealed(design, lesson.steps[reference.number]) if lesson else design
