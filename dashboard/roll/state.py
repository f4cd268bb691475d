"""The shown class's pupils, as the teacher looks after them."""

from sqlite3 import Connection

import param

from dashboard.classroom import listing, register
from dashboard.classroom.register import Pupil
from dashboard.params import held
from dashboard.store import people
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.room import Room
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from model.errors import Refusal


class Roll(State):
    room = uses(Room)

    hand_ins: dict[int, int] = held({}, doc="How many, by pupil.")
    passes: dict[int, str] = held({}, doc="By pupil. There are none while names are hidden.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        follow_gathered(visit, self.refresh, "pupils", "names", "hand-ins", "deletion")

    def find(self, pupil_id: int) -> Pupil:
        if pupil_id not in self.room.everyone:
            raise Refusal("That pupil has been deleted.")
        return self.room.everyone[pupil_id]

    async def rename(self, pupil_id: int, name: str) -> None:
        await self.room.school.write("names", register.rename_pupil, pupil_id, name)
        await self.room.refresh()

    async def reset_pass(self, pupil_id: int) -> None:
        await self.room.school.write("names", register.reset_pass, pupil_id)
        await self.refresh()

    async def merge(self, kept_id: int, gone_id: int) -> None:
        await self.room.school.write("deletion", register.merge_pupils, kept_id, gone_id)
        self.room.school.announce("hand-ins")
        await self.room.refresh()

    async def delete(self, pupil_id: int) -> None:
        await self.room.school.write("deletion", register.delete_pupil, pupil_id)

    async def refresh(self) -> None:
        hand_ins, passes = await self.room.school.read(_read, self.room.shown.id)
        self.param.update(hand_ins=hand_ins, passes={} if self.room.hide_names else passes)

    @param.depends("room.hide_names", watch=True)
    def _hide(self) -> None:
        self.passes = {}
        self._look_again()

    @param.depends("room.shown", watch=True)
    def _look_again(self) -> None:
        self.visit.start(self.refresh())


def _read(db: Connection, class_id: int) -> tuple[dict[int, int], dict[int, str]]:
    counts = {pupil_id: it.hand_ins for pupil_id, it in listing.standings(db, class_id).items()}
    return counts, people.passes_of_pupils(db, [pupil.id for pupil in register.pupils(db, class_id)])
