"""Who has asked for help. Each function works inside its caller's transaction."""

import time
from sqlite3 import Connection

LAPSE_SECONDS = 3600
"""So that a hand which nobody saw is not still up in the next lesson."""


def raised(db: Connection) -> dict[int, float]:
    """By pupil, in the order of asking, the seconds that each has left."""
    query = "SELECT pupil_id, raised_at - ?1 FROM hands WHERE raised_at > ?1 ORDER BY raised_at"
    return dict(db.execute(query, [time.time() - LAPSE_SECONDS]).fetchall())


def set_raised(db: Connection, pupil_id: int, is_raised: bool) -> None:
    """One that is up already keeps its place."""
    if not is_raised:
        db.execute("DELETE FROM hands WHERE pupil_id = ?", [pupil_id])
    elif pupil_id not in raised(db):
        db.execute("INSERT OR REPLACE INTO hands SELECT id, ? FROM pupils WHERE id = ?", [time.time(), pupil_id])
