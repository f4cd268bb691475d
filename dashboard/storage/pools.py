"""What goes on one graph: handed-in results tables, gathered by what they measure, and real cart trials."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from dashboard.storage.phrases import restored

_OF_CLASS = """
FROM hand_in_items AS items JOIN hand_ins ON hand_ins.id = hand_in_id JOIN pupils ON pupils.id = pupil_id
WHERE class_id = ?"""
_TABLES = f"""
SELECT max(items.id), pupil_id, assignment_id, json_extract(setup, '$.kinds'), label, items.facts, coalesce(step, 0)
{_OF_CLASS} AND kind = 'table' AND json_valid(setup)
GROUP BY pupil_id, assignment_id, json_extract(setup, '$.table') ORDER BY 1
"""
_REAL_TRIALS = f"""
SELECT pupil_id, assignment_id, json_extract(record, '$.trials[0].id'), json_extract(picture, '$.momentum')
{_OF_CLASS} AND kind = 'trial' AND json_valid(record) AND json_valid(picture)
    AND json_type(picture, '$.momentum') = 'array'
ORDER BY items.id
"""


class RealTrial(NamedTuple):
    """Total momenta, in kg m/s."""

    key: str
    """The same when it is handed in again."""
    pupil_id: int
    assignment_id: int | None
    before: float
    after: float
    margin: float
    conserved: bool | None


class HandedInTable(NamedTuple):
    id: int
    pupil_id: int


class Pool(NamedTuple):
    """Tables of the same two kinds of quantity and the same law, handed in for the same assignment."""

    key: str
    assignment_id: int | None
    label: str
    """That of the first."""
    tables: list[HandedInTable]
    step: int
    """In which the first was made."""


def real_trials(db: Connection, class_id: int) -> list[RealTrial]:
    """One that was handed in again, or read again from its recording, counts once, as it last came."""
    latest: dict[str, RealTrial] = {}
    for pupil_id, assignment_id, trial_id, momentum in db.execute(_REAL_TRIALS, [class_id]):
        key = f"{pupil_id} {assignment_id} {trial_id}"
        latest[key] = RealTrial(key, pupil_id, assignment_id, *json.loads(momentum))
    return list(latest.values())


def pools(db: Connection, class_id: int) -> list[Pool]:
    """That with the latest hand-in first. A table that was handed in again counts once, as it last came."""
    found: dict[str, Pool] = {}
    for number, pupil_id, assignment_id, kinds, label, facts, step in db.execute(_TABLES, [class_id]):
        key = json.dumps([assignment_id, kinds])
        pool = found.setdefault(key, Pool(key, assignment_id, restored(label, facts, "label"), [], step))
        pool.tables.append(HandedInTable(number, pupil_id))
    return sorted(found.values(), key=lambda pool: -pool.tables[-1].id)
