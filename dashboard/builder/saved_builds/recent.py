"""Recent work: the notebooks in which something has been done."""

import time
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import param

from dashboard.builder.saved_builds.items import UNNAMED
from dashboard.builder.workbench.boards import start_of
from dashboard.builder.workbench.playback import drawing
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.notebooks import NotebookList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.locker import REMOVED_DAYS
from dashboard.storage.notebooks import Notebook
from learning.lessons.reference import StepReference
from model.designs import buildfile
from model.errors import Refusal
from presets import shown_name

_AT_A_TIME = 24


class Entry(NamedTuple):
    """A row of My builds, or of what was removed."""

    id: str
    kind: str
    name: str
    changed_at: float
    removed_at: float | None
    things: list[dict[str, Any]] | None
    """For its picture."""
    can_be_removed: bool = True


class RecentWork(State):
    notebook_list = uses(NotebookList)
    bench = uses(Workbench)
    most = param.Integer(_AT_A_TIME)
    undoable: list[str] = held([], doc="What was removed here. It keeps its place in the list, with the way back.")
    changed = param.Event(doc="On any of this person's pages.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stored = session.locker.notebooks
        self.remember_for_page("most", "undoable")
        session.watch(self._stored, lambda: self.param.trigger("changed"), "revision", "edits")

    @property
    def listed(self) -> list[Entry]:
        """Newest first."""
        return list(map(self._entry, self._worked_in()[: self.most]))

    @property
    def has_older(self) -> bool:
        return len(self._worked_in()) > self.most

    @property
    def removed(self) -> list[Entry]:
        since = time.time() - REMOVED_DAYS * 24 * 3600
        return [self._entry(it) for it in self._stored.by_id.values() if (it.removed_at or 0) > since]

    def show_older(self) -> None:
        self.most += _AT_A_TIME

    def start_afresh(self) -> None:
        self.param.update(most=_AT_A_TIME, undoable=[])

    def open(self, notebook_id: str) -> None:
        place = self.notebook_list.place(at := StepReference(notebook_id))
        if place and not place.is_starter and self.notebook_list.opens_lesson:
            self.notebook_list.opens_lesson(notebook_id)
        else:
            self.bench.go(at)

    def remove(self, notebook_id: str) -> None:
        """An assignment's stays, with its tries."""
        if not self.notebook_list.get(notebook_id).assignment_id:
            self.undoable = [*self.undoable, notebook_id]
            self._stored.remove(notebook_id)

    def restore(self, notebook_id: str) -> None:
        self._stored.change(notebook_id, removed_at=None)

    def _worked_in(self) -> list[Notebook]:
        found = (it for it in self._stored.by_id.values() if it.changed_at and not it.is_cart_lab)
        return sorted(
            (it for it in found if not it.removed_at or it.id in self.undoable), key=lambda it: -(it.changed_at or 0)
        )

    def _last_board(self, notebook: Notebook) -> StepReference:
        return next(
            (at for at in reversed(self._stored.boards) if at.notebook == notebook.id), StepReference(notebook.id)
        )

    def _entry(self, notebook: Notebook) -> Entry:
        board = self._stored.boards.get(at := self._last_board(notebook))
        name, things = _pictured(board.build) if board else ("", [])
        with suppress(Refusal):
            if (place := self.notebook_list.place(at)) and not place.is_starter:
                things = things if board or place.step.carts else drawing(start_of(place))["things"]
                name = place.assignment.title if place.assignment else place.lesson.title
        about = notebook.changed_at or 0, notebook.removed_at, things, not notebook.assignment_id
        return Entry(notebook.id, "notebooks", name if name.strip() else UNNAMED, *about)


@lru_cache(maxsize=256)
def _pictured(build: str) -> tuple[str, list[dict[str, Any]]]:
    with suppress(Refusal):
        design = buildfile.loads(build)
        return shown_name(design.name), drawing(design)["things"]
    return "", []
