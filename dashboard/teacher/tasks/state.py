"""The task of the class being taught, as its teacher writes it, sets it and shows what the class predicts."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.params import choice, held
from dashboard.session.session import Session
from dashboard.session.state import State
from dashboard.session.units import UnitsSetting
from dashboard.storage import classes, roster, tasks
from dashboard.storage.classes import Class
from dashboard.storage.school import School
from dashboard.storage.tasks import Asking, Task
from learning.words import wording
from model.errors import Refusal
from model.runs.measures import find_measure, measures_of
from model.units import read_number

_ALIKE = 0.85
"""The share of a question that a correction is expected to leave as it was."""
_SECONDS = ("s", "sec", "secs", "second", "seconds")
_COUNTED = ("tiles", "dominoes", "contacts", "steps")


class TaskEditor(State):
    taught: Class = held()
    earlier: list[Task] = held([], doc="Its other tasks, latest first.")
    class_size = param.Integer()

    question = param.String(doc="As typed, like `kind`, `choices` and `unit`.")
    kind: str = choice({"Answer in words": "words", "Pick from choices": "choices", "Predict a number": "number"})
    choices = param.String(doc="One on each line.")
    unit = param.String()
    typed_over = param.String(doc="The class and the question with which those fields were last filled.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self._sending: Asking | None = None
        self.remember("task", "question", "kind", "choices", "unit", "typed_over")
        session.at_close.callback(self._school.follow(self._follow, "predictions"))
        session.at_close.callback(self._school.follow(self._follow_class, "classes", "pupils", "deletion"))
        self._follow_class()

    @property
    def task(self) -> Task | None:
        return self.taught.task

    @property
    def asking(self) -> Asking:
        choices = tuple(self.choices.strip().split("\n")) if self.kind == "choices" else ()
        return Asking(self.question.strip(), choices, self.unit if self.kind == "number" else None)

    @property
    def can_correct(self) -> bool:
        return bool(self.task and self.task.question and self.asking.question and self.asking != self.task.asking)

    @property
    def seems_a_correction(self) -> bool:
        """It only decides which button is the bold one."""
        if not (self.task and self.can_correct):
            return False
        return SequenceMatcher(None, self.task.question, self.question).ratio() >= _ALIKE

    async def send(self) -> None:
        with self._sent() as asking:
            await self._school.write("classes", tasks.send, self.taught.id, asking)
        self.session.say("Your pupils have the question." if asking.question else "There is no question now.")

    async def correct(self, task_id: int) -> None:
        with self._sent() as asking:
            await self._school.write("classes", tasks.correct, self.taught.id, task_id, asking)
        self.session.say("Your pupils have the corrected question.")

    async def go_back_to(self, task_id: int) -> None:
        await self._school.write("classes", tasks.go_back_to, self.taught.id, task_id)
        self.session.say("Your pupils have that task again.")

    async def offer_design(self) -> None:
        bench = self.session.state(Workbench)
        await self._school.write("classes", tasks.set_start, self.taught.id, bench.design, bench.starter or "")
        self.session.say("Your pupils are offered this design. Their own work stays as it is.")

    async def withdraw_design(self) -> None:
        await self._school.write("classes", tasks.set_start, self.taught.id, None)

    async def set_units(self, units: str) -> None:
        """The teacher's own page goes with the class, since it may be on the projector."""
        await self._school.write("classes", classes.set_units, self.taught.id, units)
        if units:
            self.session.state(UnitsSetting).chosen = units

    async def allow_what_if(self, ticked: str) -> None:
        await self._school.write("classes", classes.allow_what_if, self.taught.id, ticked == "true")

    async def show(self, task_id: int, spread: bool, result: float | None = None) -> None:
        await self._school.write("classes", tasks.show, self.taught.id, task_id, spread=spread, result=result)

    async def show_number(self, task_id: int, typed: str) -> None:
        await self.show(task_id, True, read_number(typed, self._unit_asked()))

    def measures(self) -> dict[str, str]:
        """The labels, by name, of what the teacher's own design measures in the unit that was asked for."""
        found = measures_of(self.session.state(Workbench).design)
        unit = "s" if self._unit_asked().casefold() in _SECONDS else self._unit_asked()
        unit = "" if unit.casefold() in _COUNTED else unit
        return {name: measure.label for name, measure in found.items() if measure.unit == unit}

    async def show_measure(self, task_id: int, name: str) -> None:
        """The design is run first if need be. The result is rounded as the workbench shows it."""
        if name not in self.measures():
            raise Refusal("Your design has no such measure now.")
        run = await self.session.state(Workbench).start()
        measure = find_measure(run.design, name)
        value = await self.session.jobs.do(measure.read, run)
        if value is None:
            raise Refusal(f"Your run gives no value for “{measure.label}”.")
        await self.show_number(task_id, wording.fixed(value, 2 if measure.unit == "s" else 1))

    @contextmanager
    def _sent(self) -> Iterator[Asking]:
        self._sending = self.asking
        try:
            yield self._sending
        finally:
            self._sending = None

    def _unit_asked(self) -> str:
        return (self.task and self.task.unit) or ""

    def _follow(self) -> None:
        self.taught = self._school.taught
        asking = self.task.asking if self.task else Asking()
        now = repr((self.taught.id, asking))
        if self._sending not in (None, self.asking):  # The teacher has typed on while the disk took the question.
            self.typed_over = now
        elif now != self.typed_over:
            kind = "choices" if asking.choices else "words" if asking.unit is None else "number"
            typed = {"question": asking.question, "choices": "\n".join(asking.choices), "unit": asking.unit or ""}
            self.param.update(typed, kind=kind, typed_over=now)

    def _follow_class(self) -> None:
        self._follow()
        self.session.start(self._read_class(self.taught.id))

    async def _read_class(self, class_id: int) -> None:
        every, pupils = await self._school.read(lambda db: (tasks.of_class(db, class_id), roster.pupils(db, class_id)))
        earlier = [task for task in reversed(every) if not self.task or task.id != self.task.id]
        self.param.update(earlier=earlier, class_size=len(pupils))
