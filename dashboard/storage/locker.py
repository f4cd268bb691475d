"""One person's work. All their open pages share one locker, and each change is written as it is made."""

import asyncio
import json
import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from sqlite3 import Connection, Row
from typing import Any, Literal, get_args

import param

from dashboard.params import held
from dashboard.storage import notebooks, people
from dashboard.storage.notebooks import Notebooks, StoredNotebooks
from dashboard.storage.people import Person
from dashboard.storage.store import Store
from dashboard.storage.timestamps import timestamp
from learning.lessons.reference import StepReference
from model.errors import Refusal
from model.language.reader import Phrase, facts_of, from_facts

Kind = Literal["saves", "traces", "trials", "tables", "lessons", "recordings"]
REMOVED_DAYS = 30
MOST_REMOVED = 200
_DAY = 24 * 3600
_NAME_FACTS = "name_facts"
_ADD = "INSERT OR IGNORE INTO items VALUES (?, ?, ?, '', 0, NULL, '{}', 0, randomblob(12))"
_FILL = """
UPDATE items SET kind = ?3, name = ?4, made_at = ?5, removed_at = NULL, about = ?6, size = ?7
WHERE person_id = ?1 AND id = ?2
"""
_PUT_CONTENT = "INSERT OR REPLACE INTO item_contents SELECT content_id, ?3 FROM items WHERE person_id = ?1 AND id = ?2"
_CONTENTS = """
SELECT items.id, content FROM items JOIN item_contents ON item_contents.id = content_id
WHERE person_id = ? AND items.id IN (SELECT value FROM json_each(?))
"""
_ITEMS = """
SELECT id, kind, name, made_at, removed_at, CASE WHEN json_valid(about) THEN about ELSE '{}' END, size,
    notebook_id, step
FROM items LEFT JOIN notebook_items AS placed ON placed.person_id = items.person_id AND item_id = id
WHERE items.person_id = ?
"""


@dataclass(frozen=True)
class Item:
    """What is known of a piece of work without reading its content."""

    id: str
    kind: Kind
    name: str
    """One that chainlab made is a phrase, and is still one when it is read back."""
    made_at: float
    removed_at: float | None
    about: Mapping[str, Any]
    size: int
    at: StepReference | None = None
    """The step of a notebook that it was made in. One that was imported has none."""


