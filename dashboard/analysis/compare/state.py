"""The traces that are listed, kept or lent; which of them are ticked; and how those compare."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import param

from dashboard.analysis.compare.before import RunBefore
from dashboard.analysis.compare.findings import Finding, findings_of, overlays_of
from dashboard.analysis.compare.kept import GONE, KeptTraces, ReadTraces, TraceEntry, entry_of
from dashboard.builder.workbench.attempt import Attempt
from dashboard.builder.workbench.history import setup_of
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.comparing.comparison import outcome_cells
from learning.traces import tracefile
from learning.traces.trace import Trace
from model.errors import Refusal
from model.language.messages import Message, Plural, joined

FEW = 4
"""With more than these, details are shown for the picked trace only."""
TOO_MUCH = Message("That is too much to compare at once. Show fewer runs.")
_NOTE = "traces.shown"


class Compared(NamedTuple):
    id: str
    number: int
    label: str
    finding: Finding


class Comparison(State):
    bench = uses(Workbench)
    kept = uses(KeptTraces)
    before = uses(RunBefore)

    lent: list[Trace] = held([], doc="Listed in place of the person's own. Nothing about them is stored.")
    entries: list[TraceEntry] = held([])
    ticked: list[str] = held([], doc="Ids. One that is removed stays here, and so comes back ticked.")
    base = param.String(doc="The id of the trace that the others are set against, while it is ticked.")
    compared: list[Compared] = held([], doc="The ticked traces, base first, once they have been read.")
    problem = param.String(doc="Why they cannot be compared.")
    overlays = param.Bytes(b"", doc="Their samples, packed for the board.")
    picked = param.String(doc="The id of the one that is brought forward.")
    ghost = param.String(doc="The id of the attempt before, unless it is hidden or is on the board as a trace.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.jobs = session.jobs.group()
        """Slow work on what is listed. Another loan gives it up, since it may hold names that are now hidden."""
        self._comparing = session.jobs.group()
        self._lent_ids = (f"lent-{number}" for number in count())
        self._is_opening = False
        self._asked: list[str] = []
        self._findings: dict[str, Finding] = {}
        self._notebook = self._first_notebook = self.bench.reference.notebook
        self._list_own()
        self._choose_ghost()

    @property
    def shown(self) -> list[TraceEntry]:
        return sorted((it for it in self.entries if it.id in self.ticked), key=lambda it: it.id != self.base)

    def lend(self, traces: Sequence[Trace]) -> None:
        """Compare these, against the first, until none are lent or some other machine is opened."""
        if not traces and not self.lent:
            return
        self.jobs = self.jobs.renewed()
        with param.parameterized.batch_call_watchers(self):
            self.lent = list(traces)
            if traces:
                self.entries = [_lent_entry(next(self._lent_ids), trace) for trace in traces]
                self.param.update(ticked=[entry.id for entry in self.entries], base="")
            else:
                self._list_own()

    def give_back(self) -> None:
        self.lend(())

    async def keep(self) -> None:
        if self.bench.attempt is None:
            raise Refusal("Press Run first: there is no run to keep yet.")
        await self._keep(self.bench.attempt, self.before.attempt)

    async def take(self, files: Sequence[tuple[str, bytes]]) -> None:
        fresh, known = await self.kept.take(files)
        if len(fresh) <= FEW:
            self._show_own([item.id for item in fresh])
        await self.session.locker.store.stored()
        said = Plural("Imported {count} run.", "Imported {count} runs.", count=len(fresh))
        self.session.say(joined((said, Message("{number} already here.", number=known))) if known else said)

    def tick(self, ids: Sequence[str], ticked: bool) -> None:
        self._choose([name for name in self.ticked if name not in ids] + list(ids if ticked else ()), self.base)

    def set_base(self, trace_id: str) -> None:
        self._choose(self.ticked, self._entry(trace_id).id)

    def pick(self, trace_id: str = "") -> None:
        self.picked = trace_id if any(it.id == trace_id for it in self.compared) else ""

    def leaf(self, by: int) -> None:
        """Bring the next forward, or the previous."""
        if ids := [it.id for it in self.compared]:
            self.picked = ids[((ids.index(self.picked) if self.picked else min(-by, 0)) + by) % len(ids)]

    async def open_design(self, trace_id: str) -> None:
        jobs, at = self.jobs, self._entry(trace_id).at
        (trace,) = await jobs.do(await self.reader([trace_id]))
        self._is_opening = True
        try:
            self.bench.put_back(trace.run.design, at, trace.experiment)
        finally:
            self._is_opening = False

    async def reader(self, ids: Sequence[str]) -> ReadTraces:
        entries = [self._entry(name) for name in ids]
        if not entries:
            raise Refusal("Tick at least one run first.")
        if self.lent:
            by_id = {entry.id: trace for entry, trace in zip(self.entries, self.lent, strict=True)}
            return lambda: [by_id[name] for name in ids]
        if len(in_files(entries)) > 1:
            raise Refusal(TOO_MUCH)
        return await self.kept.reader(entries)

    async def files(self) -> list[list[str]]:
        """The ids of all that is listed, in as many trace files as they need."""
        entries, lent = self.entries, self.lent
        if lent:
            sizes = await self.jobs.do(lambda: [len(tracefile.dumps([trace]).encode()) for trace in lent])
            entries = [entry._replace(size=size) for entry, size in zip(entries, sizes, strict=True)]
        return [[entry.id for entry in file] for file in in_files(entries)]

    async def _keep(self, attempt: Attempt, before: Attempt | None = None) -> None:
        if item := await self.kept.keep(attempt):
            self._show_own([item.id])
            await self.session.locker.store.stored()
            said = Message("Kept “{name}”", name=item.name)
            # It is easy to change a design before thinking of keeping its run.
            if before and not self.kept.id_of(before):
                self.session.say(said, offer=Message("Keep the run before too"), accept=lambda: self._keep(before))
            else:
                self.session.say(said)

    def _entry(self, trace_id: str) -> TraceEntry:
        if entry := next((entry for entry in self.entries if entry.id == trace_id), None):
            return entry
        raise Refusal(GONE)

    def _show_own(self, ids: list[str]) -> None:
        if not self.lent:
            self.tick(ids, True)

    def _choose(self, ticked: list[str], base: str) -> None:
        if not self.lent:
            locker, note = self.session.locker, self._note
            ticked = [name for name in ticked if locker.find(name)]
            others = {*note["ticked"], *note["elsewhere"]} - {*self.ticked, *ticked}
            elsewhere = sorted(name for name in others if locker.find(name) and not self._belongs_here(name))
            locker.set_note(_NOTE, {"ticked": ticked, "base": base, "notebook": self._notebook, "elsewhere": elsewhere})
        self.param.update(ticked=ticked, base=base)

    @property
    def _note(self) -> dict[str, Any]:
        """The last choice, the notebook in which it was made, and what is ticked in other notebooks."""
        unset = {"ticked": [], "base": "", "notebook": self._first_notebook, "elsewhere": []}
        return unset | dict(self.session.locker.note(_NOTE, {}))

    def _belongs_here(self, trace_id: str) -> bool:
        """One that was imported goes with its starter."""
        if (item := self.session.locker.find(trace_id)) is None:
            return False
        if item.at:
            return item.at.notebook == self._notebook
        return entry_of(item).experiment == (self.bench.starter or "")

    def _list_own(self) -> None:
        """Another notebook's trails would clutter the board, and its runs would go into this one's report."""
        note = self._note
        ticked = note["ticked"]
        if note["notebook"] != self._notebook:
            ticked = list(filter(self._belongs_here, [*ticked, *note["elsewhere"]]))
        self.param.update(entries=self.kept.entries, ticked=ticked, base=note["base"])

    @param.depends("kept.entries", watch=True)
    def _follow_kept(self) -> None:
        if not self.lent:
            self.entries = self.kept.entries

    @param.depends("bench.reference", watch=True)
    def _follow_notebook(self) -> None:
        before, self._notebook = self._notebook, self.bench.reference.notebook
        if before == self._notebook:
            return
        if not self.lent:
            self._list_own()
        elif not self._is_opening:
            self.give_back()

    @param.depends("before.attempt", "before.wanted", watch=True)
    def _choose_ghost(self) -> None:
        before = self.before.attempt if self.before.wanted else None
        if before and self.compared and setup_of(before.step) in (it.finding.setup for it in self.compared):
            before = None
        self.ghost = before.id if before else ""

    @param.depends("entries", "ticked", "base", watch=True)
    def _follow_choice(self) -> None:
        ids = [entry.id for entry in self.shown]
        if ids != self._asked:
            self._asked, self._comparing = ids, self._comparing.renewed()
            if ids:
                self.session.start(self._compare(self._comparing, ids))
            else:
                self._findings = {}
                self.param.update(overlays=b"", problem="")
        self._publish()

    async def _compare(self, jobs: Jobs, ids: list[str]) -> None:
        def worked_out(read: ReadTraces) -> tuple[dict[str, Finding], bytes]:
            traces = dict(zip(ids, read(), strict=True))
            return findings_of(traces), overlays_of(traces)

        try:
            self._findings, overlays = await jobs.do(worked_out, await self.reader(ids))
            self.param.update(overlays=overlays, problem="")
        except Refusal as refusal:
            jobs.check_wanted()
            self._findings = {}
            self.param.update(overlays=b"", problem=str(refusal))
        self._publish()

    def _publish(self) -> None:
        labels = {entry.id: entry.label for entry in self.entries}
        found = enumerate(self._findings.items(), 1)
        self.compared = [Compared(name, number, labels[name], it) for number, (name, it) in found if name in labels]
        self.pick(self.picked)
        self._choose_ghost()


def in_files(entries: Sequence[TraceEntry]) -> list[list[TraceEntry]]:
    """In order, each file with as many as it can hold."""
    files: list[list[TraceEntry]] = []
    for entry in entries:
        more = [*files[-1], entry] if files else []
        if (
            0 < len(more) <= tracefile.MOST_TRACES
            and sum(it.size for it in more) <= tracefile.LARGEST_MEGABYTES * 1_000_000
            and sum(it.numbers for it in more) <= tracefile.MOST_NUMBERS
        ):
            files[-1] = more
        else:
            files.append([entry])
    return files


def _lent_entry(name: str, trace: Trace) -> TraceEntry:
    said = trace.label, trace.prediction, trace.experiment
    return TraceEntry(name, *said, outcome_cells(trace.run), tracefile.numbers_in(trace.run))
