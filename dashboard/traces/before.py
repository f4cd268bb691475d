"""The run before: the latest of another machine in the same piece of work."""

import param

from dashboard.params import held
from dashboard.traces.findings import overlay_of
from dashboard.visit.errands import Errands
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from dashboard.workbench.history import machine_of
from dashboard.workbench.packing import pack
from dashboard.workbench.state import Attempt, Workbench
from learning.comparing.changes import changes
from learning.lessons import hiding
from learning.lessons.lesson import Step
from learning.words import wording
from model.design import Design


class RunBefore(State):
    bench = uses(Workbench)
    attempt: Attempt | None = held()
    wanted = param.Boolean(True, doc="Whether it is to be shown as a ghost.")
    since = param.String(doc="What has changed on the workbench since then, in a few words.")
    replay = param.Bytes(b"", doc="The ghost, packed for the board, if it was run before this page was opened.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._errands = visit.errands.group()
        self._described: tuple[str, str] | None = None
        self._unplayed = {it.id for it in self.bench.attempts if it is not self.bench.attempt}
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
                if before.id in self._unplayed:
                    self.visit.start(self._replay(self._errands, before))

    async def _replay(self, errands: Errands, before: Attempt) -> None:
        place = self.bench.shelf.find(before.step.starter)
        step = place.step if place else None
        if before.has_secret == bool(step and step.hidden):  # Otherwise it would not be the run that it was.
            self.replay = await errands.do(_ghost_of, before, step)
            self._unplayed.discard(before.id)

    async def _describe(self, errands: Errands, before: Attempt, design: Design) -> None:
        found = await errands.do(lambda: changes(before.design, design))
        self.since = wording.counted(len(found), "change") if found[1:] else found[0].text if found else ""


def _ghost_of(attempt: Attempt, step: Step | None) -> bytes:
    return pack(overlay_of(attempt.id, hiding.run_of(attempt.design, step)))
