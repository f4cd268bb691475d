"""A pupil's receipts, with the teacher's replies. They are only ever taken from what is on the disk."""

from collections.abc import Callable, Iterable
from sqlite3 import Connection

import param

from dashboard.params import held
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_in_list, marks
from dashboard.storage.hand_in_list import HandIn, MarkedAnswer
from dashboard.storage.school import ReceiptsOf, School


class Receipts(State):
    member = uses(Membership)
    own: list[HandIn] = held([], doc="Oldest first.")
    marked_answers: dict[int, list[MarkedAnswer]] = held({}, doc="By receipt.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self._unfollow: Callable[[], None] = lambda: None
        session.at_close.callback(lambda: self._unfollow())
        self._follow_member()

    @property
    def unread(self) -> list[HandIn]:
        return [it for it in self.own if it.is_marked and it.revision > it.read_revision]

    def of(self, assignment_id: int | None, notebook_id: str | None = None) -> list[HandIn]:
        return [it for it in self.own if it.series == (assignment_id or notebook_id)]

    def mark_read(self, shown: Iterable[HandIn]) -> None:
        read = {it.id for it in shown} & {it.id for it in self.unread}
        for receipt in (it for it in self.own if it.id in read):
            marks.note_read(self._school.store, receipt.id, receipt.revision)
        if read:
            self.own = [it._replace(read_revision=it.revision) if it.id in read else it for it in self.own]

    def add(self, receipt: HandIn) -> None:
        self.own = sorted([*(it for it in self.own if it.id != receipt.id), receipt])

    async def refresh(self) -> None:
        pupil = self.member.pupil
        own, answers = await self._school.read(_read, pupil.id) if pupil else ([], {})
        if pupil == self.member.pupil and (own, answers) != (self.own, self.marked_answers):
            self.param.update(own=own, marked_answers=answers)

    @param.depends("member.pupil", watch=True)
    def _follow_member(self) -> None:
        self._unfollow()
        if self.member.pupil:
            self._unfollow = self._school.follow(self._look_soon, ReceiptsOf(self.member.pupil.id), "deletion")
        self._look_soon()

    def _look_soon(self) -> None:
        self.session.start(self.refresh())


def _read(db: Connection, pupil_id: int) -> tuple[list[HandIn], dict[int, list[MarkedAnswer]]]:
    own = hand_in_list.of_pupil(db, pupil_id)
    found = hand_in_list.steps_of(db, [it.id for it in own if it.marked_answers])
    marked = {n: [it for step in steps for it in step.answers if it.comment or it.mark] for n, steps in found.items()}
    return own, marked
