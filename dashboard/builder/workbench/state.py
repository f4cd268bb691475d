"""The board that a page has open: its design, its undo history and its run."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import param

import presets
from dashboard.builder.workbench.attempt import Attempt, work_out
from dashboard.builder.workbench.boards import Boards
from dashboard.builder.workbench.history import History, edit_of, first_readable, machine_of, setup_of, step_of
from dashboard.builder.workbench.run_memory import RunMemory
from dashboard.params import choice, held
from dashboard.session.jobs import Jobs
from dashboard.session.notebooks import LessonPlace, NotebookList, Progress
from dashboard.session.scheduler import Abandoned
from dashboard.session.session import Notice, Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from dashboard.storage.notebooks import SavedAttempt, SavedBoard, UndoStep
from learning.lessons import hiding, lesson, locks
from learning.lessons.reference import StepReference
from learning.traces.trace import LONGEST_PREDICTION
from model.designs import buildfile, edits
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message, joined
from model.language.reader import isolated
from model.runs.run import Run
from model.simulate import starting
from presets import shown_name

SECRET = Message("This step hides a value, so its runs cannot be kept or exported. Measure it, or use a results table.")
_OPENED = Message("Opened “{name}”")


class Workbench(State):
    units_setting = uses(UnitsSetting)
    notebook_list = uses(NotebookList)
    progress = uses(Progress)
    boards = uses(Boards)
    reference: StepReference = held(
        doc="The notebook and the step whose board it is. Other pages on it share its edits."
    )
    history: History = held()
    place: LessonPlace | None = held(doc="That step, if the notebook is for a lesson.")
    marked: lesson.LessonStep | None = held(doc="A step that is being written. Its locks are drawn, and do not hold.")
    design: Design = held(doc="That of the history's present step.")
    selection: list[str] = held([], doc="The ids of what is selected.")
    editor: str = choice(["", "selection", "design"], doc="What the part editor is open on, if any.")
    prediction = param.String(doc="As typed. A run fixes it.")
    attempt: Attempt | None = held(doc="The one on the board, from the moment that Run is pressed.")
    run: Run | None = held(doc="The attempt's run once it is worked out, at 60 samples a second. See `recall`.")
    playback = param.Bytes(b"", doc="The same, packed for the board, with its log in this page's language.")
    attempts: list[Attempt] = held([], doc="The latest of each of the last two machines, latest first.")
    opened = param.Event(doc="Another board or design has been put on the workbench.")
    wants_prediction = param.Event(doc="Run was pressed before the step's prediction was made.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.jobs = session.jobs.group()
        """Slow work on the present run. An edit or a reset gives it up."""
        self._simulating: asyncio.Task[None] | None = None
        self._offer: Notice | None = None
        self._stored, self._saved = session.locker.notebooks, SavedBoard(())
        self._is_loading = False
        self.left_at = self.notebook_list.with_work(self._stored.place_of(session.browser.page, session.browser.before))
        """Where the page was before it was loaded. That board may have been held back since."""
        self._load(self.left_at)
        self.param.watch(lambda *_: self._store(), ["history", "prediction", "attempt", "attempts"])
        session.watch(self._stored, self._follow_other_pages, "edits")

    @property
    def starter(self) -> str | None:
        return self.place.starter if self.place else None

    @property
    def title(self) -> str:
        """The design's name, for readers."""
        return shown_name(self.design.name)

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

    def why_withheld(self, *, secret: str, unpredicted: str) -> str:
        """For whatever would give away a hidden value or a result: the one of these reasons that holds, if any."""
        if self.has_secret:
            return secret
        return unpredicted if self.progress.awaits_prediction(self.place) else ""

    def shareable(self) -> Design:
        """The design, for a copy that has none of its step's locks."""
        if why := self.why_withheld(
            secret=Message("This step hides a value, so its design would not run the same anywhere else."),
            unpredicted=Message("Make your prediction and run it first. Then you can share this design."),
        ):
            raise Refusal(why)
        return self.design

    def open(self, design: Design, starter: str | None = None, *, said: str = "", fresh: bool = False) -> None:
        """In a notebook of its own; with `fresh`, in a new one. A starter that is set opens as that assignment."""
        starting(design)
        starter = starter if starter in presets.NAMES else None
        if copy := self.notebook_list.lesson_list.set_copy(starter):
            at = self.notebook_list.for_lesson(copy.reference)
            if design == presets.load(starter or ""):
                self.go(at, said=said)
            else:
                self.put_back(design, at, said=said)
        else:
            self.go(self.boards.for_design(design, starter, fresh=fresh), said=said)

    def go(self, reference: StepReference, *, said: str = "") -> None:
        """To a board, as it was left."""
        self.notebook_list.adopt(reference.notebook)
        place, before = self.notebook_list.checked(reference), self.reference
        if place and reference.number > self.progress.furthest(place):
            raise Refusal("Finish this step first.")
        self._load(reference, with_run=False)
        self.param.trigger("opened")
        if reference.notebook != before.notebook:
            self._make_offer(
                said or _OPENED.format(name=isolated(self.title)), Message("Go back"), partial(self.go, before)
            )

    def put_back(self, design: Design, at: StepReference | None, starter: str | None = None, *, said: str = "") -> None:
        """On the board where it was made, as an edit that can be undone. If that has gone, it is opened by itself."""
        if at is None or at.notebook not in self._stored.by_id:
            self.open(design, starter, said=said)
            return
        self.go(at)
        before = self.history.present
        self.change(design)
        if before in self.history.past:
            self.offer_undo(said or _OPENED.format(name=isolated(self.title)))

    def change(self, design: Design, *, same_step: bool = False) -> None:
        """Edit the design. With `same_step` the edit joins the last one's undo step. Renaming it is no step."""
        present, step = self.history.present, step_of(design)
        if step.build == present.build:
            return
        if self.place and (why := _trespass(self.place, design)):
            raise Refusal(why)
        starting(design)
        if edit_of(step) == edit_of(present):
            self._go(self.history.amended(step), design)
        else:
            self._go(self.history.without_future().amended(step) if same_step else self.history.then(step), design)

    def commit(self, edit: edits.Edit, *, same_step: bool = False) -> None:
        """Make an edit, select what it names, and say where it differs from what was asked for."""
        hidden = self.lesson_step.hidden if self.lesson_step else ()  # Their stand-ins say nothing of what is needed.
        edit = edit._replace(follow_ups=tuple(it for it in edit.follow_ups if it.path not in hidden))
        edit = edit.completed(partial(locks.may_set, self.lesson_step))
        self.change(edit.design, same_step=same_step)
        if edit.selected:
            self.select(list(edit.selected))
        if edit.notes:
            self.session.say(joined(edit.notes))

    def select(self, ids: list[str]) -> None:
        known = {thing.id for thing in self.design.things}
        self.selection = [name for name in dict.fromkeys(ids) if name in known]

    def undo(self) -> None:
        self._step_to(range(self.history.position - 1, -1, -1))

    def redo(self) -> None:
        self._step_to(range(self.history.position + 1, len(self.history.steps)))

    def offer_undo(self, text: str) -> None:
        """Say what has just replaced the design, with the way back. The next edit withdraws the offer."""
        self._make_offer(text, Message("Undo"), self.undo)

    async def start(self) -> Run:
        """Run the design, unless it has been. This is `Abandoned` if it is changed or reset meanwhile."""
        if self.attempt is None:
            said = (self._fix_answers() or self.prediction.strip())[:LONGEST_PREDICTION]
            saved = SavedAttempt(secrets.token_hex(8), self.history.present.build, said, time.time())
            self._begin(Attempt.of(saved, self.reference, self.place))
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

    def _make_offer(self, text: str, offer: str, accept: Callable[[], object]) -> None:
        self.session.say(text, offer=offer, accept=accept)
        self._offer = self.session.notice

    def _withdraw_offer(self) -> None:
        if self._offer and self.session.notice is self._offer:
            self.session.notice = None

    def _fix_answers(self) -> str:
        """Returns those that this run fixes. They are kept as a typed prediction is, in the words that were chosen."""
        if (place := self.place) is None:
            return ""
        record = self.progress.of(place)
        try:
            self.progress.run(place, self.prediction.strip()[:LONGEST_PREDICTION])
        except Refusal:
            self.param.trigger("wants_prediction")
            raise
        return "" if record.ran else self.session.reader.say(self.progress.predictions(place))

    @param.depends("notebook_list.revision", watch=True)
    def _follow_notebook(self) -> None:
        """Its lesson may have been set, held, ended, rewritten or deleted."""
        if self._is_loading:
            return
        if not self.boards.can_be_open(self.reference):
            self._load(self.reference, with_run=False)
        elif (place := self.notebook_list.place(self.reference)) != self.place:
            before, self.place = self.lesson_step, place
            if self.lesson_step != before:
                self.reset()

    def _follow_other_pages(self) -> None:
        board = self._stored.boards.get(self.reference)
        if board is None or board is self._saved or self._is_loading:
            return
        self._saved, self._is_loading = board, True
        try:
            if (history := History(board.steps, board.position)) != self.history:
                self._go(history, buildfile.reopened(board.build))
            self.param.update(
                prediction=board.prediction, attempts=self._attempts_of(board, self.reference, self.place)
            )
        finally:
            self._is_loading = False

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
            language = self.session.reader.language
            played = self._in_another_tab() or await jobs.do(work_out, design, self.lesson_step, attempt_id, language)
            run, packed = self._in_another_tab() or played
        except Exception:
            self.reset()
            raise
        assert self.attempt is not None
        if run.notes and self.attempt not in self.attempts:
            self.session.say(joined(run.notes))
        others = [earlier for earlier in self.attempts if earlier.machine != self.attempt.machine]
        self.param.update(run=replace(run, design=self.design), playback=packed, attempts=[self.attempt, *others[:1]])
        self.session.shared(RunMemory).hold(self, "run", "playback")

    def _in_another_tab(self) -> tuple[Run, bytes] | None:
        for it in self.session.shared(RunMemory).holders(Workbench):
            if it._stored is not self._stored:
                continue
            is_alike = it.attempt == self.attempt and it.session.reader.language == self.session.reader.language
            if is_alike and it.run and it.playback and it.lesson_step == self.lesson_step:
                return it.run, it.playback
        return None

    def _step_to(self, positions: range) -> None:
        if (found := first_readable(self.history.steps, positions)) is None:
            return
        history, design = replace(self.history, position=found[0]), found[1]
        if design.name != self.design.name:
            history = history.amended(step_of(design := design.replace(name=self.design.name)))
        self._go(history, design)

    def _go(self, history: History, design: Design) -> None:
        before, step, ids = self.history.present, history.present, {thing.id for thing in design.things}
        changes: dict[str, Any] = {"selection": [name for name in self.selection if name in ids]}
        if setup_of(step) == setup_of(before):
            changes |= self._renamed(step, design)
        else:
            self.jobs = self.jobs.renewed()
            changes |= {"attempt": None, "run": None, "playback": b""}
            if self._prediction_has_had_its_run() and machine_of(step) != machine_of(before):
                changes["prediction"] = ""
        self._withdraw_offer()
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

    def _load(self, reference: StepReference | None, *, with_run: bool = True) -> None:
        self._is_loading = True
        try:
            reference = self.boards.nearest(reference)
            place = self.notebook_list.place(reference)
            board, design = self.boards.saved(reference, place)
            if place:
                self.progress.open(place)
            self._saved, self.jobs = board, self.jobs.renewed()
            self._withdraw_offer()
            attempts = self._attempts_of(board, reference, place)
            self.param.update(
                reference=reference,
                place=place,
                history=History(board.steps, board.position),
                design=design,
                prediction=board.prediction,
                attempts=attempts,
                selection=[],
                attempt=None,
                run=None,
                playback=b"",
            )
            if with_run and attempts and attempts[0].id == board.on_board and attempts[0].step.build == board.build:
                self._begin(attempts[0])
        finally:
            self._is_loading = False
        self._store()

    def _attempts_of(self, board: SavedBoard, at: StepReference, place: LessonPlace | None) -> list[Attempt]:
        known = {(it.id, it.step.build): it for it in self.attempts}
        return [known.get((it.id, it.build)) or Attempt.of(it, at, place) for it in board.attempts]

    def _store(self) -> None:
        if self._is_loading:
            return
        attempts = tuple(SavedAttempt(it.id, it.step.build, it.prediction, it.ran_at) for it in self.attempts)
        history, on_board = self.history, self.attempt.id if self.attempt else None
        before, self._saved = (
            self._saved,
            SavedBoard(history.steps, history.position, self.prediction, attempts, on_board),
        )
        if self._saved != before:
            self._stored.put_board(self.reference, self._saved)
            if self._saved._replace(on_board=None) != before._replace(on_board=None):
                self._stored.note_work(self.reference.notebook)
        else:
            self._saved = before
        locker, browser = self.session.locker, self.session.browser
        # A duplicated tab names a page that is still open.
        self._stored.visit(
            browser.page, self.reference, in_place_of="" if browser.before in locker.pages else browser.before
        )


def _trespass(place: LessonPlace, design: Design) -> str:
    step = place.step
    if not step.has_locks:
        return locks.broken_secret(step, design)
    return locks.broken_lock(step, design) or locks.broken_kit(step, design)
