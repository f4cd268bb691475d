"""A person's kept traces. Only what the table shows is in memory; their samples stay in the store."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import param

from dashboard.analysis.compare.items import item_of, numbered, suggested_label
from dashboard.builder.workbench.attempt import Attempt
from dashboard.builder.workbench.history import setup_of
from dashboard.builder.workbench.state import SECRET, Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.locker import Item
from learning.comparing.comparison import OUTCOME_HEADINGS, Summary
from learning.lessons.reference import StepReference
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL, Trace, checked_text
from learning.words import wording
from model.errors import Refusal
from model.language.messages import Message, joined
from model.pausing import paced
from model.runs.run import MODEL_VERSION
from model.simulate import simulate

GONE = Message("That run is no longer here.")
ReadTraces = Callable[[], list[Trace]]
"""Slow, so it is called off the event loop."""
_Fresh = tuple[str, str, dict[str, Any]]


class TraceEntry(NamedTuple):
    """A row of the table."""

    id: str
    label: str
    prediction: str
    experiment: str
    outcomes: Sequence[str]
    numbers: int
    size: int = 0
    at: StepReference | None = None


def entry_of(item: Item) -> TraceEntry:
    said = item.about.get("prediction", ""), item.about.get("experiment", "")
    summary = item.about.get("summary")
    outcomes = Summary(**summary).cells() if summary else [wording.ABSENT] * len(OUTCOME_HEADINGS)
    return TraceEntry(item.id, item.name, *said, outcomes, item.about.get("numbers", 0), item.size, item.at)


class KeptTraces(State):
    bench = uses(Workbench)
    entries: list[TraceEntry] = held([], doc="Oldest first.")
    has_run = param.Boolean(doc="Whether there is a run on the board to keep.")
    live = param.String(doc="The id of the trace of that run, once it is kept.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.watch(session.locker, self._list, "traces")
        self._list()
        session.start(self._summarise())

    def id_of(self, attempt: Attempt) -> str:
        """Running the same design again with the same prediction gives nothing new to keep."""
        items = self.session.locker.traces
        mark = _mark_of(attempt) if items else None
        return next((item.id for item in items if (item.about.get("attempt"), item.at) == (mark, attempt.at)), "")

    async def keep(self, attempt: Attempt) -> Item | None:
        """None if it is kept already."""
        played, experiment = self.bench.run if attempt is self.bench.attempt else None, attempt.starter or ""

        def recorded() -> _Fresh:
            run = played or simulate(attempt.design)
            label = suggested_label(run.design, experiment)
            return item_of(tracefile.fitted(Trace(run, label, attempt.prediction, experiment)))

        if attempt.has_secret:
            raise Refusal(SECRET)
        if self.id_of(attempt):
            return None
        label, content, about = await self.session.lasting_jobs.do(recorded)
        if self.id_of(attempt):
            return None
        return self._put(
            [(self._unused(label), content, about | {"attempt": _mark_of(attempt)})], attempt.ran_at, attempt.at
        )[0]

    async def take(self, files: Sequence[tuple[str, bytes]]) -> tuple[list[Item], int]:
        """Import all of these files or none. Returns what is new, and how many were here already under any name."""
        found = await self.session.lasting_jobs.do(lambda: [it for file in files for it in _items_in(*file)])
        here = [(item.name, item.about.get("fingerprint")) for item in self.session.locker.traces]
        # Two pupils' runs can be the same to the last digit, so each trace here stands for only one in the files.
        offered = {(it[0], it[2]["fingerprint"]): it for it in found}
        renamed = Counter(fingerprint for name, fingerprint in here if (name, fingerprint) not in offered)
        fresh = []
        for (name, fingerprint), item in offered.items():
            if (name, fingerprint) not in here:
                renamed[fingerprint] -= 1
                if renamed[fingerprint] < 0:
                    fresh.append(item)
        return self._put(fresh, time.time()), len(found) - len(fresh)

    def rename(self, trace_id: str, text: str) -> None:
        if label := checked_text(" ".join(text.split()), "label", LONGEST_LABEL):
            self.session.locker.change(trace_id, name=label)

    def remove(self, trace_id: str) -> None:
        self.session.locker.remove(trace_id)

    def restore(self, trace_id: str) -> None:
        self.session.locker.restore(trace_id)

    async def reader(self, entries: Sequence[TraceEntry]) -> ReadTraces:
        contents = await self.session.locker.contents(entry.id for entry in entries)
        if len(contents) < len(entries):
            raise Refusal(GONE)

        def read(entry: TraceEntry) -> Trace:
            try:
                return replace(tracefile.loads(contents[entry.id])[0], label=entry.label)
            except Refusal as refusal:
                raise Refusal("“{name}” cannot be opened. {reason}", name=entry.label, reason=str(refusal)) from None

        return lambda: [read(entry) for entry in paced(entries)]

    def _put(self, fresh: Sequence[_Fresh], made_at: float, at: StepReference | None = None) -> list[Item]:
        locker = self.session.locker
        if fresh:
            if len(locker.traces) + len(fresh) > tracefile.MOST_TRACES:
                raise Refusal(
                    "You can keep up to {number} runs. Export them, then remove some.", number=tracefile.MOST_TRACES
                )
            locker.check_room(sum(len(content) for _, content, _ in fresh))
        with param.parameterized.batch_call_watchers(locker):
            return [
                locker.put("traces", *item, made_at=made_at + place / 1e5, at=at) for place, item in enumerate(fresh)
            ]

    def _unused(self, label: str) -> str:
        used, candidate, number = {entry.label for entry in self.entries}, label, 1
        while candidate in used:
            number += 1
            candidate = numbered(label, number)
        return candidate

    async def _summarise(self) -> None:
        """Earlier versions stored a row's words, in English and pixels. Its facts are read from the trace, once."""
        locker = self.session.locker
        for item in (*locker.traces, *locker.removed):
            if item.kind == "traces" and "summary" not in item.about:
                with suppress(Refusal):  # Ticking it gives the reason.
                    (trace,) = await self.session.jobs.do(await self.reader([entry_of(item)]))
                    locker.change(item.id, about={**item.about, "summary": Summary.of(trace.run)._asdict()})

    def _list(self) -> None:
        self.entries = [entry_of(item) for item in self.session.locker.traces]
        self._follow_attempt()

    @param.depends("bench.attempt", watch=True)
    def _follow_attempt(self) -> None:
        attempt = self.bench.attempt
        self.param.update(has_run=bool(attempt and not attempt.has_secret), live=self.id_of(attempt) if attempt else "")


def _mark_of(attempt: Attempt) -> list[str]:
    return [setup_of(attempt.step), attempt.prediction, MODEL_VERSION]


def _items_in(name: str, content: bytes) -> Iterator[_Fresh]:
    try:
        yield from map(item_of, paced(tracefile.loads(content)))
    except Refusal as refusal:
        raise Refusal(joined((name, str(refusal)), ": ")) from None
