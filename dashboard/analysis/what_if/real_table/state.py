"""The real-table test: copies of the design, each a little out of place."""

from functools import partial
from typing import Any

import param

from dashboard.analysis import typists
from dashboard.analysis.what_if.fields import differ_only_in
from dashboard.analysis.what_if.many_runs import ManyRuns
from dashboard.analysis.what_if.map.form import LONGEST_NUMBER
from dashboard.params import held
from dashboard.session.batches import in_batches
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.typed_numbers import read_amount, retyped
from model.units import PIXELS
from model.what_if.real_table import AMOUNT, COPIES, Copy, TableTest


class RealTable(ManyRuns):
    amount = param.String(f"{AMOUNT.default:g}", doc="As typed.")
    typed_in = param.String(PIXELS.name, doc="The name of the reader who typed it.")
    test: TableTest | None = held(doc="Once the original has been run.")
    copies: tuple[Copy, ...] = held((), doc="They come a few at a time.")

    def __init__(self, session: Session) -> None:
        self._tested: Design | None = None
        super().__init__(session)
        self.remember("table-test", "amount", "typed_in")
        self._follow_reader()

    def enter(self, text: str) -> None:
        self.amount = text[:LONGEST_NUMBER]

    def start(self) -> None:
        amount = read_amount(self.amount, AMOUNT.unit, self.session.reader, field="amount")
        if not AMOUNT.allows(amount):
            raise Refusal(AMOUNT.requirement, field="amount")
        self._test(self.bench.design, build=self.bench.history.present.build, amount=amount, count=COPIES)

    def is_outdated(self) -> bool:
        return self._tested is not None and not differ_only_in(self.bench.design, self._tested)

    def _resume(self, **order: Any) -> None:
        self._test(buildfile.reopened(order["build"]), **order)

    def _test(self, design: Design, **order: Any) -> None:
        self._begin(partial(self._try, design, order["amount"], order["count"]), **order)
        self._tested = design

    def _done(self) -> int:
        return len(self.copies)

    @param.depends("bench.units_setting.units", watch=True)
    def _follow_reader(self) -> None:
        if (before := typists.reader_named(self.typed_in)) != (reader := self.session.reader):
            amount = retyped(self.amount, AMOUNT.unit, before, reader)
            self.param.update(amount=amount, typed_in=typists.name_of(reader))

    async def _try(self, design: Design, amount: float, count: int, jobs: Jobs) -> None:
        self.test = test = await jobs.do(TableTest, design, amount)
        await in_batches(jobs, count, test.copies_in, self._add)

    def _add(self, batch: list[Copy]) -> None:
        self.copies += tuple(batch)

    def _forget(self) -> None:
        self.param.update(test=None, copies=())
