"""Stored hand-ins. Each function works inside its caller's transaction."""

import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

import presets
from dashboard.classroom import classes, register
from dashboard.classroom.fairness import Baseline, Differences, nearest
from dashboard.classroom.limits import MOST_HAND_INS, MOST_MEGABYTES
from dashboard.classroom.pictures import opened as open_picture
from dashboard.classroom.register import Pupil
from dashboard.classroom.work import Work, opened, run_fingerprint
from learning.traces.packing import FIRST_MODEL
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
    second_guess_of: int | None
    """This pupil's earliest hand-in of the same set-up with another prediction. Its result was known by then."""


_STORED = ", ".join(field.name for field in fields(HandIn) if field.name != "second_guess_of")
# The name and the ending are no part of a machine. All of a pupil's work is looked at, whichever of it is listed.
_LISTING = f"""
WITH machines AS (
    SELECT id, pupil_id, prediction, CASE WHEN json_valid(setup)
        THEN json_remove(setup, '$.design.name', '$.design.seconds', '$.design.through_goal') END AS machine
    FROM hand_ins WHERE pupil_id IN (SELECT pupil_id FROM hand_ins WHERE {{condition}})
), second_guesses AS (
    SELECT later.id AS later_id, min(earlier.id) AS second_guess_of
    FROM machines later JOIN machines earlier USING (pupil_id, machine)
    WHERE earlier.id < later.id AND later.prediction NOT IN ('', earlier.prediction)
    GROUP BY later.id
)
SELECT {_STORED}, second_guess_of FROM hand_ins LEFT JOIN second_guesses ON later_id = id
WHERE {{condition}} ORDER BY id
"""
_AMONG = "hand_ins.id IN (SELECT value FROM json_each(?1))"
_OF_TRACE_FILE_1 = """
SELECT id, setup, prediction, experiment,
    json_extract(record, '$.traces[0].seconds', '$.traces[0].through_goal') AS ending
FROM hand_ins
WHERE pupil_id = ? AND kind = 'run'
    AND CASE WHEN json_valid(setup) AND json_extract(setup, '$.version') = 2 THEN json_valid(record) END
"""


def to_compare(db: Connection, class_id: int, name: str, works: Sequence[Work]) -> list[tuple[str, str, str]]:
    """What `Differences.of` takes to be ready for storing this pupil's works, in this order."""
    pupil = register.called(db, class_id, name)
    pairs: list[tuple[str, str, str]] = []
    for place, work in enumerate(works):
        stored = [base.setup for base in _baselines(db, class_id, pupil.id if pupil else None, work)]
        sent = [earlier.setup for earlier in works[:place] if earlier.experiment == work.experiment]
        pairs += [(work.kind, setup, work.setup) for setup in (*stored, *sent[-_EARLIER_BASELINES:])]
    return pairs


def hand_in(db: Connection, key: str, work: Work, compared: Differences | None = None) -> HandIn:
    return _store(db, register.member(db, key), work, "page", compared)


def take_file(
    db: Connection, class_id: int, name: str, works: Sequence[Work], compared: Differences | None = None
) -> int:
    """Store all of a file's work under its sender's name, and count what was new."""
    if not works:
        raise Refusal("There is nothing in this file.")
    pupil = register.sender(db, class_id, name)
    before = len(of_pupil(db, pupil.id))
    for work in works:
        _store(db, pupil, work, "file", compared)
    return len(of_pupil(db, pupil.id)) - before


def of_pupil(db: Connection, pupil_id: int) -> list[HandIn]:
    return _listed(db, "pupil_id = ?1", pupil_id)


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


def delete(db: Connection, hand_in: int) -> None:
    db.execute("DELETE FROM hand_ins WHERE id = ?", [hand_in])


