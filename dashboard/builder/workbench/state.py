"""A page's design, its undo history and its run."""

import asyncio
import secrets
import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import param

import presets
from dashboard.builder.workbench.history import History, machine_of, setup_of, step_of
from dashboard.builder.workbench.packing import pack_run
from dashboard.builder.workbench.playback import playback
from dashboard.builder.workbench.run_memory import RunMemory
from dashboard.params import choice, held
from dashboard.session.jobs import Jobs
from dashboard.session.lessons import LessonList, LessonPlace, Progress
from dashboard.session.scheduler import Abandoned
from dashboard.session.session import Notice, Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from dashboard.storage.workbenches import SavedWorkbench, UndoStep
from learning.lessons import hiding, lesson, locks
from learning.lessons.reference import StepReference
from learning.traces.trace import LONGEST_PREDICTION
from learning.words.wording import isolated
from model.designs import buildfile, edits
from model.designs.design import Design
from model.errors import Refusal
from model.runs.run import DEFAULT_RATE, STEPS_PER_SECOND, Run
from model.simulate import starting

SECRET = "This step hides a value, so its runs cannot be kept or exported. Measure it, or use a results table."
_MOST_FULL_RATE_SECONDS = 1500
"""Parts × seconds up to which every step is sampled for the page. Larger runs have the rate of the evidence."""


@dataclass(frozen=True)
class Attempt:
    """A press of Run. A design always gives the same run, so this is all that has to be kept of one."""

    id: str
    step: UndoStep
    prediction: str
    ran_at: float
    has_secret: bool = False
    """Whether its step hides a value. Its design alone would then give another run."""

    @cached_property
    def design(self) -> Design:
        return buildfile.reopened(self.step.build)

    @cached_property
    def machine(self) -> str:
        return machine_of(self.step)


