"""Handing in: what is ticked, for which task, and the conclusion that goes with it."""

import asyncio
from contextlib import suppress

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.params import choice, held
from dashboard.pupil.hand_in.candidates import Candidate, Kind, offers_of
from dashboard.pupil.hand_in.receipts import Receipts
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_ins, tasks
from dashboard.storage.hand_in_list import HandIn
from dashboard.storage.school import School
from dashboard.storage.tasks import Task
from learning.classroom.fairness import Differences
from learning.classroom.work import Work
from learning.words import wording
from model.errors import Refusal

JOIN_FIRST = "You are not in the class that is open now. Join it first."
_MOST_AHEAD = 4
"""Pieces of work that are run again while the pupil writes, so that the receipt comes at once."""


class HandingIn(State):
    """All that is typed or ticked is remembered, so the dialog is as it was after a lost connection."""

    member = uses(Membership)
    receipts = uses(Receipts)
    kind: Kind = choice(["run", "trial", "table"], doc="That of the lab from which it was opened.")
    candidates: list[Candidate] | None = held(doc="Those of that kind come first. None until they are listed.")
    tasks: list[Task] = held([], doc="The class's, oldest first.")
    task_id: int | None = held(doc="The one that is being answered.")
    ticked: list[str] = held([], doc="Fingerprints.")
    conclusion = param.String()
    sending: list[str] = held([], doc="The fingerprints of a sending whose end has not been seen.")
    sent = param.Integer(doc="How many pieces the last sending took, until something else is done.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school, self._turn = session.shared(School), asyncio.Lock()
        self._jobs_ahead, self._differences = session.jobs.group(), Differences()
        self._ahead: dict[Candidate, asyncio.Task[None]] = {}
        self._ready: dict[Candidate, Work] = {}
        self.remember("handing", "kind", "task_id", "ticked", "conclusion", "sending")
        session.at_close.callback(self._school.follow(self._handed_in, "hand-ins"))

    @property
    def task(self) -> Task | None:
        """A task that the teacher sets while the dialog is open does not take the place of this one."""
        return next((task for task in self.tasks if task.id == self.task_id), None)

    def receipts_for(self, fingerprint: str) -> list[HandIn]:
        return [it for it in self.receipts.own if it.fingerprint == fingerprint]

    def receipt_for(self, fingerprint: str) -> HandIn | None:
        """Its latest for the task that is being answered."""
        return next((it for it in reversed(self.receipts_for(fingerprint)) if it.task_id == self.task_id), None)

    async def begin(self, kind: Kind) -> None:
        """For the task that is set now, with this lab's unsent work ticked."""
        self.kind = kind
        await self.look()
        task = self._school.taught.task
        unsent = [
            it.fingerprint for it in self.candidates or () if it.kind == kind and not self.receipts_for(it.fingerprint)
        ]
        self.param.update(task_id=task and task.id, ticked=unsent, sent=0)
        self.let_go()
        for candidate in [it for it in self.candidates or () if it.fingerprint in unsent][:_MOST_AHEAD]:
            self._ahead[candidate] = self.session.start(self._prepare_ahead(candidate))

    def let_go(self) -> None:
        """Of what was made ready while the conclusion was being written."""
        if not self._turn.locked():
            self._jobs_ahead = self._jobs_ahead.renewed()
            self._ahead, self._ready, self._differences = {}, {}, Differences()

    async def look(self) -> None:
        """List the work and the receipts as they are now."""
        bench, locker, pupil = self.session.state(Workbench), self.session.locker, self.member.pupil
        if pupil is None:
            raise Refusal(JOIN_FIRST)
        if bench.attempt and bench.attempt not in bench.attempts:  # Run has only just been pressed.
            await bench.start()
        candidates, self.tasks, _ = await asyncio.gather(
            self.session.jobs.do(offers_of, locker.traces, bench.attempts, bench.attempt, locker.trials, locker.tables),
            self._school.read(tasks.of_class, pupil.class_id),
            self.receipts.refresh(),
        )
        self.candidates = sorted(candidates, key=lambda candidate: candidate.kind != self.kind)
        self._see_sending_end()

    def tick(self, fingerprint: str, ticked: str) -> None:
        others = [it for it in self.ticked if it != fingerprint]
        self.param.update(ticked=[*others, fingerprint] if ticked == "true" else others, sent=0)

    def choose_task(self, task_id: str) -> None:
        self.param.update(task_id=next((task.id for task in self.tasks if str(task.id) == task_id), None), sent=0)

    def revise(self, number: int) -> None:
        """Make ready to hand in again. A conclusion that is being written is not replaced."""
        for earlier in self.receipts.own:
            if earlier.id == number:
                self.tick(earlier.fingerprint, "true")
                self.param.update(task_id=earlier.task_id, conclusion=self.conclusion or earlier.conclusion)

    async def send(self) -> None:
        if self.candidates is None:  # The connection has only just come back.
            await self.look()
            if self.sent:  # The last sending had got through.
                return
        async with self._turn:
            chosen = [candidate for candidate in self.candidates or () if candidate.fingerprint in self.ticked]
            conclusion, task_id, self.sent = self.conclusion, self.task_id, 0
            if not chosen:
                raise Refusal("Tick at least one thing to hand in.")
            self.sending = [candidate.fingerprint for candidate in chosen]
            for candidate in chosen:
                try:
                    self.receipts.add(await self._store(candidate, conclusion, task_id))
                except Refusal as refusal:
                    self.sending = []
                    title = wording.isolated(candidate.title)
                    raise Refusal(f"No receipt for “{title}”. {refusal} It is safe to send it again.") from None
                self.tick(candidate.fingerprint, "false")
            self._finish(conclusion)

    async def _prepare_ahead(self, candidate: Candidate) -> None:
        jobs = self._jobs_ahead
        with suppress(Refusal):  # Sending it gives the reason.
            self._ready[candidate] = await self._compared(await jobs.do(candidate.prepare), jobs)

    async def _compared(self, work: Work, jobs: Jobs) -> Work:
        pairs = await self._school.read(hand_ins.to_compare, self._pupil_id, [work])
        await jobs.do(self._differences.learn, pairs)
        return work

    async def _store(self, candidate: Candidate, conclusion: str, task_id: int | None) -> HandIn:
        if ahead := self._ahead.pop(candidate, None):
            await asyncio.wait([ahead])
        jobs = self.session.lasting_jobs
        work = self._ready.pop(candidate, None)
        if work is None or len(self.sending) > 1:  # Those that went before it are now among its baselines.
            work = await self._compared(work or await jobs.do(candidate.prepare), jobs)
        sending = self._pupil_id, work.concluded(conclusion), self._differences, task_id
        return await self._school.write("hand-ins", hand_ins.hand_in, *sending)

    @property
    def _pupil_id(self) -> int:
        if self.member.pupil is None:
            raise Refusal(JOIN_FIRST)
        return self.member.pupil.id

    def _finish(self, conclusion: str) -> None:
        """The conclusion belongs to that work now, and must not slip into the next."""
        self.param.update(
            conclusion="" if self.conclusion == conclusion else self.conclusion,
            ticked=[it for it in self.ticked if it not in self.sending],
            sent=len(self.sending),
            sending=[],
        )

    def _see_sending_end(self) -> None:
        """A sending may have got through although its page lost the connection."""
        receipts = [self.receipt_for(fingerprint) for fingerprint in self.sending]
        said = self.conclusion.strip()
        if receipts and not self._turn.locked() and all(it and said in ("", it.conclusion) for it in receipts):
            self._finish(self.conclusion)

    def _handed_in(self) -> None:
        if self.sending and self.member.pupil and not self._turn.locked():
            self.session.start(self._look_for_receipts())

    async def _look_for_receipts(self) -> None:
        await self.receipts.refresh()
        self._see_sending_end()
