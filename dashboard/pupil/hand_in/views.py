from typing import Literal

import param

from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.hand_in.receipts import Receipts
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList
from dashboard.session.state import uses
from dashboard.ui.view import View
from learning.lessons import prose
from learning.traces.trace import LONGEST_CONCLUSION


class HandInButtons(View):
    mount = "hand-in-from-lesson"
    template = "pupil/hand_in/buttons.html"
    always = True

    async def hand_in(self, where: Literal["board", "carts", "table"]) -> None:
        """The notebook of the board, of the cart lab or of the open results table."""
        state = self.session.state
        if (member := state(Membership)).pupil is None:
            member.asking = True
            return
        at, table = state(Workbench).reference, state(ResultsTables).item
        if where == "carts":
            at = state(NotebookList).cart_lab
        elif where == "table" and table and table.at and table.at.notebook in self.session.locker.notebooks.by_id:
            at = table.at
        await self.page.view(HandInDialog).open(at.notebook)


class HandInDialog(View):
    mount = "hand-in"
    template = "pupil/hand_in/form.html"
    longest_conclusion, prose = LONGEST_CONCLUSION, prose

    handing = uses(HandingIn)
    receipts = uses(Receipts)
    member = uses(Membership)
    lesson_list = uses(LessonList)
    notebook_list = uses(NotebookList)

    async def open(self, notebook_id: str) -> None:
        await self.handing.begin(notebook_id)
        self.reveal("#hand-in")

    @param.depends("shown", "receipts.own", "member.pupil", "handing.notebook_id", watch=True)
    def _follow(self) -> None:
        if not self.shown:
            self.refusals = {}
        elif self.member.pupil is None:
            self.dismiss("#hand-in")
        else:
            self.receipts.mark_read(self.handing.earlier)

    @param.depends("shown", watch=True)
    def _follow_showing(self) -> None:
        if not self.shown:
            self.handing.let_go()
        elif self.member.pupil and self.handing.candidates is None:  # It was open before a lost connection.
            self.session.start(self.handing.look())


VIEWS = [HandInButtons, HandInDialog]
