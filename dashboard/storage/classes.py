"""The classes. Each function works inside its caller's transaction."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from sqlite3 import Connection, Row

from dashboard.storage import assignments
from dashboard.storage.assignments import Assignment
from learning.classroom import names
from learning.classroom.limits import MOST_CLASSES
from model.errors import Refusal, quote
from model.language.messages import Message
from model.language.reader import Reader
from model.units import BY_NAME
from translations import languages

FIRST_CLASS = Message("My class")
"""It is stored in English, and shown in each reader's language until the teacher renames it."""
DELETED = Message("That class has been deleted.")
_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM classes)"


@dataclass(frozen=True)
class Class:
    id: int
    name: str
    code: str
    turn: int
    """The teacher looked last at the class with the highest."""
    what_if: bool
    units: str
    """The name of those that its pupils' pages show, or empty if each chooses."""
    school_id_heading: str = ""
    """That of the class list's column from which its pupils have their `school_id`."""
    sound: bool = False
    """Whether its pupils' pages may make any."""
    assignments: tuple[Assignment, ...] = ()
    """Oldest first. Only `with_assignments` fills them in."""

    def assignment(self, assignment_id: int | None) -> Assignment | None:
        return next((it for it in self.assignments if it.id == assignment_id), None)


def every_class(db: Connection) -> list[Class]:
    """Oldest first."""
    return list(map(_class, db.execute("SELECT * FROM classes ORDER BY id")))


def with_assignments(db: Connection, known: Iterable[Class] = ()) -> list[Class]:
    found = assignments.by_class(db, {it.id: it for before in known for it in before.assignments})
    return [replace(it, assignments=tuple(found.get(it.id, ()))) for it in every_class(db)]


def find_class(db: Connection, class_id: int) -> Class:
    row = db.execute("SELECT * FROM classes WHERE id = ?", [class_id]).fetchone()
    if row is None:
        raise Refusal(DELETED)
    return _class(row)


def with_code(db: Connection, typed: str) -> Class:
    found = next((it for it in every_class(db) if names.is_code(typed, it.code)), None)
    if found is None:
        raise Refusal("That is not the class code. Look at your teacher's screen and try again.", field="code")
    return found


def ensure_a_class(db: Connection) -> None:
    if not db.execute("SELECT 1 FROM classes").fetchone():
        add_class(db, FIRST_CLASS)


def add_class(db: Connection, name: str) -> Class:
    if len(every_class(db)) >= MOST_CLASSES:
        raise Refusal("There are {limit} classes, which is the most. Delete an old one first.", limit=MOST_CLASSES)
    values = [_free_class_name(db, name, None), _free_code(db)]
    added = db.execute(f"INSERT INTO classes (name, code, turn) VALUES (?, ?, {_NEXT_TURN})", values)
    return find_class(db, added.lastrowid or 0)


def look_at(db: Connection, class_id: int) -> None:
    """The teacher's next page opens on it. Nothing changes for pupils."""
    db.execute(f"UPDATE classes SET turn = {_NEXT_TURN} WHERE id = ?", [class_id])


def rename_class(db: Connection, class_id: int, name: str) -> None:
    _set(db, class_id, name=_free_class_name(db, name, class_id))


def renew_code(db: Connection, class_id: int) -> None:
    """Pupils who have joined stay in."""
    _set(db, class_id, code=_free_code(db))


def allow_what_if(db: Connection, class_id: int, allowed: bool) -> None:
    _set(db, class_id, what_if=allowed)


def allow_sound(db: Connection, class_id: int, allowed: bool) -> None:
    _set(db, class_id, sound=allowed)


def set_units(db: Connection, class_id: int, units: str) -> None:
    if units and units not in BY_NAME:
        raise Refusal("That is not one of the choices.")
    _set(db, class_id, units=units)


def delete_class(db: Connection, class_id: int) -> None:
    """An empty class takes the place of the last one."""
    db.execute("DELETE FROM classes WHERE id = ?", [class_id])
    ensure_a_class(db)


def _class(row: Row) -> Class:
    found = Class(**row)
    return replace(found, name=FIRST_CLASS) if found.name == FIRST_CLASS else found


def _set(db: Connection, class_id: int, **columns: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE classes SET {settings} WHERE id = ?", [*columns.values(), find_class(db, class_id).id])


def _free_class_name(db: Connection, typed: str, own_id: int | None) -> str:
    name = names.checked_name(typed)
    taken = (Reader(code).say(it.name) for it in every_class(db) if it.id != own_id for code in languages())
    if any(names.same_name(other, name) for other in taken):
        raise Refusal("There is a class called {class_name} already.", class_name=quote(name), field="name")
    return name


def _free_code(db: Connection) -> str:
    taken = {other.code for other in every_class(db)}
    return next(code for code in iter(names.new_code, None) if code not in taken)
