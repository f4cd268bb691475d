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
from learning.lessons.reference import StepReference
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

    def start(self, lesson: StepReference | None) -> None:
        """Where they left off. A shipped lesson that the teacher has set opens as that, with its hold."""
        lesson = lesson and lesson.at(0)
        is_open_starter = lesson and lesson.starter and lesson == self.bench.reference
        copies = (it.reference for it in self.lesson_list.set_lessons if it.copy_of == lesson and not is_open_starter)
        place = self.lesson_list.place(next(copies, lesson) if lesson else None)
        opened = [number for number, record in enumerate(self.progress.records(place)) if record.opened]
        self.go(place.reference.at(min(max(opened, default=0), place.hold)))

    def go(self, reference: StepReference) -> None:
        place, number = self.lesson_list.place(reference), reference.number
        if number > place.hold:
            raise Refusal("Wait here. Your teacher will open the next step.")
        if not 0 <= number <= self.progress.furthest(place):
            raise Refusal("Finish this step first.")
        self._open(place, None if place.is_starter else self.session.locker.note(f"board.{place.reference}"))

    def begin_again(self, reference: StepReference) -> None:
        """The board only: answers stay."""
        self._open(self._find(reference), None)

    def leave(self, reference: StepReference) -> None:
        if reference == self.lesson_list.in_cart_lab:
            self._leave_carts()
        else:
            self.bench.open(Design(ball=Ball(x=120, y=80)), said="You have left the lesson. Your work in it is kept.")

    def answer(self, reference: StepReference, question: int, text: str) -> None:
        place = self._find(reference)
        self.progress.put(place, self.progress.of(place).answering(place.step, question, text))

    def check(self, reference: StepReference, question: int) -> None:
        place = self._find(reference)
        self.progress.put(place, self.progress.of(place).checking(place.step, question))

    def uncover(self, reference: StepReference) -> None:
        """A cart step's result."""
        place = self._find(reference)
        if place.step.carts:
            self.progress.put(place, self.progress.of(place).running(place.step))

    def _find(self, reference: StepReference) -> LessonPlace:
        if (place := self.lesson_list.find(reference)) is None:
            raise Refusal(GONE)
        return place

    def _open(self, place: LessonPlace, kept: list[str] | None) -> None:
        step, lesson = place.step, place.lesson
        self.progress.put(place, replace(self.progress.of(place), opened=True))
        self._leave_carts()
        if step.carts:
            lab = self.session.state(CartLab)
            self.lesson_list.in_cart_lab = place.reference
            lab.set_out(step.carts)
            self.param.trigger("went_to_carts")
            return
        lineage, build = kept or (None, step.build)
        design = hiding.masked(buildfile.reopened(build), step)
        if not place.is_starter and not kept:
            design = design.replace(name=" ".join(lesson.title.split())[:80])
        is_next_door = (
            (before := self.bench.reference) and before.at(0) == place.reference.at(0) and before != place.reference
        )
        self.bench.open(design, place.reference, lineage=lineage)
        if is_next_door:
            self.session.notice = None

    def _leave_carts(self) -> None:
        """Values that are still covered must not be left to be seen."""
        place = self.lesson_list.find(self.lesson_list.in_cart_lab, held_back=True)
        if self.progress.awaits_prediction(place):
            self.session.state(CartLab).set_out(Carts())
        self.lesson_list.in_cart_lab = None

    def _follow_link(self) -> None:
        if names := parse_qs(self.session.link).get("lesson"):
            self.session.link = ""
            try:
                self.start(StepReference.parse(names[0]))
            except Refusal as refusal:
                self.session.say(str(refusal), problem=True)

    @param.depends("bench.history", watch=True)
    def _keep_board(self) -> None:
        step, place = self.bench.history.present, self.bench.place
        if place and not place.is_starter:
            self.session.locker.set_note(f"board.{place.reference}", [step.lineage, step.build])

    @param.depends("lesson_list.set_lessons", watch=True)
    def _obey_hold(self) -> None:
        for reference in (self.lesson_list.in_cart_lab, self.bench.history.present.reference):
            if (place := self.lesson_list.find(reference, held_back=True)) and place.number > place.hold:
                self.go(place.reference.at(place.hold))
                self.session.say(f"Your teacher has brought the class back to step {place.hold + 1}.")
