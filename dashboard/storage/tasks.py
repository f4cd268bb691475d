"""What a teacher has set, and what the class predicts. Each function works inside its caller's transaction."""

import json
import textwrap
from dataclasses import dataclass
from sqlite3 import Connection, Row

from learning.classroom.limits import LONGEST_QUESTION
from learning.traces.trace import checked_text
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal

MOST_TASKS = 500
"""In one class."""
MOST_CHOICES = 6
LONGEST_CHOICE = 80
LONGEST_UNIT = 12
_LONGEST_TITLE = 60
_TASKS = """
SELECT id, question, choices, unit, spread_shown, result, experiment, design,
    (SELECT count(*) FROM tasks AS other WHERE other.class_id = tasks.class_id AND other.id <= tasks.id) AS number
FROM tasks
"""


@dataclass(frozen=True)
class Asking:
    """A question, with the choices that it offers or the unit of the number that it asks for, if either.

    People's notes hold the `repr` of this and a checksum of a `Task`'s, so a new name in either needs a migration.
    """

    question: str = ""
    choices: tuple[str, ...] = ()
    unit: str | None = None


@dataclass(frozen=True)
class Task:
    id: int
    number: int
    """Counts from 1 in each class."""
    question: str
    choices: tuple[str, ...]
    unit: str | None
    spread_shown: bool
    result: float | None
    """None until it is shown. Like a prediction, it is the number or the place of the choice."""
    experiment: str
    """The starter that the starting design was made from, if any."""
    design: str | None
    """The starting design, as a build file."""

    @property
    def title(self) -> str:
        """Short, and different from every other in its class."""
        words = textwrap.wrap(self.question, _LONGEST_TITLE) or ["A starting design"]
        return f"{self.number}. {words[0]}{'…' if words[1:] else ''}"

    @property
    def asking(self) -> Asking:
        return Asking(self.question, self.choices, self.unit)

    @property
    def takes_predictions(self) -> bool:
        return bool(self.choices) or self.unit is not None


def of_class(db: Connection, class_id: int) -> list[Task]:
    """Oldest first."""
    return list(map(_task, db.execute(f"{_TASKS} WHERE class_id = ? ORDER BY id", [class_id])))


def current(db: Connection, class_id: int) -> Task | None:
    row = db.execute(f"{_TASKS} WHERE class_id = ? AND is_current", [class_id]).fetchone()
    return _task(row) if row else None


def send(db: Connection, class_id: int, asking: Asking) -> None:
    """Set a new task, with the same starting design. Sending the same again changes nothing."""
    asking, before = _checked(asking), current(db, class_id)
    if asking == (before.asking if before else Asking()):
        return
    _put_away(db, class_id)
    if asking.question or (before and before.design):
        start = {"design": before.design, "experiment": before.experiment} if before else {}
        _set(db, _add(db, class_id), **_columns(asking), **start)


def correct(db: Connection, class_id: int, task_id: int, asking: Asking) -> None:
    """Change its words. It stays the same task, so each prediction must still mean what it did."""
    asking, task = _checked(asking), _still_set(db, class_id, task_id)
    if not asking.question:
        raise Refusal("Type the question first.", field="question")
    moved = any(new != old and new in task.choices for old, new in zip(task.choices, asking.choices, strict=False))
    if moved or len(asking.choices) != len(task.choices) or (asking.unit is None) != (task.unit is None):
        if predictions(db, task_id):
            raise Refusal("Pupils have answered, so only the words can be corrected. Send it as a new question.")
        _set(db, task_id, spread_shown=False, result=None)
    _set(db, task_id, **_columns(asking))


def set_start(db: Connection, class_id: int, design: Design | None, starter: str = "") -> None:
    task = current(db, class_id)
    if design or (task and task.question):
        start = buildfile.dumps(design) if design else None
        _set(db, task.id if task else _add(db, class_id), design=start, experiment=starter)
    else:
        _put_away(db, class_id)


