"""Stored hand-ins. Each function works inside its caller's transaction."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

import presets
from dashboard.storage import classes, hand_in_list, marks, tasks
from dashboard.storage.hand_in_list import HandIn
from learning.classroom.fairness import Baseline, Differences, nearest
from learning.classroom.limits import MOST_HAND_INS, MOST_MEGABYTES
from learning.classroom.pictures import opened as open_picture
from learning.classroom.work import Work, opened
from model.designs import buildfile
from model.errors import Refusal

_EARLIER_BASELINES = 5
_AMONG = "hand_ins.id IN (SELECT value FROM json_each(?1))"


def to_compare(db: Connection, pupil_id: int, works: Sequence[Work]) -> list[tuple[str, str, str]]:
    """What `Differences.learn` takes to be ready for storing this pupil's works, in this order."""
    pairs: list[tuple[str, str, str]] = []
    for place, work in enumerate(works):
        stored = [base.setup for base in _baselines(db, pupil_id, work)]
        sent = [earlier.setup for earlier in works[:place] if earlier.experiment == work.experiment]
        pairs += [(work.kind, setup, work.setup) for setup in (*stored, *sent[-_EARLIER_BASELINES:])]
    return pairs


def hand_in(
    db: Connection, pupil_id: int, work: Work, compared: Differences | None = None, task_id: int | None = None
) -> HandIn:
    """`task_id` is the task that the pupil saw. Work that they send again for it keeps its number, and takes the new
    label and any new conclusion; but a conclusion that the teacher has answered stays, and a new one is a new version.
    """
    taught = classes.current_class(db).id
    if not db.execute("SELECT 1 FROM pupils WHERE id = ? AND class_id = ?", [pupil_id, taught]).fetchone():
        raise Refusal("You are not in the class that is open now. Join it first.")
    task_id = _task_of(db, taught, task_id)
    query = "SELECT max(id) FROM hand_ins WHERE pupil_id = ? AND fingerprint = ? AND task_id IS ?"
    (latest,) = db.execute(query, [pupil_id, work.fingerprint, task_id]).fetchone()
    known = among(db, [latest])[0] if latest else None
    if known and not (known.answered and work.conclusion not in ("", known.conclusion)):
        number = _renew(db, known.id, work)
    else:
        number = _add(db, pupil_id, task_id, work, "page", compared)
    return among(db, [number])[0]


def take_file(
    db: Connection,
    pupil_id: int,
    works: Sequence[Work],
    compared: Differences | None = None,
    task_id: int | None = None,
) -> int:
    """Store all of a file's work, and count what was new. What the pupil has handed in for any task is not."""
    if not works:
        raise Refusal("There is nothing in this file.")
    task_id = _task_of(db, _class_of(db, pupil_id), task_id)
    known = dict(db.execute("SELECT fingerprint, id FROM hand_ins WHERE pupil_id = ? ORDER BY id", [pupil_id]))
    before = len(known)
    for work in works:
        if work.fingerprint in known:
            _renew(db, known[work.fingerprint], work)
        else:
            known[work.fingerprint] = _add(db, pupil_id, task_id, work, "file", compared)
    return len(known) - before


def move(db: Connection, hand_in: int, pupil_id: int, task_id: int | None) -> None:
    """Within its class. It keeps its number, its comment and its mark."""
    marks.touch(db, hand_in)
    sender, size = db.execute("SELECT pupil_id, size FROM hand_ins WHERE id = ?", [hand_in]).fetchone()
    class_id = _class_of(db, sender)
    if _class_of(db, pupil_id) != class_id:
        raise Refusal("That pupil is in another class.")
    if pupil_id != sender:
        _check_room(db, pupil_id, size)
    values = [pupil_id, _task_of(db, class_id, task_id), hand_in]
    db.execute("UPDATE hand_ins SET pupil_id = ?, task_id = ? WHERE id = ?", values)


def of_pupil(db: Connection, pupil_id: int) -> list[HandIn]:
    return _of_pupils(db, [pupil_id])


def of_class(db: Connection, class_id: int | None) -> list[HandIn]:
    """Of every class, if none is named."""
    return _of_pupils(db, list(hand_in_list.summaries(db, class_id)))


