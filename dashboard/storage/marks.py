"""The teacher's comments and marks. Each function works inside its caller's transaction."""

from sqlite3 import Connection

from learning.traces.trace import checked_text
from model.errors import Refusal

LONGEST_COMMENT = 1000
LONGEST_MARK = 12
"""A mark is text, so that 7/10, B+ and a tick all serve."""
DELETED = "That hand-in has been deleted."


def set_comment(db: Connection, hand_in: int, comment: str) -> None:
    touch(db, hand_in)
    text = checked_text(comment.strip(), "comment", LONGEST_COMMENT)
    db.execute("UPDATE marks SET comment = ? WHERE hand_in_id = ?", [text, hand_in])


def set_mark(db: Connection, hand_in: int, mark: str) -> None:
    touch(db, hand_in)
    text = checked_text(" ".join(mark.split()), "mark", LONGEST_MARK)
    db.execute("UPDATE marks SET mark = ? WHERE hand_in_id = ?", [text, hand_in])


def touch(db: Connection, hand_in: int) -> None:
    """Note that a hand-in has changed."""
    db.execute("INSERT OR IGNORE INTO marks (hand_in_id) SELECT id FROM hand_ins WHERE id = ?", [hand_in])
    if not db.execute("UPDATE marks SET revision = revision + 1 WHERE hand_in_id = ?", [hand_in]).rowcount:
        raise Refusal(DELETED)
