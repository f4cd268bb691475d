"""Going through a lesson: opening its steps, and answering their questions."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qs

import param

import presets
from dashboard.builder.workbench.boards import blank, start_of
from dashboard.builder.workbench.history import step_of
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.state import CartLab
from dashboard.params import held
from dashboard.session.lessons import GONE
from dashboard.session.notebooks import ENDED, JOIN_FIRST, LessonPlace, NotebookList, Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.table_items import table_at
from dashboard.storage.notebooks import SavedBoard
from learning.lessons import hiding, progress, working
from learning.lessons.locks import may_set
from learning.lessons.progress import CheckedAnswer
from learning.lessons.reference import LessonReference, StepReference
from model.carts import Carts
from model.designs import buildfile
from model.errors import Refusal
from model.language.messages import Message, joined
from model.language.reader import isolated


class LessonPlayer(State):
    bench = uses(Workbench)
    notebook_list = uses(NotebookList)
    progress = uses(Progress)

    went_to_carts = param.Event()
    advice: tuple[StepReference, int, str] | None = held(doc="Why a question could not be checked just now.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._in_cart_lab: LessonPlace | None = None
        with suppress(Refusal):
            self._in_cart_lab = self.notebook_list.in_cart_lab and self.notebook_list.place(
                self.notebook_list.in_cart_lab
            )
        self.notebook_list.opens_lesson = self.resume
        self.bench.param.watch(lambda event: self._follow(event.old, event.new), "place")
        session.watch(session, self._follow_link, "link")
        self._follow_cart_step()
        with suppress(Refusal):
            self._follow(self.bench.left_at and self.notebook_list.place(self.bench.left_at), self.bench.place)
        self._follow_link()

    def start(self, lesson: LessonReference | None) -> None:
        """Where they left off. A starter is as it comes."""
        if lesson and lesson.kind == "library" and lesson.lesson_id in presets.NAMES:
            self.bench.open(presets.load(lesson.lesson_id), lesson.lesson_id)
        else:
            self.resume(self.notebook_list.for_lesson(lesson).notebook)

    def resume(self, notebook_id: str) -> None:
        self.notebook_list.adopt(notebook_id)
        place = self._find(StepReference(notebook_id))
        self.go(place.reference.at(min(progress.last_opened(self.progress.records(place)), place.hold)))

    def go(self, reference: StepReference) -> None:
        place = self._find(reference)
        if reference.number > self.progress.furthest(place):
            raise Refusal("Finish this step first.")
        self._leave_carts()
        if place.step.carts:
            lab = self.session.state(CartLab)
            self._in_cart_lab, self.notebook_list.in_cart_lab = place, reference
            self.progress.open(place)
            lab.set_out(Carts(**{**place.step.carts.values(), **self.progress.of(place).carts}))
            self.param.trigger("went_to_carts")
            return
        stored, is_own = self.notebook_list.stored, self.bench.place is None or self.bench.place.is_starter
        if place.assignment and not place.assignment.has_design and is_own and reference not in stored.boards:
            stored.put_board(reference, SavedBoard((step_of(self.bench.design),)))
        self.bench.go(reference, said=Message("Opened “{name}”", name=isolated(place.lesson.title)))

    def begin_again(self, reference: StepReference) -> None:
        """The board only: answers stay."""
        self.bench.put_back(start_of(self._find(reference)), reference, said=Message("The board is as it began."))

    def leave(self, reference: StepReference) -> None:
        if reference == self.notebook_list.in_cart_lab:
            self._leave_carts()
        else:
            self.bench.open(blank(), said=Message("You have left the lesson. Your work in it is kept."))

    def answer(self, reference: StepReference, question: int, text: str) -> None:
        self.advice = None
        self.progress.answer(self._find(reference), question, text)

    def advice_on(self, reference: StepReference, question: int) -> str:
        return self.advice[2] if self.advice and self.advice[:2] == (reference, question) else ""

    async def check(self, reference: StepReference, question: int) -> None:
        if (place := self._find(reference)).is_ended:
            raise Refusal(ENDED)
        record, found, self.advice = self.progress.of(place), None, None
        if place.step.asked[question].has_formula and not record.is_fixed(place.step, question):
            record.check_given(place.step, question)
            try:
                found = await self._compare(place, question)
            except Refusal as refusal:
                self.advice = reference, question, joined((str(refusal), Message("That was not counted as a try.")))
                return
        place = self._find(reference)  # It may have been ended, or the answer changed, meanwhile.
        if (now := self.progress.of(place)).answer(question) == record.answer(question):
            self.progress.put(place, now.checking(place.step, question, found))

    def uncover(self, reference: StepReference) -> None:
        """In place of a run: for a cart step's result, or in a step that has only a table."""
        if (place := self._find(reference)).step.carts or place.step.is_table_only:
            self.progress.run(place)

    async def _compare(self, place: LessonPlace, question: int) -> CheckedAnswer:
        tables, records = list(self.session.locker.tables), self.progress.records(place)
        board = self.notebook_list.stored.boards.get(place.reference)
        attempts = board.attempts if board and place.step.asked[question].reads else ()

        def compare() -> CheckedAnswer:
            homes = map(place.reference.at, working.table_steps(place.lesson, place.number))
            table = next(filter(None, (table_at(tables, at) for at in homes)), None)
            runs = [hiding.run_of(buildfile.reopened(it.build), place.step) for it in attempts]
            return working.compare(place.lesson, records, place.number, question, working.OwnData(table, runs))

        return await self.session.jobs.do(compare)

    def _find(self, reference: StepReference) -> LessonPlace:
        if (place := self.notebook_list.checked(reference)) is None:
            raise Refusal(GONE)
        return place

    def _leave_carts(self) -> None:
        """Values that are still covered must not be left to be seen."""
        place, self._in_cart_lab = self._in_cart_lab, None
        if is_covered := self.progress.awaits_prediction(place):
            self.session.state(CartLab).set_out(Carts())
        self.notebook_list.in_cart_lab = None
        if place and place.step.carts and not is_covered:
            began, now = place.step.carts.values(), self.session.state(CartLab).inputs
            changed = {name: it for name, it in now.items() if it != began[name] and may_set(place.step, name)}
            self.progress.put(place, replace(self.progress.of(place), carts=changed))

    def _follow_link(self) -> None:
        if names := parse_qs(self.session.link).get("lesson"):
            self.session.link = ""
            try:
                self.start(LessonReference.parse(names[0]))
            except Refusal as refusal:
                self.session.say(str(refusal), problem=True)

    @param.depends("notebook_list.revision", watch=True)
    def _follow_cart_step(self) -> None:
        before, now = self._in_cart_lab, self.notebook_list.cart_place
        if now is None:
            self._leave_carts()
        self._in_cart_lab = now
        self._follow(before, now)

    def _follow(self, before: LessonPlace | None, now: LessonPlace | None) -> None:
        """Say what the teacher has done to the step that was open."""
        if before is None:
            return
        try:
            place = self.notebook_list.place(before.reference)
        except Refusal:
            place = None
        if place is None:
            if before.assignment:
                self.session.say(Message("Your teacher has deleted “{title}”.", title=isolated(before.lesson.title)))
        elif place.number > place.hold:
            if now is None or now.number != place.hold or now.reference.notebook != before.reference.notebook:
                self.session.start(self._go_back(place.reference.at(place.hold)))
            self.session.say(
                Message("Your teacher has brought the class back to step {number}.", number=place.hold + 1)
            )
        elif not self.notebook_list.find(before.reference):
            self.session.say(JOIN_FIRST)
        elif place.is_ended and not before.is_ended:
            self.session.say(
                Message(
                    "Your teacher has ended “{title}”. Your work in it is kept.", title=isolated(place.lesson.title)
                )
            )

    async def _go_back(self, reference: StepReference) -> None:
        """Once the workbench has finished leaving the later step."""
        notice = self.session.notice
        self.go(reference)
        self.session.notice = notice
