"""A fixed copy of a notebook, as it is handed in. It holds its questions' words, so it needs no lesson to be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from learning.classroom.fingerprints import copy_fingerprint
from learning.classroom.work import Work
from learning.lessons import hiding
from learning.lessons.lesson import Lesson, LessonStep, Question
from learning.lessons.progress import CheckedAnswer, Record
from model.language.messages import Message, joined
from model.language.reader import Phrase

_OWN_VALUE = Message("The pupil's own results give {amount}.")
_TRUE_VALUE = Message("The true value is {amount}.")


class AnswerCopy(NamedTuple):
    ask: str
    asked: str
    """Whether "before" or "after" the run."""
    unit: str
    answer: str
    tries: int | None
    """None unless the question is checked."""
    is_right: bool | None
    """None unless this answer was checked."""
    shown: str = ""
    """As a phrase: its number with the unit, or its choice. Empty where the answer reads the same to everyone."""
    own_value: float | None = None
    """What the pupil's own data gave at the last try, in `unit`. This and the next two are for the teacher alone."""
    true_value: float | None = None
    compared: str = ""
    """Those two in words."""


class StepCopy(NamedTuple):
    title: str
    status: str
    met: bool | None
    """None if the step has no challenge."""
    prediction: str
    build: str
    """Its board, with any hidden values; empty if it has none."""
    answers: tuple[AnswerCopy, ...]
    own_values: str = ""
    """For the teacher alone: the hidden values that this pupil was given, in words."""


class ItemCopy(NamedTuple):
    work: Work
    step: int | None = None
    """None for one that was added from outside the notebook."""
    start: str = ""
    """The build file of the design that its step began with."""


@dataclass(frozen=True)
class NotebookCopy:
    items: Sequence[ItemCopy]
    title: str = ""
    conclusion: str = ""
    steps: Sequence[StepCopy] = ()
    units: str = ""
    """The name of those that the pupil's page showed; empty if that is not known."""
    library: str = ""
    """The name of its lesson, if that is one that ships."""

    @property
    def fingerprint(self) -> str:
        items = sorted((it.work.fingerprint, it.work.label) for it in self.items)
        return copy_fingerprint(self.conclusion, self.steps, items)

    @property
    def size(self) -> int:
        words = sum(len(it.ask) + len(it.answer) for step in self.steps for it in step.answers)
        return sum(it.work.size for it in self.items) + sum(len(step.build) for step in self.steps) + words

    @property
    def is_empty(self) -> bool:
        return not (self.items or self.conclusion or any(it.answer for step in self.steps for it in step.answers))


def step_copy(step: LessonStep, record: Record, build: str = "") -> StepCopy:
    answers = tuple(
        AnswerCopy(
            question.ask,
            question.when,
            question.unit,
            record.given(place).strip(),
            len(record.tried(place)) if question.is_checked else None,
            record.is_given_right(step, place),
            shown if isinstance(shown := question.shown(record.given(place)), Phrase) else "",
            *_compared(question, record.compared.get(str(place)) or _unchecked(question)),
        )
        for place, question in enumerate(step.asked)
    )
    met = record.met if step.rules else None
    return StepCopy(step.title, record.status(step), met, record.prediction, build, answers, hiding.own_values(step))


def answers_for_pupil(lesson: Lesson, records: Sequence[Record]) -> Iterator[AnswerCopy]:
    """Those that they have given, for their own report."""
    for number, (step, record) in enumerate(zip(lesson.steps, records, strict=True)):
        for place, it in enumerate(step_copy(step, record).answers):
            own, true, words = _compared(step.asked[place], hiding.comparison_for_pupil(lesson, record, number, place))
            if it.answer:
                yield it._replace(own_value=own, true_value=true, compared=words)


def _unchecked(question: Question) -> CheckedAnswer | None:
    return CheckedAnswer(False, true=question.true_number) if question.is_checked else None


def _compared(question: Question, found: CheckedAnswer | None) -> tuple[float | None, float | None, str]:
    own, true = (found.own, found.true) if found else (None, None)
    sentences = (
        sentence.format(amount=question.rounded(value))
        for sentence, value in ((_OWN_VALUE, own), (_TRUE_VALUE, true))
        if value is not None
    )
    return own, true, joined(sentences)
