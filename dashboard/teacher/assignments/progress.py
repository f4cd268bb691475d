"""How far each pupil of the class that is shown has got with its lessons."""

import asyncio
from typing import Any

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import set_lessons
from dashboard.storage.roster import Pupil
from dashboard.storage.set_lessons import SetLesson
from dashboard.teacher.classroom import Classroom
from learning.exports.tables import Table
from learning.lessons import lessonfile
from learning.lessons.exports import answers_table, steps_done
from learning.lessons.lesson import Lesson
from learning.lessons.progress import Record, records_of
from model.designs.buildfile import parse_json
from model.errors import Refusal

LOOK_EVERY = 1.0


class ClassProgress(State):
    """Pupils' pages tell the teacher's nothing, so this looks at what they have stored."""

    classroom = uses(Classroom)

    watchers: set[str] = held(set(), doc="The views that are showing it.")
    found: dict[int, tuple[Lesson, dict[int, list[Record]]]] = held({}, doc="By set lesson: it, and records by pupil.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stored: dict[int, dict[int, Any]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._looking = asyncio.Lock()
        session.at_close.callback(self._stop)

    def watch(self, view: str, is_shown: bool) -> None:
        self.watchers = self.watchers | {view} if is_shown else self.watchers - {view}

    def rows(self, set_as: SetLesson) -> list[tuple[Pupil, list[Record]]]:
        """Of those who have it, or who had it and began."""
        if set_as.id not in self.found:
            return []
        lesson, by_pupil = self.found[set_as.id]
        pupils = (it for it in self.classroom.pupils if set_as.is_for(it.id) or it.id in by_pupil)
        return [(it, by_pupil.get(it.id) or records_of(lesson, {})) for it in pupils]

    def answers(self, *chosen: SetLesson) -> Table:
        classroom = self.classroom
        work = [
            (classroom.name_of(pupil), self.found[it.id][0], records)
            for it in chosen
            for pupil, records in self.rows(it)
        ]
        return answers_table(work, classroom.masked)

    def steps_done(self, set_as: SetLesson) -> dict[int, int]:
        """By pupil."""
        return {pupil.id: steps_done(self.found[set_as.id][0], records) for pupil, records in self.rows(set_as)}

    async def refresh(self) -> None:
        """Only open lessons are read again."""
        async with self._looking:
            shown, school, found = self.classroom.shown, self.classroom.school, {}
            for it in shown.lessons:
                if it.id in self.found and not it.is_open:
                    found[it.id] = self.found[it.id]
                    continue
                stored = await school.read(set_lessons.progress, shown.id, it)
                if it.id in self.found and stored == self._stored.get(it.id):
                    found[it.id] = self.found[it.id]
                elif lesson := self.found[it.id][0] if it.id in self.found else await self._read(it):
                    self._stored[it.id] = stored
                    found[it.id] = lesson, {pupil: records_of(lesson, data) for pupil, data in stored.items()}
            if found.keys() != self.found.keys() or any(it is not self.found[key] for key, it in found.items()):
                self.found = found

    async def _read(self, set_as: SetLesson) -> Lesson | None:
        file = await self.classroom.school.read(set_lessons.file_of, set_as.id)
        try:
            return await self.session.jobs.do(lambda: lessonfile.from_data(parse_json(file)))
        except Refusal:
            return None

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    @param.depends("watchers", "classroom.shown", watch=True)
    def _look(self) -> None:
        self._stop()
        if self.watchers and self.session.present:
            if not self._looking.locked():
                self.session.start(self.refresh())
            self._timer = asyncio.get_running_loop().call_later(LOOK_EVERY, self._look)
