"""The lesson that is being written. Its step's design is on the workbench, and every change is stored at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import param

from dashboard.builder.workbench.history import step_of
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.state import CartLab
from dashboard.params import held
from dashboard.session.lessons import GONE, LessonList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.lessons import editing, screen
from learning.lessons.lesson import Lesson, LessonStep, step_on
from learning.lessons.lessonfile import LONGEST, MOST_STEPS
from learning.lessons.reference import LessonReference, StepReference
from learning.traces.trace import checked_text
from model.errors import Refusal
from model.language.messages import Message
from model.units import BY_NAME

_TOPICS = 8


class Writer(State):
    bench = uses(Workbench)
    lesson_list = uses(LessonList)

    lesson_id = param.String()
    number = param.Integer(0, doc="The place of the step that is open.")
    notebook = param.String(doc="While the workbench has this, its edits are the step's.")
    lesson: Lesson | None = held()
    is_on_board = param.Boolean()
    tapping = param.Boolean(doc="Whether tapping a part locks or frees it.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("writing", "lesson_id", "number", "notebook")
        self._look()

    @property
    def reference(self) -> LessonReference:
        return LessonReference("own", self.lesson_id)

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.number] if self.lesson else None

    def begin(self) -> None:
        """With the machine that is on the board."""
        title = self.session.reader.say(Message("My lesson"))
        self.open(self.lesson_list.write(Lesson(title, (step_on(self.bench.true_design),))))

    def open(self, lesson_id: str, number: int = 0) -> None:
        """The step that is open already goes back to its own board, with what can be undone there."""
        self.lesson_list.written(lesson_id)
        own = StepReference(self.notebook if (lesson_id, number) == (self.lesson_id, self.number) else "")
        self.param.update(lesson_id=lesson_id, number=number, notebook="", tapping=False)
        self._look()
        if (step := self.step) and not step.carts:
            said = Message("Step {number} is on the board.", number=self.number + 1)
            board = self.session.locker.notebooks.boards.get(own)
            if board and board.build == step_of(step.design).build:
                self.bench.go(own, said=said)
            else:
                self.bench.open(step.design, said=said, fresh=True)
            self.notebook = self.bench.reference.notebook
            self._look()

    def close(self) -> None:
        self.param.update(lesson_id="", notebook="")
        self._look()

    def take_board(self) -> None:
        self.edit(self.number, editing.set_design, self.bench.true_design)
        self.open(self.lesson_id, self.number)

    def add_step(self) -> None:
        """With the same machine, locks and screen."""
        step, same = self.step, ("build", "may_change", "kit", "hidden", "ranges", "frame", *screen.LISTS)
        fresh = LessonStep(**{name: getattr(step, name) for name in same}) if step and step.build else None
        self._insert(fresh or step_on(self.bench.true_design))

    def add_cart_step(self) -> None:
        self._insert(LessonStep(carts=self.session.state(CartLab).carts))

    def move_step(self, number: int, by: int) -> None:
        steps = list(self._opened().steps)
        if 0 <= number + by < len(steps) and number < len(steps):
            steps.insert(number + by, steps.pop(number))
            self._store(steps=tuple(steps))
            self.open(self.lesson_id, number + by)

    def remove_step(self, number: int) -> None:
        lesson_id, steps = self.lesson_id, self._opened().steps
        if not steps[1:] or number >= len(steps):
            return

        def bring_back() -> None:
            now = self.lesson_list.written(lesson_id)
            self.lesson_list.write(
                replace(now, steps=(*now.steps[:number], steps[number], *now.steps[number:])), lesson_id
            )
            self.open(lesson_id, number)

        self.notebook = ""
        self._store(steps=steps[:number] + steps[number + 1 :])
        self.open(lesson_id, max(number - 1, 0))
        self.session.say(
            Message("Step {number} was removed.", number=number + 1), offer=Message("Undo"), accept=bring_back
        )

    def set_text(self, name: str, text: str) -> None:
        self._store(**{name: checked_text(text, name, LONGEST[name])})

    def set_units(self, units: str) -> None:
        self._store(units=units if units in BY_NAME else "")

    def set_ages(self, text: str) -> None:
        self._store(ages=editing.ages_in(text))

    def set_minutes(self, text: str) -> None:
        self._store(minutes=editing.minutes_in(text))

    def set_sentences(self, name: str, text: str) -> None:
        self._store(**{name: editing.sentences_in(text)})

    def set_topics(self, text: str) -> None:
        topics = (checked_text(it.strip(), "topic", LONGEST["topic"]) for it in text.split(",") if it.strip())
        self._store(topics=tuple(dict.fromkeys(topics))[:_TOPICS])

    def edit(self, number: int, change: Callable[..., LessonStep], *arguments: Any) -> None:
        """With a function of learning/lessons/editing.py."""
        steps = list(self._opened().steps)
        with suppress(IndexError):  # Another page has removed it.
            steps[number] = change(steps[number], *arguments)
            self._store(steps=tuple(steps))

    def _insert(self, step: LessonStep) -> None:
        steps, place = self._opened().steps, self.number + 1
        if len(steps) >= MOST_STEPS:
            raise Refusal("A lesson has up to {most} steps.", most=MOST_STEPS)
        self._store(steps=(*steps[:place], step, *steps[place:]))
        self.open(self.lesson_id, place)

    def _opened(self) -> Lesson:
        if self.lesson is None:
            raise Refusal(GONE)
        return self.lesson

    def _store(self, **changes: Any) -> None:
        if (changed := replace(self._opened(), **changes)) != self.lesson:
            self.lesson_list.write(changed, self.lesson_id)

    @param.depends("lesson_list.own", watch=True)
    def _look(self) -> None:
        lesson = None
        with suppress(Refusal):
            lesson = self.lesson_list.written(self.lesson_id)
        number = min(self.number, len(lesson.steps) - 1) if lesson else 0
        step, notebook = lesson.steps[number] if lesson else None, self.bench.reference.notebook
        # If another page has reordered the steps, this board is no longer that step's.
        is_on_board = bool(step and step.build and notebook == self.notebook and step.design == self.bench.design)
        self.param.update(lesson=lesson, number=number, is_on_board=is_on_board)
        self.bench.marked = step if is_on_board else None

    @param.depends("bench.history", watch=True)
    def _follow_board(self) -> None:
        if self.is_on_board and self.bench.reference.notebook == self.notebook:
            self.edit(self.number, editing.set_design, self.bench.design)
        if self.lesson:
            self._look()

    @param.depends("bench.selection", watch=True)
    def _follow_tap(self) -> None:
        if self.tapping and self.is_on_board and (ids := self.bench.selection):
            self.edit(self.number, editing.toggle_locks, ids)
            self.session.start(self._let_go())

    async def _let_go(self) -> None:
        """So that the same part can be tapped again."""
        self.bench.select([])
