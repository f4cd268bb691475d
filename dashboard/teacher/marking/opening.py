"""Hand-ins' records, opened for the workbench, the comparison and tables."""

from collections.abc import Iterable
from dataclasses import replace

import param

from dashboard.analysis.compare.state import Comparison
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.transfer import put_back
from dashboard.params import held
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_ins
from dashboard.storage.marks import DELETED
from dashboard.teacher import export
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.export import items
from dashboard.teacher.export.items import ExportedItem, Listed, OpenedItems
from dashboard.teacher.export.reading import Fetch
from learning.carts import links
from learning.results.table import Results
from learning.traces.trace import LONGEST_LABEL, Trace
from model.carts import Carts
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import joined

MOST_COMPARED = 100
MOST_NUMBERS = 16_000_000
"""Compared or downloaded samples are held in memory while the class works. `chainlab export` has no such limit."""


class HandInOpener(State):
    classroom = uses(Classroom)
    compared: list[int] = held(
        [], doc="The ids of the runs that are lent to the comparison, which stores none of them."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lending, self._fetch = session.jobs.group(), export.reader_of(self.classroom.school.store)
        self._comparison: Comparison | None = None
        self.remember_for_page("compared")
        session.at_close.callback(self.classroom.school.follow(self._lend_again, "deletion", "names"))
        self._lend_again()

    async def opened(self, ids: list[int], jobs: Jobs | None = None) -> OpenedItems:
        """Those of these items that can be read, oldest first, with names unless those are hidden."""
        hidden = self.classroom.hide_names
        found = await (jobs or self.session.jobs).do(lambda: items.opened(_entries(self._fetch, ids, named=not hidden)))
        return found if hidden == self.classroom.hide_names else await self.opened(ids, jobs)

    async def open_in_lab(self, item_id: int) -> str:
        """Returns the id of the element that shows it."""
        comparison = self._comparison
        if comparison and comparison.lent and item_id in self.compared:
            # Opened in any other way, it would end the loan.
            await comparison.open_design(comparison.entries[self.compared.index(item_id)].id)
            return "viewer"
        # Without the name that the pupil gave it: what is on the workbench is kept, and outlasts a deletion.
        found = await self.session.jobs.do(_entries, self._fetch, [item_id], named=False)
        if not found:
            raise Refusal(DELETED)
        content = await self.session.jobs.do(found[0].opened)
        if isinstance(content, Trace):
            self.session.state(Workbench).open(content.run.design, content.experiment)
            return "viewer"
        if isinstance(content, Results):
            self.session.state(Workbench).open((content.usual_design or Design()).replace(name=found[0].label))
            return "viewer"
        if not isinstance(content.carts, Carts):
            return put_back(self.session, content)
        self.session.link = links.fragment(content.carts)
        return links.LAB

    async def compare(self, ids: list[int]) -> list[str]:
        """Lend these runs, to be set against the first. Returns a sentence for each that cannot be read."""
        if len(ids) > MOST_COMPARED:
            raise Refusal("Up to {most} runs can be compared at once. Tick fewer.", most=MOST_COMPARED)
        self._lending = self._lending.renewed()
        found = await self.opened(ids, self._lending)
        runs = sorted(found.runs, key=lambda run: ids.index(run[0].item.id))
        if self._comparison is None:
            self._comparison = self.session.state(Comparison)
            self._comparison.param.watch(self._follow_loan, "lent")
        self._comparison.lend([_signed(entry, trace) for entry, trace in runs])
        self.compared = [entry.item.id for entry, _ in runs]
        return [entry.left_out for entry in found.unread]

    @param.depends("classroom.hide_names", watch=True)
    def _take_names_back(self) -> None:
        if self._comparison and (ids := self.compared):
            self._comparison.lend(())
            self.compared = ids
        self._lend_again()

    def _follow_loan(self, event: param.parameterized.Event) -> None:
        if not event.new:
            self.compared = []

    def _lend_again(self) -> None:
        if self.compared:
            self.session.start(self.compare(self.compared))


def check_amount(chosen: Iterable[Listed]) -> None:
    if sum(item.numbers for _, item in chosen) > MOST_NUMBERS:
        raise Refusal("That is too much at once. Tick fewer, or write everything out with: chainlab export")


def _entries(fetch: Fetch, ids: list[int], *, named: bool) -> list[ExportedItem]:
    (class_id, numbers), wanted = fetch(hand_ins.holding, ids), set(ids)
    found = export.read(fetch, export.Selection(class_id, hand_ins=frozenset(numbers)), named=named)
    chosen = [(hand_in, item) for hand_in, item in items.listed(found) if item.id in wanted]
    check_amount(chosen)
    return list(items.entries(found, chosen))


def _signed(entry: ExportedItem, trace: Trace) -> Trace:
    """Only its label has a name. Its design can be opened on the workbench, which Hide names does not reach."""
    label = joined((entry.who, entry.label), ": ")
    return replace(entry.unnamed(trace), label=label if len(label) <= LONGEST_LABEL else label[:LONGEST_LABEL])
