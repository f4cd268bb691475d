"""Who is in each class. Each function works inside its caller's transaction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from dashboard.storage import devices, people, versions
from dashboard.storage.classes import Class, find_class
from learning.classroom import names
from learning.classroom.limits import MOST_PUPILS
from model.errors import Refusal
from translations import SOURCE_LANGUAGE

_PUPILS = """
SELECT id, class_id, seat, name, (SELECT school_id FROM people WHERE pupil_id = pupils.id) AS school_id FROM pupils
"""

_JOINED = """
SELECT pupils.id, class_id FROM pupils JOIN people ON pupil_id = pupils.id
WHERE knows_pass OR people.id IN (SELECT person_id FROM devices)
"""


@dataclass(frozen=True)
class Pupil:
    id: int
    class_id: int
    seat: int
    """Counts from 1 in each class, and stands in for the name when names are hidden."""
    name: str
    school_id: str | None = None
    """What the school's own system calls them."""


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


def add_pupil(
    db: Connection, class_id: int, name: str, *, guest_id: int | None = None, language: str = SOURCE_LANGUAGE
) -> Pupil:
    """A name that is taken gets a number. A guest who becomes this pupil keeps their work and their pass."""
    others = pupils(db, find_class(db, class_id).id)
    if len(others) >= MOST_PUPILS:
        raise Refusal(
            "This class is full: it has {limit} pupils. The teacher can delete some or start another.",
            limit=MOST_PUPILS,
        )
    name = names.free_name(names.checked_name(name), (other.name for other in others))
    seat = others[-1].seat + 1 if others else 1
    query = "INSERT INTO pupils (class_id, seat, name) VALUES (?, ?, ?)"
    pupil = Pupil(db.execute(query, [class_id, seat, name]).lastrowid or 0, class_id, seat, name)
    if guest_id:
        people.make_pupil(db, guest_id, pupil.id)
    people.of_pupil(db, pupil.id, language)
    return pupil


def add_list(
    db: Connection,
    class_id: int,
    listed: Sequence[str],
    school_ids: Sequence[str] = (),
    heading: str = "",
    language: str = SOURCE_LANGUAGE,
) -> list[Pupil]:
    """Returns those who are new. The others only get their ids, which a class has from one column at a time."""
    school_ids, own_class = school_ids or [""] * len(listed), find_class(db, class_id)
    present, added = with_ids_under(heading, own_class, pupils(db, class_id)), []
    stored = {pupil.id: pupil.school_id for pupil in present}
    for name, school_id, pupil in zip(listed, school_ids, matched(present, listed, school_ids), strict=True):
        if pupil is None:
            pupil = replace(add_pupil(db, class_id, name, language=language), school_id=school_id or None)
            added.append(pupil)
        stored[pupil.id] = school_id or pupil.school_id
    if heading:
        db.execute("UPDATE classes SET school_id_heading = ? WHERE id = ?", [heading, class_id])
        db.executemany("UPDATE people SET school_id = ?2 WHERE pupil_id = ?1", stored.items())
    return added


def with_ids_under(heading: str, own_class: Class, present: list[Pupil]) -> list[Pupil]:
    """Ids from another column are of another kind, and say nothing of who is who."""
    is_same = heading in ("", own_class.school_id_heading)
    return present if is_same else [replace(pupil, school_id=None) for pupil in present]


def matched(present: list[Pupil], listed: Sequence[str], school_ids: Sequence[str]) -> list[Pupil | None]:
    """For each line of a list, the pupil with its id, or else the next of its name who has no other id."""
    by_id = {pupil.school_id: pupil for pupil in present if pupil.school_id}
    found = [by_id.pop(school_id, None) for school_id in school_ids]
    taken, by_name = {pupil.id for pupil in found if pupil}, defaultdict[str, list[Pupil]](list)
    for pupil in sorted(present, key=lambda it: it.id):
        for name in {pupil.name, plain := names.unnumbered(pupil.name), names.first_name_first(plain)}:
            by_name[names.look(name)].append(pupil)
    for place, (name, school_id) in enumerate(zip(listed, school_ids, strict=True)):
        free = (it for it in by_name[names.look(name)] if it.id not in taken and not (school_id and it.school_id))
        if found[place] is None and (namesake := next(free, None)):
            found[place] = namesake
            taken.add(namesake.id)
    return found


def rename_pupil(db: Connection, pupil_id: int, name: str) -> Pupil:
    """For the teacher: a pupil who could do it could put their name on the last pupil's hand-ins."""
    pupil = find_pupil(db, pupil_id)
    others = [other.name for other in pupils(db, pupil.class_id) if other.id != pupil_id]
    name = names.free_name(names.checked_name(name), others)
    db.execute("UPDATE pupils SET name = ? WHERE id = ?", [name, pupil_id])
    return replace(pupil, name=name)


def reset_pass(db: Connection, pupil_id: int, language: str) -> None:
    """Whoever got in with the old one is put out."""
    person_id = people.of_pupil(db, find_pupil(db, pupil_id).id)
    people.renew_pass(db, person_id, language)
    devices.leave_everywhere(db, person_id)


def merge_pupils(db: Connection, kept_id: int, gone_id: int) -> None:
    """One name and pass stay, with the hand-ins, work and devices of both."""
    if kept_id == gone_id or find_pupil(db, kept_id).class_id != find_pupil(db, gone_id).class_id:
        raise Refusal("Choose two different pupils of one class.")
    merged = people.merge(db, people.of_pupil(db, kept_id), people.of_pupil(db, gone_id))
    people.note_pass(db, merged, known=False)
    versions.put_in_order(db, kept_id, gone_id)
    people.hand_over(db, "pupils", gone_id, kept_id)


def called(db: Connection, class_id: int, name: str) -> Pupil | None:
    return next((pupil for pupil in pupils(db, find_class(db, class_id).id) if names.same_name(pupil.name, name)), None)


def delete_pupil(db: Connection, pupil_id: int) -> None:
    db.execute("DELETE FROM pupils WHERE id = ?", [pupil_id])


def count_joined(db: Connection) -> dict[int, int]:
    """By class, how many have come in at a device, and are not only listed."""
    return Counter(row["class_id"] for row in db.execute(_JOINED))


def only_listed(db: Connection, class_id: int) -> list[Pupil]:
    joined = {row["id"] for row in db.execute(_JOINED)}
    return [pupil for pupil in pupils(db, class_id) if pupil.id not in joined]
