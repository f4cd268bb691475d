"""A person's undo histories, one for each of their latest pages."""

import json
import time
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

from dashboard.storage.store import Store
from learning.lessons.reference import StepReference, stored_form

MOST_WORKBENCHES = 6
_LEFT_ON_BENCH = """
SELECT build, starter FROM people JOIN benches ON benches.person_id = people.id
JOIN steps ON steps.person_id = people.id
    AND steps.id = CASE WHEN json_valid(benches.steps) THEN json_extract(benches.steps, '$[' || position || ']') END
WHERE pupil_id = ? ORDER BY used_at DESC LIMIT 1
"""


class UndoStep(NamedTuple):
    id: str
    lineage: str
    """The same through edits and new for each design that is opened, so that opening one saves over no other."""
    reference: StepReference | None
    """The starter or the step of a lesson that it began as."""
    build: str

    @classmethod
    def of_row(cls, step_id: str, lineage: str, reference: str | None, build: str) -> Self:
        return cls(step_id, lineage, StepReference.parse(reference), build)

    def as_row(self) -> tuple[str, str, str | None, str]:
        return self.id, self.lineage, stored_form(self.reference), self.build

    @property
    def starter(self) -> str | None:
        return self.reference.starter if self.reference else None


class SavedWorkbench(NamedTuple):
    steps: tuple[UndoStep, ...]
    position: int
    about: Mapping[str, Any]
    """Whatever else was on the workbench, as JSON data."""


def read(db: Connection, person_id: int) -> dict[str, SavedWorkbench]:
    """By page, with the one that was used last at the end."""
    rows = db.execute("SELECT id, lineage, starter, build FROM steps WHERE person_id = ?", [person_id])
    steps = {row["id"]: UndoStep.of_row(*row) for row in rows}
    workbenches = {}
    for row in db.execute("SELECT * FROM benches WHERE person_id = ? ORDER BY used_at", [person_id]):
        try:
            own = tuple(steps[step] for step in json.loads(row["steps"]))
            workbenches[row["page"]] = SavedWorkbench(own, row["position"], json.loads(row["about"]))
        except (ValueError, KeyError):  # A damaged history must not shut its owner out; its drafts are items.
            continue
    return workbenches


class SavedWorkbenches:
    def __init__(self, store: Store, person_id: int, found: dict[str, SavedWorkbench]) -> None:
        self._store, self._person_id, self._by_page = store, person_id, found

    def find(self, *pages: str) -> SavedWorkbench | None:
        """That of the first of these pages that has one, or else the one that was used last."""
        return next((self._by_page[page] for page in (*pages, *reversed(self._by_page)) if page in self._by_page), None)

    def put(self, page: str, bench: SavedWorkbench, *, in_place_of: str = "") -> None:
        before = self._steps()
        self._by_page.pop(page, None)
        self._by_page[page] = bench
        for outdated in {in_place_of, *list(self._by_page)[:-MOST_WORKBENCHES]} - {page}:
            if self._by_page.pop(outdated, None):
                self._later("benches", outdated, "DELETE FROM benches WHERE person_id = ? AND page = ?", outdated)
        after = self._steps()
        for step in after.keys() - before.keys():
            self._later("steps", step, "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?)", *after[step].as_row())
        row = page, time.time(), json.dumps([step.id for step in bench.steps]), bench.position, json.dumps(bench.about)
        self._later("benches", page, "INSERT OR REPLACE INTO benches VALUES (?, ?, ?, ?, ?, ?)", *row)
        for step in before.keys() - after.keys():
            self._later("steps", step, "DELETE FROM steps WHERE person_id = ? AND id = ?", step)

    def _steps(self) -> dict[str, UndoStep]:
        return {step.id: step for bench in self._by_page.values() for step in bench.steps}

    def _later(self, table: str, key: str, statement: str, *values: object) -> None:
        self._store.later((table, self._person_id, key), statement, (self._person_id, *values))


def left_by(db: Connection, pupil_id: int) -> tuple[str | None, StepReference | None]:
    """The build file that was on a pupil's workbench last, and the step that it belongs to."""
    row = db.execute(_LEFT_ON_BENCH, [pupil_id]).fetchone()
    return (row[0], StepReference.parse(row[1])) if row else (None, None)
