"""Each record of a browser's shelves, into its owner's locker. Taking one twice changes nothing."""

import hashlib
import json
from collections.abc import Callable
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

import presets
from dashboard.analysis.compare import items as traces
from dashboard.analysis.report.state import AUTHOR
from dashboard.builder.saved_builds import items as builds
from dashboard.builder.workbench.boards import Boards
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.trials.items import trial_item
from dashboard.session.notebooks import NotebookList
from dashboard.session.state import State
from dashboard.storage.locker import Kind
from learning.carts.trials import Trial
from learning.traces import tracefile
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_LABEL, LONGEST_PREDICTION
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal

MOST_OF_A_KIND = 2000
"""Far more than a browser kept, so that only a flood meets it."""

_Milliseconds = Annotated[float, Field(gt=0, lt=1e14)]
_Described = tuple[str, str, dict[str, Any]]


class _Build(BaseModel):
    shelf: Literal["saves", "drafts", "open-designs"]
    id: str
    build: str
    starter: str | None = None
    at: _Milliseconds = Field(alias="savedAt")


class _Trace(BaseModel):
    shelf: Literal["traces"]
    id: str
    version: int
    trace: dict[str, Any]
    at: _Milliseconds = Field(alias="ranAt")


class _Trial(BaseModel):
    shelf: Literal["cart-trials"]
    id: str
    record: dict[str, Any]
    at: _Milliseconds = Field(alias="keptAt")


class _Report(BaseModel):
    shelf: Literal["reports"]
    id: str
    version: Literal[1]
    author: str = Field(max_length=LONGEST_LABEL)
    question: str = Field(max_length=LONGEST_PREDICTION)
    conclusion: str = Field(max_length=LONGEST_CONCLUSION)


class _Receipt(BaseModel):
    """The class database has these itself."""

    shelf: Literal["handed-in"]


_RECORD: TypeAdapter[Any] = TypeAdapter(
    Annotated[_Build | _Trace | _Trial | _Report | _Receipt, Field(discriminator="shelf")]
)


class BrowserImport(State):
    async def take(self, text: str) -> None:
        """`text` is a record as JSON, with its `shelf`. When this returns, the browser may let go of it."""
        try:
            record = _RECORD.validate_json(text)
        except ValidationError:
            raise Refusal("It is damaged, or from a newer chainlab.") from None
        match record:
            case _Build(shelf="open-designs"):
                await self._open(record)
            case _Build(shelf="drafts"):
                self._keep_draft(await self.session.jobs.do(buildfile.loads, record.build), record)
            case _Build():
                await self._put(
                    "saves", record, lambda: builds.item_of(buildfile.loads(record.build), _starter(record))
                )
            case _Trace():
                file = {"format": tracefile.FORMAT, "version": record.version, "traces": [record.trace]}
                await self._put("traces", record, lambda: traces.item_of(tracefile.loads(json.dumps(file))[0]))
            case _Trial():
                await self._put("trials", record, lambda: trial_item(Trial.from_record(record.record)))
            case _Report():
                self._note(record)
        await self.session.locker.store.stored()

    async def _put(self, kind: Kind, record: _Build | _Trace | _Trial, describe: Callable[[], _Described]) -> None:
        locker, item_id = self.session.locker, _id_of(kind, record.id, record.at)
        name, content, about = await self.session.jobs.do(describe)
        if locker.find(item_id):
            return
        if len(getattr(locker, kind)) >= MOST_OF_A_KIND:
            raise Refusal("There is no room for any more.")
        locker.check_room(len(content))
        if kind == "saves":  # A save is found by its name, which another browser's may have.
            taken = {item.name for item in locker.saves}
            name = next(it for n in count(1) if (it := f"{name[:70]} ({n})" if n > 1 else name) not in taken)
        locker.put(
            kind,
            name,
            content,
            about,
            id=item_id,
            made_at=record.at / 1000,
            at=self._notebooks.cart_lab if kind == "trials" else None,
        )

    @property
    def _notebooks(self) -> NotebookList:
        return self.session.state(NotebookList)

    def _keep_draft(self, design: Design, record: _Build) -> None:
        stored = self._notebooks.stored
        notebook = stored.by_id[self.session.state(Boards).for_design(design, _starter(record), anywhere=True).notebook]
        stored.change(notebook.id, changed_at=notebook.changed_at or record.at / 1000)

    async def _open(self, record: _Build) -> None:
        """It is recent work. It also goes on the board, unless other work has begun there."""
        design, starter = await self.session.jobs.do(buildfile.loads, record.build), _starter(record)
        bench = self.session.state(Workbench)
        if not (starter and design in (presets.load(starter), presets.load(starter).plain)):
            self._keep_draft(design, record)
        if design != bench.design and self._is_untouched(bench):
            bench.open(design, starter)

    def _is_untouched(self, bench: Workbench) -> bool:
        return bench.starter == presets.NAMES[0] and not self._notebooks.get(bench.reference.notebook).changed_at

    def _note(self, record: _Report) -> None:
        """It goes into the latest notebook of its starter, or of a machine of their own."""
        experiment, stored = record.id.removeprefix("experiment "), self._notebooks.stored
        if experiment not in ("", *presets.NAMES):
            raise Refusal("It is a report on an experiment that this chainlab does not have.")
        if record.author and not self.session.locker.note(AUTHOR):
            self.session.locker.set_note(AUTHOR, record.author)
        own = [
            it
            for it in stored.by_id.values()
            if (it.library or "") == experiment and not (it.is_for_lesson or it.is_cart_lab)
        ]
        typed = record.question, record.conclusion
        if any(typed) and all((it.question, it.conclusion) != typed for it in own):
            free = max(
                (it for it in own if not (it.question or it.conclusion)), key=lambda it: it.opened_at, default=None
            )
            notebook = free.id if free else self._notebooks.begin(library=experiment or None).notebook
            stored.write(notebook, question=record.question, conclusion=record.conclusion)


def _starter(record: _Build) -> str | None:
    return record.starter if record.starter in presets.NAMES else None


def _id_of(kind: str, record_id: str, at: float) -> str:
    return hashlib.sha256(json.dumps([kind, record_id, at]).encode()).hexdigest()[:24]
