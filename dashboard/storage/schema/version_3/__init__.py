"""What version 3 moves into its new tables. A damaged row is passed over, or carried as it is."""

from sqlite3 import Connection

from dashboard.storage.schema.version_3 import assignments, fingerprints, notebooks

_REPLACED = (
    "released_marks",
    "released_hand_ins",
    "predictions",
    "tasks",
    "set_for",
    "set_lessons",
    "benches",
    "steps",
)


def upgrade(db: Connection) -> None:
    """Once the new tables are there."""
    fingerprints.upgrade(db)
    tasks = assignments.upgrade(db)
    for (person_id,) in db.execute("SELECT id FROM people").fetchall():
        notebooks.upgrade(db, person_id, tasks)
    for table in _REPLACED:
        db.execute(f"DROP TABLE {table}")
