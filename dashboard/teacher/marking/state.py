"""One hand-in in full: answering it, moving it, and going on to the next."""

from typing import Literal

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_ins, marks
from dashboard.storage.hand_in_list import HandIn
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.marking.thumbnails import Thumbnail, thumbnails
from dashboard.teacher.marking.words import DescribedHandIn, described
from model.errors import Refusal

Field = Literal["comment", "mark"]
_SETTERS = {"comment": marks.set_comment, "mark": marks.set_mark}


class Marking(State):
    classroom = uses(Classroom)
    open = param.Boolean()
    number = param.Integer(0, doc="Of the hand-in that is viewed.")
    pile: list[int] = held([], doc="What was listed when it was opened, so that marking does not shift the order.")
    series: list[HandIn] = held([], doc="It, and its pupil's other hand-ins for the same task, oldest first.")
    thumbnail: Thumbnail = held({})
    typed: dict[tuple[int, Field], str] = held({}, doc="Letter for letter, where the store tidies spaces.")
    unstored: dict[tuple[int, Field], str] = held({}, doc="What the store has refused, and is given again.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("open", "number", "pile")
        follow_gathered(session, self.refresh, "hand-ins", "marks", "names", "deletion")

    @property
    def rows(self) -> list[DescribedHandIn]:
        return [described(it, self.classroom) for it in self.series if it.pupil_id in self.classroom.everyone]

    @property
    def viewed(self) -> DescribedHandIn | None:
        return next((row for row in self.rows if row.id == self.number), None)

    def text(self, field: Field) -> str | None:
        """What its box holds. None if that has a name which is hidden, since editing would lose the name."""
        stored = next(getattr(it, field) for it in self.series if it.id == self.number)
        key = self.number, field
        text = self.unstored.get(key, stored)
        return self.typed.get(key, text if self.classroom.masked(text) == text else None)

    async def view(self, hand_in: int, pile: list[int] | None = None) -> None:
        if not await self._go(hand_in):
            raise Refusal(marks.DELETED)
        self.param.update(open=True, pile=self.pile if pile is None else pile)

    async def step(self, by: int) -> None:
        """Past any that have been deleted. After the last, it closes."""
        for (hand_in, field), text in self.unstored.items():
            await self.write(hand_in, field, text)
        for number in self.pile[self.place :: by][1:]:
            if await self._go(number):
                return
        if by > 0:
            self.open = False
            self.session.say("That was the last one.")

    @property
    def place(self) -> int:
        """In the pile. An earlier version that is not in it stands in for the one that is."""
        ids = [self.number, *(it.id for it in reversed(self.series))]
        return next((self.pile.index(number) for number in ids if number in self.pile), 0)

    async def write(self, hand_in: int, field: Field, text: str) -> None:
        key = hand_in, field
        self.typed = self.typed | {key: text}
        try:
            await self.classroom.school.write("marks", _SETTERS[field], hand_in, text)
        except Refusal as refusal:
            if str(refusal) != marks.DELETED:
                self.unstored = self.unstored | {key: text}
                raise
        self.unstored = {other: it for other, it in self.unstored.items() if other != key}

    async def move(self, hand_in: int, pupil_id: int, task_id: int | None) -> None:
        await self.classroom.school.write("hand-ins", hand_ins.move, hand_in, pupil_id, task_id)
        self.classroom.school.announce("names")  # whatever is signed with the old one
        await self.refresh()

    async def delete(self, hand_in: int) -> None:
        await self.classroom.school.write("deletion", hand_ins.delete, hand_in)
        await self.refresh()

    async def refresh(self) -> None:
        if not (self.open and (number := self.number)):
            return
        series = await self.classroom.school.read(hand_ins.versions_of, number)
        thumbnail = self.thumbnail or (await thumbnails(self.session, [number])).get(number, {})
        if number == self.number:
            self.param.update(series=series, thumbnail=thumbnail, open=self.open and bool(series))

    async def _go(self, number: int) -> bool:
        found = await thumbnails(self.session, [number])
        series = await self.classroom.school.read(hand_ins.versions_of, number)
        if found and series:
            self.param.update(number=number, series=series, thumbnail=found[number], typed={})
        return bool(found and series)

    @param.depends("classroom.hide_names", watch=True)
    def _put_names_away(self) -> None:
        self.typed = {}
