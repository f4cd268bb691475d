from datetime import datetime

import param

from dashboard.classroom.listing import HandIn
from dashboard.handing.assignment import Assignment
from dashboard.handing.offers import Kind
from dashboard.handing.receipts import Receipts
from dashboard.handing.state import HandingIn
from dashboard.params import held
from dashboard.pupil.membership import Membership
from dashboard.results.graph_view import GraphView
from dashboard.shell.page import Page
from dashboard.shell.view import View, follows
from dashboard.task import answers
from dashboard.task.figure import SpreadFigure
from dashboard.visit.state import uses
from learning.traces.trace import LONGEST_CONCLUSION


class Strip(View):
    """All that comes from the teacher unasked, and the Hand in buttons."""

    mount = "class-task"
    template = "handing/strip.html"
    always = True
    answers = answers

    assignment = uses(Assignment)
    receipts = uses(Receipts)

    async def hand_in(self, kind: Kind) -> None:
        member = self.visit.state(Membership)
        if member.pupil is None:
            member.asking = True
            return
        await self.visit.state(HandingIn).begin(kind)
        self.page.view(HandInDialog)
        self.reveal("#hand-in")

    async def open_start(self) -> None:
        await self.assignment.open_start()
        self.focus("#run")

    def hide(self) -> None:
        self.assignment.hide()
        self.focus("[role=tab][aria-selected=true]")

    def bring_back(self) -> None:
        self.assignment.bring_back()
        self.reveal("#class-task")
        self.focus("#hide-task")


class HandInDialog(View):
    mount = "hand-in"
    template = "handing/form.html"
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
        elif self.member.pupil and self.handing.offers is None:  # It was open before a lost connection.
            self.visit.start(self.handing.look())


class ClassSpread(View):
    mount = "class-spread"
    template = "handing/spread.html"
    answers = answers

    assignment = uses(Assignment)

    def __init__(self, page: Page) -> None:
        self.figure = SpreadFigure("15px")
        super().__init__(page)

    @follows("assignment.task", "assignment.spread")
    def _draw(self) -> None:
        task = self.assignment.task
        self.figure.show(task, self.assignment.spread)
        if not (task and task.spread_shown):
            self.dismiss("#class-spread")


class ShownGraph(GraphView):
    mount = "shown-graph"
    template = "handing/class-graph.html"

    assignment = uses(Assignment)

    @follows("assignment.graph")
    def _draw(self) -> None:
        if graph := self.assignment.graph:
            self.figure.show(graph.analysis, graph.places)
        else:
            self.dismiss("#shown-graph")


VIEWS = [Strip, HandInDialog, ClassSpread, ShownGraph]
