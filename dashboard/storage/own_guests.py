"""Guests on the owner's own computer, each known by one key. Each function works inside its caller's transaction."""

from sqlite3 import Connection

from dashboard.storage import devices, guests, people
from model.errors import Refusal


def find(db: Connection, key: str) -> int | None:
    row = db.execute("SELECT id FROM people WHERE guest_hash = ?", [devices.hashed(key)]).fetchone()
    return row[0] if row else None


def seat(db: Connection, key: str) -> int:
    try:
        guest_id = find(db, key) or guests.add(db, key)
    except Refusal:
        raise Refusal("There is no room for another guest. Sign in instead.") from None
    devices.sit(db, guest_id, key, key, own=False)
    return guest_id


def has_work(db: Connection, key: str) -> bool:
    return (guest_id := find(db, key)) is not None and guests.has_work(db, guest_id)


def give_work_to_owner(db: Connection, key: str) -> None:
    """Where both have a setting, the owner's stays. No locker of either may be open."""
    if guest_id := find(db, key):
        for table in ("devices", "sittings"):  # Or the guest's key would open the owner's work in a class.
            db.execute(f"DELETE FROM {table} WHERE person_id = ?", [guest_id])
        people.give_work(db, guest_id, people.OWNER)
