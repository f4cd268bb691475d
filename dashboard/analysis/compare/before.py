"""The run before: the latest of another machine on the same board."""

import param

from dashboard.analysis.compare.findings import overlay_of
from dashboard.builder.workbench.attempt import Attempt
from dashboard.builder.workbench.history import machine_of
from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.run_memory import RunMemory
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.comparing.changes import changes
from learning.lessons import hiding
from learning.lessons.lesson import LessonStep
from model.designs.design import Design
from model.language.messages import Plural


class RunBefore(State):
    bench = uses(Workbench)
    attempt: Attempt | None = held()
    wanted = param.Boolean(True, doc="Whether it is to be shown as a ghost.")
    since = param.String(doc="What has changed on the workbench since then, in a few words.")
    replay = param.Bytes(b"", doc="The ghost, packed for the board, if this page has not just played it.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs = session.jobs.group()
        self._described: tuple[str, str] | None = None
        self._played: list[Attempt] = []
        self._note_played()
        self.remember("ghost", "wanted")
        self._follow()

    @param.depends("bench.history", "bench.attempts", "wanted", watch=True)
    def _follow(self) -> None:
        machine = machine_of(self.bench.history.present) if self.bench.attempts else ""
        before = next((it for it in self.bench.attempts if it.machine != machine), None)
        if before is not self.attempt:
            self.param.update(attempt=before, since="")
            self._described = None
        pair = (before.id, machine) if before and self.wanted else None
        if pair != self._described or not pair:
            self._described, self._jobs = pair, self._jobs.renewed()
            if before and pair:
                self.session.start(self._describe(self._jobs, before, self.bench.design))
                if all(it.id != before.id for it in self._played):
                    self.session.start(self._replay(self._jobs, before))

    async def _replay(self, jobs: Jobs, before: Attempt) -> None:
        self.replay = await jobs.do(_ghost_of, before, self.bench.lesson_step)
        self.session.shared(RunMemory).hold(self, "replay")

    @param.depends("bench.playback", watch=True)
    def _note_played(self) -> None:
        """The board holds on to the latest run of each of the last two machines."""
        if (attempt := self.bench.attempt) and self.bench.playback:
            self._played = [attempt, *(it for it in self._played if it.machine != attempt.machine)][:2]

    async def _describe(self, jobs: Jobs, before: Attempt, design: Design) -> None:
        found = await jobs.do(lambda: changes(before.design, design))
        several = Plural("{count} change", "{count} changes", count=len(found))
        self.since = several if found[1:] else found[0].text if found else ""


def _ghost_of(attempt: Attempt, step: LessonStep | None) -> bytes:
    return pack(overlay_of(attempt.id, hiding.run_of(attempt.design, step)))
