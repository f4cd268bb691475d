"""What is known of hand-ins without opening their records. Each function works inside its caller's transaction."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from dashboard.storage.phrases import restored
from learning.classroom.copies import AnswerCopy, StepCopy


class HandInItem(NamedTuple):
    """A run, a cart trial or a results table."""

    id: int
    hand_in_id: int
    step: int | None
    fingerprint: str
    kind: str
    experiment: str
    label: str
    prediction: str
    outcome: str
    result: str
    numbers: int
    against: str
    """What `changes` are counted from; empty if there was nothing to set it against."""
    goal_time: float | None
    changes: list[str]
    second_guess_of: int | None
    """This pupil's earliest hand-in of the same set-up with another prediction. Its result was known by then."""


class HandIn(NamedTuple):
    id: int
    """The number on the receipt."""
    pupil_id: int
    assignment_id: int | None
    notebook_id: str | None
    fingerprint: str
    version: int
    received_at: str
    source: str
    """How it came: "page" or "file"."""
    library: str
    title: str
    units: str
    conclusion: str
    comment: str
    mark: str
    revision: int
    read_revision: int
    answers: int
    """How many questions have one."""
    marked_answers: int
    items: Sequence[HandInItem]
    is_superseded: bool
    """Whether its assignment has been handed in again."""

    @property
    def is_marked(self) -> bool:
        return bool(self.comment or self.mark or self.marked_answers)

    @property
    def series(self) -> int | str:
        """A pupil's hand-ins for one assignment belong together. Without one, those of the same work do."""
        return self.assignment_id or self.notebook_id or self.fingerprint

    @property
    def main_item(self) -> HandInItem | None:
        """The one that stands for it in a list: its last table, or else whatever is last."""
        return max(reversed(self.items), key=lambda it: it.kind == "table", default=None)

    @property
    def sent_at(self) -> float | None:
        try:
            return datetime.fromisoformat(self.received_at).timestamp()
        except (ValueError, TypeError):  # A damaged row is still listed.
            return None


class MarkedAnswer(NamedTuple):
    id: int
    given: AnswerCopy
    comment: str
    mark: str


class HandInStep(NamedTuple):
    copy: StepCopy
    answers: list[MarkedAnswer]


class HandInSummary(NamedTuple):
    """It differs whenever a pupil's hand-ins have changed."""

    hand_ins: int
    sum_of_ids: float
    revisions: float


_TITLE = HandIn._fields.index("title")
_ITEM_WORDS = {name: HandInItem._fields.index(name) for name in ("label", "prediction", "result", "against")}
_AMONG = "IN (SELECT value FROM json_each(?))"
_HAND_INS = f"""
SELECT {", ".join(HandIn._fields[: HandIn._fields.index("comment")])},
    coalesce(comment, ''), coalesce(mark, ''), coalesce(revision, 0), coalesce(read_revision, 0),
    (SELECT count(*) FROM hand_in_answers WHERE hand_in_id = hand_ins.id AND answer != ''),
    (SELECT count(*) FROM hand_in_answers JOIN answer_marks AS own ON answer_id = hand_in_answers.id
        WHERE hand_in_id = hand_ins.id AND own.comment || own.mark != ''),
    facts
FROM hand_ins LEFT JOIN marks ON marks.hand_in_id = id WHERE pupil_id {_AMONG} ORDER BY id
"""
# The name and the ending are no part of a machine.
_ITEMS = f"""
SELECT {", ".join(f"items.{name}" for name in HandInItem._fields[:-1])}, items.facts, pupil_id,
    CASE WHEN json_valid(setup)
        THEN json_remove(setup, '$.design.name', '$.design.seconds', '$.design.through_goal') END
FROM hand_ins JOIN hand_in_items AS items ON hand_in_id = hand_ins.id
WHERE pupil_id {_AMONG} ORDER BY hand_ins.id, items.id
"""
_SUMMARIES = """
SELECT pupil_id, count(*), total(id), total(revision) FROM hand_ins LEFT JOIN marks ON hand_in_id = id
WHERE pupil_id IN (SELECT id FROM pupils WHERE ?1 IS NULL OR class_id = ?1) GROUP BY pupil_id
"""
_ANSWERS = f"""
SELECT hand_in_id, step, id, coalesce(comment, ''), coalesce(mark, ''), facts, {", ".join(AnswerCopy._fields)}
FROM hand_in_answers LEFT JOIN answer_marks ON answer_id = id WHERE hand_in_id {_AMONG} ORDER BY id
"""


def summaries(db: Connection, class_id: int | None) -> dict[int, HandInSummary]:
    """By pupil, of those who have handed in. Of every class, if none is named."""
    return {row[0]: HandInSummary(*row[1:]) for row in db.execute(_SUMMARIES, [class_id])}


