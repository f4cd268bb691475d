"""A fixed copy of a notebook, as it is handed in. It holds its questions' words, so it needs no lesson to be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from learning.classroom.fingerprints import copy_fingerprint
from learning.classroom.work import Work
from learning.lessons.lesson import LessonStep
from learning.lessons.progress import Record
from model.language.reader import Phrase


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


class StepCopy(NamedTuple):
    title: str
    status: str
    met: bool | None
    """None if the step has no challenge."""
    prediction: str
    build: str
    """Its board, with any hidden values; empty if it has none."""
    answers: tuple[AnswerCopy, ...]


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
        )
        for place, question in enumerate(step.asked)
    )
    met = record.met if step.rules else None
    return StepCopy(step.title, record.status(step), met, record.prediction, build, answers)
