"""The run before: the latest of another machine in the same piece of work."""

import param

from dashboard.params import held
from dashboard.visit.errands import Errands
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from dashboard.workbench.history import machine_of
from dashboard.workbench.state import Attempt, Workbench
from learning.comparing.changes import changes
from learning.words import wording
from model.design import Design


class RunBefore(State):
    bench = uses(Workbench)
    attempt: Attempt | None = held()
    wanted = param.Boolean(True, doc="Whether it is to be shown as a ghost.")
    since = param.String(doc="What has changed on the workbench since then, in a few words.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._errands = visit.errands.group()
        self._described: tuple[str, str] | None = None
        self.remember("ghost", "wanted")
        self._follow()

    @param.depends("bench.history", "bench.attempts", "wanted", watch=True)
    def _follow(self) -> None:
        step = self.bench.history.present
        related = [
            it
            for it in self.bench.attempts
            if it.step.lineage == step.lineage or (step.starter and it.step.starter == step.starter)
        ]
        machine = machine_of(step) if related else ""
        before = next((it for it in related if it.machine != machine), None)
        if before is not self.attempt:
            self.param.update(attempt=before, since="")
            self._described = None
        pair = (before.id, machine) if before and self.wanted else None
        if pair != self._described or not pair:
            self._described, self._errands = pair, self._errands.renewed()
            if before and pair:
                self.visit.start(self._describe(self._errands, before, self.bench.design))

    async def _describe(self, errands: Errands, before: Attempt, design: Design) -> None:
        found = await errands.do(lambda: changes(before.design, design))
        self.since = wording.counted(len(found), "change") if found[1:] else found[0].text if found else ""
