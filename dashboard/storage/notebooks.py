"""A person's notebooks, with their boards and answers. All their open pages share these."""

import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

import param
from pydantic import TypeAdapter, ValidationError

import presets
from dashboard.storage.store import Store
from learning.lessons import progress
from learning.lessons.progress import Record
from learning.lessons.reference import LessonReference, StepReference

MOST_HISTORIES = 20
"""Boards that can be undone. One that was used less lately keeps its design, and loses the way back."""
MOST_PAGES = 12
_OWN = "notebook_id IN (SELECT id FROM notebooks WHERE person_id = ?)"
_LEFT_ON_BOARD = """
SELECT build, assignment_id, library, step, seed FROM people JOIN pages ON pages.person_id = people.id
JOIN boards USING (notebook_id, step) JOIN notebooks ON notebooks.id = notebook_id
WHERE pupil_id = ? ORDER BY pages.used_at DESC LIMIT 1
"""


def new_seed() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Notebook:
    """Its fields are columns of the notebooks table. With no lesson, it is for a machine of one's own."""

    id: str
    assignment_id: int | None = None
    library: str | None = None
    written_id: str | None = None
    is_cart_lab: bool = False
    opened_at: float = 0
    changed_at: float | None = None
    removed_at: float | None = None
    ticked: Mapping[str, bool] = field(default_factory=dict)
    question: str = ""
    conclusion: str = ""
    seed: str = field(default_factory=lambda: new_seed(), repr=False)
    """It gives this notebook's own hidden values. Unlike the id, it is never sent to a page."""

    @property
    def is_for_lesson(self) -> bool:
        """A starter that the person chose is as much their own as a blank board."""
        return bool(self.assignment_id or self.written_id) or self.library not in (None, *presets.NAMES)

    @property
    def is_recent_work(self) -> bool:
        return bool(self.changed_at and not self.removed_at)

    @property
    def lesson(self) -> LessonReference | None:
        if self.assignment_id:
            return LessonReference("set", str(self.assignment_id))
        if self.written_id:
            return LessonReference("own", self.written_id)
        return LessonReference("library", self.library) if self.library else None


class UndoStep(NamedTuple):
    id: str
    build: str


class SavedAttempt(NamedTuple):
    id: str
    build: str
    prediction: str
    ran_at: float


class SavedBoard(NamedTuple):
    steps: tuple[UndoStep, ...]
    position: int = 0
    prediction: str = ""
    attempts: tuple[SavedAttempt, ...] = ()
    on_board: str | None = None
    """The id of the attempt that is showing."""

    @property
    def build(self) -> str:
        return self.steps[self.position].build


class StoredNotebooks(NamedTuple):
    """In each, what was used last is at the end."""

    by_id: dict[str, Notebook]
    boards: dict[StepReference, SavedBoard]
    records: dict[StepReference, Record]
    pages: dict[str, StepReference]


_COLUMNS = [it.name for it in fields(Notebook)]
_IDS, _TICKS = TypeAdapter(list[str]), TypeAdapter(dict[str, bool])
_ATTEMPTS = TypeAdapter(tuple[SavedAttempt, ...])


