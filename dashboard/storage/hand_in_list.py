"""What is known of hand-ins without opening their records. Each function works inside its caller's transaction."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection, Row
from typing import NamedTuple


class HandIn(NamedTuple):
    id: int
    """The number on the receipt."""
    pupil_id: int
    task_id: int | None
    fingerprint: str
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
    numbers: int
    against: str
    """What `changes` are counted from; empty if there was nothing to set it against."""
    comment: str
    mark: str
    goal_time: float | None
    changes: list[str]
    second_guess_of: int | None
    """This pupil's earliest hand-in of the same set-up with another prediction. Its result was known by then."""
    version: int
    """One more than the number of earlier hand-ins in its series that the teacher has answered."""

    @property
    def answered(self) -> bool:
        return bool(self.comment or self.mark)

    @property
    def series(self) -> int | str:
        """A pupil's hand-ins for one task belong together. Without a task, those of the same work do."""
        return self.task_id or self.fingerprint


_PLAIN = HandIn._fields.index("comment")
# The name and the ending are no part of a machine.
_LISTING = f"""
SELECT {", ".join(HandIn._fields[:_PLAIN])}, coalesce(comment, ''), coalesce(mark, ''), goal_time, changes,
    CASE WHEN json_valid(setup)
        THEN json_remove(setup, '$.design.name', '$.design.seconds', '$.design.through_goal') END
FROM hand_ins LEFT JOIN marks ON hand_in_id = id
WHERE pupil_id IN (SELECT value FROM json_each(?)) ORDER BY pupil_id, id
"""
_SUMMARIES = """
SELECT pupil_id, count(*), total(id), total(revision) FROM hand_ins LEFT JOIN marks ON hand_in_id = id
WHERE pupil_id IN (SELECT id FROM pupils WHERE ?1 IS NULL OR class_id = ?1) GROUP BY pupil_id
"""


class HandInSummary(NamedTuple):
    """It differs whenever a pupil's hand-ins have changed."""

    hand_ins: int
    sum_of_ids: float
    revisions: float


def summaries(db: Connection, class_id: int | None) -> dict[int, HandInSummary]:
    """By pupil, of those who have handed in. Of every class, if none is named."""
    return {row[0]: HandInSummary(*row[1:]) for row in db.execute(_SUMMARIES, [class_id])}


def of_pupils(db: Connection, pupil_ids: Iterable[int]) -> dict[int, list[HandIn]]:
    """By pupil, oldest first."""
    rows = db.execute(_LISTING, [json.dumps(list(pupil_ids))])
    return {pupil_id: list(_related(own)) for pupil_id, own in groupby(rows, itemgetter(1))}


def _related(rows: Iterable[Row]) -> Iterator[HandIn]:
    """One pupil's rows, each set against those before it. A damaged one is listed, so that it can be deleted."""
    guesses: dict[str, dict[str, int]] = {}
    answered = Counter[int | str]()
    for *plain, goal_time, changes, machine in rows:
        timed = isinstance(goal_time, float) and math.isfinite(goal_time)
        number, _, task_id, fingerprint = plain[:4]
        prediction, series = plain[HandIn._fields.index("prediction")], task_id or fingerprint
        earlier = guesses.setdefault(machine, {}) if machine else {}
        first = next((other for said, other in earlier.items() if prediction not in ("", said)), None)
        earlier.setdefault(prediction, number)
        found = HandIn._make([*plain, goal_time if timed else None, _sentences(changes), first, answered[series] + 1])
        answered[series] += found.answered
        yield found


def _sentences(stored: str) -> list[str]:
    try:
        return [str(sentence) for sentence in json.loads(stored)]
    except (ValueError, TypeError):
        return []
