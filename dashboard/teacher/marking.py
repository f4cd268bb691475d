"""One hand-in in full: answering it, moving it, and going on to the next."""

from sqlite3 import Connection
from typing import Literal

import param

from dashboard.classroom import handins, marks
from dashboard.classroom.listing import HandIn
from dashboard.params import held
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.room import Room
from dashboard.teacher.thumbnails import Thumbnail, thumbnails
from dashboard.teacher.words import Described, described
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from model.errors import Refusal

Field = Literal["comment", "mark"]
_SETTERS = {"comment": marks.set_comment, "mark": marks.set_mark}


class Marking(State):
    room = uses(Room)
    open = param.Boolean()
    number = param.Integer(0, doc="Of the hand-in that is viewed.")
    pile: list[int] = held([], doc="What was listed when it was opened, so that marking does not shift the order.")
    series: list[HandIn] = held([], doc="It, and its pupil's other hand-ins for the same task, oldest first.")
    thumbnail: Thumbnail = held({})
    typed: dict[tuple[int, Field], str] = held({}, doc="Letter for letter, where the store tidies spaces.")
    unstored: dict[tuple[int, Field], str] = held({}, doc="What the store has refused, and is given again.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.remember_for_page("open", "number", "pile")
        follow_gathered(visit, self.refresh, "hand-ins", "marks", "names", "deletion")

    @property
    def rows(self) -> list[Described]:
        return [described(it, self.room) for it in self.series if it.pupil_id in self.room.everyone]

    @property
    def viewed(self) -> Described | None:
        return next((row for row in self.rows if row.id == self.number), None)

    def text(self, field: Field) -> str | None:
        """What its box holds. None if that has a name which is hidden, since editing would lose the name."""
        stored = next(getattr(it, field) for it in self.series if it.id == self.number)
        key = self.number, field
        text = self.unstored.get(key, stored)
        return self.typed.get(key, text if self.room.masked(text) == text else None)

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
            self.visit.say("That was the last one.")

    @property
    def place(self) -> int:
        """In the pile. An earlier version that is not in it stands in for the one that is."""
        ids = [self.number, *(it.id for it in reversed(self.series))]
        return next((self.pile.index(number) for number in ids if number in self.pile), 0)

    async def write(self, hand_in: int, field: Field, text: str) -> None:
        key = hand_in, field
        self.typed = self.typed | {key: text}
        try:
            await self.room.school.write("marks", _SETTERS[field], hand_in, text)
        except Refusal as refusal:
            if str(refusal) != marks.DELETED:
                self.unstored = self.unstored | {key: text}
                raise
        self.unstored = {other: it for other, it in self.unstored.items() if other != key}

    async def move(self, hand_in: int, pupil_id: int, task_id: int | None) -> None:
        await self.room.school.write("hand-ins", handins.move, hand_in, pupil_id, task_id)
        self.room.school.announce("names")  # whatever is signed with the old one
        await self.refresh()

    async def delete(self, hand_in: int) -> None:
        await self.room.school.write("deletion", handins.delete, hand_in)
        await self.refresh()

    async def refresh(self) -> None:
        if not (self.open and (number := self.number)):
            return
        series = await self.room.school.read(_series, number)
        thumbnail = self.thumbnail or (await thumbnails(self.visit, [number])).get(number, {})
        if number == self.number:
            self.param.update(series=series, thumbnail=thumbnail, open=self.open and bool(series))

    async def _go(self, number: int) -> bool:
        found = await thumbnails(self.visit, [number])
        series = await self.room.school.read(_series, number)
        if found and series:
            self.param.update(number=number, series=series, thumbnail=found[number], typed={})
        return bool(found and series)

    @param.depends("room.hide_names", watch=True)
    def _put_names_away(self) -> None:
        self.typed = {}


def _series(db: Connection, number: int) -> list[HandIn]:
    sender = db.execute("SELECT pupil_id FROM hand_ins WHERE id = ?", [number]).fetchone()
    own = handins.of_pupil(db, sender[0]) if sender else []
    series = next((it.series for it in own if it.id == number), None)
    return [it for it in own if it.series == series]
