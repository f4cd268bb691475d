"""Who has worked at a device, and who is at a tab just now. Each function works inside its caller's transaction."""

import hashlib
import time
from sqlite3 import Connection
from typing import Literal, NamedTuple

from dashboard.storage.store import Store

IDLE_MINUTES = 10
TOUCH_EVERY_SECONDS = 60
SITTING_SECONDS = 60 * IDLE_MINUTES + TOUCH_EVERY_SECONDS
"""For how long after it was last touched a sitting can be taken up again."""
_MOST_EACH = 30
"""Devices, and sittings, of one person."""


class Use(NamedTuple):
    person_id: int
    trust: Literal["shared", "own", "released"]


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def uses(db: Connection, device: str) -> list[Use]:
    """The latest first."""
    query = "SELECT person_id, trust FROM devices WHERE key_hash = ? ORDER BY used_at DESC"
    return [Use(*row) for row in db.execute(query, [hashed(device)])]


def sitter(db: Connection, tab: str) -> int | None:
    query = "SELECT person_id FROM sittings WHERE key_hash = ? AND used_at > ?"
    row = db.execute(query, [hashed(tab), time.time() - SITTING_SECONDS]).fetchone()
    return row[0] if row else None


def sit(db: Connection, person_id: int, device: str, tab: str, *, own: bool) -> None:
    """Whoever else was at the device has left it. Keys from before passes no longer let this person in."""
    at, now = hashed(device), time.time()
    db.execute("DELETE FROM sittings WHERE device_hash = ? AND person_id != ?", [at, person_id])
    db.execute(
        "UPDATE devices SET trust = 'shared' WHERE key_hash = ? OR (person_id = ? AND trust = 'released')",
        [at, person_id],
    )
    db.execute("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?)", [at, person_id, "own" if own else "shared", now])
    db.execute("INSERT OR REPLACE INTO sittings VALUES (?, ?, ?, ?)", [hashed(tab), person_id, at, now])
    for table in ("devices", "sittings"):
        oldest = f"SELECT rowid FROM {table} WHERE person_id = ? AND used_at ORDER BY used_at DESC LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM {table} WHERE rowid IN ({oldest})", [person_id, _MOST_EACH])


def is_in_use(db: Connection, device: str) -> bool:
    return db.execute("SELECT 1 FROM sittings WHERE device_hash = ?", [hashed(device)]).fetchone() is not None


def end_sittings(db: Connection, device: str) -> None:
    db.execute("DELETE FROM sittings WHERE device_hash = ?", [hashed(device)])


def end_sitting(db: Connection, tab: str) -> None:
    db.execute("DELETE FROM sittings WHERE key_hash = ?", [hashed(tab)])


def leave(db: Connection, device: str) -> None:
    """It asks who is there next, even if it was someone's own."""
    end_sittings(db, device)
    db.execute("UPDATE devices SET trust = 'shared' WHERE key_hash = ?", [hashed(device)])


def leave_everywhere(db: Connection, person_id: int) -> None:
    db.execute("DELETE FROM sittings WHERE person_id = ?", [person_id])
    db.execute("UPDATE devices SET trust = 'shared' WHERE person_id = ?", [person_id])


def touch(store: Store, tab: str) -> None:
    """Make a sitting last from now."""
    store.later(
        ("sitting", hashed(tab)), "UPDATE sittings SET used_at = ? WHERE key_hash = ?", (time.time(), hashed(tab))
    )
