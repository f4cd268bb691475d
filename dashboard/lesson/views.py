import param

from dashboard.lesson.course import Course
from dashboard.lesson.state import Asking
from dashboard.shelf.state import Progress, Shelf
from dashboard.shell.view import View
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from dashboard.workbench.state import Workbench
from learning.lessons import judging, locks, prose
from learning.lessons.progress import MOST_TRIES
from learning.traces.trace import LONGEST_PREDICTION


class _StepView(View):
    """What step.html needs."""

    longest_prediction, most_tries = LONGEST_PREDICTION, MOST_TRIES
    prose, locks, rule_texts = prose, locks, staticmethod(judging.rule_texts)

    course = uses(Course)
    progress = uses(Progress)
    scale = uses(Scale)
    shelf = uses(Shelf)

    def go(self, ref: str, number: int) -> None:
        self.course.go(ref, number)


class LessonCard(_StepView):
    mount = "lesson"
    template = "lesson/card.html"
    always = True

    bench = uses(Workbench)
    asking = uses(Asking)

    @param.depends("course.went_to_carts", watch=True)
    def _show_carts(self) -> None:
        self.dismiss()
        self.reveal("#cart-step")

    @param.depends("bench.wants_prediction", watch=True)
    def _ask_for_prediction(self) -> None:
        self.focus("#predicting input")


class CartStep(_StepView):
    mount = "cart-step"
    template = "lesson/cart-step.html"


VIEWS = [LessonCard, CartStep]
