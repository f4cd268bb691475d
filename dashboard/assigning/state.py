"""The lessons that are set for the class that is shown."""

from typing import Any

import param

from dashboard.classroom import lessons
from dashboard.classroom.lessons import SetLesson
from dashboard.params import choice, held
from dashboard.shelf.state import Shelf
from dashboard.teacher.room import Room
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from learning.lessons import lessonfile, library
from learning.lessons.checking import finished
from model.errors import Refusal


class Assigning(State):
    room = uses(Room)
    shelf = uses(Shelf)

    ref = param.String(library.NAMES[0], doc="The lesson that is about to be set.")
    whom: str = choice({"The whole class": "class", "Some pupils": "some"})
    ticked: list[int] = held([])
    wanted = param.Integer(0, doc="The id of the set lesson to look at. Otherwise it is the latest.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.remember_for_page("ref", "whom", "ticked", "wanted")

    @property
    def chosen(self) -> SetLesson | None:
        every = self.room.shown.lessons
        return next((it for it in every if it.id == self.wanted), every[-1] if every else None)

    def tick(self, pupil_id: int, text: str) -> None:
        others = [it for it in self.ticked if it != pupil_id]
        self.ticked = [*others, pupil_id] if text == "true" else others

    def look_at(self, lesson_id: int) -> None:
        self.wanted = lesson_id

    async def assign(self) -> None:
        """Pupils get a copy, so later edits do not change the lesson under them."""
        ref, class_id, pupils = self.ref, self.room.shown.id, None if self.whom == "class" else self.ticked
        if pupils == []:
            raise Refusal("Tick the pupils who are to have it.")
        lesson = await self.visit.errands.do(finished, self.shelf.place(ref).lesson)
        file = await self.visit.errands.do(lessonfile.dumps, lesson)
        number = await self.room.school.write("classes", lessons.assign, class_id, ref, lesson, file, pupils)
        await self.room.refresh()
        self.param.update(wanted=number, ticked=[])

    async def hold_at(self, lesson_id: int, text: str) -> None:
        if text.isdecimal() and len(text) < 4:
            await self._write(lessons.hold_at, lesson_id, int(text))

    async def allow_what_if(self, lesson_id: int, text: str) -> None:
        await self._write(lessons.allow_what_if, lesson_id, text == "true")

    async def set_open(self, lesson_id: int, is_open: bool) -> None:
        await self._write(lessons.set_open, lesson_id, is_open)

    async def delete(self, lesson_id: int) -> None:
        await self.room.school.write("deletion", lessons.delete, lesson_id)
        await self.room.refresh()

    async def _write(self, work: Any, *arguments: object) -> None:
        await self.room.school.write("classes", work, *arguments)
        await self.room.refresh()
