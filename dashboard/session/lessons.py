"""The lessons that this person can open.

A `ref` names one: a shipped lesson by its name, one of their own as `own-ID`, and one that is set for them as `set-ID`.
An `origin` names a step, as `REF:PLACE`; a starter's is its name alone.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import param

import presets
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
from model.designs.design import Design
from model.errors import Refusal

MOST_OWN = 200
GONE = "That lesson is no longer here."


@dataclass(frozen=True)
class LessonPlace:
    ref: str
    lesson: Lesson
    number: int
    """From 0."""
    set_as: SetLesson | None = None

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def is_starter(self) -> bool:
        return self.ref in presets.NAMES

    @property
    def is_own(self) -> bool:
        return self.ref.startswith("own-")

    @property
    def origin(self) -> str:
        return self.ref if self.is_starter else f"{self.ref}:{self.number}"

    @property
    def hold(self) -> int:
        return self.set_as.hold if self.set_as else len(self.lesson.steps) - 1


class LessonList(State):
    set_lessons: list[SetLesson] = held([], doc="Those that are open for this pupil, latest first.")
    own: list[Item] = held([], doc="Oldest first.")
    cart_origin = param.String(doc="The step that is in the cart lab, if any.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self._written: dict[str, tuple[Item, Lesson]] = {}
        self._tidied: tuple[Lesson, Lesson] | None = None
        self.remember("lessons", "cart_origin")
        session.at_close.callback(self._school.follow(self._look, "classes", "names", "deletion"))
        session.watch(session, self._look, "identified")
        session.watch(session.locker, self._look, "lessons")
        self._look()

    @property
    def may_write(self) -> bool:
        return self.session.locker.person.id == OWNER

    @property
    def cart_place(self) -> LessonPlace | None:
        return self.find(self.cart_origin)

    def find(self, origin: str | None, *, held_back: bool = False) -> LessonPlace | None:
        """A step beyond the teacher's hold is found only with `held_back`."""
        ref, _, number = (origin or "").partition(":")
        with suppress(Refusal, ValueError):
            place = self.place(ref, int(number or 0))
            if 0 <= place.number <= (len(place.lesson.steps) - 1 if held_back else place.hold):
                return place
        return None

    def place(self, ref: str, number: int = 0) -> LessonPlace:
        set_as = next((it for it in self.set_lessons if it.ref == ref), None)
        if set_as and set_as.id in self._school.lessons:
            return LessonPlace(ref, self._school.lessons[set_as.id], number, set_as)
        if ref.startswith("own-"):
            written = self.written(ref.removeprefix("own-"))
            if not self._tidied or self._tidied[0] is not written:
                self._tidied = written, tidied_lesson(written)
            return LessonPlace(ref, self._tidied[1], number)
        if ref not in library.NAMES:
            raise Refusal(GONE)
        return LessonPlace(ref, library.load(ref), number)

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
        return progress.records_of(place.lesson, self.session.locker.note(f"lesson.{place.ref}", {}))

    def of(self, place: LessonPlace) -> Record:
        return self.records(place)[place.number]

    def put(self, place: LessonPlace, record: Record) -> None:
        if record != self.of(place):
            locker, name = self.session.locker, f"lesson.{place.ref}"
            locker.set_note(name, locker.note(name, {}) | {str(place.number): progress.to_data(record)})
            self.param.trigger("changed")

    def furthest(self, place: LessonPlace) -> int:
        """Its writer may try any step."""
        return place.hold if place.is_own else min(progress.furthest(place.lesson, self.records(place)), place.hold)

    def awaits_prediction(self, place: LessonPlace | None) -> bool:
        return bool(place and not self.of(place).ran and any(it.when == "before" for it in place.step.asked))

    def forget(self, place: LessonPlace) -> None:
        self.session.locker.set_note(f"lesson.{place.ref}", {})
        for number in range(len(place.lesson.steps)):
            self.session.locker.set_note(f"board.{place.ref}:{number}", None)
        self.param.trigger("changed")


def as_it_runs(school: School, origin: str | None, design: Design) -> Design:
    """For the teacher: a pupil's design with its hidden values."""
    ref, _, number = (origin or "").partition(":")
    known = {it.ref: school.lessons.get(it.id) for it in school.taught.lessons}
    lesson = library.load(ref) if ref in library.NAMES else known.get(ref)
    return hiding.revealed(design, lesson.steps[int(number or 0)]) if lesson else design
