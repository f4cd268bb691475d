import param

from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.session.state import uses
from dashboard.ui.view import View
from learning.lessons import judging, locks, prose
from learning.lessons.reference import StepReference
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_PREDICTION


class _StepView(View):
    """What step.html needs."""

    longest_prediction, longest_answer = LONGEST_PREDICTION, LONGEST_CONCLUSION
    prose, locks, rule_texts = prose, locks, staticmethod(judging.rule_texts)

    player = uses(LessonPlayer)
    progress = uses(Progress)
    notebook_list = uses(NotebookList)

    def go(self, reference: StepReference) -> None:
        self.player.go(reference)


class LessonCard(_StepView):
    mount = "lesson"
    template = "lessons/player/card.html"
    always = True

    bench = uses(Workbench)

    @param.depends("player.went_to_carts", watch=True)
    def _show_carts(self) -> None:
        self.dismiss()
        self.reveal("#cart-step")

    @param.depends("bench.wants_prediction", watch=True)
    def _ask_for_prediction(self) -> None:
        self.focus("#predicting input")


class CartStep(_StepView):
    mount = "cart-step"
    template = "lessons/player/cart-step.html"


VIEWS = [LessonCard, CartStep]
