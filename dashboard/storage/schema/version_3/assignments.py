"""Set lessons and tasks become assignments. Each hand-in keeps its receipt, and has its work as its one item."""

import json
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from sqlite3 import Connection, Row
from typing import NamedTuple

import presets
from dashboard.storage.assignments import free_title
from learning.lessons import lessonfile, library, questions
from learning.lessons.lesson import Question
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal

_ITEM = """fingerprint, kind, experiment, label, prediction, outcome, result, goal_time, numbers, against, changes,
    setup, picture, record"""
_HAND_INS = """
SELECT id, pupil_id, task_id, fingerprint, received_at, source, experiment, label, size, conclusion,
    coalesce(comment || mark, '') != '' AS is_marked
FROM released_hand_ins LEFT JOIN released_marks ON hand_in_id = id
WHERE pupil_id IN (SELECT id FROM pupils) ORDER BY id
"""


class MovedTask(NamedTuple):
    assignment_id: int
    question: Question | None
    spread_shown: bool
    checksum: int
    """By which a pupil's page knew that they had put it away."""
    news: list[object]
    """What stands for that now."""


def upgrade(db: Connection) -> dict[int, MovedTask]:
    """Returns what became of each task."""
    _move_lessons(db)
    numbers, tasks = Counter[int](), {}
    for row in db.execute("SELECT * FROM tasks WHERE class_id IN (SELECT id FROM classes) ORDER BY id").fetchall():
        numbers[row["class_id"]] += 1
        tasks[row["id"]] = _move_task(db, row, numbers[row["class_id"]])
    _move_hand_ins(db, tasks)
    return tasks


def _move_lessons(db: Connection) -> None:
    titles = defaultdict[int, list[str]](list)
    copy = """INSERT INTO assignments (id, class_id, title, library, turn, steps, hold, what_if, is_open, for_all, file)
        SELECT id, class_id, ?, ?, id, steps, hold, what_if, is_open, for_all, file FROM set_lessons WHERE id = ?"""
    query = "SELECT id, class_id, title, source FROM set_lessons WHERE class_id IN (SELECT id FROM classes) ORDER BY id"
    for number, class_id, title, source in db.execute(query).fetchall():
        titles[class_id].append(free_title(str(title), titles[class_id]))
        db.execute(copy, [titles[class_id][-1], source if source in library.NAMES else None, number])
        with suppress(Refusal):  # A lesson that is set again is known by its file's text, as that is written now.
            (file,) = db.execute("SELECT file FROM assignments WHERE id = ?", [number]).fetchone()
            written = lessonfile.dumps(lessonfile.from_data(buildfile.parse_json(file)))
            db.execute("UPDATE assignments SET file = ? WHERE id = ?", [written, number])
    known = "lesson_id IN (SELECT id FROM assignments) AND pupil_id IN (SELECT id FROM pupils)"
    db.execute(f"INSERT INTO assigned_pupils SELECT lesson_id, pupil_id FROM set_for WHERE {known}")


def _move_task(db: Connection, row: Row, number: int) -> MovedTask:
    """Only the one that was current stays open."""
    design, choices = None, tuple[str, ...]()
    with suppress(Refusal):
        design = buildfile.reopened(row["design"]) if row["design"] else None
    with suppress(ValueError, TypeError):
        choices = tuple(map(str, json.loads(row["choices"])))
    question = Question(ask) if (ask := str(row["question"]).strip()) else None
    if question and (choices or row["unit"] is not None):
        question = Question(ask, "before", "choice" if choices else "number", choices, str(row["unit"] or ""))
    lesson = questions.lesson_of(question, design or Design(ball=None))
    turn = db.execute("SELECT coalesce(max(turn), 0) + 1 FROM assignments").fetchone()[0]
    values = {
        **{name: row[name] for name in ("class_id", "spread_shown", "result")},
        "title": f"{number}. {lesson.title}",
        "library": row["experiment"] if row["experiment"] in presets.NAMES else None,
        "question_number": number,
        "turn": turn,
        "is_open": row["is_current"],
        "file": lessonfile.dumps(lesson),
    }
    statement = f"INSERT INTO assignments (steps, hold, {', '.join(values)}) VALUES (1, 0{', ?' * len(values)})"
    assignment_id = db.execute(statement, list(values.values())).lastrowid or 0
    shown = {"id": row["id"], "number": number, "question": row["question"], "choices": choices}
    shown |= {name: row[name] for name in ("unit", "spread_shown", "result", "experiment", "design")}
    checksum = zlib.crc32(f"Task({', '.join(f'{name}={it!r}' for name, it in shown.items())})".encode(errors="replace"))
    news = [assignment_id, turn, 0, row["spread_shown"], row["result"]]
    return MovedTask(assignment_id, question, row["spread_shown"], checksum, news)


def _move_hand_ins(db: Connection, tasks: dict[int, MovedTask]) -> None:
    marked = Counter[tuple[int, object]]()
    for row in db.execute(_HAND_INS).fetchall():
        series, task = (row["pupil_id"], row["task_id"] or row["fingerprint"]), tasks.get(row["task_id"])
        values = {
            **{name: row[name] for name in ("id", "pupil_id", "fingerprint", "received_at", "source", "size")},
            "assignment_id": task and task.assignment_id,
            "version": marked[series] + 1,
            "library": row["experiment"] if row["experiment"] in presets.NAMES else "",
            "title": row["label"],
            "conclusion": row["conclusion"],
        }
        marked[series] += row["is_marked"]
        statement = f"INSERT INTO hand_ins (units, {', '.join(values)}) VALUES (''{', ?' * len(values)})"
        db.execute(statement, list(values.values()))
        db.execute("INSERT INTO marks SELECT *, 0 FROM released_marks WHERE hand_in_id = ?", row[:1])
        item = f"INSERT INTO hand_in_items (id, hand_in_id, {_ITEM}) SELECT id, id, {_ITEM} FROM released_hand_ins"
        db.execute(f"{item} WHERE id = ?", row[:1])
        # One at a time, so that the next takes its room and the file does not double.
        db.execute("DELETE FROM released_hand_ins WHERE id = ?", row[:1])
