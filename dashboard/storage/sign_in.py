"""What a device's keys stand for. Each function works inside its caller's transaction."""

import secrets
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated

from pydantic import BaseModel, Field

from dashboard.storage import classes, devices, guests, passes, people, roster
from dashboard.storage.roster import Pupil
from learning.classroom import names
from model.errors import Refusal
from translations import SOURCE_LANGUAGE

MOST_KNOWN = 8
"""Pupils whom a device offers by name. A tablet that goes round the school must not list it."""
_Key = Annotated[str, Field(min_length=24, max_length=128)]
_Typed = Annotated[str, Field(max_length=100)]


class Keys(BaseModel):
    """The browser makes them, so that a reply which is lost on the way leaves nobody outside."""

    device: _Key = Field(default_factory=secrets.token_hex)
    tab: _Key = Field(default_factory=secrets.token_hex)
    """New at each load that may be another pupil's."""
    released: list[_Key] = Field(default=[], max_length=200)
    """From before passes, when each pupil had a key on the device."""
    arriving: bool = False
    """Whether someone has just opened the page, and so whoever was at the device has gone."""
    dropped: _Key | None = None
    """The key that the tab had before."""
    done: bool = False
    """Whether the last one at the device said "I'm done"."""
    holds: int | None = None
    """The person whose work the page has shown, before it lost its connection."""
    code: _Typed = ""
    name: _Typed = ""


@dataclass(frozen=True)
class Identity:
    person_id: int
    pupil: Pupil | None
    class_name: str
    personal_pass: str
    knows_pass: bool
    own_device: bool
    released: list[int]
    """The places of the released keys that are theirs."""


@dataclass(frozen=True)
class KnownPerson:
    """Someone who has worked at this device."""

    person_id: int
    pupil: Pupil | None
    needs_pass: bool
    class_name: str = ""


def identify(db: Connection, keys: Keys) -> Identity | None:
    """Of whoever may go on unasked: the one who sat down at this tab, or else the one whose own device it is."""
    owners = [use.person_id for use in devices.uses(db, keys.device) if use.trust == "own"]
    person_id = devices.sitter(db, keys.tab) or next(iter(owners), None)
    if person_id is None:
        return None
    pupil = roster.pupil_of(db, person_id)
    released = [
        place
        for place, key in enumerate(keys.released)
        if any(use.person_id == person_id for use in devices.uses(db, key))
    ]
    about_pass = people.pass_of(db, person_id), people.knows_pass(db, person_id)
    return Identity(person_id, pupil, _class_name(db, pupil), *about_pass, person_id in owners, released)


def known_people(db: Connection, keys: Keys) -> list[KnownPerson]:
    """The latest pupils, of the class whose code the page was opened with if it has one; and the guests."""
    uses = [use for key in (keys.device, *keys.released) for use in devices.uses(db, key)]
    trusted = {use.person_id for use in uses if use.trust == "released"}
    pupils = {use.person_id: roster.pupil_of(db, use.person_id) for use in uses}
    found = [KnownPerson(it, pupil, it not in trusted, _class_name(db, pupil)) for it, pupil in pupils.items()]
    invited = [it.id for it in classes.every_class(db) if names.is_code(keys.code, it.code)]
    latest = [it for it in found if it.pupil and invited in ([], [it.pupil.class_id])][:MOST_KNOWN]
    # One from before passes has no other way in.
    return [
        it for it in found if it in latest or (not it.needs_pass if it.pupil else guests.has_work(db, it.person_id))
    ]


def released_names(db: Connection, keys: Keys) -> list[dict[str, object] | None]:
    """For each released key, what its pupil and class are called now."""

    def named(key: str) -> dict[str, object] | None:
        pupil = next((roster.pupil_of(db, use.person_id) for use in devices.uses(db, key)), None)
        return {"name": pupil.name, "className": _class_name(db, pupil), "isListed": True} if pupil else None

    return list(map(named, keys.released))


