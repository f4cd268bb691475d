"""What the map and the table test share: many runs in the background, which an edit or the teacher can stop."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import param

from dashboard.analysis.what_if.permission import Permission
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from model.errors import Refusal


class ManyRuns(State):
    bench = uses(Workbench)
    permission = uses(Permission)

    running = param.Boolean()
    order: dict[str, Any] = held({}, doc="The arguments of `_resume`, as JSON data. The same runs come of them.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs = session.jobs.group()
        self.remember_for_page("order")
        if self.order:
            with suppress(Refusal):
                self._resume(**self.order)

    def cancel(self) -> None:
        if self.running:
            self.order = self.order | {"count": self._done()}
        self._jobs, self.running = self._jobs.renewed(), False

    def is_outdated(self) -> bool:
        raise NotImplementedError

    def _done(self) -> int:
        raise NotImplementedError

    def _resume(self, **order: Any) -> None:
        raise NotImplementedError

    def _forget(self) -> None:
        raise NotImplementedError

    def _begin(self, work: Callable[[Jobs], Awaitable[None]], **order: Any) -> None:
        """In place of any earlier work."""
        self.permission.check()
        self.cancel()
        self._forget()
        self.param.update(running=True, order=order)
        self.session.start(self._finish(work, self._jobs))

    async def _finish(self, work: Callable[[Jobs], Awaitable[None]], jobs: Jobs) -> None:
        try:
            await work(jobs)
        finally:
            if jobs is self._jobs:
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
