"""What the map and the table test share: many runs in the background, which an edit or the teacher can stop."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import param

from dashboard.params import held
from dashboard.visit.errands import Errands
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from dashboard.whatif.permission import Permission
from dashboard.workbench.state import Workbench
from model.errors import Refusal


class ManyRuns(State):
    bench = uses(Workbench)
    permission = uses(Permission)

    running = param.Boolean()
    order: dict[str, Any] = held({}, doc="The arguments of `_resume`, as JSON data. The same runs come of them.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._errands = visit.errands.group()
        self.remember_for_page("order")
        if self.order:
            with suppress(Refusal):
                self._resume(**self.order)

    def cancel(self) -> None:
        if self.running:
            self.order = self.order | {"count": self._done()}
        self._errands, self.running = self._errands.renewed(), False

    def is_outdated(self) -> bool:
        raise NotImplementedError

    def _done(self) -> int:
        raise NotImplementedError

    def _resume(self, **order: Any) -> None:
        raise NotImplementedError

    def _forget(self) -> None:
        raise NotImplementedError

    def _begin(self, work: Callable[[Errands], Awaitable[None]], **order: Any) -> None:
        """In place of any earlier work."""
        self.permission.check()
        self.cancel()
        self._forget()
        self.param.update(running=True, order=order)
        self.visit.start(self._finish(work, self._errands))

    async def _finish(self, work: Callable[[Errands], Awaitable[None]], errands: Errands) -> None:
        try:
            await work(errands)
        finally:
            if errands is self._errands:
                self.running = False

    @param.depends("bench.design", watch=True)
    def _stop_if_outdated(self) -> None:
        if self.running and self.is_outdated():
            self.cancel()

    @param.depends("permission.why_not", watch=True)
    def _obey(self) -> None:
        if self.permission.why_not:
            self.cancel()
            self._forget()
            self.order = {}
