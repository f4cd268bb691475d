"""The teacher's comments and marks. Each function works inside its caller's transaction."""

from sqlite3 import Connection
from typing import Literal

from dashboard.storage.store import Store
from learning.traces.trace import checked_text
from model.errors import Refusal
from model.language.messages import Message

LONGEST_COMMENT = 1000
LONGEST_MARK = 12
"""A mark is text, so that 7/10, B+ and a tick all serve."""
DELETED = Message("That hand-in has been deleted.")
MarkField = Literal["comment", "mark"]

_EARLIER = """
SELECT comment FROM ({}) JOIN hand_ins ON hand_ins.id = hand_in_id JOIN pupils ON pupils.id = pupil_id
WHERE comment != '' AND hand_in_id != :hand_in AND class_id = :class
GROUP BY comment ORDER BY max(assignment_id IS :assignment) DESC, count(*) DESC, max(hand_in_id) DESC LIMIT 30
"""
_ON_THE_WHOLE = "SELECT hand_in_id, comment FROM marks"
_ON_ANSWERS = "SELECT hand_in_id, comment FROM answer_marks JOIN hand_in_answers ON id = answer_id"


class Deleted(Refusal):
    """There is no hand-in left to mark."""


def write(db: Connection, hand_in: int, answer_id: int | None, field: MarkField, text: str) -> None:
    """On one of its answers, or with None on the whole."""
    touch(db, hand_in)
    if field == "mark":
        text = checked_text(" ".join(text.split()), field, LONGEST_MARK)
    else:
        text = checked_text(text.strip(), field, LONGEST_COMMENT)
    if answer_id is None:
        db.execute(f"UPDATE marks SET {field} = ? WHERE hand_in_id = ?", [text, hand_in])
    else:
        statement = f"""INSERT INTO answer_marks (answer_id, {field})
            SELECT id, ?1 FROM hand_in_answers WHERE id = ?2 AND hand_in_id = ?3
            ON CONFLICT DO UPDATE SET {field} = ?1"""
        db.execute(statement, [text, answer_id, hand_in])


def touch(db: Connection, hand_in: int) -> None:
    """Note that a hand-in's mark or place has changed."""
    db.execute("INSERT OR IGNORE INTO marks (hand_in_id) SELECT id FROM hand_ins WHERE id = ?", [hand_in])
    if not db.execute("UPDATE marks SET revision = revision + 1 WHERE hand_in_id = ?", [hand_in]).rowcount:
        raise Deleted(DELETED)


def note_read(store: Store, hand_in: int, revision: int) -> None:
    store.later(("read", hand_in), "UPDATE marks SET read_revision = ? WHERE hand_in_id = ?", (revision, hand_in))


def earlier_comments(db: Connection, hand_in: int) -> tuple[list[str], list[str]]:
    """Those on the whole and those on answers, of its class's other hand-ins: its assignment's commonest first."""
    query = "SELECT class_id, assignment_id FROM hand_ins JOIN pupils ON pupils.id = pupil_id WHERE hand_ins.id = ?"
    class_id, assignment_id = db.execute(query, [hand_in]).fetchone() or (None, None)
    values = {"hand_in": hand_in, "class": class_id, "assignment": assignment_id}
    whole, answers = (
        [row[0] for row in db.execute(_EARLIER.format(it), values)] for it in (_ON_THE_WHOLE, _ON_ANSWERS)
    )
    return whole, answers
