"""Files that pupils have sent, taken in as hand-ins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

import param

import presets
from dashboard.params import chosen_number, held
from dashboard.session.state import State, uses
from dashboard.storage import hand_ins, roster
from dashboard.storage.classes import Class
from dashboard.storage.roster import Pupil
from dashboard.storage.school import ReceiptsOf, Topic
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from learning.classroom.copies import ItemCopy, NotebookCopy
from learning.classroom.fairness import Differences
from model.errors import Refusal
from model.language.messages import Message, Plural, joined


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
    assignment = param.String(doc="The id of that which they answer, if any.")
    new_pupil = param.String()

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.classroom.everyone.values() if self.target and pupil.class_id == self.target.id]

    async def take(self, files: Sequence[tuple[str, bytes]]) -> None:
        target, waiting = self.classroom.shown, {place: WaitingFile(*file) for place, file in enumerate(files, 1)}
        latest = max((it for it in target.assignments if it.is_open), key=lambda it: it.turn, default=None)
        self.param.update(target=target, waiting=waiting, assignment=str(latest.id) if latest else "", open=True)

    def assign(self, place: int, pupil: str) -> None:
        self._change(place, pupil=pupil, problem="")

    async def add_pupil(self) -> None:
        """They are given the first file that has no sender yet."""
        assert self.target is not None
        language = self.session.reader.language
        pupil = await self.classroom.school.write("pupils", _called_or_added, self.target.id, self.new_pupil, language)
        await self.classroom.refresh()
        self.new_pupil = ""
        self.assign(next((place for place, file in self.waiting.items() if not file.pupil), 0), str(pupil.id))

    async def import_all(self) -> None:
        """Each file goes in whole or not at all. Those that fail stay, with the reason."""
        total = Counter[str]()
        pupils, assignment_id = {str(it.id): it.id for it in self.pupils}, chosen_number(self.assignment)
        for place, file in self.waiting.items():
            try:
                if file.pupil not in pupils:
                    raise Refusal("Choose whose file this is.")
                total.update(await self._import(file.content, pupils[file.pupil], assignment_id))
                self.waiting = {other: it for other, it in self.waiting.items() if it is not file}
            except Refusal as refusal:
                self._change(place, problem=str(refusal))
        said = [
            Plural("Imported {count} hand-in.", "Imported {count} hand-ins.", count=total["added"]),
            Message("Runs or trials that were here already: {number}.", number=total["known"])
            if total["known"]
            else "",
        ]
        if self.waiting:
            failed = Plural("{count} file did not go in.", "{count} files did not go in.", count=len(self.waiting))
            raise Refusal(joined([*said, failed]))
        self.open = False
        self.session.say(joined(said))

    async def _import(self, content: bytes, pupil_id: int, assignment_id: int | None) -> dict[str, int]:
        """A file is one hand-in."""
        school, jobs = self.classroom.school, self.session.lasting_jobs
        works, assignment = await jobs.do(work.of_file, content), school.assignment(assignment_id)
        lesson = assignment.lesson if assignment and assignment.has_design and assignment.steps == 1 else None
        items = [ItemCopy(it, start=lesson.steps[0].build if lesson else "") for it in works]
        title, starter = (works[-1].label, works[-1].experiment) if works else ("", "")
        copy = NotebookCopy(items, title, library=starter if starter in presets.NAMES else "")
        compared = await jobs.do(
            Differences().learn, await school.read(hand_ins.to_compare, pupil_id, assignment_id, copy)
        )
        news: list[Topic] = ["hand-ins", ReceiptsOf(pupil_id)]
        added = await school.write(news, hand_ins.take_file, pupil_id, copy, assignment_id, compared)
        return {"added": bool(added), "known": len(works) - added}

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


def _called_or_added(db: Connection, class_id: int, name: str, language: str) -> Pupil:
    return roster.called(db, class_id, name) or roster.add_pupil(db, class_id, name, language=language)
