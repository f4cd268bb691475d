"""How far each pupil has got with the assignments that the teacher's page is showing."""

import asyncio
from collections.abc import Iterable
from sqlite3 import Connection

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import assignments
from dashboard.storage.assignments import Assignment
from dashboard.storage.roster import Pupil
from dashboard.teacher.classroom import Classroom
from learning.lessons.progress import Record, records_of, steps_done

LOOK_EVERY = 1.0
_ByPupil = dict[int, dict[int, Record]]


class ClassProgress(State):
    """Pupils' pages tell the teacher's nothing, so this looks at what they have stored."""

    classroom = uses(Classroom)
    found: dict[int, _ByPupil] = held({}, doc="By assignment, pupil and step.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: dict[str, set[int]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._looking = asyncio.Lock()
        session.at_close.callback(self._stop)

    def watch(self, view: str, shown: Iterable[Assignment]) -> None:
        """In place of those that this view showed before."""
        if (ids := {it.id for it in shown}) != self._wanted.get(view, set()):
            self._wanted[view] = ids
            self.session.start(self.refresh())
            self._look_later()

    def rows(self, assignment: Assignment) -> list[tuple[Pupil, list[Record]]]:
        """Of those who have it, or who had it and began."""
        by_pupil, lesson = self.found.get(assignment.id), assignment.lesson
        if by_pupil is None or lesson is None:
            return []
        pupils = (it for it in self.classroom.pupils if assignment.is_for(it.id) or it.id in by_pupil)
        return [(it, records_of(lesson, by_pupil.get(it.id, {}))) for it in pupils]

    def steps_done(self, assignment: Assignment) -> dict[int, int]:
        """By pupil, of those who have begun."""
        lesson, by_pupil = assignment.lesson, self.found.get(assignment.id, {})
        return {it: steps_done(lesson, records_of(lesson, own)) for it, own in by_pupil.items()} if lesson else {}

    def predictions(self, assignment: Assignment) -> dict[int, float]:
        """By pupil."""
        question = assignment.predicted
        return assignments.predictions(question, self.found.get(assignment.id, {})) if question else {}

    async def refresh(self) -> None:
        async with self._looking:
            found = await self.classroom.school.read(_read, set[int]().union(*self._wanted.values()))
            if found != self.found:
                self.found = found

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _look_later(self) -> None:
        self._stop()
        if any(self._wanted.values()) and self.session.present:
            self._timer = asyncio.get_running_loop().call_later(LOOK_EVERY, self._look)

    def _look(self) -> None:
        if not self._looking.locked():
            self.session.start(self.refresh())
        self._look_later()


def _read(db: Connection, ids: set[int]) -> dict[int, _ByPupil]:
    return {it: assignments.progress_of(db, it) for it in ids}
