"""What is set for the class that is shown, and what the teacher does with it afterwards."""

from collections.abc import Callable
from contextlib import suppress

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.params import chosen_number
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import assignments, deleting
from dashboard.storage.assignments import Assignment
from dashboard.teacher.classroom import Classroom
from learning.lessons.lesson import Question
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader
from model.runs.measures import find_measure, measures_of
from model.typed_numbers import read_amount

_COUNTED = Message("tiles, dominoes, contacts, steps", context="ways to type a unit")


class Assignments(State):
    classroom = uses(Classroom)
    wanted = param.Integer(0, doc="The id of the one to watch. Otherwise it is the first.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("wanted")

    @property
    def listed(self) -> list[Assignment]:
        """Those that are open come first, and the last that was set leads."""
        return sorted(self.classroom.shown.assignments, key=lambda it: (not it.is_open, -it.turn))

    @property
    def watched(self) -> Assignment | None:
        return self.classroom.shown.assignment(self.wanted) or next(iter(self.listed), None)

    def watch(self, assignment_id: int | str) -> None:
        self.wanted = next((it.id for it in self.listed if str(it.id) == str(assignment_id)), 0)

    async def hold_at(self, assignment_id: int, text: str) -> None:
        if (step := chosen_number(text)) is not None:
            await self._write(assignments.hold_at, assignment_id, step)

    async def allow_what_if(self, assignment_id: int, text: str) -> None:
        await self._write(assignments.allow_what_if, assignment_id, text == "true")

    async def set_due(self, assignment_id: int, text: str) -> None:
        await self._write(assignments.set_due, assignment_id, text)

    async def set_open(self, assignment_id: int, is_open: bool) -> None:
        await self._write(assignments.set_open, assignment_id, is_open)

    async def delete(self, assignment_id: int) -> None:
        await deleting.assignment(self.classroom.school, assignment_id)

    async def show(self, assignment_id: int, spread: bool, result: float | None = None) -> None:
        """What the class sees of their predictions."""
        await self._write(assignments.show, assignment_id, spread=spread, result=result)

    async def show_number(self, assignment_id: int, typed: str) -> None:
        await self.show(assignment_id, True, self._question(assignment_id).read(typed, self.session.reader))

    def measures(self, assignment_id: int) -> dict[str, str]:
        """The labels, by name, of what the teacher's own design measures that can be given in the unit asked for."""
        found, unit = measures_of(self.session.state(Workbench).design), self._question(assignment_id).unit
        return {name: it.label for name, it in found.items() if self._converted(1, it.unit, unit) is not None}

    async def show_measure(self, assignment_id: int, name: str) -> None:
        """The design is run first if need be. The result is rounded as the workbench shows it."""
        if name not in self.measures(assignment_id):
            raise Refusal("Your design has no such measure now.")
        run = await self.session.state(Workbench).start()
        measure = find_measure(run.design, name)
        value = await self.session.jobs.do(measure.read, run)
        if value is None:
            raise Refusal("Your run gives no value for “{measure}”.", measure=measure.label)
        rounded = round(value, 2 if measure.unit == "s" else 1)
        await self.show(assignment_id, True, self._converted(rounded, measure.unit, self._question(assignment_id).unit))

    def _converted(self, value: float, own: str, asked: str) -> float | None:
        """From a measure's unit to one that the teacher typed. None if they are not of one kind."""
        reader = Reader(self.session.reader.language)
        if not own:
            counted = f"{_COUNTED},{reader.say(_COUNTED)},".casefold().split(",")
            return value if asked.casefold() in map(str.strip, counted) else None
        with suppress(Refusal):
            return read_amount(f"{value} {own}", asked, reader)
        return None

    def _question(self, assignment_id: int) -> Question:
        assignment = self.classroom.shown.assignment(assignment_id)
        return (assignment and assignment.predicted) or Question()

    async def _write(self, work: Callable[..., object], *arguments: object, **named: object) -> None:
        await self.classroom.school.write("classes", work, *arguments, **named)
        await self.classroom.refresh()
