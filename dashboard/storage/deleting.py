"""Deleting a pupil, an assignment or a class without stopping everyone else.

What is deleted is also zeroed, which takes seconds for a class. So the bulk goes first, in short transactions. If that
is cut short, the pupil, assignment or class is still listed, and can be deleted again.
"""

from sqlite3 import Connection

from dashboard.storage import assignments, classes, roster
from dashboard.storage.school import School

BYTES_A_TURN = 4_000_000
_SMALLEST_ROW = 20_000
"""What a row counts as at least, since it takes others with it and leaves gaps in several indexes."""
_UNDO_BYTES = "(SELECT total(length(build)) FROM undo_steps WHERE notebook_id = notebooks.id)"
_SIZES = {"hand_ins": "size", "items": "size", "notebooks": _UNDO_BYTES}


async def pupil(school: School, pupil_id: int) -> None:
    await _in_turns(school, _of_pupils("id = ?"), pupil_id)
    await school.write("deletion", roster.delete_pupil, pupil_id)


async def assignment(school: School, assignment_id: int) -> None:
    bulk = {"hand_ins": "assignment_id = ?", "notebooks": "assignment_id = ? AND library IS NULL"}
    await _in_turns(school, bulk, assignment_id)
    await school.write("deletion", assignments.delete, assignment_id)


async def whole_class(school: School, class_id: int) -> None:
    await _in_turns(school, _of_pupils("class_id = ?"), class_id)
    await school.write("deletion", classes.delete_class, class_id)


def _of_pupils(condition: str) -> dict[str, str]:
    of_pupils = f"pupil_id IN (SELECT id FROM pupils WHERE {condition})"
    of_people = f"person_id IN (SELECT id FROM people WHERE {of_pupils})"
    return {"hand_ins": of_pupils, "items": of_people, "notebooks": of_people}


async def _in_turns(school: School, conditions: dict[str, str], owner_id: int) -> None:
    for table, condition in conditions.items():
        while await school.store.write(_delete_some, table, condition, owner_id):
            pass


def _delete_some(db: Connection, table: str, condition: str, owner_id: int) -> bool:
    """Returns whether more may be left."""
    query = f"SELECT rowid, CAST({_SIZES[table]} AS INTEGER) FROM {table} WHERE {condition} LIMIT 1"
    room = BYTES_A_TURN
    while room > 0 and (row := db.execute(query, [owner_id]).fetchone()):
        db.execute(f"DELETE FROM {table} WHERE rowid = ?", [row[0]])
        room -= max(row[1], _SMALLEST_ROW)
    return room <= 0
