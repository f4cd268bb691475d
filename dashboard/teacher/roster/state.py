"""The shown class's pupils, as the teacher looks after them."""

from sqlite3 import Connection

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import deleting, hand_in_list, people, roster
from dashboard.storage.roster import Pupil
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from model.errors import Refusal


class Roster(State):
    classroom = uses(Classroom)

    hand_ins: dict[int, int] = held({}, doc="How many, by pupil.")
    passes: dict[int, str] = held({}, doc="By pupil. There are none while names are hidden.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        follow_gathered(session, self.refresh, "pupils", "names", "hand-ins", "deletion")

    def find(self, pupil_id: int) -> Pupil:
        if pupil_id not in self.classroom.everyone:
            raise Refusal("That pupil has been deleted.")
        return self.classroom.everyone[pupil_id]

    async def rename(self, pupil_id: int, name: str) -> None:
        await self.classroom.school.write("names", roster.rename_pupil, pupil_id, name)
        await self.classroom.refresh()

    async def reset_pass(self, pupil_id: int) -> None:
        await self.classroom.school.write("names", roster.reset_pass, pupil_id, self.session.reader.language)
        await self.refresh()

    async def merge(self, kept_id: int, gone_id: int) -> None:
        await self.classroom.school.write("deletion", roster.merge_pupils, kept_id, gone_id)
        self.classroom.school.announce("hand-ins")
        await self.classroom.refresh()

    async def delete(self, pupil_id: int) -> None:
        await deleting.pupil(self.classroom.school, pupil_id)

    async def refresh(self) -> None:
        hand_ins, passes = await self.classroom.school.read(_read, self.classroom.shown.id)
        self.param.update(hand_ins=hand_ins, passes={} if self.classroom.hide_names else passes)

    @param.depends("classroom.hide_names", watch=True)
    def _hide(self) -> None:
        self.passes = {}
        self._look_again()

    @param.depends("classroom.shown", watch=True)
    def _look_again(self) -> None:
        self.session.start(self.refresh())


def _read(db: Connection, class_id: int) -> tuple[dict[int, int], dict[int, str]]:
    counts = {pupil_id: it.hand_ins for pupil_id, it in hand_in_list.summaries(db, class_id).items()}
    return counts, people.passes_of_pupils(db, [pupil.id for pupil in roster.pupils(db, class_id)])
