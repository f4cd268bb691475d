from datetime import datetime

import param

from dashboard.analysis.results.figures import GraphView
from dashboard.params import held
from dashboard.pupil.hand_in.candidates import Kind
from dashboard.pupil.hand_in.receipts import Receipts
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.hand_in.task import CurrentTask
from dashboard.pupil.predictions import answers
from dashboard.pupil.predictions.figures import SpreadFigure
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.state import uses
from dashboard.storage.hand_in_list import HandIn
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.traces.trace import LONGEST_CONCLUSION


class TaskStrip(View):
    """All that comes from the teacher unasked, and the Hand in buttons."""

    mount = "class-task"
    template = "pupil/hand_in/strip.html"
    always = True
    answers = answers

    current_task = uses(CurrentTask)
    receipts = uses(Receipts)

    async def hand_in(self, kind: Kind) -> None:
        member = self.session.state(Membership)
        if member.pupil is None:
            member.asking = True
            return
        await self.session.state(HandingIn).begin(kind)
        self.page.view(HandInDialog)
        self.reveal("#hand-in")

    async def open_start(self) -> None:
        await self.current_task.open_start()
        self.focus("#run")

    def hide(self) -> None:
        self.current_task.hide()
        self.focus("[role=tab][aria-selected=true]")

    def bring_back(self) -> None:
        self.current_task.bring_back()
        self.reveal("#class-task")
        self.focus("#hide-task")


class HandInDialog(View):
    mount = "hand-in"
    template = "pupil/hand_in/form.html"
    longest_conclusion = LONGEST_CONCLUSION

    handing = uses(HandingIn)
    receipts = uses(Receipts)
    member = uses(Membership)
    fresh: list[int] = held([], doc="The receipts whose replies were news since the dialog was opened.")

    @property
    def replies(self) -> list[HandIn]:
        """Those that are news, and the last to the task in hand unless it has been handed in again."""
        latest = [it for it in self.receipts.own if it.task_id == self.handing.task_id]
        answered = [it for it in latest if it.answered and it.version == latest[-1].version][-1:]
        return [it for it in reversed(self.receipts.own) if it.answered and (it.id in self.fresh or it in answered)]

    @staticmethod
    def time_of(receipt: HandIn) -> float:
        return datetime.fromisoformat(receipt.received_at).timestamp()

    def revise(self, number: int) -> None:
        self.handing.revise(number)
        self.focus("#hand-in-conclusion")

    @param.depends("shown", "receipts.own", "member.pupil", watch=True)
    def _follow(self) -> None:
        if not self.shown:
            self.param.update(fresh=[], refusals={})
        elif self.member.pupil is None:
            self.dismiss("#hand-in")
        elif unread := self.receipts.unread:
            self.fresh = [*self.fresh, *(it.id for it in unread)]
            self.receipts.mark_read()

    @param.depends("shown", watch=True)
    def _follow_showing(self) -> None:
        if not self.shown:
            self.handing.let_go()
        elif self.member.pupil and self.handing.candidates is None:  # It was open before a lost connection.
            self.session.start(self.handing.look())


class ClassSpread(View):
    mount = "class-spread"
    template = "pupil/hand_in/spread.html"
    answers = answers

    current_task = uses(CurrentTask)

    def __init__(self, page: Page) -> None:
        self.figure = SpreadFigure("15px")
        super().__init__(page)

    @follows("current_task.task", "current_task.spread")
    def _draw(self) -> None:
        task = self.current_task.task
        self.figure.show(task, self.current_task.spread)
        if not (task and task.spread_shown):
            self.dismiss("#class-spread")


class ShownGraph(GraphView):
    mount = "shown-graph"
    template = "pupil/hand_in/class-graph.html"

    current_task = uses(CurrentTask)

    @follows("current_task.graph")
    def _draw(self) -> None:
        if graph := self.current_task.graph:
            self.figure.show(graph.analysis, graph.places)
        else:
            self.dismiss("#shown-graph")


VIEWS = [TaskStrip, HandInDialog, ClassSpread, ShownGraph]
