"""The hand-ins of the class that is shown, kept in step with the store."""

import asyncio
from collections.abc import Iterator, Mapping
from types import MappingProxyType

import param

from dashboard.classroom import listing
from dashboard.classroom.listing import HandIn, Standing
from dashboard.params import held
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.room import Room
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit

_AT_A_TIME = 500
"""Hand-ins in one read. Pupils' writes take their turns between reads."""


class Ledger(State):
    room = uses(Room)
    by_pupil: Mapping[int, list[HandIn]] | None = held(
        doc="Oldest first; None until read. It is no dict, since Param would compare two of those value by value."
    )

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._standings: dict[int, Standing] = {}
        self._reading = asyncio.Lock()
        follow_gathered(visit, self.refresh, "hand-ins", "marks", "pupils", "names", "deletion")

    async def refresh(self) -> None:
        """Read again only those pupils whose hand-ins have changed."""
        room = self.room
        async with self._reading:
            standings = await room.school.read(listing.standings, None if room.every_class else room.shown.id)
            if standings == self._standings and self.by_pupil is not None:
                return
            found = {pupil: own for pupil, own in (self.by_pupil or {}).items() if pupil in standings}
            changed = {pupil: it for pupil, it in standings.items() if it != self._standings.get(pupil)}
            for batch in _batches(changed):
                found |= await room.school.read(listing.of_pupils, batch)
            self._standings, self.by_pupil = standings, MappingProxyType(found)

    @param.depends("room.shown", "room.every_class", watch=True)
    def _show_another(self) -> None:
        self.visit.start(self.refresh())


def _batches(standings: dict[int, Standing]) -> Iterator[list[int]]:
    batch, size = list[int](), 0
    for pupil, standing in standings.items():
        batch.append(pupil)
        if (size := size + standing.hand_ins) >= _AT_A_TIME:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
