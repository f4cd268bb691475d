"""The people who have work. Each function works inside its caller's transaction."""

import json
import time
from dataclasses import dataclass
from sqlite3 import Connection

from dashboard.storage import notebooks, passes
from dashboard.storage.store import Store
from model.errors import Refusal
from translations import SOURCE_LANGUAGE

OWNER = 1
"""Whoever runs chainlab: the teacher, or anyone on their own computer."""
GUEST_MEGABYTES = 20
PUPIL_MEGABYTES = 100
OWNER_MEGABYTES = 2000


@dataclass(frozen=True)
class Person:
    id: int
    pupil_id: int | None
    class_id: int | None = None

    @property
    def megabytes(self) -> int:
        return OWNER_MEGABYTES if self.id == OWNER else PUPIL_MEGABYTES if self.pupil_id else GUEST_MEGABYTES


def find(db: Connection, person_id: int) -> Person | None:
    query = (
        "SELECT people.id, pupil_id, class_id FROM people LEFT JOIN pupils ON pupils.id = pupil_id WHERE people.id = ?"
    )
    row = db.execute(query, [person_id]).fetchone()
    return Person(*row) if row else None


def of_pupil(db: Connection, pupil_id: int, language: str = SOURCE_LANGUAGE) -> int:
    return _found_or_added(db, "pupil_id", pupil_id, language)


def guest(db: Connection, key_hash: str, language: str = SOURCE_LANGUAGE) -> int:
    return _found_or_added(db, "guest_hash", key_hash, language)


def pass_of(db: Connection, person_id: int) -> str:
    row = db.execute("SELECT personal_pass FROM people WHERE id = ?", [person_id]).fetchone()
    if row is None:
        raise Refusal("That work has been deleted.")
    return str(row[0])


def passes_of_pupils(db: Connection, pupil_ids: list[int]) -> dict[int, str]:
    query = "SELECT pupil_id, personal_pass FROM people WHERE pupil_id IN (SELECT value FROM json_each(?))"
    return dict(db.execute(query, [json.dumps(pupil_ids)]).fetchall())


def knows_pass(db: Connection, person_id: int) -> bool:
    return db.execute("SELECT 1 FROM people WHERE id = ? AND knows_pass", [person_id]).fetchone() is not None


def note_pass(db: Connection, person_id: int, *, known: bool = True) -> None:
    db.execute("UPDATE people SET knows_pass = ? WHERE id = ?", [known, person_id])


def renew_pass(db: Connection, person_id: int, language: str) -> None:
    db.execute("UPDATE people SET personal_pass = ?, knows_pass = 0 WHERE id = ?", [passes.new(language), person_id])


def make_pupil(db: Connection, guest_id: int, pupil_id: int) -> None:
    statement = "UPDATE people SET pupil_id = ?, guest_hash = NULL, knows_pass = 0 WHERE id = ?"
    db.execute(statement, [pupil_id, guest_id])


def merge(db: Connection, kept_id: int, gone_id: int) -> int:
    """Give a pupil the work of another person. The result has a new id, so no open locker of either passes for it."""
    kept = db.execute("SELECT pupil_id, personal_pass, knows_pass FROM people WHERE id = ?", [kept_id]).fetchone()
    db.execute("UPDATE people SET pupil_id = NULL WHERE id = ?", [kept_id])
    added = db.execute("INSERT INTO people (pupil_id, personal_pass, knows_pass) VALUES (?, ?, ?)", tuple(kept))
    merged = added.lastrowid or 0
    school_id = "SELECT school_id FROM people WHERE id IN (?2, ?3) AND school_id NOT NULL ORDER BY id != ?2"
    db.execute(f"UPDATE people SET school_id = ({school_id}) WHERE id = ?1", [merged, kept_id, gone_id])
    # Both keep all their notebooks. Where both have a setting, that of the one who was here last stays.
    same_ids = "person_id = ?1 AND id IN (SELECT id FROM items WHERE person_id = ?2)"
    db.execute(f"UPDATE items SET id = lower(hex(randomblob(12))) WHERE {same_ids}", [gone_id, kept_id])
    for (old,) in db.execute(
        "SELECT id FROM people WHERE id IN (?, ?) ORDER BY seen_at DESC", [kept_id, gone_id]
    ).fetchall():
        give_work(db, old, merged)
    return merged


def give_work(db: Connection, gone_id: int, kept_id: int) -> None:
    """And delete the giver. The later recording stays open, with none of the other's masses or intervals."""
    query = "SELECT person_id FROM items WHERE kind = 'recordings' AND person_id IN (?, ?) ORDER BY made_at DESC"
    if latest := db.execute(query, [gone_id, kept_id]).fetchone():
        other = [gone_id if latest[0] == kept_id else kept_id]
        db.execute("DELETE FROM items WHERE person_id = ? AND kind = 'recordings'", other)
        db.execute("DELETE FROM notes WHERE person_id = ? AND name GLOB 'carts.recording.*'", other)
    hand_over(db, "people", gone_id, kept_id)
    notebooks.join_cart_labs(db, kept_id)


def hand_over(db: Connection, table: str, gone_id: int, kept_id: int) -> None:
    """Point all that refers to a row at another, unless that has the like already, and delete the row."""
    referring = 'SELECT t.name, k."from" FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE k."table" = ?'
    for name, column in db.execute(referring, [table]).fetchall():
        db.execute(f"UPDATE OR IGNORE {name} SET {column} = ? WHERE {column} = ?", [kept_id, gone_id])
    db.execute(f"DELETE FROM {table} WHERE id = ?", [gone_id])


def _found_or_added(db: Connection, column: str, value: object, language: str) -> int:
    """One who is added gets a pass in this language."""
    if row := db.execute(f"SELECT id FROM people WHERE {column} = ?", [value]).fetchone():
        return int(row[0])
    statement = f"INSERT INTO people ({column}, personal_pass) VALUES (?, ?)"
    return db.execute(statement, [value, passes.new(language)]).lastrowid or 0


def mark_seen(store: Store, person_id: int) -> None:
    store.later((person_id, "seen"), "UPDATE people SET seen_at = ? WHERE id = ?", (time.time(), person_id))