def among(db: Connection, ids: Sequence[int]) -> list[HandIn]:
    """Those that still exist."""
    senders = db.execute(f"SELECT DISTINCT pupil_id FROM hand_ins WHERE {_AMONG}", [json.dumps(ids)])
    wanted = set(ids)
    return [found for found in _of_pupils(db, [row[0] for row in senders]) if found.id in wanted]


def records(db: Connection, ids: Sequence[object]) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, record FROM hand_ins WHERE {_AMONG}", [json.dumps(ids)]).fetchall())


def pictures(db: Connection, ids: Sequence[object]) -> list[Row]:
    return db.execute(f"SELECT id, kind, setup, picture FROM hand_ins WHERE {_AMONG}", [json.dumps(ids)]).fetchall()


def delete(db: Connection, hand_in: int) -> None:
    db.execute("DELETE FROM hand_ins WHERE id = ?", [hand_in])


def _of_pupils(db: Connection, pupil_ids: list[int]) -> list[HandIn]:
    return sorted(found for own in hand_in_list.of_pupils(db, pupil_ids).values() for found in own)


def _class_of(db: Connection, pupil_id: int) -> int:
    row = db.execute("SELECT class_id FROM pupils WHERE id = ?", [pupil_id]).fetchone()
    if row is None:
        raise Refusal("That pupil has been deleted.")
    return int(row[0])


def _task_of(db: Connection, class_id: int, task_id: int | None) -> int | None:
    """A task that has been deleted meanwhile must not cost the work."""
    row = db.execute("SELECT id FROM tasks WHERE id = ? AND class_id = ?", [task_id, class_id]).fetchone()
    return row[0] if row else None


def _renew(db: Connection, known: int, work: Work) -> int:
    query = "UPDATE hand_ins SET label = ?, conclusion = coalesce(nullif(?, ''), conclusion) WHERE id = ?"
    db.execute(query, [work.label, work.conclusion, known])
    _mend(db, known, work)
    marks.touch(db, known)
    return known


def _add(
    db: Connection, pupil_id: int, task_id: int | None, work: Work, source: str, compared: Differences | None
) -> int:
    _check_room(db, pupil_id, work.size)
    against, changes = nearest(work.kind, work.setup, _baselines(db, pupil_id, work), compared or Differences())
    values: dict[str, Any] = asdict(work) | {
        "pupil_id": pupil_id,
        "task_id": task_id,
        "received_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "source": source,
        "against": against,
        "changes": json.dumps(changes),
        "size": work.size,
    }
    query = f"INSERT INTO hand_ins ({', '.join(values)}) VALUES ({', '.join(f':{name}' for name in values)})"
    return db.execute(query, values).lastrowid or 0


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


def _check_room(db: Connection, pupil_id: int, size: int) -> None:
    count, used = db.execute("SELECT count(*), total(size) FROM hand_ins WHERE pupil_id = ?", [pupil_id]).fetchone()
    if count >= MOST_HAND_INS:
        raise Refusal(f"One pupil can have {MOST_HAND_INS} hand-ins in a class, and this would be more.")
    if used + size > MOST_MEGABYTES * 1_000_000:
        raise Refusal(
            f"One pupil can hand in {MOST_MEGABYTES} MB in a class, and this would be more. Try a shorter run."
        )


def _baselines(db: Connection, pupil_id: int, work: Work) -> list[Baseline]:
    if work.kind == "table":  # It flags its own rows.
        return []
    query = "SELECT id, setup FROM hand_ins WHERE pupil_id = ? AND experiment = ? ORDER BY id DESC LIMIT ?"
    earlier = db.execute(query, [pupil_id, work.experiment, _EARLIER_BASELINES])
    baselines = [Baseline(f"hand-in {row['id']}", row["setup"], given=False) for row in earlier]
    task = tasks.current(db, _class_of(db, pupil_id))
    if task and task.design and task.experiment == work.experiment:
        baselines.append(Baseline("the starting design", task.design, given=True))
    if work.experiment in presets.NAMES:
        baselines.append(Baseline("the starter", buildfile.dumps(presets.load(work.experiment)), given=True))
    return baselines


def versions_of(db: Connection, number: int) -> list[HandIn]:
    sender = db.execute("SELECT pupil_id FROM hand_ins WHERE id = ?", [number]).fetchone()
    own = of_pupil(db, sender[0]) if sender else []
    series = next((it.series for it in own if it.id == number), None)
    return [it for it in own if it.series == series]