def receipt_numbers(db: Connection, pupil_id: int) -> dict[str, int]:
    """By fingerprint. Those stored with trace file 1 were made another way, so they are made afresh."""
    numbers = dict(db.execute("SELECT fingerprint, id FROM hand_ins WHERE pupil_id = ?", [pupil_id]).fetchall())
    for row in db.execute(_OF_TRACE_FILE_1, [pupil_id]):
        with suppress(Refusal):  # a damaged one must not stop the pupil handing in more
            design = buildfile.loads(row["setup"]).with_ending(*json.loads(row["ending"]))
            numbers[run_fingerprint(design, row["prediction"], row["experiment"], FIRST_MODEL)] = row["id"]
    return numbers


def _listed(db: Connection, condition: str, value: object) -> list[HandIn]:
    rows = db.execute(_LISTING.format(condition=condition), [value])
    return [_of_row(row) for row in rows]


def _of_row(row: Row) -> HandIn:
    """A damaged row is still listed, so that it can be deleted."""
    try:
        counted = {"changes": [str(change) for change in json.loads(row["changes"])]}
    except (ValueError, TypeError):
        counted = {"changes": []}
    timed = isinstance(row["goal_time"], float) and math.isfinite(row["goal_time"])
    return HandIn(**{**row, **counted, "goal_time": row["goal_time"] if timed else None})


def _store(db: Connection, pupil: Pupil, work: Work, source: str, compared: Differences | None) -> HandIn:
    """Work that is sent again keeps its number, and takes the new label and any new conclusion."""
    if known := receipt_numbers(db, pupil.id).get(work.fingerprint):
        query = "UPDATE hand_ins SET label = ?, conclusion = coalesce(nullif(?, ''), conclusion) WHERE id = ?"
        db.execute(query, [work.label, work.conclusion, known])
        _mend(db, known, work)
        return among(db, [known])[0]
    _check_room(db, pupil, work.size)
    baselines = _baselines(db, pupil.class_id, pupil.id, work)
    against, changes = nearest(work.kind, work.setup, baselines, compared or Differences())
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


def _mend(db: Connection, known: int, work: Work) -> None:
    """Its receipt is given again, so what is stored must read back. If it does not, this work takes its place."""
    query = "SELECT setup, picture, record FROM hand_ins WHERE id = ?"
    setup, picture, record = db.execute(query, [known]).fetchone()
    try:
        open_picture(work.kind, setup, picture)
        if record != work.record:
            opened(work.kind, record)
    except Refusal:
        values = {name: value for name, value in asdict(work).items() if name != "conclusion"} | {"size": work.size}
        assignments = ", ".join(f"{name} = ?" for name in values)
        db.execute(f"UPDATE hand_ins SET {assignments} WHERE id = ?", [*values.values(), known])


def _check_room(db: Connection, pupil: Pupil, size: int) -> None:
    count, used = db.execute("SELECT count(*), total(size) FROM hand_ins WHERE pupil_id = ?", [pupil.id]).fetchone()
    if count >= MOST_HAND_INS:
        raise Refusal(f"One pupil can have {MOST_HAND_INS} hand-ins in a class, and this would be more.")
    if used + size > MOST_MEGABYTES * 1_000_000:
        raise Refusal(
            f"One pupil can hand in {MOST_MEGABYTES} MB in a class, and this would be more. Try a shorter run."
        )


def _baselines(db: Connection, class_id: int, pupil_id: int | None, work: Work) -> list[Baseline]:
    query = "SELECT id, setup FROM hand_ins WHERE pupil_id = ? AND experiment = ? ORDER BY id DESC LIMIT ?"
    earlier = db.execute(query, [pupil_id, work.experiment, _EARLIER_BASELINES])
    baselines = [Baseline(f"hand-in {row['id']}", row["setup"], given=False) for row in earlier]
    task = classes.find_class(db, class_id)
    if task.design and task.experiment == work.experiment:
        baselines.append(Baseline("the starting design", task.design, given=True))
    if work.experiment in presets.NAMES:
        baselines.append(Baseline("the starter", buildfile.dumps(presets.load(work.experiment)), given=True))
    return baselines
