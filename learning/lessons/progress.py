"""How far one pupil has got with a lesson."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

import pydantic

from learning.lessons.lesson import Lesson, LessonStep, Question
from learning.traces.trace import LONGEST_CONCLUSION, checked_text
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader

_MOST_TRIES = 3
"""At a question that is checked. With no limit, a hidden value could be found by guessing."""
ANSWER_FIRST = Message("Make your prediction first.")
_GIVE_FIRST = Message("Give your answer first.")
_RELEASED_GRAVITY = 3.71
"""The mystery planet's, before each pupil had their own. Only a try from then has a formula and no `CheckedAnswer`."""
_RELEASED_WITHIN = {9.81: 0.3, 14.01: 0.4, 40: 1.5, 3.71: 0.12}
"""By their answers, the give or take of the library's questions that a release did not yet check against own work."""
Standing = Literal["", "begun", "tried", "done"]


@dataclass(frozen=True)
class CheckedAnswer:
    """What an answer was held against, in its question's `unit`. It is for the teacher: it may be a hidden value."""

    is_right: bool
    own: float | None = None
    """What the pupil's own data gave."""
    true: float | None = None


@dataclass(frozen=True)
class Record:
    """Of one step. Its mappings are by the place of a question, as text."""

    answers: Mapping[str, str] = field(default_factory=dict)
    """These and the tries are as `Question.stored` gives them. `Question.shown` makes a phrase of one."""
    tries: Mapping[str, Sequence[str]] = field(default_factory=dict)
    opened: bool = False
    ran: bool = False
    met: bool = False
    prediction: str = ""
    """The first that went with a run, where the step has no question that asks for one."""
    carts: Mapping[str, float] = field(default_factory=dict)
    """The values that were changed in a cart step, as it was left."""
    typed: Mapping[str, tuple[str, Reader]] = field(default_factory=dict)
    """What is in the box of a number, and for whom."""
    compared: Mapping[str, CheckedAnswer] = field(default_factory=dict)
    """Of the last try at a question with a formula. Later changes to the data leave it as it is."""

    def answer(self, place: int) -> str:
        return self.answers.get(str(place), "")

    def in_box(self, step: LessonStep, place: int, reader: Reader) -> str:
        """An answer as it was typed or, after a change of units or language, the same number."""
        question, stored = step.asked[place], self.answer(place)
        text, _ = self.typed.get(str(place), (stored, None))
        if question.kind != "number" or (value := question.number_in(stored)) is None:
            return text
        return text if question.stored(text, reader) == stored else reader.spelt(question.for_reader(value, reader))

    def tried(self, place: int) -> Sequence[str]:
        return self.tries.get(str(place), ())

    def given(self, place: int) -> str:
        """What is typed, or else what was last checked."""
        return self.answer(place) if self.answer(place).strip() else next(reversed(self.tried(place)), "")

    def is_given_right(self, step: LessonStep, place: int) -> bool | None:
        """None unless what is given has been checked."""
        return self.is_right(step, place) if self.given(place) in self.tried(place)[-1:] else None

    def is_right(self, step: LessonStep, place: int) -> bool | None:
        """Of the last try; None before any."""
        if not (tried := self.tried(place)) or not step.asked[place].is_checked:
            return None
        found = self.compared.get(str(place))
        return found.is_right if found else _is_right(step.asked[place], tried[-1])

    def is_fixed(self, step: LessonStep, place: int) -> bool:
        if step.asked[place].when == "before":
            return self.ran
        if step.asked[place].uncovers and not step.asked[place].is_checked:
            return bool(self.tried(place))
        return bool(self.is_right(step, place)) or not self.tries_left(step, place)

    def tries_left(self, step: LessonStep, place: int) -> int:
        """There are fewer tries than choices, or trying each in turn would always be right."""
        choices = step.asked[place].choices
        return max((min(len(choices) - 1, _MOST_TRIES) if choices else _MOST_TRIES) - len(self.tried(place)), 0)

    def is_finished(self, step: LessonStep, place: int) -> bool:
        """A run that was made before the step asked for a prediction has fixed that too, with no answer."""
        question = step.asked[place]
        is_given = question.when == "after" and bool(self.answer(place).strip())
        return self.is_fixed(step, place) or (is_given and not question.takes_tries)

    def status(self, step: LessonStep) -> Standing:
        """A step that is `tried` has all but its challenge done, and may be left for later."""
        if self.ran and all(self.is_finished(step, place) for place in range(len(step.asked))):
            return "done" if self.met or not step.rules else "tried"
        return "begun" if self.opened else ""

    def answering(self, step: LessonStep, place: int, text: str, reader: Reader = ENGLISH) -> "Record":
        question = step.asked[place]
        if self.is_fixed(step, place):
            raise Refusal("That answer can no longer be changed.")
        if (question.when == "after" and not self.ran) or (question.choices and text not in question.choices):
            raise Refusal("")
        stored = question.stored(checked_text(text, "answer", LONGEST_CONCLUSION), reader)
        typed = {**self.typed, str(place): (text, reader)} if question.kind == "number" else self.typed
        return replace(self, answers={**self.answers, str(place): stored}, typed=typed)

    def checking(self, step: LessonStep, place: int, found: CheckedAnswer | None = None) -> "Record":
        """The same answer twice, against the same data, is one try. One with a formula needs what was `found`."""
        text, tried = self.answer(place), self.tried(place)
        is_same = text in tried[-1:] and found == self.compared.get(str(place))
        if not step.asked[place].takes_tries or self.is_fixed(step, place) or is_same:
            return self
        self.check_given(step, place)
        compared = {**self.compared, str(place): found} if found else self.compared
        return replace(self, tries={**self.tries, str(place): [*tried, text]}, compared=compared)

    def running(self, step: LessonStep) -> "Record":
        for place, question in enumerate(() if self.ran else step.asked):
            if question.when == "before":
                self.check_given(step, place, ANSWER_FIRST)
        return replace(self, opened=True, ran=True)

    def check_given(self, step: LessonStep, place: int, otherwise: str = _GIVE_FIRST) -> None:
        if not self.answer(place).strip():
            raise Refusal(otherwise, field="answer")
        if step.asked[place].kind == "number":
            step.asked[place].read(*self.typed.get(str(place), (self.answer(place), ENGLISH)))


