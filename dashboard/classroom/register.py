"""Who is in each class. Each function works inside its caller's transaction."""

import hashlib
from dataclasses import dataclass
from sqlite3 import Connection

from dashboard.classroom import names
from dashboard.classroom.classes import current_class, find_class
from dashboard.classroom.limits import MOST_PUPILS
from model.errors import Refusal

_KEY_LENGTHS = range(24, 129)


@dataclass(frozen=True)
class Pupil:
    id: int
    class_id: int
    seat: int
    """Counts from 1 in each class, and stands in for the name when names are hidden."""
    name: str


def pupils(db: Connection, class_id: int | None = None) -> list[Pupil]:
    rows = db.execute(
        "SELECT id, class_id, seat, name FROM pupils WHERE ?1 IS NULL OR class_id = ?1 ORDER BY id", [class_id]
    )
    return [Pupil(**row) for row in rows]


def holder_of(db: Connection, key: str) -> Pupil | None:
    """The pupil, of any class, whose browser holds this key."""
    row = db.execute("SELECT id, class_id, seat, name FROM pupils WHERE key_hash = ?", [_hash(key)]).fetchone()
    return Pupil(**row) if row else None


def pupil_with(db: Connection, key: str) -> Pupil | None:
    """The same, if they are in the class being taught."""
    pupil = holder_of(db, key)
    return pupil if pupil and pupil.class_id == current_class(db).id else None


def join(db: Connection, code: str, name: str, key: str) -> Pupil:
    """Add a pupil to the class being taught. The browser makes the key, so that asking twice adds one pupil."""
    taught = current_class(db)
    if not names.is_code(code, taught.code):
        raise Refusal("That is not the class code. Look at your teacher's screen and try again.", field="code")
    if (pupil := pupil_with(db, key)) and not _has_handed_in(db, pupil):
        return rename_pupil(db, pupil.id, name)
    if len(key) not in _KEY_LENGTHS or holder_of(db, key):
        raise Refusal("This page cannot join. Reload it and try again.")
    return _add_pupil(db, taught.id, name, _hash(key))


def member(db: Connection, key: str) -> Pupil:
    pupil = pupil_with(db, key)
    if pupil is None:
        raise Refusal("You are not in the class that is open now. Join it first.")
    return pupil


def rename_pupil(db: Connection, pupil_id: int, name: str) -> Pupil:
    """For the teacher: a pupil who could do it could put their name on the last pupil's hand-ins."""
    row = db.execute("SELECT id, class_id, seat, name FROM pupils WHERE id = ?", [pupil_id]).fetchone()
    if row is None:
        raise Refusal("That pupil has been deleted.")
    others = [other.name for other in pupils(db, row["class_id"]) if other.id != pupil_id]
    name = names.free_name(names.checked_name(name), others)
    db.execute("UPDATE pupils SET name = ? WHERE id = ?", [name, pupil_id])
    return Pupil(**{**row, "name": name})


def called(db: Connection, class_id: int, name: str) -> Pupil | None:
    return next((pupil for pupil in pupils(db, find_class(db, class_id).id) if names.same_name(pupil.name, name)), None)


def sender(db: Connection, class_id: int, name: str) -> Pupil:
    """The pupil whom the teacher names as the sender of a file, who is added if new."""
    return called(db, class_id, name) or _add_pupil(db, class_id, name, None)


def delete_pupil(db: Connection, pupil_id: int) -> None:
    db.execute("DELETE FROM pupils WHERE id = ?", [pupil_id])


def _has_handed_in(db: Connection, pupil: Pupil) -> bool:
    return db.execute("SELECT 1 FROM hand_ins WHERE pupil_id = ?", [pupil.id]).fetchone() is not None


def _add_pupil(db: Connection, class_id: int, name: str, key_hash: str | None) -> Pupil:
    others = pupils(db, class_id)
    if len(others) >= MOST_PUPILS:
        raise Refusal(f"This class is full: it has {MOST_PUPILS} pupils. The teacher can delete some or start another.")
    name = names.free_name(names.checked_name(name), (other.name for other in others))
    seat = others[-1].seat + 1 if others else 1
    query = "INSERT INTO pupils (class_id, seat, name, key_hash) VALUES (?, ?, ?, ?)"
    return Pupil(db.execute(query, [class_id, seat, name, key_hash]).lastrowid or 0, class_id, seat, name)


def _hash(key: str) -> str:
    """Only the hash is stored, so a copy of the database lets nobody act as a pupil."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