class Workbench(State):
    units_setting = uses(UnitsSetting)
    lesson_list = uses(LessonList)
    progress = uses(Progress)
    history: History = held()
    place: LessonPlace | None = held(doc="The step of a lesson that the design belongs to, if any.")
    marked: lesson.LessonStep | None = held(doc="A step that is being written. Its locks are drawn, and do not hold.")
    design: Design = held(doc="That of the history's present step.")
    selection: list[str] = held([], doc="The ids of what is selected.")
    editor: str = choice(["", "selection", "design"], doc="What the part editor is open on, if any.")
    prediction = param.String(doc="As typed. A run fixes it.")
    attempt: Attempt | None = held(doc="The one on the board, from the moment that Run is pressed.")
    run: Run | None = held(doc="The attempt's run once it is worked out, at 60 samples a second. See `recall`.")
    playback = param.Bytes(b"", doc="The same, packed for the board.")
    attempts: list[Attempt] = held([], doc="The latest of each of the last two machines, latest first.")
    opened = param.Event(doc="Another design has been put on the workbench.")
    wants_prediction = param.Event(doc="Run was pressed before the step's prediction was made.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.jobs = session.jobs.group()
        """Slow work on the present run. An edit or a reset gives it up."""
        self._simulating: asyncio.Task[None] | None = None
        self._undo_offer: Notice | None = None
        self._resume(session.locker.workbenches.find(session.browser.page, session.browser.before))
        self._store()
        self.param.watch(lambda *_: self._store(), ["history", "prediction", "attempt", "attempts"])

    @property
    def starter(self) -> str | None:
        return self.reference.starter if self.reference else None

    @property
    def reference(self) -> StepReference | None:
        return self.place.reference if self.place else None

    @property
    def lesson_step(self) -> lesson.LessonStep | None:
        return self.place.step if self.place else None

    @property
    def has_secret(self) -> bool:
        return bool(self.place and self.place.step.hidden)

    @property
    def true_design(self) -> Design:
        """With its hidden values, so never for this person's own page unless they are the teacher."""
        return hiding.revealed(self.design, self.place.step) if self.place else self.design

    def open(
        self, design: Design, reference: StepReference | None = None, *, lineage: str | None = None, said: str = ""
    ) -> None:
        """Put another design on the workbench, as a step that can be undone. `lineage` goes on with a draft."""
        starting(design)
        place = self.lesson_list.find(reference)
        reference = place.reference if place and not _trespass(place, design) else None
        self._go(self.history.then(step_of(design, reference, lineage)), design)
        self.param.trigger("opened")
        self.offer_undo(said or f"Opened {isolated(design.name)}")

    def change(self, design: Design, *, same_step: bool = False) -> None:
        """Edit the design. With `same_step` the edit joins the last one's undo step. A new name is no step."""
        present = self.history.present
        step = step_of(design, self.reference, present.lineage)
        if step.build == present.build:
            return
        if self.place and (why := _trespass(self.place, design)):
            raise Refusal(why)
        starting(design)
        if setup_of(step) == setup_of(present):
            self._go(self.history.amended(step), design)
        else:
            self._go(self.history.without_future().amended(step) if same_step else self.history.then(step), design)

    def commit(self, edit: edits.Edit, *, same_step: bool = False) -> None:
        """Make an edit, select what it names, and say where it differs from what was asked for."""
        self.change(edit.design, same_step=same_step)
        if edit.selected:
            self.select(list(edit.selected))
        if edit.notes:
            self.session.say(self.units_setting.units.restated(" ".join(edit.notes)))

    def select(self, ids: list[str]) -> None:
        known = {thing.id for thing in self.design.things}
        self.selection = [name for name in dict.fromkeys(ids) if name in known]

    def undo(self) -> None:
        if self.history.past:
            self._step_to(self.history.position - 1)

    def redo(self) -> None:
        if self.history.future:
            self._step_to(self.history.position + 1)

    def offer_undo(self, text: str) -> None:
        """Say what has just replaced the design, with the way back. The next edit withdraws the offer."""
        self.session.say(text, offer="Undo", accept=self.undo)
        self._undo_offer = self.session.notice

    async def start(self) -> Run:
        """Run the design, unless it has been. This is `Abandoned` if it is changed or reset meanwhile."""
        if self.attempt is None:
            said = (self._fix_answers() or self.prediction.strip())[:LONGEST_PREDICTION]
            self._begin(Attempt(secrets.token_hex(8), self.history.present, said, time.time(), self.has_secret))
        self.recall()
        assert self._simulating is not None
        await asyncio.shield(self._simulating)
        if self.run is None:
            raise Abandoned
        return self.run

    def recall(self) -> None:
        """Begin to work the attempt's run out again, if `RunMemory` has let go of it."""
        if self.attempt and self._simulating and self._simulating.done() and not (self.run and self.playback):
            self._begin(self.attempt)
            self.param.update(run=None, playback=b"")
        self.session.shared(RunMemory).use(self, "run")

    async def evidence(self) -> Run:
        """The same, to be kept or exported with its design."""
        if self.has_secret:
            raise Refusal(SECRET)
        return await self.start()

    def reset(self) -> None:
        """Back to the starting design. The attempt stays among `attempts`."""
        self.jobs = self.jobs.renewed()
        self.param.update(attempt=None, run=None, playback=b"")

    async def set_ending(self, seconds: float | None = None, through_goal: bool | None = None) -> None:
        """It is the same machine, so one that has been run is run again."""
        had_run = self.attempt is not None
        self.change(self.design.with_ending(seconds, through_goal))
        if had_run:
            await self.start()

    def _fix_answers(self) -> str:
        """Returns those that this run fixes."""
        if (place := self.place) is None:
            return ""
        record, step = self.progress.of(place), place.step
        try:
            self.progress.put(place, record.running(step))
        except Refusal:
            self.param.trigger("wants_prediction")
            raise
        asked = () if record.ran else enumerate(step.asked)
        return "; ".join(record.answer(number) for number, it in asked if it.when == "before")

    @param.depends("lesson_list.set_lessons", "lesson_list.own", watch=True)
    def _follow_lessons(self) -> None:
        place, before = self._place_of(self.history.present), self.lesson_step
        if place != self.place:
            self.place = place
            if self.lesson_step != before:
                self.reset()

    def _place_of(self, step: UndoStep) -> LessonPlace | None:
        place = self.lesson_list.find(step.reference)
        return self.place if place == self.place else place

    @param.depends("place", watch=True)
    def _follow_place(self) -> None:
        self.units_setting.of_lesson = self.place.lesson.units if self.place else ""

    def _begin(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self._simulating = asyncio.create_task(self._simulate(self.jobs, self.design, attempt.id))
        self._simulating.add_done_callback(lambda task: task.cancelled() or task.exception())
        self.session.keep_until_done(self._simulating)

    async def _simulate(self, jobs: Jobs, design: Design, attempt_id: str) -> None:
        try:
            jobs.check_wanted()
            played = self._in_another_tab() or await jobs.do(_played, design, self.lesson_step, attempt_id)
            run, packed = self._in_another_tab() or played
        except Exception:
            self.reset()
            raise
        assert self.attempt is not None
        if run.notes and self.attempt not in self.attempts:
            self.session.say(self.units_setting.units.restated(" ".join(run.notes)))
        others = [earlier for earlier in self.attempts if earlier.machine != self.attempt.machine]
        self.param.update(run=replace(run, design=self.design), playback=packed, attempts=[self.attempt, *others[:1]])
        self.session.shared(RunMemory).hold(self, "run", "playback")

    def _in_another_tab(self) -> tuple[Run, bytes] | None:
        for it in self.session.shared(RunMemory).holders(Workbench):
            if it.run and it.playback and it.attempt == self.attempt and it.lesson_step == self.lesson_step:
                return it.run, it.playback
        return None

    def _step_to(self, position: int) -> None:
        history = replace(self.history, position=position)
        step, design = history.present, buildfile.loads(history.present.build)
        if step.lineage == self.history.present.lineage and design.name != self.design.name:
            design = design.replace(name=self.design.name)
            history = history.amended(step_of(design, step.reference, step.lineage))
        self._go(history, design)

    def _go(self, history: History, design: Design) -> None:
        before, step = self.history.present, history.present
        same_work = step.lineage == before.lineage
        ids = {thing.id for thing in design.things} if same_work else set()
        changes: dict[str, Any] = {"selection": [name for name in self.selection if name in ids]}
        if same_work and setup_of(step) == setup_of(before):
            changes |= self._renamed(step, design)
        else:
            self.jobs = self.jobs.renewed()
            changes |= {"attempt": None, "run": None, "playback": b""}
            if not same_work or (self._prediction_has_had_its_run() and machine_of(step) != machine_of(before)):
                changes["prediction"] = ""
        if self._undo_offer and self.session.notice is self._undo_offer:
            self.session.notice = None
        if (place := self._place_of(step)) is not self.place:
            changes["place"] = place
        self.param.update(history=history, design=design, **changes)

    def _renamed(self, step: UndoStep, design: Design) -> dict[str, Any]:
        if self.attempt is None:
            return {}
        attempt = replace(self.attempt, step=step)
        attempts = [attempt if earlier.id == attempt.id else earlier for earlier in self.attempts]
        return {"attempt": attempt, "attempts": attempts, "run": self.run and replace(self.run, design=design)}

    def _prediction_has_had_its_run(self) -> bool:
        latest = self.attempt or next(iter(self.attempts), None)
        if latest is None or latest.prediction != self.prediction.strip():
            return False
        return latest.machine == machine_of(self.history.present)

    def _resume(self, bench: SavedWorkbench | None) -> None:
        first = presets.load(presets.NAMES[0])
        self.param.update(history=History((step_of(first, StepReference("library", presets.NAMES[0])),)), design=first)
        self.place = self._place_of(self.history.present)
        if bench is None:
            return
        history = History(bench.steps, bench.position)
        try:
            design = buildfile.loads(history.present.build)
        except Refusal as refusal:
            self.session.say(f"Your last design could not be opened. {refusal}", problem=True)
            return
        stored = bench.about.get("attempts", [])
        attempts = [Attempt(name, UndoStep.of_row(*step), *rest) for name, step, *rest in stored]
        self.param.update(history=history, design=design, attempts=attempts, place=self._place_of(history.present))
        self.prediction = bench.about.get("prediction", "")
        if attempts and attempts[0].id == bench.about.get("on_board") and attempts[0].has_secret == self.has_secret:
            self._begin(attempts[0])

    def _store(self) -> None:
        about = {
            "prediction": self.prediction,
            "attempts": [(it.id, it.step.as_row(), it.prediction, it.ran_at, it.has_secret) for it in self.attempts],
            "on_board": self.attempt and self.attempt.id,
        }
        locker, browser = self.session.locker, self.session.browser
        # A duplicated tab names a page that is still open.
        outdated = "" if browser.before in locker.pages else browser.before
        locker.workbenches.put(
            browser.page, SavedWorkbench(self.history.steps, self.history.position, about), in_place_of=outdated
        )


def _trespass(place: LessonPlace, design: Design) -> str:
    step = place.step
    if not step.has_locks:
        return locks.broken_secret(step, design)
    return locks.broken_lock(step, design) or locks.broken_kit(step, design)


def _played(design: Design, step: lesson.LessonStep | None, attempt_id: str) -> tuple[Run, bytes]:
    rate = STEPS_PER_SECOND if len(design.parts) * design.seconds <= _MOST_FULL_RATE_SECONDS else DEFAULT_RATE
    run = hiding.run_of(design, step, rate)
    return run if rate == DEFAULT_RATE else run.thinned(DEFAULT_RATE), pack_run(playback(run) | {"id": attempt_id})
