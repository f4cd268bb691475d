"""Files that pupils have sent, taken in as hand-ins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

import param

from dashboard.params import held
from dashboard.session.state import State, uses
from dashboard.storage import hand_ins, roster
from dashboard.storage.classes import Class
from dashboard.storage.roster import Pupil
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from learning.classroom.fairness import Differences
from learning.words.wording import counted
from model.errors import Refusal


@dataclass(frozen=True)
class WaitingFile:
    name: str
    content: bytes
    pupil: str = ""
    """The id of its sender, once chosen."""
    problem: str = ""


class HandInImport(State):
    classroom = uses(Classroom)
    open = param.Boolean()
    target: Class | None = held()
    waiting: dict[int, WaitingFile] = held({}, doc="By their places among the files that were chosen, from 1.")
    task = param.String(doc="The id of the task that they answer, if any.")
    new_pupil = param.String()

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.classroom.everyone.values() if self.target and pupil.class_id == self.target.id]

    async def take(self, files: Sequence[tuple[str, bytes]]) -> None:
        target, waiting = self.classroom.shown, {place: WaitingFile(*file) for place, file in enumerate(files, 1)}
        self.param.update(target=target, waiting=waiting, task=str(target.task.id) if target.task else "", open=True)

    def assign(self, place: int, pupil: str) -> None:
        self._change(place, pupil=pupil, problem="")

    async def add_pupil(self) -> None:
        """They are given the first file that has no sender yet."""
        assert self.target is not None
        pupil = await self.classroom.school.write("pupils", _called_or_added, self.target.id, self.new_pupil)
        await self.classroom.refresh()
        self.new_pupil = ""
        self.assign(next((place for place, file in self.waiting.items() if not file.pupil), 0), str(pupil.id))

    async def import_all(self) -> None:
        """Each file goes in whole or not at all. Those that fail stay, with the reason."""
        total = Counter[str]()
        pupils, task = {str(it.id): it.id for it in self.pupils}, int(self.task) if self.task.isdecimal() else None
        for place, file in self.waiting.items():
            try:
                if file.pupil not in pupils:
                    raise Refusal("Choose whose file this is.")
                total.update(await self._import(file.content, pupils[file.pupil], task))
                self.waiting = {other: it for other, it in self.waiting.items() if it is not file}
            except Refusal as refusal:
                self._change(place, problem=str(refusal))
        said = [f"Imported {counted(total['added'], 'hand-in')}."]
        said += [f"Already here: {total['known']}."] if total["known"] else []
        if self.waiting:
            raise Refusal(" ".join([*said, f"{counted(len(self.waiting), 'file')} did not go in."]))
        self.open = False
        self.session.say(" ".join(said))

    async def _import(self, content: bytes, pupil_id: int, task_id: int | None) -> dict[str, int]:
        school, jobs = self.classroom.school, self.session.lasting_jobs
        works = await jobs.do(work.of_file, content)
        compared = await jobs.do(Differences().learn, await school.read(hand_ins.to_compare, pupil_id, works))
        added = await school.write("hand-ins", hand_ins.take_file, pupil_id, works, compared, task_id)
        return {"added": added, "known": len(works) - added}

    def _change(self, place: int, **changes: str) -> None:
        if file := self.waiting.get(place):
            self.waiting = self.waiting | {place: replace(file, **changes)}  # type: ignore[arg-type]

    @param.depends("open", watch=True)
    def _let_go(self) -> None:
        if not self.open:
            self.param.update(waiting={}, new_pupil="")

    @param.depends("classroom.hide_names", watch=True)
    def _put_names_away(self) -> None:
        self.new_pupil = ""


def _called_or_added(db: Connection, class_id: int, name: str) -> Pupil:
    return roster.called(db, class_id, name) or roster.add_pupil(db, class_id, name)
