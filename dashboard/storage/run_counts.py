"""Each pupil's count of runs, and their last run."""

from sqlite3 import Connection
from typing import NamedTuple

from dashboard.storage.store import Store
from learning.comparing.comparison import outcome_of
from model.runs.run import Run

_COUNT = """
INSERT INTO tallies VALUES (?1, ?1, 1, ?2, ?3, ?4, ?5)
ON CONFLICT DO UPDATE SET runs = runs + 1, ran_at = ?2, outcome = ?3, goal_time = ?4, build = ?5
"""
# SQLite takes the plain columns from the row that has the maximum.
_OF_CLASS = """
SELECT pupil_id, sum(runs), max(ran_at), outcome, goal_time FROM tallies
WHERE pupil_id IN (SELECT id FROM pupils WHERE class_id = ?) GROUP BY pupil_id
"""


class RunCount(NamedTuple):
    runs: int = 0
    ran_at: float = 0
    outcome: str = ""
    goal_time: float | None = None


def count(store: Store, pupil_id: int, attempt_id: str, ran_at: float, run: Run, build: str) -> None:
    store.later(("run", attempt_id), _COUNT, (pupil_id, ran_at, outcome_of(run), run.goal_time, build))


def of_class(db: Connection, class_id: int) -> dict[int, RunCount]:
    return {pupil_id: RunCount(*values) for pupil_id, *values in db.execute(_OF_CLASS, [class_id])}


def last_build(db: Connection, pupil_id: int) -> str | None:
    row = db.execute("SELECT build FROM tallies WHERE pupil_id = ? ORDER BY ran_at DESC", [pupil_id]).fetchone()
    return row["build"] if row else None
