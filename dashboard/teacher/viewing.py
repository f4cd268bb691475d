"""The dialog that shows one hand-in."""

from functools import partial

import param

from dashboard.classroom.marks import LONGEST_COMMENT, LONGEST_MARK
from dashboard.shell.view import View
from dashboard.teacher.deleting import Deleting
from dashboard.teacher.marking import Marking
from dashboard.teacher.opening import Opening
from dashboard.teacher.room import Room
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from learning.words.wording import isolated
from model.errors import Refusal


class Viewing(View):
    mount = "viewing"
    template = "teacher/viewing.html"
    longest_comment, longest_mark = LONGEST_COMMENT, LONGEST_MARK
    isolated = staticmethod(isolated)

    room = uses(Room)
    scale = uses(Scale)
    marking = uses(Marking)
    moving = param.Boolean()
    to_pupil = param.String()
    to_task = param.String(doc="Empty for none.")

    async def open_in_lab(self, hand_in: int) -> None:
        shows_it = await self.visit.state(Opening).open_in_lab(hand_in)
        self.marking.open = False
        self.reveal(f"#{shows_it}")

    def offer_move(self) -> None:
        if viewed := self.marking.viewed:
            pupil, task = str(viewed.hand_in.pupil_id), str(viewed.hand_in.task_id or "")
            self.param.update(moving=not self.moving, to_pupil=pupil, to_task=task)

    async def move(self, hand_in: int) -> None:
        pupil = next((it for it in self.room.everyone.values() if str(it.id) == self.to_pupil), None)
        if pupil is None:
            raise Refusal("That pupil has been deleted.")
        await self.marking.move(hand_in, pupil.id, int(self.to_task) if self.to_task.isdecimal() else None)
        self.moving = False
        self.focus("#move-hand-in")
        self.visit.say(f"Moved hand-in {hand_in}.")

    def delete(self, hand_in: int) -> None:
        if viewed := self.marking.viewed:
            self.page.view(Deleting).ask(
                f"Delete hand-in {hand_in}?",
                f"This removes this hand-in from {isolated(viewed.who)} from this computer. It cannot be undone.",
                partial(self.marking.delete, hand_in),
                done=f"Deleted hand-in {hand_in}.",
                focus="#class-work [aria-selected=true]",
            )

    @param.depends("marking.number", "marking.open", watch=True)
    def _put_move_away(self) -> None:
        self.moving = False
