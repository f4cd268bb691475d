"""The question that is being asked."""

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.session.lessons import LessonPlace
from dashboard.session.state import State, uses

FREE_QUESTION = "What will your machine do?"
FREE_PROMPT = "What do you think will happen?"


class CurrentQuestion(State):
    bench = uses(Workbench)
    set_question = param.String(doc="A teacher's, which is asked in place of a starter's.")

    @property
    def place(self) -> LessonPlace | None:
        place = self.bench.place
        return None if place and place.is_starter and self.set_question else place

    @property
    def question(self) -> str:
        if place := self.place:
            return place.step.title or place.lesson.title
        return self.set_question or FREE_QUESTION

    @property
    def prompt(self) -> str:
        return (self.place and self.place.step.prompt) or FREE_PROMPT
