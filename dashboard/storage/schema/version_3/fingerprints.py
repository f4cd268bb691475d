"""Runs that were handed in to version 1 get the kind of fingerprint that all later ones have."""

import json
from contextlib import suppress
from sqlite3 import Connection

from learning.classroom.fingerprints import run_fingerprint
from learning.traces.packing import FIRST_MODEL
from model.designs import buildfile
from model.errors import Refusal

# Only version 1 wrote build file 2, which left a run's ending to the trace.
_OLD_RUNS = """
SELECT id, setup, CAST(prediction AS TEXT), experiment,
    json_extract(record, '$.traces[0].seconds', '$.traces[0].through_goal')
FROM released_hand_ins
WHERE kind = 'run' AND CASE WHEN json_valid(setup) THEN json_extract(setup, '$.version') = 2 AND json_valid(record) END
"""


def upgrade(db: Connection) -> None:
    for number, setup, prediction, experiment, ending in db.execute(_OLD_RUNS).fetchall():
        with suppress(Refusal):  # A damaged one keeps the fingerprint that it has.
            design = buildfile.loads(setup).with_ending(*json.loads(ending))
            fingerprint = run_fingerprint(design, prediction, experiment, FIRST_MODEL)
            db.execute("UPDATE released_hand_ins SET fingerprint = ? WHERE id = ?", [fingerprint, number])
