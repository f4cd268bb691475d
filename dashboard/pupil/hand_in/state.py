"""Handing in a notebook: what goes with it, and making its copy."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import param

import presets
from dashboard.builder.saved_builds.items import UNNAMED
from dashboard.builder.workbench.history import design_data
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.pupil.hand_in.candidates import Candidate, LastRun, candidates_of
from dashboard.pupil.hand_in.receipts import Receipts
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.jobs import Jobs
from dashboard.session.notebooks import LessonPlace, NotebookList, Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_ins
from dashboard.storage.hand_in_list import HandIn
from dashboard.storage.notebooks import Notebook
from dashboard.storage.school import ReceiptsOf, School
from learning.classroom.copies import ItemCopy, NotebookCopy, StepCopy, step_copy
from learning.classroom.fairness import Differences
from learning.classroom.limits import MOST_MEGABYTES
from learning.classroom.work import CARTS, Work, experiment_title
from learning.lessons import hiding
from learning.lessons.lesson import LessonStep
from learning.lessons.progress import Record
from learning.lessons.reference import LessonReference, StepReference
from model.designs import buildfile
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader, isolated

JOIN_FIRST = Message("Join your class first.")
_LAST_RUNS = Message("Your last run"), Message("The run before")
_MOST_AHEAD = 12
"""Pieces of work that are run again while the pupil writes, so that the receipt comes at once."""


class HandingIn(State):
    """What is typed or ticked is the notebook's, so the dialog is as it was after a reload."""

    member = uses(Membership)
    receipts = uses(Receipts)
    notebook_list = uses(NotebookList)
    notebook_id = param.String(doc="Of the one that is being handed in.")
    came_from = param.String(doc="The id of that from which the dialog was opened.")
    candidates: list[Candidate] | None = held(doc="None until they are listed.")
    sent: HandIn | None = held(doc="The receipt of the last sending, until something is changed.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school, self._turn = session.shared(School), asyncio.Lock()
        self._jobs_ahead, self._differences = session.jobs.group(), Differences()
        self._ahead: asyncio.Task[None] | None = None
        self._ready: dict[Candidate, Work] = {}
        self._sent_before: set[str] = set()
        self.remember_for_page("notebook_id", "came_from")

    @property
    def notebook(self) -> Notebook | None:
        return self.notebook_list.stored.by_id.get(self.notebook_id)

    @property
    def place(self) -> LessonPlace | None:
        """The first step of its lesson."""
        return self._place(StepReference(self.notebook_id))

    @property
    def earlier(self) -> list[HandIn]:
        """Its receipts, oldest first."""
        return self.receipts.of(self.notebook.assignment_id, self.notebook_id) if self.notebook else []

    @property
    def chosen(self) -> list[Candidate]:
        return [it for it in self.candidates or () if self.is_ticked(it)]

    @property
    def answers(self) -> tuple[int, int]:
        """How many of its questions have one, and how many there are."""
        given = [record.given(n).strip() for step, record in self._records() for n in range(len(step.asked))]
        return sum(map(bool, given)), len(given)

    def title_of(self, notebook_id: str) -> str:
        stored = self.notebook_list.stored
        if (place := self._place(at := StepReference(notebook_id))) and not place.is_starter:
            return place.assignment.title if place.assignment else place.lesson.title
        if notebook_id in stored.by_id and stored.by_id[notebook_id].is_cart_lab:
            return experiment_title(CARTS)
        with suppress(KeyError, ValueError):
            name = str(design_data((board := stored.boards[at]).steps[board.position])["name"]).strip()
            return presets.shown_name(name) or UNNAMED
        return UNNAMED

    def is_ticked(self, candidate: Candidate) -> bool:
        """All of the notebook is, unless it was unticked. The cart lab's is never done with, so only what is new."""
        usual = candidate.step is not None and candidate.fingerprint not in self._sent_before
        return self.notebook.ticked.get(candidate.fingerprint, usual) if self.notebook else False

    async def begin(self, notebook_id: str) -> None:
        self.param.update(notebook_id=notebook_id, came_from=notebook_id, sent=None)
        await self.look()

    async def look(self) -> None:
        """List the work and the receipts as they are now."""
        locker, notebook_id, bench = self.session.locker, self.notebook_id, self.session.state(Workbench)
        if self.member.pupil is None:
            raise Refusal(JOIN_FIRST)
        if bench.attempt and bench.attempt not in bench.attempts:  # Run has only just been pressed.
            await bench.start()
        items = [*locker.traces, *locker.trials, *locker.tables]
        places = {it.id: self._place(it.at) for it in locker.tables if it.at}
        hidden_in = {table: place.step for table, place in places.items() if place and place.step.hidden}
        listing = self.session.jobs.do(candidates_of, notebook_id, items, self._last_runs(bench), hidden_in)
        candidates, _ = await asyncio.gather(listing, self.receipts.refresh())
        if notebook_id == self.notebook_id:
            self._sent_before = self._done_with(candidates) if self.notebook and self.notebook.is_cart_lab else set()
            self.candidates = candidates
            self.let_go()
            self._ahead = self.session.start(self._prepare_ahead(self._jobs_ahead))

    async def choose(self, lesson: str) -> None:
        """Hand in an assignment's notebook instead, with what is ticked; with none, the one first opened."""
        before, first = self.notebook, self.notebook_list.stored.by_id.get(self.came_from)
        at = self.notebook_list.for_lesson(LessonReference.parse(lesson)) if lesson else StepReference(self.came_from)
        notebook = self.notebook_list.get(at.notebook)
        if before and first and not first.assignment_id and notebook.id != before.id:
            self._carry(first, before, notebook)
        self.param.update(notebook_id=notebook.id, sent=None)
        await self.look()

    def tick(self, notebook_id: str, fingerprint: str, ticked: str) -> None:
        listed = {it.fingerprint for it in self.candidates or ()}
        others = {name: it for name, it in self.notebook_list.get(notebook_id).ticked.items() if name in listed}
        self.notebook_list.stored.write(notebook_id, ticked=others | {fingerprint: ticked == "true"})
        self.sent = None

    def conclude(self, notebook_id: str, text: str) -> None:
        self.notebook_list.conclude(notebook_id, text)
        self.sent = None

    def let_go(self) -> None:
        """Of what was made ready while the conclusion was being written."""
        if not self._turn.locked():
            self._jobs_ahead = self._jobs_ahead.renewed()
            self._ahead, self._ready, self._differences = None, {}, Differences()

    async def send(self) -> None:
        """All of it or none. Sending the same again gives the same receipt."""
        if self.candidates is None:  # The connection has only just come back.
            await self.look()
        async with self._turn:
            notebook, pupil_id, chosen = self.notebook_list.get(self.notebook_id), self._pupil_id, self.chosen
            copy, starts, predictions = self._copy(notebook), self._starts(), self._predictions()
            if self._ahead:
                await asyncio.wait([self._ahead])
            copy = await self._with_items(copy, notebook, chosen, starts, self.session.lasting_jobs)
            copy = replace(
                copy, items=[_predicted(it, predictions.get(it.step, ""), self.session.reader) for it in copy.items]
            )
            if copy.is_empty:
                raise Refusal(
                    "There is nothing to hand in yet. Answer a question, run your machine or write a conclusion."
                )
            sending = pupil_id, copy, notebook.assignment_id, notebook.id, self._differences
            receipt = await self._school.write(["hand-ins", ReceiptsOf(pupil_id)], hand_ins.hand_in, *sending)
            self.receipts.add(receipt)
            now = self.notebook
            self.sent = receipt if now and (now.id, now.conclusion) == (notebook.id, notebook.conclusion) else None

    @property
    def _pupil_id(self) -> int:
        if self.member.pupil is None:
            raise Refusal(JOIN_FIRST)
        return self.member.pupil.id

    def _done_with(self, candidates: list[Candidate]) -> set[str]:
        """What has been handed in. With nothing new, the last hand-in is being sent again, so not that one's work."""
        sent = {it.fingerprint for receipt in self.receipts.own for it in receipt.items}
        if all(it.fingerprint in sent for it in candidates if it.step is not None):
            sent -= {it.fingerprint for receipt in self.earlier[-1:] for it in receipt.items}
        return sent

    def _carry(self, own: Notebook, before: Notebook, after: Notebook) -> None:
        """Own work and its conclusion go with the choice, and none stays with one that was chosen by mistake."""
        stored = self.notebook_list.stored
        brought = {it.fingerprint: True for it in self.chosen if before is own or it.step is None}
        if after is not own:
            stored.write(after.id, ticked={**after.ticked, **brought}, conclusion=after.conclusion or own.conclusion)
        if before is not own and not self.earlier:
            left = {name: it for name, it in before.ticked.items() if name not in brought}
            stored.change(
                before.id, ticked=left, conclusion="" if before.conclusion == own.conclusion else before.conclusion
            )

    @param.depends("receipts.own", watch=True)
    def _follow_receipts(self) -> None:
        """The teacher may have deleted it, or moved it to another pupil."""
        if self.sent and all(it.id != self.sent.id for it in self.receipts.own):
            self.sent = None

    def _place(self, at: StepReference) -> LessonPlace | None:
        with suppress(Refusal):
            return self.notebook_list.place(at)
        return None

    def _records(self) -> list[tuple[LessonStep, Record]]:
        place = self.place
        return list(zip(place.lesson.steps, self.session.state(Progress).records(place), strict=True)) if place else []

    def _last_runs(self, bench: Workbench) -> list[LastRun]:
        """The last of each of its steps; and of the board that is showing, the run before too."""
        found = []
        for at, board in sorted(self.notebook_list.stored.boards.items()):
            place = self._place(at) if at.notebook in (self.notebook_id, self.came_from) else None
            if at.notebook == self.notebook_id or (at.notebook == self.came_from and not (place and place.step.hidden)):
                titles = _LAST_RUNS[: 2 if at == bench.reference else 1]
                about = (place.starter or "", place.step) if place else ("", None)
                runs = [LastRun(at, title, it, *about) for title, it in zip(titles, board.attempts, strict=False)]
                found += runs[::-1]
        return found

    def _starts(self) -> dict[int | None, str]:
        """By step, the design that it began with."""
        place = self.place
        if place is None or place.is_starter or (place.assignment and not place.assignment.has_design):
            return {}
        return {number: step.build for number, step in enumerate(place.lesson.steps)}

    def _predictions(self) -> dict[int | None, str]:
        """By step, its answers from before the run, as a phrase."""
        place, progress = self.place, self.session.state(Progress)
        steps = (self._place(place.reference.at(n)) for n in range(len(place.lesson.steps))) if place else ()
        return {it.number: progress.predictions(it) for it in steps if it}

    def _copy(self, notebook: Notebook) -> NotebookCopy:
        """As it is at the press, but for its items."""
        steps = [step_copy(step, record, self._board(n, step)) for n, (step, record) in enumerate(self._records())]
        if not steps and (build := self._board(0, None)):
            steps = [StepCopy("", "", None, "", build, ())]
        place, units = self.place, self.session.state(Workbench).units_setting
        shown = units.of_class or (place.lesson.units if place else "") or units.chosen
        library = place.library if place else ""
        return NotebookCopy((), self.title_of(notebook.id), notebook.conclusion.strip(), steps, shown, library)

    def _board(self, number: int, step: LessonStep | None) -> str:
        with suppress(KeyError, Refusal):
            design = buildfile.reopened(self.notebook_list.stored.boards[StepReference(self.notebook_id, number)].build)
            return buildfile.dumps(hiding.revealed(design, step) if step else design, indent=None)
        return ""

    async def _with_items(
        self, copy: NotebookCopy, notebook: Notebook, chosen: list[Candidate], starts: dict[int | None, str], jobs: Jobs
    ) -> NotebookCopy:
        items, ready, differences = list[ItemCopy](), self._ready, self._differences
        for candidate in chosen:
            try:
                ready[candidate] = ready.get(candidate) or await jobs.do(candidate.prepare)
            except Refusal as refusal:
                raise Refusal(
                    "“{name}” cannot be handed in, so untick it. {reason}",
                    name=isolated(candidate.title),
                    reason=str(refusal),
                ) from None
            items.append(ItemCopy(ready[candidate], candidate.step, starts.get(candidate.step, "")))
            if sum(it.work.size for it in items) > MOST_MEGABYTES * 1_000_000:
                raise Refusal(
                    "That is over {most} MB, which is too much to hand in. Tick fewer runs.", most=MOST_MEGABYTES
                )
        copy = replace(copy, items=items)
        pairs = await self._school.read(hand_ins.to_compare, self._pupil_id, notebook.assignment_id, copy)
        if not differences.knows(pairs):
            await jobs.do(differences.learn, pairs)
        return copy

    async def _prepare_ahead(self, jobs: Jobs) -> None:
        with suppress(Refusal):  # Sending gives the reason.
            notebook = self.notebook_list.get(self.notebook_id)
            await self._with_items(NotebookCopy(()), notebook, self.chosen[:_MOST_AHEAD], self._starts(), jobs)


def _predicted(item: ItemCopy, answers: str, reader: Reader) -> ItemCopy:
    """A run has its step's answers as they were said to its pupil, and the teacher may read another language."""
    is_of_answers = item.work.prediction == reader.say(answers)
    return item._replace(work=replace(item.work, prediction=answers)) if is_of_answers else item
