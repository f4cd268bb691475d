"""The lessons that are set for the class that is shown."""

from typing import Any

import param

from dashboard.params import choice, held
from dashboard.session.lessons import LessonList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import set_lessons
from dashboard.storage.set_lessons import SetLesson
from dashboard.teacher.classroom import Classroom
from learning.lessons import lessonfile, library
from learning.lessons.checking import finished
from learning.lessons.reference import StepReference
from model.errors import Refusal


class Assignments(State):
    classroom = uses(Classroom)
    lesson_list = uses(LessonList)

    lesson_key = param.String(library.NAMES[0], doc="Of the lesson that is about to be set.")
    whom: str = choice({"The whole class": "class", "Some pupils": "some"})
    ticked: list[int] = held([])
    wanted = param.Integer(0, doc="The id of the set lesson to look at. Otherwise it is the latest.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("lesson_key", "whom", "ticked", "wanted")

    @property
    def chosen(self) -> SetLesson | None:
        every = self.classroom.shown.lessons
        return next((it for it in every if it.id == self.wanted), every[-1] if every else None)

    def tick(self, pupil_id: int, text: str) -> None:
        others = [it for it in self.ticked if it != pupil_id]
        self.ticked = [*others, pupil_id] if text == "true" else others

    def look_at(self, lesson_id: int) -> None:
        self.wanted = lesson_id

    async def assign(self) -> None:
        """Pupils get a copy, so later edits do not change the lesson under them."""
        class_id, pupils = self.classroom.shown.id, None if self.whom == "class" else self.ticked
        if pupils == []:
            raise Refusal("Tick the pupils who are to have it.")
        place = self.lesson_list.place(StepReference.parse(self.lesson_key))
        lesson = await self.session.jobs.do(finished, place.lesson)
        file = await self.session.jobs.do(lessonfile.dumps, lesson)
        number = await self.classroom.school.write(
            "classes", set_lessons.assign, class_id, place.reference, lesson, file, pupils
        )
        await self.classroom.refresh()
        self.param.update(wanted=number, ticked=[])

    async def hold_at(self, lesson_id: int, text: str) -> None:
        if text.isdecimal() and len(text) < 4:
            await self._write(set_lessons.hold_at, lesson_id, int(text))

    async def allow_what_if(self, lesson_id: int, text: str) -> None:
        await self._write(set_lessons.allow_what_if, lesson_id, text == "true")

    async def set_open(self, lesson_id: int, is_open: bool) -> None:
        await self._write(set_lessons.set_open, lesson_id, is_open)

    async def delete(self, lesson_id: int) -> None:
        await self.classroom.school.write("deletion", set_lessons.delete, lesson_id)
        await self.classroom.refresh()

    async def _write(self, work: Any, *arguments: object) -> None:
        await self.classroom.school.write("classes", work, *arguments)
        await self.classroom.refresh()
