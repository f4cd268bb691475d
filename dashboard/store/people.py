"""The people who have work. Each function works inside its caller's transaction."""

from dataclasses import dataclass
from sqlite3 import Connection

OWNER = 1
"""Whoever runs chainlab: the teacher, or anyone on their own computer."""
GUEST_MEGABYTES = 20
PUPIL_MEGABYTES = 100
OWNER_MEGABYTES = 2000


@dataclass(frozen=True)
class Person:
    id: int
    pupil_id: int | None

    @property
    def megabytes(self) -> int:
        return OWNER_MEGABYTES if self.id == OWNER else PUPIL_MEGABYTES if self.pupil_id else GUEST_MEGABYTES


def find(db: Connection, person_id: int) -> Person | None:
    row = db.execute("SELECT id, pupil_id FROM people WHERE id = ?", [person_id]).fetchone()
    return Person(**row) if row else None


def of_pupil(db: Connection, pupil_id: int) -> int:
    db.execute("INSERT OR IGNORE INTO people (pupil_id) VALUES (?)", [pupil_id])
    return int(db.execute("SELECT id FROM people WHERE pupil_id = ?", [pupil_id]).fetchone()[0])


def guest(db: Connection, key_hash: str) -> int:
    db.execute("INSERT OR IGNORE INTO people (guest_hash) VALUES (?)", [key_hash])
    return int(db.execute("SELECT id FROM people WHERE guest_hash = ?", [key_hash]).fetchone()[0])