class Notebooks(param.Parameterized):
    """Each change is written as it is made."""

    revision = param.Integer(doc="Counts changes to a notebook or its answers.")
    edits = param.Integer(doc="Counts changes to a board.")

    def __init__(self, store: Store, person_id: int, found: StoredNotebooks) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._store, self._person_id = store, person_id
        self.by_id, self.boards, self.records, self.pages = found

    @property
    def on_pages(self) -> set[str]:
        return {at.notebook for at in self.pages.values()}

    def records_in(self, notebook_id: str) -> dict[int, Record]:
        return {at.number: it for at, it in self.records.items() if at.notebook == notebook_id}

    def add(self, **values: Any) -> Notebook:
        notebook = Notebook(secrets.token_hex(12), opened_at=time.time(), **values)
        self.by_id[notebook.id] = notebook
        statement = f"INSERT INTO notebooks (person_id, {', '.join(_COLUMNS)}) VALUES (?{', ?' * len(_COLUMNS)})"
        self._later(("new", notebook.id), statement, self._person_id, *(_value(notebook, it) for it in _COLUMNS))
        return notebook

    def change(self, notebook_id: str, **changes: Any) -> None:
        if self._set(notebook_id, **changes):
            self.revision += 1

    def write(self, notebook_id: str, **typed: Any) -> None:
        """A change that is work of its owner's."""
        self.change(notebook_id, changed_at=time.time(), removed_at=None, **typed)

    def note_work(self, notebook_id: str) -> None:
        """Only the first is news, so that an edit redraws no list."""
        notebook = self.by_id.get(notebook_id)
        if notebook and notebook.is_recent_work:
            self._set(notebook_id, changed_at=time.time())
        else:
            self.write(notebook_id)

    def remove(self, notebook_id: str) -> None:
        """It can be brought back."""
        self.change(notebook_id, removed_at=time.time())

    def delete(self, notebook_id: str) -> None:
        """Its kept runs, tables and trials stay, in no notebook."""
        if self.by_id.pop(notebook_id, None):
            self.boards = {at: it for at, it in self.boards.items() if at.notebook != notebook_id}
            self.records = {at: it for at, it in self.records.items() if at.notebook != notebook_id}
            self.pages = {page: at for page, at in self.pages.items() if at.notebook != notebook_id}
            self._later(("deleted", notebook_id), "DELETE FROM notebooks WHERE id = ?", notebook_id)
            self.revision += 1

    def put_record(self, at: StepReference, record: Record) -> None:
        if at.notebook in self.by_id:
            self.records[at] = record
            self._later(("record", at), "INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", *at, progress.dumps(record))
            self.revision += 1

    def put_board(self, at: StepReference, board: SavedBoard) -> None:
        if at.notebook not in self.by_id:
            return
        self._write_board(at, board, self.boards.pop(at, None))
        undoable = [other for other, it in self.boards.items() if it.steps[1:]]
        for other in undoable[:-MOST_HISTORIES]:
            old = self.boards[other]
            self._write_board(other, old._replace(steps=(old.steps[old.position],), position=0), old)
        self.edits += 1

    def place_of(self, *pages: str) -> StepReference | None:
        """That of the first of these pages that has one, or else the one that was used last."""
        return next((self.pages[page] for page in (*pages, *reversed(self.pages)) if page in self.pages), None)

    def visit(self, page: str, at: StepReference, *, in_place_of: str = "") -> None:
        if next(reversed(self.pages.items()), None) == (page, at) or at.notebook not in self.by_id:
            return
        self.pages.pop(page, None)
        self.pages[page] = at
        self._set(at.notebook, opened_at=(now := time.time()))
        self._later(
            ("page", page), "INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?)", self._person_id, page, *at, now
        )
        for old in {in_place_of, *list(self.pages)[:-MOST_PAGES]} - {page}:
            if self.pages.pop(old, None):
                self._later(("page", old), "DELETE FROM pages WHERE person_id = ? AND page = ?", self._person_id, old)

    def _set(self, notebook_id: str, **changes: Any) -> bool:
        if (before := self.by_id.get(notebook_id)) is None:
            return False
        self.by_id[notebook_id] = notebook = replace(before, **changes)
        for name in changes:
            if getattr(before, name) != getattr(notebook, name):
                statement = f"UPDATE notebooks SET {name} = ? WHERE id = ?"
                self._later((name, notebook_id), statement, _value(notebook, name), notebook_id)
        return notebook != before

    def _write_board(self, at: StepReference, board: SavedBoard, before: SavedBoard | None) -> None:
        self.boards[at] = board
        old, new = dict(before.steps if before else ()), dict(board.steps)
        for step in new.keys() - old.keys():
            self._later(
                ("undo", step), "INSERT OR REPLACE INTO undo_steps VALUES (?, ?, ?)", at.notebook, step, new[step]
            )
        row = board.build, json.dumps([*new]), board.position, board.prediction, json.dumps(board.attempts)
        statement = "INSERT OR REPLACE INTO boards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._later(("board", at), statement, *at, time.time(), *row, board.on_board)
        for step in old.keys() - new.keys():
            self._later(("undo", step), "DELETE FROM undo_steps WHERE notebook_id = ? AND id = ?", at.notebook, step)

    def _later(self, key: tuple[str, object], statement: str, *values: object) -> None:
        self._store.later((self._person_id, "notebooks", *key), statement, values)


