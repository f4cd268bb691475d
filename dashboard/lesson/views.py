from dashboard.lesson.state import Lesson
from dashboard.shell.view import View
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from dashboard.workbench.state import Workbench
from learning.traces.trace import LONGEST_PREDICTION


class LessonCard(View):
    mount = "lesson"
    template = "lesson/card.html"
    always = True
    longest_prediction = LONGEST_PREDICTION

    bench = uses(Workbench)
    scale = uses(Scale)
    lesson = uses(Lesson)


VIEWS = [LessonCard]
