"""A pupil's receipts, with the teacher's replies. They are only ever taken from what is on the disk."""

import asyncio
import zlib

import param

from dashboard.params import held
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_in_list, hand_ins
from dashboard.storage.hand_in_list import HandIn, HandInSummary
from dashboard.storage.school import School


class _Summaries:
    """One read tells every pupil's page whose hand-ins have changed, since a comment is stored as it is typed."""

    _reading: asyncio.Task[dict[int, HandInSummary]] | None = None

    def latest(self, school: School) -> asyncio.Task[dict[int, HandInSummary]]:
        if self._reading is None:
            self._reading = asyncio.create_task(school.read(hand_in_list.summaries, school.taught.id))
            asyncio.get_running_loop().call_soon(setattr, self, "_reading", None)
        return self._reading


class Receipts(State):
    member = uses(Membership)
    own: list[HandIn] = held([], doc="Oldest first.")
    seen: dict[str, int] = held({}, doc="By a receipt's number, a checksum of the reply that was last shown.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self._summary: HandInSummary | None = None
        self.remember("receipts", "seen")
        session.at_close.callback(self._school.follow(self._marked, "marks", "deletion"))
        self._follow_member()

    @property
    def unread(self) -> list[HandIn]:
        return [it for it in self.own if it.answered and self.seen.get(str(it.id)) != _checksum(it)]

    def mark_read(self) -> None:
        if self.unread:
            self.seen = {str(it.id): _checksum(it) for it in self.own if it.answered}

    def add(self, receipt: HandIn) -> None:
        self.own = sorted([*(it for it in self.own if it.id != receipt.id), receipt])

    async def refresh(self) -> None:
        pupil = self.member.pupil
        own = await self._school.read(hand_ins.of_pupil, pupil.id) if pupil else []
        if pupil == self.member.pupil and own != self.own:
            self.own = own

    @param.depends("member.pupil", watch=True)
    def _follow_member(self) -> None:
        self.session.start(self.refresh())

    def _marked(self) -> None:
        if self.member.pupil:
            self.session.start(
                self._catch_up(self.member.pupil.id, self.session.shared(_Summaries).latest(self._school))
            )

    async def _catch_up(self, pupil_id: int, summaries: asyncio.Task[dict[int, HandInSummary]]) -> None:
        summary = (await asyncio.shield(summaries)).get(pupil_id)
        if summary != self._summary or (self.own and not summary):
            self._summary = summary
            await self.refresh()


def _checksum(receipt: HandIn) -> int:
    return zlib.crc32(repr((receipt.comment, receipt.mark)).encode())