def loads(stored: str) -> Record:
    """One that is damaged costs only its own step, which is as if it had just been opened."""
    with suppress(pydantic.ValidationError):
        return _adapter().validate_json(stored)
    return Record(opened=True)


def dumps(record: Record) -> str:
    return _adapter().dump_json(record).decode()


@cache
def _adapter() -> "pydantic.TypeAdapter[Record]":
    return pydantic.TypeAdapter(Record)


def records_of(lesson: Lesson, by_step: Mapping[int, Record]) -> list[Record]:
    return [by_step.get(number, Record()) for number in range(len(lesson.steps))]


def steps_done(lesson: Lesson, records: Sequence[Record]) -> int:
    return sum(record.status(step) == "done" for step, record in zip(lesson.steps, records, strict=True))


def fullest(notebooks: Mapping[str, Mapping[int, Record]]) -> str:
    """Of one person's notebooks for one lesson, the id of that with the most done in it. The last wins a tie."""

    def done(notebook: str) -> int:
        return sum(it.ran + it.met + sum(map(bool, it.answers.values())) for it in notebooks[notebook].values())

    return max(reversed(list(notebooks)), key=done)


def last_opened(records: Sequence[Record]) -> int:
    return max((place for place, record in enumerate(records) if record.opened), default=0)


def furthest(lesson: Lesson, records: Sequence[Record]) -> int:
    """The place of the last step that may be opened. One that has been opened stays so."""
    ready = [record.status(step) in ("tried", "done") for step, record in zip(lesson.steps, records, strict=True)]
    opened = last_opened(records)
    return min(opened + ready[opened], len(ready) - 1)


def _is_right(question: Question, text: str) -> bool:
    answer = _RELEASED_GRAVITY if question.own and question.true_formula else question.answer
    if isinstance(answer, str | None):
        return text == answer
    value = question.number_in(text)
    within = _RELEASED_WITHIN.get(answer, question.within) if question.own else question.within
    return value is not None and is_near(value, answer, within, question.percent)


def is_near(value: float, expected: float, within: float, percent: float) -> bool:
    return abs(value - expected) <= max(within, abs(expected) * percent / 100) + 1e-9 * abs(expected)
