"""The hand-ins of the class that is shown, kept in step with the store."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Mapping
from types import MappingProxyType

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_in_list
from dashboard.storage.hand_in_list import HandIn, HandInSummary
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered

_AT_A_TIME = 500
"""Hand-ins in one read. Pupils' writes take their turns between reads."""


class ClassHandIns(State):
    classroom = uses(Classroom)
    by_pupil: Mapping[int, list[HandIn]] | None = held(
        doc="Oldest first; None until read. It is no dict, since Param would compare two of those value by value."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._summaries: dict[int, HandInSummary] = {}
        self._reading = asyncio.Lock()
        follow_gathered(session, self.refresh, "hand-ins", "marks", "pupils", "names", "deletion")

    @property
    def senders(self) -> Counter[int | None]:
        """By assignment, how many pupils have handed it in."""
        return Counter(it for own in (self.by_pupil or {}).values() for it in {sent.assignment_id for sent in own})

    async def refresh(self) -> None:
        """Read again only those pupils whose hand-ins have changed."""
        classroom = self.classroom
        async with self._reading:
            summaries = await classroom.school.read(hand_in_list.summaries, classroom.shown.id)
            if summaries == self._summaries and self.by_pupil is not None:
                return
            found = {pupil: own for pupil, own in (self.by_pupil or {}).items() if pupil in summaries}
            changed = {pupil: it for pupil, it in summaries.items() if it != self._summaries.get(pupil)}
            for batch in _batches(changed):
                found |= await classroom.school.read(hand_in_list.of_pupils, batch)
            self._summaries, self.by_pupil = summaries, MappingProxyType(found)

    @param.depends("classroom.wanted", watch=True)
    def _show_another(self) -> None:
        self.session.start(self.refresh())


def _batches(summaries: dict[int, HandInSummary]) -> Iterator[list[int]]:
    batch, size = list[int](), 0
    for pupil, summary in summaries.items():
        batch.append(pupil)
        if (size := size + summary.hand_ins) >= _AT_A_TIME:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
