"""Storing hand-ins, which never change. Each function works inside its caller's transaction."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

import presets
from dashboard.storage import assignments, hand_in_list, marks, roster, versions
from dashboard.storage.hand_in_list import HandIn
from dashboard.storage.phrases import facts_column
from learning.classroom.copies import ItemCopy, NotebookCopy
from learning.classroom.fairness import Baseline, Differences, nearest
from learning.classroom.limits import MOST_HAND_INS, MOST_MEGABYTES
from learning.classroom.pictures import opened as open_picture
from learning.classroom.work import opened
from model.designs import buildfile
from model.errors import Refusal
from model.language.messages import Message

ENDED = Message("Your teacher has ended this, so it cannot be handed in.")
_EARLIER_HERE = {"run": Message("an earlier run in this hand-in"), "trial": Message("an earlier trial in this hand-in")}
_EARLIER_BASELINES = 5
_AMONG = "id IN (SELECT value FROM json_each(?))"
_EARLIER_ITEMS = """
SELECT hand_in_id, setup FROM hand_ins JOIN hand_in_items AS items ON hand_in_id = hand_ins.id
WHERE pupil_id = ?1 AND assignment_id IS ?2 AND kind = ?3 AND experiment = ?4
    AND (?5 IS NULL OR step IS NULL OR step = ?5)
ORDER BY items.id DESC LIMIT ?6
"""
_LATEST = """
SELECT id, fingerprint, version FROM hand_ins
WHERE pupil_id = ?1 AND assignment_id IS ?2 AND (?2 NOT NULL OR notebook_id = ?3) ORDER BY id DESC LIMIT 1
"""


def to_compare(
    db: Connection, pupil_id: int, assignment_id: int | None, copy: NotebookCopy
) -> list[tuple[str, str, str]]:
    """What `Differences.learn` takes to be ready for storing this."""
    found = _with_baselines(db, pupil_id, assignment_id, copy.items)
    return [(it.work.kind, base.setup, it.work.setup) for it, baselines in found for base in baselines]


def hand_in(
    db: Connection,
    pupil_id: int,
    copy: NotebookCopy,
    assignment_id: int | None = None,
    notebook_id: str | None = None,
    compared: Differences | None = None,
) -> HandIn:
    """Sending the same again gives the same receipt. Any difference makes a new version."""
    latest = db.execute(_LATEST, [pupil_id, assignment_id, notebook_id]).fetchone()
    if latest and latest["fingerprint"] == copy.fingerprint and _reads_back(db, latest["id"], copy):
        return hand_in_list.among(db, [latest["id"]])[0]
    if assignment_id:
        assignment = _of_same_class(db, pupil_id, assignment_id)
        if not (assignment.is_open and assignment.is_for(pupil_id)):
            raise Refusal(ENDED)
    return hand_in_list.among(db, [_add(db, pupil_id, copy, assignment_id, notebook_id, "page", compared)])[0]


def take_file(
    db: Connection,
    pupil_id: int,
    copy: NotebookCopy,
    assignment_id: int | None = None,
    compared: Differences | None = None,
) -> int:
    """Store what the pupil has not handed in yet of a file's work, as one hand-in, and count it."""
    if not copy.items:
        raise Refusal("There is nothing in this file.")
    if assignment_id:
        _of_same_class(db, pupil_id, assignment_id)
    known = {it.fingerprint: it.id for own in hand_in_list.of_pupil(db, pupil_id) for it in own.items}
    fresh: dict[str, ItemCopy] = {}
    for item in copy.items:
        if (fingerprint := item.work.fingerprint) not in known or not _is_sound(db, known[fingerprint], item):
            fresh.setdefault(fingerprint, item)
    if fresh:
        _add(db, pupil_id, replace(copy, items=list(fresh.values())), assignment_id, None, "file", compared)
    return len(fresh)


def move(db: Connection, hand_in: int, pupil_id: int, assignment_id: int | None) -> None:
    """Within its class. It keeps its number, its comments and its marks."""
    marks.touch(db, hand_in)
    query = "SELECT pupil_id, assignment_id, size FROM hand_ins WHERE id = ?"
    sender, answered, size = db.execute(query, [hand_in]).fetchone()
    if roster.find_pupil(db, pupil_id).class_id != roster.find_pupil(db, sender).class_id:
        raise Refusal("That pupil is in another class.")
    if assignment_id:
        _of_same_class(db, pupil_id, assignment_id)
    if pupil_id != sender:
        _check_room(db, pupil_id, size)
        db.execute("UPDATE hand_ins SET notebook_id = NULL WHERE id = ?", [hand_in])
    if (pupil_id, assignment_id) != (sender, answered):
        values = [pupil_id, assignment_id, versions.MOVED if assignment_id else 1, hand_in]
        db.execute("UPDATE hand_ins SET pupil_id = ?, assignment_id = ?, version = ? WHERE id = ?", values)
        versions.put_in_order(db, pupil_id)


def holding(db: Connection, item_ids: Sequence[int]) -> tuple[int, list[int]]:
    """The class and the hand-ins that these items are of."""
    query = """SELECT DISTINCT class_id, hand_in_id FROM hand_in_items AS items
        JOIN hand_ins ON hand_ins.id = hand_in_id JOIN pupils ON pupils.id = pupil_id
        WHERE items.id IN (SELECT value FROM json_each(?))"""
    rows = db.execute(query, [json.dumps(item_ids)]).fetchall()
    return rows[0][0] if rows else 0, [row[1] for row in rows]


def records(db: Connection, item_ids: Sequence[int]) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, record FROM hand_in_items WHERE {_AMONG}", [json.dumps(item_ids)]).fetchall())