class Locker(param.Parameterized):
    saves: list[Item] = held([], doc="Named builds. Each of these lists has the oldest first.")
    traces: list[Item] = held([])
    trials: list[Item] = held([])
    tables: list[Item] = held([], doc="Of results.")
    lessons: list[Item] = held([])
    recordings: list[Item] = held([], doc="Sensors' files. The last is open in the cart lab.")
    removed: list[Item] = held([], doc="What can still be brought back, in the order of removing.")

    def __init__(
        self,
        store: Store,
        person: Person,
        signing_key: bytes,
        items: Iterable[Item],
        notes: dict[str, Any],
        found: StoredNotebooks,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.store, self.person, self.signing_key = store, person, signing_key
        self.notebooks = Notebooks(store, person.id, found)
        self.pages: list[str] = []
        """The ids of the pages that have it open and are connected."""
        self.sessions = 0
        self._items, self._notes = {item.id: item for item in items}, notes
        self._unwritten: dict[str, str] = {}
        """Contents, so that they can be exported while the disk takes nothing."""
        self._checking: asyncio.Task[None] | None = None
        self._empty_bin(room_for=0)
        self._list()

    def find(self, item_id: str) -> Item | None:
        return self._items.get(item_id)

    def check_room(self, size: int) -> None:
        """For what is kept on purpose. A design is saved as it is built, however full the locker is."""
        in_use = sum(item.size for item in self._items.values() if not item.removed_at)
        if in_use + size > self.person.megabytes * 1e6:
            raise Refusal(
                "There is room for {limit} MB of your work. Export some, then remove it.", limit=self.person.megabytes
            )

    def put(
        self,
        kind: Kind,
        name: str,
        content: str,
        about: Mapping[str, Any],
        *,
        id: str = "",
        made_at: float = 0,
        at: StepReference | None = None,
    ) -> Item:
        """Add an item, or replace the one with this id. Await `store.stored()` before saying that it is kept."""
        described = _described(name, about)
        size = len(content) + len(described)
        item = Item(id or secrets.token_hex(12), kind, name, made_at or timestamp(), None, about, size, at)
        self._empty_bin(room_for=size)
        known = item.id in self._items
        self._items[item.id], self._unwritten[item.id] = item, content
        values = item.id, kind, name, item.made_at, described, size
        if not known:  # Under a key of its own, it stays ahead of all that refers to it.
            self._later(("new", item.id), _ADD, item.id, kind)
        self._later(("content", item.id), _PUT_CONTENT, item.id, content)
        self._later(("item", item.id), _FILL, *values)
        if at:
            self._later(("place", item.id), "INSERT OR REPLACE INTO notebook_items VALUES (?, ?, ?, ?)", item.id, *at)
            self.notebooks.note_work(at.notebook)
        self._write_changes(item)  # in place of any unwritten change to the item that this replaces
        self._checking = self._checking or asyncio.create_task(self._let_go_of_contents())
        self._list()
        return item

    def change(self, item_id: str, **changes: Any) -> None:
        """Set its `name`, `about` or `removed_at`, if it still exists."""
        if item := self.find(item_id):
            self._items[item_id] = replace(item, **changes)
            self._write_changes(self._items[item_id])
            self._list()

    def remove(self, item_id: str) -> None:
        if (item := self.find(item_id)) and not item.removed_at:
            self._empty_bin(room_for=0)
            self.change(item_id, removed_at=timestamp())

    def restore(self, item_id: str) -> None:
        self.change(item_id, removed_at=None)

    async def contents(self, ids: Iterable[str]) -> dict[str, str]:
        """By id, in this order, of those that still exist."""
        wanted, unwritten = [item_id for item_id in ids if item_id in self._items], dict(self._unwritten)
        values = [self.person.id, json.dumps([item_id for item_id in wanted if item_id not in unwritten])]
        found = dict(await self.store.read(lambda db: db.execute(_CONTENTS, values).fetchall())) | unwritten
        return {item_id: found[item_id] for item_id in wanted if item_id in found}

    def note(self, name: str, default: Any = None) -> Any:
        """A setting, or what the boxes of a form hold. Work belongs in a notebook."""
        return self._notes.get(name, default)

    def set_note(self, name: str, value: Any) -> None:
        """`value` is JSON data."""
        self._notes[name] = value
        self._later(("note", name), "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", name, json.dumps(value))

    def _write_changes(self, item: Item) -> None:
        statement = "UPDATE items SET name = ?3, about = ?4, removed_at = ?5 WHERE person_id = ?1 AND id = ?2"
        described = _described(item.name, item.about)
        self._later(("changes", item.id), statement, item.id, item.name, described, item.removed_at)

    async def _let_go_of_contents(self) -> None:
        try:
            while asked := dict(self._unwritten):
                await self.store.stored()
                self._unwritten = {key: it for key, it in self._unwritten.items() if asked.get(key) is not it}
        except Refusal:  # The store tries again and says so. The contents go with the next that is put.
            pass
        finally:
            self._checking = None

    def _empty_bin(self, room_for: int) -> None:
        """What was removed first goes when it is old, or when its room is needed."""
        binned = self._binned()
        excess = sum(item.size for item in self._items.values()) + room_for - self.person.megabytes * 1e6
        for place, item in enumerate(binned):
            is_old = time.time() - (item.removed_at or 0) > REMOVED_DAYS * _DAY
            if is_old or excess > 0 or len(binned) - place >= MOST_REMOVED:
                excess -= self._items.pop(item.id).size
                self._later(("item", item.id), "DELETE FROM items WHERE person_id = ? AND id = ?", item.id)

    def _binned(self) -> list[Item]:
        return sorted((item for item in self._items.values() if item.removed_at), key=lambda it: it.removed_at or 0)

    def _list(self) -> None:
        kept = sorted((item for item in self._items.values() if not item.removed_at), key=lambda it: it.made_at)
        lists: dict[str, list[Item]] = {kind: [item for item in kept if item.kind == kind] for kind in get_args(Kind)}
        lists["removed"] = self._binned()
        self.param.update({name: items for name, items in lists.items() if items != getattr(self, name)})

    def _later(self, key: tuple[str, str], statement: str, *values: object) -> None:
        self.store.later((self.person.id, *key), statement, (self.person.id, *values))


class Lockers:
    """The lockers that pages have open."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.open_now: dict[int, Locker] = {}

    async def open(self, person_id: int) -> Locker:
        if person_id not in self.open_now:
            found = await self.store.read(_read, person_id)
            if person_id not in self.open_now:
                self.open_now[person_id] = Locker(self.store, *found)
        self.open_now[person_id].sessions += 1
        people.mark_seen(self.store, person_id)
        return self.open_now[person_id]

    def close(self, locker: Locker) -> None:
        locker.sessions -= 1
        people.mark_seen(self.store, locker.person.id)
        # One whose changes are not on the disk stays, since it could not be read back.
        if not locker.sessions and not self.store.problem:
            self.open_now.pop(locker.person.id, None)


def _read(db: Connection, person_id: int) -> tuple[Person, bytes, list[Item], dict[str, Any], StoredNotebooks]:
    person = people.find(db, person_id)
    if person is None:
        raise Refusal("That work has been deleted.")
    items = list(map(_item, db.execute(_ITEMS, [person_id])))
    notes = db.execute("SELECT name, value FROM notes WHERE person_id = ? AND json_valid(value)", [person_id])
    key = db.execute("SELECT signing_key FROM people WHERE id = ?", [person_id]).fetchone()[0]
    return person, key, items, {name: json.loads(value) for name, value in notes}, notebooks.read(db, person_id)


def _item(row: Row) -> Item:
    item_id, kind, name, made_at, removed_at, about, size, notebook, step = row
    at = StepReference(notebook, step) if notebook else None
    about = json.loads(about)
    return Item(item_id, kind, from_facts(about.pop(_NAME_FACTS, name)), made_at, removed_at, about, size, at)


def _described(name: str, about: Mapping[str, Any]) -> str:
    return json.dumps({**about, _NAME_FACTS: facts_of(name)} if isinstance(name, Phrase) else about)
