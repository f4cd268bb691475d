"""The dialog that shows one hand-in."""

from functools import partial

import param

from dashboard.params import chosen_number
from dashboard.session.state import uses
from dashboard.storage.marks import LONGEST_COMMENT, LONGEST_MARK
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.deleting.views import DeleteDialog
from dashboard.teacher.marking.opening import HandInOpener
from dashboard.teacher.marking.state import Marking
from dashboard.ui.view import View
from learning.lessons import prose, schemes
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import isolated


class MarkingDialog(View):
    mount = "viewing"
    template = "teacher/marking/dialog.html"
    longest_comment, longest_mark = LONGEST_COMMENT, LONGEST_MARK
    isolated, prose, schemes = staticmethod(isolated), prose, schemes

    classroom = uses(Classroom)
    marking = uses(Marking)
    moving = param.Boolean()
    to_pupil = param.String()
    to_assignment = param.String(doc="Empty for none.")

    async def open_in_lab(self, item_id: int) -> None:
        shows_it = await self.session.state(HandInOpener).open_in_lab(item_id)
        self.marking.open = False
        self.reveal(f"#{shows_it}")

    def offer_move(self) -> None:
        if viewed := self.marking.viewed:
            pupil, assignment = str(viewed.hand_in.pupil_id), str(viewed.hand_in.assignment_id or "")
            self.param.update(moving=not self.moving, to_pupil=pupil, to_assignment=assignment)

    async def move(self, hand_in: int) -> None:
        pupil = next((it for it in self.classroom.everyone.values() if str(it.id) == self.to_pupil), None)
        if pupil is None:
            raise Refusal("That pupil has been deleted.")
        await self.marking.move(hand_in, pupil.id, chosen_number(self.to_assignment))
        self.moving = False
        self.focus("#move-hand-in")
        self.session.say(Message("Moved hand-in {number}.", number=hand_in))

    def delete(self, hand_in: int) -> None:
        if viewed := self.marking.viewed:
            self.page.view(DeleteDialog).ask(
                Message("Delete hand-in {number}?", number=hand_in),
                Message(
                    "This removes this hand-in from {pupil} from this computer. It cannot be undone.",
                    pupil=isolated(viewed.who),
                ),
                partial(self.marking.delete, hand_in),
                done=Message("Deleted hand-in {number}.", number=hand_in),
                focus="#class-marking [aria-selected=true]",
            )

    @param.depends("marking.number", "marking.open", watch=True)
    def _put_move_away(self) -> None:
        self.moving = False
