"""Visitors who have not joined a class: how many there may be, and for how long their work is kept."""

import asyncio
import time
from contextlib import suppress
from sqlite3 import Connection

from dashboard.storage import devices, people
from dashboard.storage.store import Store
from model.errors import Refusal
from translations import SOURCE_LANGUAGE

KEPT_DAYS = 7
"""After their last visit."""
MOST_GUESTS = 100
MOST_MEGABYTES = 500
"""Of all guests' work, beyond which there is no new guest."""
_SWEEP_EVERY_SECONDS = 600

_GUESTS = "SELECT id FROM people WHERE guest_hash NOT NULL"
_BYTES = f"""
SELECT (SELECT total(size) FROM items WHERE person_id IN ({_GUESTS}))
     + (SELECT total(length(build)) FROM notebooks JOIN undo_steps ON notebook_id = notebooks.id
        WHERE person_id IN ({_GUESTS}))
"""
_HAS_WORK = """
EXISTS (SELECT 1 FROM items WHERE person_id = people.id)
OR EXISTS (SELECT 1 FROM notes WHERE person_id = people.id)
OR EXISTS (SELECT 1 FROM notebooks WHERE person_id = people.id AND changed_at NOT NULL)
"""


def add(db: Connection, tab: str, language: str = SOURCE_LANGUAGE) -> int:
    sweep(db)
    if len(db.execute(_GUESTS).fetchall()) >= MOST_GUESTS or db.execute(_BYTES).fetchone()[0] > MOST_MEGABYTES * 1e6:
        raise Refusal("There is no room for another guest. Join the class instead.")
    return people.guest(db, devices.hashed(tab), language)


def has_work(db: Connection, person_id: int) -> bool:
    return db.execute(f"SELECT 1 FROM people WHERE id = ? AND ({_HAS_WORK})", [person_id]).fetchone() is not None


def sweep(db: Connection) -> None:
    """Delete the guests whose time is up, and those who have gone without doing anything."""
    now = time.time()
    at_own_device = "SELECT person_id FROM devices WHERE trust = 'own'"  # They may be there without a sitting.
    db.execute("DELETE FROM sittings WHERE used_at <= ?", [now - devices.SITTING_SECONDS])
    db.execute(
        f"""DELETE FROM people WHERE guest_hash NOT NULL AND id NOT IN (SELECT person_id FROM sittings)
        AND (seen_at < ? OR NOT ({_HAS_WORK} OR (seen_at > ? AND id IN ({at_own_device}))))""",
        [now - KEPT_DAYS * 24 * 3600, now - devices.SITTING_SECONDS],
    )


async def keep_sweeping(store: Store) -> None:
    while True:
        with suppress(Refusal):  # A disk that takes nothing is reported elsewhere.
            await store.write(sweep)
        await asyncio.sleep(_SWEEP_EVERY_SECONDS)
