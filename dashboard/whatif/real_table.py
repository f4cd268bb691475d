"""The real-table test: copies of the design, each a little out of place."""

import param

from dashboard.params import held
from dashboard.visit.errands import Errands
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from dashboard.whatif.batches import in_batches
from dashboard.whatif.fields import differ_only_in
from dashboard.whatif.form import LONGEST_NUMBER
from dashboard.whatif.permission import Permission
from dashboard.workbench.state import Workbench
from model.design import Design
from model.fields import parse_number
from model.tolerance import AMOUNT, COPIES, Copy, TableTest, checked_amount


class RealTable(State):
    bench = uses(Workbench)
    permission = uses(Permission)

    amount = param.String(f"{AMOUNT.default:g}", doc="As typed.")
    test: TableTest | None = held(doc="Once the original has been run.")
    copies: tuple[Copy, ...] = held((), doc="They come a few at a time.")
    running = param.Boolean()

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._errands, self._tested = visit.errands.group(), self.bench.design
        self.remember("table-test", "amount")

    def enter(self, text: str) -> None:
        self.amount = text[:LONGEST_NUMBER]

    def start(self) -> None:
        """In the background, and in place of any earlier one."""
        self.permission.check()
        amount = checked_amount(parse_number(self.amount, field="amount"))
        self.cancel()
        self._tested = self.bench.design
        self.param.update(test=None, copies=(), running=True)
        self.visit.start(self._try(self._tested, amount, self._errands))

    def cancel(self) -> None:
        self._errands, self.running = self._errands.renewed(), False

    def is_outdated(self) -> bool:
        return not differ_only_in(self.bench.design, self._tested)

    async def _try(self, design: Design, amount: float, errands: Errands) -> None:
        try:
            self.test = test = await errands.do(TableTest, design, amount)
            await in_batches(errands, COPIES, test.copies_in, self._add)
        finally:
            if errands is self._errands:
                self.running = False

    def _add(self, batch: list[Copy]) -> None:
        self.copies += tuple(batch)

    @param.depends("bench.design", watch=True)
    def _stop_if_outdated(self) -> None:
        if self.running and self.is_outdated():
            self.cancel()

    @param.depends("permission.why_not", watch=True)
    def _obey(self) -> None:
        if self.permission.why_not:
            self.cancel()
            self.param.update(test=None, copies=())
