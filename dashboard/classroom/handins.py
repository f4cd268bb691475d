"""Stored hand-ins. Each function works inside its caller's transaction."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

import presets
from dashboard.classroom import register
from dashboard.classroom.fairness import Baseline, nearest
from dashboard.classroom.limits import MOST_HAND_INS, MOST_MEGABYTES
from dashboard.classroom.register import Pupil
from dashboard.classroom.work import Work, run_fingerprint
from learning.tracesamples import FIRST_MODEL
from model import buildfile
from model.errors import Refusal

_EARLIER_BASELINES = 5


@dataclass(frozen=True)
class HandIn:
    """What is known of a hand-in without opening its record."""

    id: int
    """The number on the receipt."""
    pupil_id: int
    received_at: str
    kind: str
    source: str
    """How it came: "page" or "file"."""
    experiment: str
    label: str
    prediction: str
    conclusion: str
    outcome: str
    result: str
    goal_time: float | None
    numbers: int
    against: str
    """What `changes` are counted from; empty if there was nothing to set it against."""
    changes: list[str]


_LISTED = ", ".join(f"hand_ins.{field.name}" for field in fields(HandIn))
_AMONG = "hand_ins.id IN (SELECT value FROM json_each(?))"
_OF_TRACE_FILE_1 = """
SELECT id, setup, prediction, experiment,
    json_extract(record, '$.traces[0].seconds', '$.traces[0].through_goal') AS ending
FROM hand_ins
WHERE pupil_id = ? AND kind = 'run' AND json_extract(setup, '$.version') = 2 AND json_valid(record)
"""


def hand_in(db: Connection, key: str, work: Work) -> HandIn:
    return _store(db, register.member(db, key), work, "page")


def take_file(db: Connection, class_id: int, name: str, works: Sequence[Work]) -> int:
    """Store all of a file's work under its sender's name, and count what was new."""
    if not works:
        raise Refusal("There is nothing in this file.")
    pupil = register.sender(db, class_id, name)
    before = len(of_pupil(db, pupil.id))
    for work in works:
        _store(db, pupil, work, "file")
    return len(of_pupil(db, pupil.id)) - before


def of_pupil(db: Connection, pupil_id: int) -> list[HandIn]:
    return _listed(db, "pupil_id = ?", pupil_id)


def of_class(db: Connection, class_id: int | None) -> list[HandIn]:
    """Of every class, if none is named."""
    return _listed(db, "pupil_id IN (SELECT id FROM pupils WHERE ?1 IS NULL OR class_id = ?1)", class_id)


def among(db: Connection, ids: Sequence[object]) -> list[HandIn]:
    """Those that still exist."""
    return _listed(db, _AMONG, json.dumps(ids))


def records(db: Connection, ids: Sequence[object]) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, record FROM hand_ins WHERE {_AMONG}", [json.dumps(ids)]).fetchall())


def pictures(db: Connection, ids: Sequence[object]) -> list[Row]:
    return db.execute(f"SELECT id, kind, setup, picture FROM hand_ins WHERE {_AMONG}", [json.dumps(ids)]).fetchall()


def receipt_numbers(db: Connection, pupil_id: int) -> dict[str, int]:
    """By fingerprint. Those stored with trace file 1 were made another way, so they are made afresh."""
    numbers = dict(db.execute("SELECT fingerprint, id FROM hand_ins WHERE pupil_id = ?", [pupil_id]).fetchall())
    for row in db.execute(_OF_TRACE_FILE_1, [pupil_id]):
        with suppress(Refusal):  # a damaged one must not stop the pupil handing in more
            design = buildfile.loads(row["setup"]).with_ending(*json.loads(row["ending"]))
            numbers[run_fingerprint(design, row["prediction"], row["experiment"], FIRST_MODEL)] = row["id"]
    return numbers


def _listed(db: Connection, condition: str, value: object) -> list[HandIn]:
    rows = db.execute(f"SELECT {_LISTED} FROM hand_ins WHERE {condition} ORDER BY id", [value])
    return [HandIn(**{**row, "changes": json.loads(row["changes"])}) for row in rows]


def _store(db: Connection, pupil: Pupil, work: Work, source: str) -> HandIn:
    """Work that is sent again keeps its number, and takes the new label and any new conclusion."""
    if known := receipt_numbers(db, pupil.id).get(work.fingerprint):
        query = "UPDATE hand_ins SET label = ?, conclusion = coalesce(nullif(?, ''), conclusion) WHERE id = ?"
        db.execute(query, [work.label, work.conclusion, known])
        return among(db, [known])[0]
    _check_room(db, pupil, work.size)
    against, changes = nearest(work.kind, work.setup, _baselines(db, pupil, work))
    values: dict[str, Any] = asdict(work) | {
        "pupil_id": pupil.id,
        "received_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "source": source,
        "against": against,
        "changes": json.dumps(changes),
        "size": work.size,
    }
    query = f"INSERT INTO hand_ins ({', '.join(values)}) VALUES ({', '.join(f':{name}' for name in values)})"
    return among(db, [db.execute(query, values).lastrowid])[0]


def _check_room(db: Connection, pupil: Pupil, size: int) -> None:
    count, used = db.execute("SELECT count(*), total(size) FROM hand_ins WHERE pupil_id = ?", [pupil.id]).fetchone()
    if count >= MOST_HAND_INS:
        raise Refusal(f"One pupil can have {MOST_HAND_INS} hand-ins in a class, and this would be more.")
    if used + size > MOST_MEGABYTES * 1_000_000:
        raise Refusal(
            f"One pupil can hand in {MOST_MEGABYTES} MB in a class, and this would be more. Try a shorter run."
        )


def _baselines(db: Connection, pupil: Pupil, work: Work) -> list[Baseline]:
    query = "SELECT id, setup FROM hand_ins WHERE pupil_id = ? AND experiment = ? ORDER BY id DESC LIMIT ?"
    earlier = db.execute(query, [pupil.id, work.experiment, _EARLIER_BASELINES])
    baselines = [Baseline(f"hand-in {row['id']}", row["setup"], given=False) for row in earlier]
    task = register.find_class(db, pupil.class_id)
    if task.design and task.experiment == work.experiment:
        baselines.append(Baseline("the starting design", task.design, given=True))
    if work.experiment in presets.NAMES:
        baselines.append(Baseline("the starter", buildfile.dumps(presets.load(work.experiment)), given=True))
    return baselines
