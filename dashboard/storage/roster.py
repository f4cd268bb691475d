"""Who is in each class. Each function works inside its caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from dashboard.storage import devices, people
from dashboard.storage.classes import find_class
from learning.classroom import names
from learning.classroom.limits import MOST_PUPILS
from model.errors import Refusal

_PUPILS = "SELECT id, class_id, seat, name FROM pupils"

_JOINED = """
SELECT count(*) FROM pupils JOIN people ON pupil_id = pupils.id
WHERE class_id = ? AND (knows_pass OR people.id IN (SELECT person_id FROM devices))
"""


@dataclass(frozen=True)
class Pupil:
    id: int
    class_id: int
    seat: int
    """Counts from 1 in each class, and stands in for the name when names are hidden."""
    name: str


def pupils(db: Connection, class_id: int | None = None) -> list[Pupil]:
    return [Pupil(**row) for row in db.execute(f"{_PUPILS} WHERE ?1 IS NULL OR class_id = ?1 ORDER BY id", [class_id])]


def find_pupil(db: Connection, pupil_id: int) -> Pupil:
    row = db.execute(f"{_PUPILS} WHERE id = ?", [pupil_id]).fetchone()
    if row is None:
        raise Refusal("That pupil has been deleted.")
    return Pupil(**row)


def pupil_of(db: Connection, person_id: int) -> Pupil | None:
    row = db.execute(f"{_PUPILS} WHERE id = (SELECT pupil_id FROM people WHERE id = ?)", [person_id]).fetchone()
    return Pupil(**row) if row else None


def add_pupil(db: Connection, class_id: int, name: str, *, guest_id: int | None = None) -> Pupil:
    """A name that is taken gets a number. A guest who becomes this pupil keeps their work."""
    others = pupils(db, find_class(db, class_id).id)
    if len(others) >= MOST_PUPILS:
        raise Refusal(f"This class is full: it has {MOST_PUPILS} pupils. The teacher can delete some or start another.")
    name = names.free_name(names.checked_name(name), (other.name for other in others))
    seat = others[-1].seat + 1 if others else 1
    query = "INSERT INTO pupils (class_id, seat, name) VALUES (?, ?, ?)"
    pupil = Pupil(db.execute(query, [class_id, seat, name]).lastrowid or 0, class_id, seat, name)
    if guest_id:
        people.make_pupil(db, guest_id, pupil.id)
    people.of_pupil(db, pupil.id)
    return pupil


def add_list(db: Connection, class_id: int, listed: Sequence[str]) -> list[Pupil]:
    """Those who are in the class already are passed over."""
    present = {names.look(pupil.name) for pupil in pupils(db, class_id)}
    return [add_pupil(db, class_id, name) for name in listed if names.look(name) not in present]


def rename_pupil(db: Connection, pupil_id: int, name: str) -> Pupil:
    """For the teacher: a pupil who could do it could put their name on the last pupil's hand-ins."""
    pupil = find_pupil(db, pupil_id)
    others = [other.name for other in pupils(db, pupil.class_id) if other.id != pupil_id]
    name = names.free_name(names.checked_name(name), others)
    db.execute("UPDATE pupils SET name = ? WHERE id = ?", [name, pupil_id])
    return replace(pupil, name=name)


def reset_pass(db: Connection, pupil_id: int) -> None:
    """Whoever got in with the old one is put out."""
    person_id = people.of_pupil(db, find_pupil(db, pupil_id).id)
    people.renew_pass(db, person_id)
    devices.leave_everywhere(db, person_id)


def merge_pupils(db: Connection, kept_id: int, gone_id: int) -> None:
    """One name and pass stay, with the hand-ins, work and devices of both."""
    if kept_id == gone_id or find_pupil(db, kept_id).class_id != find_pupil(db, gone_id).class_id:
        raise Refusal("Choose two different pupils of one class.")
    merged = people.merge(db, people.of_pupil(db, kept_id), people.of_pupil(db, gone_id))
    people.note_pass(db, merged, known=False)
    people.hand_over(db, "pupils", gone_id, kept_id)


def called(db: Connection, class_id: int, name: str) -> Pupil | None:
    return next((pupil for pupil in pupils(db, find_class(db, class_id).id) if names.same_name(pupil.name, name)), None)


def delete_pupil(db: Connection, pupil_id: int) -> None:
    db.execute("DELETE FROM pupils WHERE id = ?", [pupil_id])


def count_joined(db: Connection, class_id: int) -> int:
    """How many have come in at a device, and are not only listed."""
    return int(db.execute(_JOINED, [class_id]).fetchone()[0])
