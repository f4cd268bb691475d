"""Pupils' progress and answers, for a spreadsheet."""

from collections.abc import Callable, Iterator, Sequence

from learning.exports.tables import Cell, Table
from learning.lessons.lesson import Lesson
from learning.lessons.progress import Record

Work = tuple[str, Lesson, Sequence[Record]]
"""A pupil's name, a lesson, and their record of each step."""
_COLUMNS = (
    *("pupil", "lesson", "step", "step_title", "step_done", "challenge_met"),
    *("question", "asked", "answer", "tries", "right"),
)


def steps_done(lesson: Lesson, records: Sequence[Record]) -> int:
    return sum(record.status(step) == "done" for step, record in zip(lesson.steps, records, strict=True))


def answers_table(work: Sequence[Work], masked: Callable[[str], str] = str) -> Table:
    """A row for each question, or for a step that has none. `masked` is for all text that a user typed."""

    def rows() -> Iterator[Sequence[Cell]]:
        for name, lesson, records in work:
            for number, (step, record) in enumerate(zip(lesson.steps, records, strict=True), 1):
                done, met = record.status(step) == "done", record.met if step.rules else None
                about = name, masked(lesson.title), number, masked(step.title), done, met
                for place, question in enumerate(step.asked):
                    tries = len(record.tried(place)) if question.is_checked else None
                    said = masked(question.ask), question.when, masked(record.given(place))
                    yield *about, *said, tries, record.is_right(step, place)
                if not step.asked:
                    yield *about, *[None] * 5

    return Table("lesson-answers", _COLUMNS, rows())