def read(db: Connection, person_id: int) -> StoredNotebooks:
    def own(table: str, order: str = "rowid") -> list[Row]:
        return db.execute(f"SELECT * FROM {table} WHERE {_OWN} ORDER BY {order}", [person_id]).fetchall()

    def at(row: Row) -> StepReference:
        return StepReference(row["notebook_id"], row["step"])

    query = f"SELECT {', '.join(_COLUMNS)} FROM notebooks WHERE person_id = ? ORDER BY opened_at"
    notebooks = [
        Notebook(**{**row, "ticked": _read(_TICKS, row["ticked"], {})}) for row in db.execute(query, [person_id])
    ]
    builds = {(row["notebook_id"], row["id"]): row["build"] for row in own("undo_steps")}
    return StoredNotebooks(
        {it.id: it for it in notebooks},
        {at(row): _board(row, builds) for row in own("boards", "used_at")},
        {at(row): progress.loads(row["record"]) for row in own("progress")},
        {row["page"]: at(row) for row in own("pages", "used_at")},
    )


def join_cart_labs(db: Connection, person_id: int) -> None:
    """A page shows one cart lab, so after a merge one notebook takes the trials and the words of both."""
    query = "SELECT id, question, conclusion FROM notebooks WHERE person_id = ? AND is_cart_lab"
    if (own := db.execute(query, [person_id]).fetchall())[1:]:
        words = ["\n\n".join(filter(None, dict.fromkeys(row[place] for row in own))) for place in (1, 2)]
        db.execute("UPDATE notebooks SET question = ?, conclusion = ? WHERE id = ?", [*words, own[0]["id"]])
    for other in own[1:]:
        for table in ("notebook_items", "hand_ins"):
            db.execute(f"UPDATE {table} SET notebook_id = ? WHERE notebook_id = ?", [own[0]["id"], other["id"]])
        db.execute("DELETE FROM notebooks WHERE id = ?", [other["id"]])


def left_by(db: Connection, pupil_id: int) -> tuple[str | None, LessonReference | None, int, str]:
    """The build file that was on a pupil's page last, with its lesson, the place of its step and its seed."""
    row = db.execute(_LEFT_ON_BOARD, [pupil_id]).fetchone()
    return (row["build"], Notebook("", *row[1:3]).lesson, row["step"], row["seed"]) if row else (None, None, 0, "")


def _board(row: Row, builds: Mapping[tuple[str, str], str]) -> SavedBoard:
    """Whatever else is damaged, its design opens."""
    ids = (it for it in _read(_IDS, row["history"], []) if (row["notebook_id"], it) in builds)
    steps = tuple(UndoStep(it, builds[row["notebook_id"], it]) for it in ids)
    places = [place for place, step in enumerate(steps) if step.build == row["build"]]
    if not places:
        steps, places = (*steps, UndoStep(secrets.token_hex(8), row["build"])), [len(steps)]
    position = row["position"] if row["position"] in places else places[-1]
    return SavedBoard(steps, position, row["prediction"], _read(_ATTEMPTS, row["attempts"], ()), row["on_board"])


def _read(shape: "TypeAdapter[Any]", stored: str, otherwise: object) -> Any:
    with suppress(ValidationError):
        return shape.validate_json(stored)
    return otherwise


def _value(notebook: Notebook, name: str) -> object:
    return json.dumps(notebook.ticked) if name == "ticked" else getattr(notebook, name)
