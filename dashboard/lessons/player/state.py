"""Going through a lesson: opening its steps, and answering their questions."""

from dataclasses import replace
from urllib.parse import parse_qs

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.carts.state import CartLab
from dashboard.session.lessons import GONE, LessonList, LessonPlace, Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.lessons import hiding
from model.carts import Carts
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball


class LessonPlayer(State):
    bench = uses(Workbench)
    lesson_list = uses(LessonList)
    progress = uses(Progress)

    went_to_carts = param.Event()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.watch(session, self._follow_link, "link")
        self._follow_link()
        self._obey_hold()

    def start(self, ref: str) -> None:
        """Where they left off. A shipped lesson that the teacher has set opens as that, with its hold."""
        set_as = next(
            (it for it in self.lesson_list.set_lessons if it.source == ref and ref != self.bench.starter), None
        )
        place = self.lesson_list.place(set_as.ref if set_as else ref)
        opened = [number for number, record in enumerate(self.progress.records(place)) if record.opened]
        self.go(place.ref, min(max(opened, default=0), place.hold))

    def go(self, ref: str, number: int) -> None:
        place = self.lesson_list.place(ref, number)
        if number > place.hold:
            raise Refusal("Wait here. Your teacher will open the next step.")
        if not 0 <= number <= self.progress.furthest(place):
            raise Refusal("Finish this step first.")
        self._open(place, None if place.is_starter else self.session.locker.note(f"board.{place.origin}"))

    def begin_again(self, origin: str) -> None:
        """The board only: answers stay."""
        self._open(self._find(origin), None)

    def leave(self, origin: str) -> None:
        if origin == self.lesson_list.cart_origin:
            self._leave_carts()
        else:
            self.bench.open(Design(ball=Ball(x=120, y=80)), said="You have left the lesson. Your work in it is kept.")

    def answer(self, origin: str, question: int, text: str) -> None:
        place = self._find(origin)
        self.progress.put(place, self.progress.of(place).answering(place.step, question, text))

    def check(self, origin: str, question: int) -> None:
        place = self._find(origin)
        self.progress.put(place, self.progress.of(place).checking(place.step, question))

    def uncover(self, origin: str) -> None:
        """A cart step's result."""
        place = self._find(origin)
        if place.step.carts:
            self.progress.put(place, self.progress.of(place).running(place.step))

    def _find(self, origin: str) -> LessonPlace:
        if (place := self.lesson_list.find(origin)) is None:
            raise Refusal(GONE)
        return place

    def _open(self, place: LessonPlace, kept: list[str] | None) -> None:
        step, lesson = place.step, place.lesson
        self.progress.put(place, replace(self.progress.of(place), opened=True))
        self._leave_carts()
        if step.carts:
            lab = self.session.state(CartLab)
            self.lesson_list.cart_origin = place.origin
            lab.set_out(step.carts)
            self.param.trigger("went_to_carts")
            return
        lineage, build = kept or (None, step.build)
        design = hiding.masked(buildfile.reopened(build), step)
        if not place.is_starter and not kept:
            design = design.replace(name=" ".join(lesson.title.split())[:80])
        is_next_door = self.bench.place and self.bench.place.ref == place.ref and self.bench.origin != place.origin
        self.bench.open(design, place.origin, lineage=lineage)
        if is_next_door:
            self.session.notice = None

    def _leave_carts(self) -> None:
        """Values that are still covered must not be left to be seen."""
        place = self.lesson_list.find(self.lesson_list.cart_origin, held_back=True)
        if self.progress.awaits_prediction(place):
            self.session.state(CartLab).set_out(Carts())
        self.lesson_list.cart_origin = ""

    def _follow_link(self) -> None:
        if ref := parse_qs(self.session.link).get("lesson"):
            self.session.link = ""
            try:
                self.start(ref[0])
            except Refusal as refusal:
                self.session.say(str(refusal), problem=True)

    @param.depends("bench.history", watch=True)
    def _keep_board(self) -> None:
        step, place = self.bench.history.present, self.bench.place
        if place and not place.is_starter:
            self.session.locker.set_note(f"board.{place.origin}", [step.lineage, step.build])

    @param.depends("lesson_list.set_lessons", watch=True)
    def _obey_hold(self) -> None:
        for origin in (self.lesson_list.cart_origin, self.bench.history.present.starter):
            if (place := self.lesson_list.find(origin, held_back=True)) and place.number > place.hold:
                self.go(place.ref, place.hold)
                self.session.say(f"Your teacher has brought the class back to step {place.hold + 1}.")
