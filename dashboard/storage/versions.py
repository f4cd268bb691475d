"""Numbering a pupil's hand-ins for one assignment. Each function works inside its caller's transaction."""

from itertools import groupby
from sqlite3 import Connection

MOVED = 0
"""The version of one that has just been moved, until `put_in_order` gives it its own."""

_OF_EITHER = """
SELECT id, assignment_id, pupil_id, version FROM hand_ins
WHERE pupil_id IN (?, ?) AND assignment_id NOT NULL AND typeof(version) = 'integer' ORDER BY assignment_id, id
"""


def put_in_order(db: Connection, pupil_id: int, same_pupil_id: int | None = None) -> None:
    """Make versions rise with receipts, so that the last to come is the latest. None is lowered.

    Those that share one, as several runs that a release took together do, go on sharing one.
    """
    rows = db.execute(_OF_EITHER, [pupil_id, same_pupil_id]).fetchall()
    for _, series in groupby(rows, lambda row: row["assignment_id"]):
        version = 0
        for (_, own), together in groupby(series, lambda row: (row["pupil_id"], row["version"])):
            version = max(version + 1, own)
            if version != own:
                db.executemany("UPDATE hand_ins SET version = ? WHERE id = ?", [(version, it["id"]) for it in together])