def pictures(db: Connection, item_ids: Sequence[int]) -> list[Row]:
    query = f"SELECT id, kind, setup, picture FROM hand_in_items WHERE {_AMONG}"
    return db.execute(query, [json.dumps(item_ids)]).fetchall()


def delete(db: Connection, hand_in: int) -> None:
    db.execute("DELETE FROM hand_ins WHERE id = ?", [hand_in])


def _of_same_class(db: Connection, pupil_id: int, assignment_id: int) -> assignments.Assignment:
    assignment = assignments.find(db, assignment_id)
    if assignment.class_id != roster.find_pupil(db, pupil_id).class_id:
        raise Refusal("That assignment is another class's.")
    return assignment


def _add(
    db: Connection,
    pupil_id: int,
    copy: NotebookCopy,
    assignment_id: int | None,
    notebook_id: str | None,
    source: str,
    compared: Differences | None,
) -> int:
    _check_room(db, roster.find_pupil(db, pupil_id).id, copy.size)
    items = list(_with_baselines(db, pupil_id, assignment_id, copy.items))
    notebook = db.execute("SELECT id FROM notebooks WHERE id = ?", [notebook_id]).fetchone()
    about = {name: getattr(copy, name) for name in ("fingerprint", "library", "title", "units", "size", "conclusion")}
    about |= {
        "pupil_id": pupil_id,
        "assignment_id": assignment_id,
        "notebook_id": notebook and notebook[0],
        "version": _next_version(db, pupil_id, assignment_id, notebook_id),
        "received_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "source": source,
    }
    number = _insert(db, "hand_ins", about)
    for place, step in enumerate(copy.steps):
        of_step, values = {"hand_in_id": number, "step": place}, step._asdict()
        for answer in values.pop("answers"):
            _insert(db, "hand_in_answers", of_step | answer._asdict())
        _insert(db, "hand_in_steps", of_step | values)
    for item, baselines in items:
        against, changes = nearest(item.work.kind, item.work.setup, baselines, compared or Differences())
        values = {"hand_in_id": number, "step": item.step, "against": against, "changes": json.dumps(changes)}
        _insert(db, "hand_in_items", values | asdict(item.work), changes)
    return number


def _insert(db: Connection, table: str, values: Mapping[str, Any], changes: Sequence[str] = ()) -> int:
    values = {**values, "facts": facts_column({**values, **{str(place): it for place, it in enumerate(changes)}})}
    statement = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return db.execute(statement, list(values.values())).lastrowid or 0


def _next_version(db: Connection, pupil_id: int, assignment_id: int | None, notebook_id: str | None) -> int:
    latest = db.execute(_LATEST, [pupil_id, assignment_id, notebook_id]).fetchone()
    return latest["version"] + 1 if latest and isinstance(latest["version"], int) else 1


def _reads_back(db: Connection, hand_in: int, copy: NotebookCopy) -> bool:
    """A receipt promises that the teacher can open the work, so a damaged one is not given again."""
    stored = dict(db.execute("SELECT fingerprint, id FROM hand_in_items WHERE hand_in_id = ?", [hand_in]).fetchall())
    return all(_is_sound(db, stored.get(it.work.fingerprint, 0), it) for it in copy.items)


def _is_sound(db: Connection, item_id: int, item: ItemCopy) -> bool:
    stored = db.execute("SELECT kind, setup, picture, record FROM hand_in_items WHERE id = ?", [item_id]).fetchone()
    if stored is None:
        return False
    try:
        open_picture(*stored[:3])
        if stored["record"] != item.work.record:
            opened(stored["kind"], stored["record"])
    except Refusal:
        return False
    return True


def _check_room(db: Connection, pupil_id: int, size: int) -> None:
    count, used = db.execute("SELECT count(*), total(size) FROM hand_ins WHERE pupil_id = ?", [pupil_id]).fetchone()
    if count >= MOST_HAND_INS:
        raise Refusal("One pupil can have {most} hand-ins in a class, and this would be more.", most=MOST_HAND_INS)
    if used + size > MOST_MEGABYTES * 1_000_000:
        raise Refusal(
            "One pupil can hand in {most} MB in a class, and this would be more. Tick fewer runs.", most=MOST_MEGABYTES
        )


def _with_baselines(
    db: Connection, pupil_id: int, assignment_id: int | None, items: Sequence[ItemCopy]
) -> Iterator[tuple[ItemCopy, list[Baseline]]]:
    """Each with what it may have been made from: the pupil's last tries at its step, and how that step began."""
    for place, item in enumerate(items):
        work, baselines = item.work, []
        if work.kind != "table":  # It flags its own rows.
            alike = (it.work for it in reversed(items[:place]) if (it.work.kind, it.step) == (work.kind, item.step))
            baselines = [Baseline(_EARLIER_HERE[work.kind], it.setup, given=False) for it in alike][:_EARLIER_BASELINES]
            values = [
                pupil_id,
                assignment_id,
                work.kind,
                work.experiment,
                item.step,
                _EARLIER_BASELINES - len(baselines),
            ]
            stored = db.execute(_EARLIER_ITEMS, values)
            baselines += [
                Baseline(Message("hand-in {number}", number=number), setup, given=False) for number, setup in stored
            ]
        if work.kind == "run" and item.start:
            baselines.append(Baseline(Message("the starting design"), item.start, given=True))
        if work.experiment in presets.NAMES:
            baselines.append(
                Baseline(Message("the starter"), buildfile.dumps(presets.load(work.experiment)), given=True)
            )
        yield item, baselines
