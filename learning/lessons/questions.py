"""A question that the teacher types on the spot: a lesson of one step, which the class may predict together."""

import re
import textwrap
from dataclasses import replace

from learning.lessons.checking import finished
from learning.lessons.lesson import Lesson, Question, step_on
from learning.lessons.lessonfile import LONGEST, MOST_CHOICES
from learning.lessons.progress import Record
from learning.traces.trace import checked_text
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message

_LONGEST_TITLE = 60
_CUT_MARK = re.compile(r" \{[^{}]*$")


def typed_question(ask: str, choices: tuple[str, ...] | None = None, unit: str | None = None) -> Question | None:
    """With `choices` or a `unit` it asks for a prediction. None if nothing is asked."""
    ask = checked_text(ask.strip(), "question", LONGEST["ask"])
    if not ask and (choices is not None or unit is not None):
        raise Refusal("Type the question first.", field="question")
    if choices is not None:
        choices = tuple(checked_text(it.strip(), "choice", LONGEST["choice"]) for it in choices if it.strip())
        if not 2 <= len(choices) <= MOST_CHOICES:
            raise Refusal("Give from 2 to {most} choices, one on each line.", most=MOST_CHOICES, field="choices")
        if len(set(choices)) < len(choices):
            raise Refusal("Two of the choices are the same.", field="choices")
        return Question(ask, "before", "choice", choices)
    if unit is not None:
        return Question(ask, "before", "number", unit=checked_text(unit.strip(), "unit", LONGEST["unit"]))
    return Question(ask) if ask else None


def lesson_of(question: Question | None, design: Design | None) -> Lesson:
    """Without a design its board is empty, and each pupil brings their own machine."""
    if question is None and design is None:
        raise Refusal("Type the question first.", field="question")
    lines = textwrap.wrap(question.ask, _LONGEST_TITLE) if question else [Message("A starting design")]
    step = step_on(design or Design(ball=None), questions=(question,) if question else ())
    return Lesson(f"{_CUT_MARK.sub('', lines[0])}…" if lines[1:] else lines[0], (step,))


def checked_lesson(question: Question | None, design: Design | None) -> Lesson:
    return finished(lesson_of(question, design))


def predicted_value(question: Question, text: str) -> float | None:
    """Of a stored answer: the number in the question's `unit`, or the place of the choice from 0; or else None."""
    if question.choices:
        return question.choices.index(text) if text in question.choices else None
    return question.number_in(text)


def reworded(record: Record, before: Question, after: Question) -> Record:
    """With its answer in the words of a question that has been corrected since."""
    value = predicted_value(before, record.answer(0))
    if value is None or not means_the_same(before, after) or predicted_value(after, record.answer(0)) == value:
        return record
    return replace(record, answers={"0": after.choices[int(value)] if after.choices else f"{value:.12g}"}, typed={})


def means_the_same(before: Question, after: Question) -> bool:
    """Whether each answer to one is an answer to the other."""
    moved = any(new != old and new in before.choices for old, new in zip(before.choices, after.choices, strict=False))
    return before.kind == after.kind and len(before.choices) == len(after.choices) and not moved
