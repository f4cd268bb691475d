"""The lessons that this person can open: the library's, their own, and what is set for them."""

import json
from typing import Any

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State
from dashboard.storage.assignments import Assignment
from dashboard.storage.classes import Class
from dashboard.storage.locker import Item
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from learning.lessons import hiding, lessonfile, library
from learning.lessons.checking import tidied_lesson
from learning.lessons.lesson import Lesson
from learning.lessons.reference import LessonReference
from learning.lessons.texts import with_texts
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message

MOST_OWN = 200
GONE = Message("That lesson is no longer here.")


class LessonList(State):
    assignments: list[Assignment] = held([], doc="Of this pupil's class, open or not. The last that was set is first.")
    withheld: set[str] = held(set(), doc="For a guest, the names of the shipped lessons that a class is doing.")
    own: list[Item] = held([], doc="Oldest first.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self._written: dict[str, tuple[Item, Lesson]] = {}
        self._tidied: tuple[Lesson, Lesson] | None = None
        session.at_close.callback(self._school.follow(self._look, "classes", "deletion"))
        session.watch(session, self._look, "identified")
        session.watch(session.locker, self._look, "lessons")
        self._look()

    @property
    def may_write(self) -> bool:
        return self.session.locker.person.id == OWNER

    @property
    def to_do(self) -> list[Assignment]:
        """Those that are open, and are for this pupil."""
        return [it for it in self.assignments if it.is_open and it.is_for(self.session.locker.person.pupil_id)]

    def assignment(self, assignment_id: int | None) -> Assignment | None:
        return next((it for it in self.assignments if it.id == assignment_id), None)

    def set_copy(self, name: str | None) -> Assignment | None:
        """What stands for a shipped lesson while it is set for this pupil."""
        return next((it for it in self.to_do if it.stands_for(name)), None)

    def lesson(self, reference: LessonReference | None) -> Lesson:
        """Its texts are phrases."""
        match reference:
            case "library", name if name in library.NAMES:
                return library.load(name)
            case "own", item_id:
                written = self.written(item_id)
                if not self._tidied or self._tidied[0] is not written:
                    self._tidied = written, with_texts(tidied_lesson(written))
                return self._tidied[1]
        if lesson := next((it.lesson for it in self.assignments if it.reference == reference), None):
            return lesson
        raise Refusal(GONE)

    def written(self, item_id: str) -> Lesson:
        """One of their own as it stands, in plain text and with any problems."""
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
            raise Refusal("You can keep up to {most} lessons. Export some, then remove them.", most=MOST_OWN)
        if len(json.dumps(about)) > lessonfile.LARGEST_FILE / 2:
            raise Refusal("That would make the lesson too large for its file. Split it in two.")
        before = locker.find(item_id)
        with param.parameterized.batch_call_watchers(locker):
            item = locker.put("lessons", lesson.title, "", about, id=item_id, made_at=before.made_at if before else 0)
            self._written[item.id] = item, lesson
        return item.id

    def _look(self) -> None:
        person, classes = self.session.locker.person, classes_over(self.session)
        every = sorted((it for own in classes for it in own.assignments), key=lambda it: -it.turn)
        now: dict[str, Any] = {"assignments": every if person.pupil_id else [], "own": self.session.locker.lessons}
        being_done = {it.library for it in every if it.stands_for(it.library) and not person.pupil_id}
        now["withheld"] = {name for name in being_done if name and not library.starter_step(name)}
        self.param.update({name: it for name, it in now.items() if it != getattr(self, name)})


def classes_over(session: Session) -> list[Class]:
    """Those whose rules hold for this person. All hold for a guest, or not joining would be a way round them."""
    person, classes = session.locker.person, session.shared(School).classes
    return [it for it in classes.values() if person.id != OWNER and person.class_id in (None, it.id)]


def as_it_runs(school: School, reference: LessonReference | None, number: int, seed: str, design: Design) -> Design:
    """For the teacher: a pupil's design with its hidden values."""
    lesson = None
    match reference:
        case "library", name if name in library.NAMES:
            lesson = library.load(name)
        case "set", assignment_id if assignment := school.assignment(int(assignment_id)):
            lesson = assignment.lesson
    return (
        hiding.revealed(design, hiding.drawn(lesson, seed).steps[number])
        if lesson and lesson.steps[number:]
        else design
    )
