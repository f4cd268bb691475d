"""The classes. Each function works inside its caller's transaction."""

from dataclasses import dataclass
from sqlite3 import Connection, Row

from dashboard.storage import set_lessons, tasks
from learning.classroom import names
from learning.classroom.limits import MOST_CLASSES
from model.errors import Refusal, quote
from model.units import BY_NAME

FIRST_CLASS = "My class"
_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM classes)"


@dataclass(frozen=True)
class Class:
    id: int
    name: str
    code: str
    turn: int
    what_if: bool
    units: str
    """The name of those that its pupils' pages show, or empty if each chooses."""
    task: tasks.Task | None
    """The one that is set now."""
    predictions: dict[int, float]
    """For that task, by pupil."""
    lessons: tuple[set_lessons.SetLesson, ...]
    school_id_heading: str = ""
    """That of the class list's column from which its pupils have their `school_id`."""


def every_class(db: Connection) -> list[Class]:
    """The class being taught comes first."""
    return [_class(db, row) for row in db.execute("SELECT * FROM classes ORDER BY turn DESC")]


def current_class(db: Connection) -> Class:
    return _class(db, db.execute("SELECT * FROM classes ORDER BY turn DESC LIMIT 1").fetchone())


def find_class(db: Connection, class_id: int) -> Class:
    row = db.execute("SELECT * FROM classes WHERE id = ?", [class_id]).fetchone()
    if row is None:
        raise Refusal("That class has been deleted.")
    return _class(db, row)


def ensure_a_class(db: Connection) -> None:
    if not db.execute("SELECT 1 FROM classes").fetchone():
        add_class(db, FIRST_CLASS)


def add_class(db: Connection, name: str) -> Class:
    """Add a class and start teaching it."""
    if len(every_class(db)) >= MOST_CLASSES:
        raise Refusal(f"There are {MOST_CLASSES} classes, which is the most. Delete an old one first.")
    values = [_free_class_name(db, name, None), _free_code(db)]
    db.execute(f"INSERT INTO classes (name, code, turn) VALUES (?, ?, {_NEXT_TURN})", values)
    return current_class(db)


def teach(db: Connection, class_id: int) -> None:
    """Only the class being taught can join and hand in."""
    db.execute(f"UPDATE classes SET turn = {_NEXT_TURN} WHERE id = ?", [find_class(db, class_id).id])


def rename_class(db: Connection, class_id: int, name: str) -> None:
    _set(db, class_id, name=_free_class_name(db, name, class_id))


def renew_code(db: Connection, class_id: int) -> None:
    """Pupils who have joined stay in."""
    _set(db, class_id, code=_free_code(db))


def allow_what_if(db: Connection, class_id: int, allowed: bool) -> None:
    _set(db, class_id, what_if=allowed)


def set_units(db: Connection, class_id: int, units: str) -> None:
    if units and units not in BY_NAME:
        raise Refusal("That is not one of the choices.")
    _set(db, class_id, units=units)


def delete_class(db: Connection, class_id: int) -> None:
    """An empty class takes the place of the one being taught, since only the teacher may open an earlier one."""
    was_taught = current_class(db).id == class_id
    db.execute("DELETE FROM classes WHERE id = ?", [class_id])
    if was_taught:
        add_class(db, names.free_name(FIRST_CLASS, (other.name for other in every_class(db))))


def _class(db: Connection, row: Row) -> Class:
    task = tasks.current(db, row["id"])
    predictions = tasks.predictions(db, task.id) if task else {}
    return Class(**row, task=task, predictions=predictions, lessons=set_lessons.of_class(db, row["id"]))


def _set(db: Connection, class_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE classes SET {assignments} WHERE id = ?", [*columns.values(), find_class(db, class_id).id])


def _free_class_name(db: Connection, typed: str, own_id: int | None) -> str:
    name = names.checked_name(typed)
    if any(names.same_name(other.name, name) for other in every_class(db) if other.id != own_id):
        raise Refusal(f"There is a class called {quote(name)} already.", field="name")
    return name


def _free_code(db: Connection) -> str:
    taken = {other.code for other in every_class(db)}
    return next(code for code in iter(names.new_code, None) if code not in taken)
