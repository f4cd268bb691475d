"""What an export is of. It is read in short transactions, between which the class can go on writing."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection
from typing import Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from dashboard.storage import assignments, classes, hand_in_list, roster
from dashboard.storage.assignments import Assignment
from dashboard.storage.classes import Class
from dashboard.storage.database import Database
from dashboard.storage.hand_in_list import HandIn, HandInStep, HandInSummary
from dashboard.storage.roster import Pupil
from dashboard.storage.store import Store
from dashboard.teacher.hidden_names import masking, shown_name
from learning.lessons.progress import Record
from model.pausing import paced

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_HAND_INS_AT_ONCE = 100


class Fetch(Protocol):
    """It does the work in a transaction of its own, and waits for the result."""

    def __call__(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        /,
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result: ...


def reader_of(source: Database | Store) -> Fetch:
    """That of a store is made on the event loop, and used in a job."""
    loop = asyncio.get_running_loop() if isinstance(source, Store) else None

    def fetch(
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        /,
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        if isinstance(source, Database):
            with source.transaction(writing=False) as db:
                return work(db, *arguments, **named)
        assert loop
        return asyncio.run_coroutine_threadsafe(source.read(work, *arguments, **named), loop).result()

    return fetch


class Selection(NamedTuple):
    """None stands for all."""

    class_id: int | None = None
    assignment_ids: frozenset[int] | None = None
    hand_ins: frozenset[int] | None = None
    """With these, nothing that was not handed in."""


@dataclass(frozen=True)
class ClassWork:
    """The list of hand-ins, as it was at one moment. What is in them is fetched as it is written."""

    fetch: Fetch
    classes: list[Class]
    assignments: list[Assignment]
    pupils: dict[int, Pupil]
    hand_ins: list[HandIn]
    """Oldest first."""
    with_notebooks: bool
    """Whether it has what was not handed in too."""
    masked: Callable[[str], str]
    """For free text. It takes the names out, unless `named`."""
    named: bool

    @cached_property
    def id_headings(self) -> list[str]:
        """Of the columns of ids that its class lists had. An id tells as much as a name."""
        return list(dict.fromkeys(it.school_id_heading for it in self.classes if it.school_id_heading and self.named))

    def name_of(self, pupil_id: int) -> str:
        return shown_name(self.pupils[pupil_id], hidden=not self.named)

    def class_of(self, pupil_id: int) -> Class:
        return next(it for it in self.classes if it.id == self.pupils[pupil_id].class_id)

    def assignment_of(self, hand_in: HandIn) -> Assignment | None:
        return self.class_of(hand_in.pupil_id).assignment(hand_in.assignment_id)

    def with_steps(self, hand_ins: Sequence[HandIn]) -> Iterator[tuple[HandIn, list[HandInStep]]]:
        for start in range(0, len(hand_ins), _HAND_INS_AT_ONCE):
            some = hand_ins[start : start + _HAND_INS_AT_ONCE]
            steps = self.fetch(hand_in_list.steps_of, [it.id for it in some])
            yield from ((it, steps.get(it.id, [])) for it in some)

    def progress_of(self, assignment: Assignment) -> dict[int, dict[int, Record]]:
        """By pupil and step, what is in the notebook of each for whom it is set, or was when they began."""
        if not self.with_notebooks:
            return {}
        begun = self.fetch(assignments.progress_of, assignment.id)
        own = (it.id for it in self.pupils.values() if it.class_id == assignment.class_id)
        return {it: begun.get(it, {}) for it in own if it in begun or assignment.is_for(it)}


def read(fetch: Fetch, selection: Selection, *, named: bool = True) -> ClassWork:
    wanted, ids = selection.assignment_ids, selection.hand_ins

    def summaries(db: Connection) -> dict[int, HandInSummary]:
        found = hand_in_list.summaries(db, selection.class_id)
        return found if ids is None else {it: found[it] for it in hand_in_list.senders(db, ids) if it in found}

    def chosen(db: Connection, pupil_id: int) -> list[HandIn]:
        own = (it for it in hand_in_list.of_pupil(db, pupil_id) if ids is None or it.id in ids)
        return [it for it in own if wanted is None or it.assignment_id in wanted]

    def settled(db: Connection) -> tuple[list[Class], list[Pupil], list[HandIn]]:
        """What changed meanwhile is read again, or a merge or a move could lose a hand-in or list it twice."""
        now = (by_pupil[it] if before.get(it) == summary else chosen(db, it) for it, summary in summaries(db).items())
        return classes.with_assignments(db), roster.pupils(db), [it for own in now for it in own]

    before = fetch(summaries)
    by_pupil = {it: fetch(chosen, it) for it in paced(before)}
    every_class, everyone, listed = fetch(settled)
    found = [it for it in every_class if selection.class_id in (None, it.id)]
    if wanted is not None:
        found = [it for it in found if any(own.id in wanted for own in it.assignments)]
    class_ids = {it.id for it in found}
    pupils = {it.id: it for it in everyone if it.class_id in class_ids}
    shown = wanted if ids is None else {it.assignment_id for it in listed}
    set_work = [it for own in found for it in own.assignments if shown is None or it.id in shown]
    masked = masking(it.name for it in everyone if not named)
    return ClassWork(fetch, found, set_work, pupils, sorted(listed), ids is None, masked, named)