def namesakes(db: Connection, code: str, name: str) -> list[KnownPerson]:
    """The pupils whom this name may mean, in the class that has this code."""
    name = names.checked_name(name)
    found = [pupil for pupil in roster.pupils(db, classes.with_code(db, code).id) if names.could_be(name, pupil.name)]
    return [KnownPerson(people.of_pupil(db, pupil.id), pupil, True) for pupil in found]


def awaited(db: Connection, code: str) -> list[KnownPerson]:
    """The listed pupils who have not come in yet, any of whom may go by another name."""
    found = roster.only_listed(db, classes.with_code(db, code).id)
    return [KnownPerson(people.of_pupil(db, pupil.id), pupil, True) for pupil in found]


def join(
    db: Connection, keys: Keys, code: str, name: str, guest_id: int | None, language: str = SOURCE_LANGUAGE
) -> None:
    joined = classes.with_code(db, code)
    if (found := identify(db, keys)) and found.pupil:  # Asking twice adds one pupil.
        return
    pupil = roster.add_pupil(db, joined.id, name, guest_id=guest_id, language=language)
    devices.sit(db, people.of_pupil(db, pupil.id), keys.device, keys.tab, own=False)


def holder_of_pass(db: Connection, among: list[int], typed: str) -> int:
    for person_id in among:
        if people.find(db, person_id) and passes.is_pass(typed, people.pass_of(db, person_id)):
            return person_id
    raise Refusal("That is not the pass. It is two words and a number.", field="typed_pass")


def all_exist(db: Connection, person_ids: list[int]) -> bool:
    return all(people.find(db, it) for it in person_ids)


def come_back(db: Connection, keys: Keys, person_id: int, guest_id: int | None, *, own: bool) -> None:
    """A guest at the page, who turns out to be this pupil, brings their work."""
    if not all_exist(db, [person_id]):
        raise Refusal("That work has been deleted.")
    if guest_id and roster.pupil_of(db, person_id) and guests.has_work(db, guest_id):
        person_id = people.merge(db, person_id, guest_id)
    devices.sit(db, person_id, keys.device, keys.tab, own=own)


def come_back_as(db: Connection, keys: Keys, pupil_id: int, guest_id: int | None, *, own: bool) -> None:
    """On the teacher's word. They may have lost their pass, so it is shown again."""
    person_id = people.of_pupil(db, roster.find_pupil(db, pupil_id).id)
    people.note_pass(db, person_id, known=False)
    come_back(db, keys, person_id, guest_id, own=own)


def come_back_by_pass(
    db: Connection, keys: Keys, among: list[int], typed: str, guest_id: int | None, *, own: bool
) -> None:
    person_id = holder_of_pass(db, among, typed)
    people.note_pass(db, person_id)
    come_back(db, keys, person_id, guest_id, own=own)


def come_back_by_key(db: Connection, keys: Keys, person_id: int, guest_id: int | None) -> None:
    """Once, for a pupil from before passes, who has never been shown one."""
    if not any(it.person_id == person_id and not it.needs_pass for it in known_people(db, keys)):
        raise Refusal("You need your pass now. Press your name again.")
    come_back(db, keys, person_id, guest_id, own=False)


def go_on_as_guest(db: Connection, keys: Keys, language: str) -> None:
    if identify(db, keys) is None:
        devices.sit(db, guests.add(db, keys.tab, language), keys.device, keys.tab, own=False)


def arrive(db: Connection, keys: Keys) -> None:
    if keys.arriving:
        devices.end_sittings(db, keys.device)
    if keys.dropped:
        devices.end_sitting(db, keys.dropped)
    if keys.done:
        devices.leave(db, keys.device)
    guests.sweep(db)


def set_own(db: Connection, keys: Keys, person_id: int, *, own: bool) -> None:
    if (found := identify(db, keys)) and found.person_id == person_id:
        devices.sit(db, person_id, keys.device, keys.tab, own=own)


def _class_name(db: Connection, pupil: Pupil | None) -> str:
    return classes.find_class(db, pupil.class_id).name if pupil else ""
