"""The sections of a class machine, and their order. Each function works inside its caller's transaction."""

from sqlite3 import Connection
from typing import NamedTuple

from model.errors import Refusal
from model.language.messages import Message

GONE = Message("That section is no longer here.")
_LISTED = """
SELECT pupil_id, max(id), coalesce(is_left_out, 0) FROM hand_ins LEFT JOIN sections USING (assignment_id, pupil_id)
WHERE assignment_id = ? GROUP BY pupil_id ORDER BY place IS NULL, place, min(id)
"""
_LAST_RUN = """
SELECT setup FROM hand_in_items WHERE hand_in_id = ? AND kind = 'run' AND (step IS NULL OR step = ?)
ORDER BY id DESC LIMIT 1
"""


class ListedSection(NamedTuple):
    pupil_id: int
    hand_in_id: int
    """Their latest."""
    is_left_out: bool


def listed(db: Connection, assignment_id: int) -> list[ListedSection]:
    """Those that have not been given a place come last, in the order of their first hand-ins."""
    return [ListedSection(pupil, hand_in, bool(out)) for pupil, hand_in, out in db.execute(_LISTED, [assignment_id])]


def move(db: Connection, assignment_id: int, pupil_id: int, by: int) -> None:
    """So many places later, or as far as it can go."""
    order = listed(db, assignment_id)
    place = _place_of(order, pupil_id)
    moved = order.pop(place)
    order.insert(max(place + by, 0), moved)
    _store(db, assignment_id, order)


def leave_out(db: Connection, assignment_id: int, pupil_id: int, is_left_out: bool) -> None:
    """It keeps its place."""
    order = listed(db, assignment_id)
    place = _place_of(order, pupil_id)
    order[place] = order[place]._replace(is_left_out=is_left_out)
    _store(db, assignment_id, order)


def builds(db: Connection, assignment_id: int, hand_in_id: int, step: int) -> tuple[str, str]:
    """A hand-in's board for this step, and the design of its last run. Either may be empty."""
    query = "SELECT 1 FROM hand_ins WHERE id = ? AND assignment_id = ?"
    if not db.execute(query, [hand_in_id, assignment_id]).fetchone():
        raise Refusal(GONE)
    query = "SELECT build FROM hand_in_steps WHERE hand_in_id = ? AND step = ?"
    board, run = (db.execute(it, [hand_in_id, step]).fetchone() for it in (query, _LAST_RUN))
    return board[0] if board else "", run[0] if run else ""


def _place_of(order: list[ListedSection], pupil_id: int) -> int:
    place = next((place for place, it in enumerate(order) if it.pupil_id == pupil_id), None)
    if place is None:
        raise Refusal(GONE)
    return place


def _store(db: Connection, assignment_id: int, order: list[ListedSection]) -> None:
    db.execute("DELETE FROM sections WHERE assignment_id = ?", [assignment_id])
    rows = [(assignment_id, it.pupil_id, place, it.is_left_out) for place, it in enumerate(order)]
    db.executemany("INSERT INTO sections (assignment_id, pupil_id, place, is_left_out) VALUES (?, ?, ?, ?)", rows)
