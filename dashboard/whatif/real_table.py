"""The real-table test: copies of the design, each a little out of place."""

from functools import partial

import param

from dashboard.params import held
from dashboard.visit.errands import Errands
from dashboard.visit.visit import Visit
from dashboard.whatif.batches import in_batches
from dashboard.whatif.fields import differ_only_in
from dashboard.whatif.form import LONGEST_NUMBER
from dashboard.whatif.many_runs import ManyRuns
from model.design import Design
from model.fields import parse_number
from model.tolerance import AMOUNT, COPIES, Copy, TableTest, checked_amount


class RealTable(ManyRuns):
    amount = param.String(f"{AMOUNT.default:g}", doc="As typed.")
    test: TableTest | None = held(doc="Once the original has been run.")
    copies: tuple[Copy, ...] = held((), doc="They come a few at a time.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._tested = self.bench.design
        self.remember("table-test", "amount")

    def enter(self, text: str) -> None:
        self.amount = text[:LONGEST_NUMBER]

    def start(self) -> None:
        design, amount = self.bench.design, checked_amount(parse_number(self.amount, field="amount"))
        self._begin(partial(self._try, design, amount))
        self._tested = design

    def is_outdated(self) -> bool:
        return not differ_only_in(self.bench.design, self._tested)

    async def _try(self, design: Design, amount: float, errands: Errands) -> None:
        self.test = test = await errands.do(TableTest, design, amount)
        await in_batches(errands, COPIES, test.copies_in, self._add)

    def _add(self, batch: list[Copy]) -> None:
        self.copies += tuple(batch)

    def _forget(self) -> None:
        self.param.update(test=None, copies=())
