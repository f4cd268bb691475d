"""A lesson's mark scheme. Only a teacher's page may show it."""

from typing import NamedTuple

from learning.lessons.lesson import Lesson, LessonStep, Question


class SchemeRow(NamedTuple):
    question: Question | None
    """None for the step's challenge."""
    marks: int
    scheme: str


def rows_of(step: LessonStep) -> list[SchemeRow]:
    """In the order in which a pupil meets them."""
    asked = sorted(step.questions, key=lambda it: it.when != "before")
    rows = [SchemeRow(it, it.marks, it.scheme) for it in asked]
    if step.rules:
        rows.append(SchemeRow(None, step.marks, step.scheme))
    return [it for it in rows if it.marks or it.scheme]


def total_marks(lesson: Lesson) -> int:
    return sum(row.marks for step in lesson.steps for row in rows_of(step))


def row_for(lesson: Lesson | None, number: int, ask: str | None) -> SchemeRow | None:
    """For an answer that was handed in or, with None, the challenge. A reworded question has none."""
    rows = rows_of(lesson.steps[number]) if lesson and lesson.steps[number:] else []
    return next((it for it in rows if (it.question and it.question.ask) == ask), None)
