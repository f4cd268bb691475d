"""The lessons that are set for a class. Each function works inside its caller's transaction."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any

from learning.lessons.lesson import Lesson
from learning.lessons.reference import StepReference
from model.errors import Refusal

MOST_SET = 200
"""In one class."""
_OF_CLASS = """
SELECT id, title, source AS copy_of, steps, hold, what_if, is_open,
    CASE WHEN NOT for_all THEN (SELECT json_group_array(pupil_id) FROM set_for WHERE lesson_id = id) END AS pupils
FROM set_lessons WHERE class_id = ? ORDER BY id
"""
_PROGRESS = """
SELECT pupil_id, value FROM pupils JOIN people ON pupil_id = pupils.id JOIN notes ON person_id = people.id
WHERE class_id = ? AND notes.name = ? AND json_valid(value)
"""


@dataclass(frozen=True)
class SetLesson:
    id: int
    title: str
    copy_of: StepReference | None
    steps: int
    hold: int
    what_if: bool
    is_open: bool
    pupils: frozenset[int] | None
    """None for the whole class, with any who join later."""

    @property
    def reference(self) -> StepReference:
        return StepReference("set", str(self.id))

    def is_for(self, pupil_id: int) -> bool:
        return self.pupils is None or pupil_id in self.pupils


def of_class(db: Connection, class_id: int) -> tuple[SetLesson, ...]:
    """Oldest first."""
    return tuple(map(_set_lesson, db.execute(_OF_CLASS, [class_id])))


def _set_lesson(row: Row) -> SetLesson:
    pupils = row["pupils"] and frozenset(json.loads(row["pupils"]))
    return SetLesson(**{**row, "copy_of": StepReference.parse(row["copy_of"]), "pupils": pupils})


def file_of(db: Connection, lesson_id: int) -> str:
    row = db.execute("SELECT file FROM set_lessons WHERE id = ?", [lesson_id]).fetchone()
    return str(row[0]) if row else ""


def assign(
    db: Connection, class_id: int, copy_of: StepReference, lesson: Lesson, file: str, pupils: Sequence[int] | None
) -> int:
    """The same lesson again is set for these pupils too, and nobody's progress is lost."""
    if not db.execute("SELECT 1 FROM classes WHERE id = ?", [class_id]).fetchone():
        raise Refusal("That class has been deleted.")
    same = db.execute("SELECT id FROM set_lessons WHERE class_id = ? AND file = ?", [class_id, file]).fetchone()
    if same:
        lesson_id = int(same[0])
        db.execute(
            "DELETE FROM set_for WHERE lesson_id IN (SELECT id FROM set_lessons WHERE id = ? AND NOT is_open)", same
        )
        reopen = "UPDATE set_lessons SET for_all = ? OR (for_all AND is_open), is_open = 1 WHERE id = ?"
        db.execute(reopen, [pupils is None, lesson_id])
    elif len(of_class(db, class_id)) >= MOST_SET:
        raise Refusal(f"This class has had {MOST_SET} lessons, which is the most. Delete an old one.")
    else:
        add = (
            "INSERT INTO set_lessons (class_id, title, source, steps, hold, for_all, file) VALUES (?, ?, ?, ?, ?, ?, ?)"
        )
        values = (
            class_id,
            lesson.title,
            copy_of.lesson_key,
            len(lesson.steps),
            len(lesson.steps) - 1,
            pupils is None,
            file,
        )
        lesson_id = db.execute(add, values).lastrowid or 0
    members = "SELECT ?, id FROM pupils WHERE class_id = ? AND id IN (SELECT value FROM json_each(?))"
    db.execute(f"INSERT OR IGNORE INTO set_for {members}", [lesson_id, class_id, json.dumps(pupils or [])])
    return lesson_id


def hold_at(db: Connection, lesson_id: int, place: int) -> None:
    db.execute("UPDATE set_lessons SET hold = max(0, min(?, steps - 1)) WHERE id = ?", [place, lesson_id])


def allow_what_if(db: Connection, lesson_id: int, allowed: bool) -> None:
    db.execute("UPDATE set_lessons SET what_if = ? WHERE id = ?", [allowed, lesson_id])


def set_open(db: Connection, lesson_id: int, is_open: bool) -> None:
    db.execute("UPDATE set_lessons SET is_open = ? WHERE id = ?", [is_open, lesson_id])


def delete(db: Connection, lesson_id: int) -> None:
    """With its answers and boards."""
    db.execute("DELETE FROM set_lessons WHERE id = ?", [lesson_id])
    db.execute(
        "DELETE FROM notes WHERE name = ? OR name GLOB ?", [f"lesson.set-{lesson_id}", f"board.set-{lesson_id}:*"]
    )


def progress(db: Connection, class_id: int, lesson: SetLesson) -> dict[int, dict[str, Any]]:
    """By pupil, what `records_of` takes."""
    return {
        pupil_id: json.loads(value)
        for pupil_id, value in db.execute(_PROGRESS, [class_id, f"lesson.{lesson.reference.lesson_key}"])
    }