def go_back_to(db: Connection, class_id: int, task_id: int) -> None:
    if not db.execute("SELECT 1 FROM tasks WHERE id = ? AND class_id = ?", [task_id, class_id]).fetchone():
        raise Refusal("That task has been deleted.")
    _put_away(db, class_id, but=task_id)
    _set(db, task_id, is_current=True)


def predict(db: Connection, pupil_id: int, task_id: int, value: float) -> None:
    pupil = db.execute("SELECT class_id FROM pupils WHERE id = ?", [pupil_id]).fetchone()
    task = _still_set(db, pupil["class_id"] if pupil else 0, task_id)
    if task.spread_shown:
        raise Refusal("Your teacher has shown the predictions, so they cannot be changed now.")
    db.execute("INSERT OR REPLACE INTO predictions VALUES (?, ?, ?)", [task_id, pupil_id, _answer(task, value)])


def predictions(db: Connection, task_id: int) -> dict[int, float]:
    """By pupil."""
    return dict(db.execute("SELECT pupil_id, value FROM predictions WHERE task_id = ?", [task_id]).fetchall())


def show(db: Connection, class_id: int, task_id: int, *, spread: bool, result: float | None = None) -> None:
    """What the class is shown. While the spread is not, they can change their predictions."""
    task = _still_set(db, class_id, task_id)
    _set(db, task_id, spread_shown=spread, result=None if result is None else _answer(task, result))


def _answer(task: Task, value: float) -> float:
    if task.unit is None and value not in range(len(task.choices)):
        raise Refusal("That is no longer one of the choices.")
    return value


def _checked(asking: Asking) -> Asking:
    question = checked_text(asking.question.strip(), "question", LONGEST_QUESTION)
    choices = tuple(checked_text(it.strip(), "choice", LONGEST_CHOICE) for it in asking.choices if it.strip())
    if asking.choices and not 2 <= len(choices) <= MOST_CHOICES:
        raise Refusal(f"Give from 2 to {MOST_CHOICES} choices, one on each line.", field="choices")
    if len(set(choices)) < len(choices):
        raise Refusal("Two of the choices are the same.", field="choices")
    unit = asking.unit and checked_text(asking.unit.strip(), "unit", LONGEST_UNIT)
    if not question and (choices or unit is not None):
        raise Refusal("Type the question first.", field="question")
    return Asking(question, choices, unit)


def _still_set(db: Connection, class_id: int, task_id: int) -> Task:
    task = current(db, class_id)
    if task is None or task.id != task_id:
        raise Refusal("The question has changed meanwhile.")
    return task


def _add(db: Connection, class_id: int) -> int:
    if not db.execute("SELECT 1 FROM classes WHERE id = ?", [class_id]).fetchone():
        raise Refusal("That class has been deleted.")
    if db.execute("SELECT count(*) FROM tasks WHERE class_id = ?", [class_id]).fetchone()[0] >= MOST_TASKS:
        raise Refusal(f"This class has had {MOST_TASKS} questions, which is the most. Start another class.")
    return db.execute("INSERT INTO tasks (class_id, is_current) VALUES (?, 1)", [class_id]).lastrowid or 0


def _put_away(db: Connection, class_id: int, but: int = 0) -> None:
    """A design that was offered with no question is no task to go back to, unless work was handed in for it."""
    db.execute("UPDATE tasks SET is_current = 0 WHERE class_id = ? AND is_current", [class_id])
    unused = "question = '' AND NOT EXISTS (SELECT 1 FROM hand_ins WHERE task_id = tasks.id)"
    db.execute(f"DELETE FROM tasks WHERE class_id = ? AND id != ? AND {unused}", [class_id, but])


def _columns(asking: Asking) -> dict[str, object]:
    return {"question": asking.question, "choices": json.dumps(asking.choices), "unit": asking.unit}


def _set(db: Connection, task_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE tasks SET {assignments} WHERE id = ?", [*columns.values(), task_id])


def _task(row: Row) -> Task:
    return Task(**{**row, "choices": tuple(json.loads(row["choices"]))})