def of_pupils(db: Connection, pupil_ids: Iterable[int]) -> dict[int, list[HandIn]]:
    """By pupil, oldest first. A damaged one is listed, so that it can be deleted."""
    wanted = [json.dumps(list(pupil_ids))]
    items, rows = _items(db, wanted), db.execute(_HAND_INS, wanted).fetchall()
    latest = {(row["pupil_id"], row["assignment_id"]): row["version"] for row in rows if row["assignment_id"]}
    found: dict[int, list[HandIn]] = {}
    for row in rows:
        is_superseded = latest.get((row["pupil_id"], row["assignment_id"]), row["version"]) != row["version"]
        *values, facts = row
        values[_TITLE] = restored(values[_TITLE], facts, "title")
        found.setdefault(row["pupil_id"], []).append(HandIn._make([*values, items[row["id"]], is_superseded]))
    return found


def of_pupil(db: Connection, pupil_id: int) -> list[HandIn]:
    return of_pupils(db, [pupil_id]).get(pupil_id, [])


def of_class(db: Connection, class_id: int | None) -> list[HandIn]:
    """Of every class, if none is named."""
    return sorted(it for own in of_pupils(db, summaries(db, class_id)).values() for it in own)


def senders(db: Connection, ids: Iterable[int]) -> list[int]:
    query = f"SELECT DISTINCT pupil_id FROM hand_ins WHERE id {_AMONG}"
    return [row[0] for row in db.execute(query, [json.dumps(list(ids))])]


def among(db: Connection, ids: Sequence[int]) -> list[HandIn]:
    """Those that still exist, oldest first."""
    wanted = set(ids)
    return sorted(it for own in of_pupils(db, senders(db, ids)).values() for it in own if it.id in wanted)


def versions_of(db: Connection, number: int) -> list[HandIn]:
    sender = db.execute("SELECT pupil_id FROM hand_ins WHERE id = ?", [number]).fetchone()
    own = of_pupil(db, sender[0]) if sender else []
    series = next((it.series for it in own if it.id == number), None)
    return [it for it in own if it.series == series]


def steps_of(db: Connection, ids: Sequence[int], *, boards: bool = False) -> dict[int, list[HandInStep]]:
    """By hand-in. A board has any hidden values in it, so those are only for the teacher."""
    wanted, answers = [json.dumps(ids)], defaultdict[tuple[int, int], list[MarkedAnswer]](list)
    for hand_in, step, number, comment, mark, facts, *stored in db.execute(_ANSWERS, wanted):
        given = AnswerCopy._make(restored(it, facts, name) for name, it in zip(AnswerCopy._fields, stored, strict=True))
        answers[hand_in, step].append(
            MarkedAnswer(number, given._replace(is_right=_truth(given.is_right)), comment, mark)
        )
    build = "build" if boards else "''"
    query = f"""SELECT hand_in_id, step, title, status, met, prediction, {build}, own_values, facts
        FROM hand_in_steps WHERE hand_in_id {_AMONG}"""
    found: dict[int, list[HandInStep]] = {}
    for hand_in, step, title, status, met, prediction, board, values, facts in db.execute(
        f"{query} ORDER BY 1, 2", wanted
    ):
        own = answers[hand_in, step]
        title, values = restored(title, facts, "title"), restored(values, facts, "own_values")
        copy = StepCopy(title, status, _truth(met), prediction, board, tuple(it.given for it in own), values)
        found.setdefault(hand_in, []).append(HandInStep(copy, own))
    return found


def _items(db: Connection, wanted: list[str]) -> defaultdict[int, list[HandInItem]]:
    found = defaultdict[int, list[HandInItem]](list)
    guesses = defaultdict[tuple[int, str], dict[str, int]](dict)
    for *plain, goal_time, changes, facts, pupil_id, machine in db.execute(_ITEMS, wanted):
        for name, place in _ITEM_WORDS.items():
            plain[place] = restored(plain[place], facts, name)
        hand_in, prediction = plain[1], plain[HandInItem._fields.index("prediction")]
        earlier = guesses[pupil_id, machine] if machine else {}
        # What is handed in again is no second guess, if it was none the first time.
        before = list(earlier)[: list(earlier).index(prediction)] if prediction in earlier else earlier
        first = next((earlier[said] for said in before if prediction), None)
        earlier.setdefault(prediction, hand_in)
        timed = goal_time if isinstance(goal_time, float) and math.isfinite(goal_time) else None
        found[hand_in].append(HandInItem._make([*plain, timed, _sentences(changes, facts), first]))
    return found


def _truth(stored: object) -> bool | None:
    return None if stored is None else bool(stored)


def _sentences(stored: str, facts: str) -> list[str]:
    try:
        return [restored(str(it), facts, str(place)) for place, it in enumerate(json.loads(stored))]
    except (ValueError, TypeError):
        return []
