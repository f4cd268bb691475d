"""One hand-in in full: marking it, moving it, and going on to the next."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import hand_in_list, hand_ins, marks
from dashboard.storage.hand_in_list import HandIn, HandInStep
from dashboard.storage.marks import MarkField
from dashboard.storage.school import ReceiptsOf, Topic
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.grades import mark_value
from dashboard.teacher.hidden_names import masking
from dashboard.teacher.marking.thumbnails import Thumbnail, board_thumbnails, framed, thumbnails
from dashboard.teacher.marking.words import DescribedHandIn, DescribedItem, described, described_item
from learning.lessons import library
from learning.lessons.lesson import Lesson
from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message

_MOST_OFFERED = 6
"""Earlier comments."""


class MarkingBox(NamedTuple):
    hand_in: int
    answer_id: int | None
    """None for the whole."""
    field: MarkField


class Marking(State):
    classroom = uses(Classroom)
    open = param.Boolean()
    number = param.Integer(0, doc="Of the hand-in that is viewed.")
    pile: list[int] = held([], doc="What was listed when it was opened, so that marking does not shift the order.")
    series: list[HandIn] = held([], doc="It, and its pupil's other hand-ins of the same work, oldest first.")
    steps: list[HandInStep] = held([])
    pictures: dict[int, Thumbnail] = held({}, doc="By item.")
    boards: dict[int, Thumbnail] = held({}, doc="By step, of those boards that none of its runs shows.")
    reusable: tuple[list[str], list[str]] = held(([], []), doc="Earlier comments: on the whole, and on an answer.")
    typed: dict[MarkingBox, str] = held({}, doc="Letter for letter, where the store tidies spaces.")
    unstored: dict[MarkingBox, str] = held({}, doc="What the store has refused, and is given again.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("open", "number", "pile")
        follow_gathered(session, self.refresh, "hand-ins", "marks", "names", "deletion")
        session.watch(session, lambda: session.start(self._redraw_pictures()), "reader")

    @property
    def rows(self) -> list[DescribedHandIn]:
        return [described(it, self.classroom) for it in self.series if it.pupil_id in self.classroom.everyone]

    @property
    def viewed(self) -> DescribedHandIn | None:
        return next((row for row in self.rows if row.id == self.number), None)

    @property
    def lesson(self) -> Lesson | None:
        """That of the hand-in which is viewed, for its mark scheme."""
        return self._lesson_of(self._hand_in)

    @property
    def total(self) -> str:
        """The sum of its answers' marks, if there are several and each is a number."""
        given = [
            self._text(MarkingBox(self.number, it.id, "mark")).strip() for step in self.steps for it in step.answers
        ]
        numbers = [it for it in map(mark_value, given) if it is not None]
        return amounts.exact(round(sum(numbers), 10)) if len(numbers) == sum(map(bool, given)) > 1 else ""

    @property
    def earlier_comments(self) -> list[list[str]]:
        """Those of `reusable` that may be shown just now."""
        return [[it for it in comments if self.classroom.masked(it) == it] for comments in self.reusable]

    def items_at(self, step: int | None) -> list[DescribedItem]:
        """With None, those that are of no step."""
        own = (it for it in self._hand_in.items if (it.step if it.step in range(len(self.steps)) else None) == step)
        return [described_item(it, self.classroom) for it in own]

    def text(self, answer_id: int | None, field: MarkField) -> str | None:
        """What a box holds. None if that has a name which is hidden, since editing would lose the name."""
        text = self._text(box := MarkingBox(self.number, answer_id, field))
        return text if box in self.typed or self.classroom.masked(text) == text else None

    async def view(self, hand_in: int, pile: list[int] | None = None) -> None:
        if not await self._go(hand_in):
            raise Refusal(marks.DELETED)
        self.param.update(open=True, pile=self.pile if pile is None else pile)

    async def step(self, by: int) -> None:
        """Past any that have been deleted. After the last, it closes."""
        for box, text in self.unstored.items():
            await self.write(*box, text)
        for number in self.pile[self.place :: by][1:]:
            if await self._go(number):
                return
        if by > 0:
            self.open = False
            self.session.say(Message("That was the last one."))

    @property
    def place(self) -> int:
        """In the pile. An earlier version that is not in it stands in for the one that is."""
        ids = [self.number, *(it.id for it in reversed(self.series))]
        return next((self.pile.index(number) for number in ids if number in self.pile), 0)

    async def write(self, hand_in: int, answer_id: int | None, field: MarkField, text: str) -> None:
        box = MarkingBox(hand_in, answer_id, field)
        self.typed = self.typed | {box: text}
        try:
            await self.classroom.school.write(self._news("marks"), marks.write, *box, text)
        except marks.Deleted:
            pass
        except Refusal:
            self.unstored = self.unstored | {box: text}
            raise
        self.unstored = {other: it for other, it in self.unstored.items() if other != box}

    async def reuse(self, hand_in: int, comment: str) -> None:
        """Add an earlier comment to that on the whole."""
        if hand_in == self.number and comment not in (before := self._text(MarkingBox(hand_in, None, "comment"))):
            await self.write(hand_in, None, "comment", f"{before.rstrip()} {comment}".strip()[: marks.LONGEST_COMMENT])

    async def move(self, hand_in: int, pupil_id: int, assignment_id: int | None) -> None:
        # "names" is for whatever is signed with the old one.
        news: list[Topic] = [*self._news("hand-ins"), ReceiptsOf(pupil_id), "names"]
        await self.classroom.school.write(news, hand_ins.move, hand_in, pupil_id, assignment_id)
        await self.refresh()

    async def delete(self, hand_in: int) -> None:
        await self.classroom.school.write("deletion", hand_ins.delete, hand_in)
        await self.refresh()

    async def refresh(self) -> None:
        if not (self.open and (number := self.number)):
            return
        if not self.series:  # after a lost connection
            self.open = await self._go(number, unless_moved=True) and self.open
            return
        series, steps = await self.classroom.school.read(_read, number)
        if number == self.number:
            self.param.update(series=series, steps=steps, open=self.open and bool(series))

    @property
    def _hand_in(self) -> HandIn:
        return next(it for it in self.series if it.id == self.number)

    def _lesson_of(self, hand_in: HandIn) -> Lesson | None:
        if assignment := self.classroom.school.assignment(hand_in.assignment_id):
            return assignment.lesson
        return library.load(hand_in.library) if hand_in.library in library.NAMES else None

    def _framed(self, hand_in: HandIn, step: int | None, found: Thumbnail) -> Thumbnail:
        steps = lesson.steps if (lesson := self._lesson_of(hand_in)) else ()
        return framed(found, steps[step] if step is not None and step < len(steps) else None)

    async def _pictures_of(self, hand_in: HandIn) -> dict[int, Thumbnail]:
        found = await thumbnails(self.session, [it.id for it in hand_in.items])
        return {it.id: self._framed(hand_in, it.step, found[it.id]) for it in hand_in.items if it.id in found}

    def _news(self, topic: Topic) -> list[Topic]:
        return [topic, *(ReceiptsOf(it.pupil_id) for it in self.series[:1])]

    def _text(self, box: MarkingBox) -> str:
        answers = (it for step in self.steps for it in step.answers if it.id == box.answer_id)
        stored: str = getattr(next(answers, self._hand_in), box.field)
        return self.typed.get(box, self.unstored.get(box, stored))

    async def _go(self, number: int, *, unless_moved: bool = False) -> bool:
        school = self.classroom.school
        (series, steps), comments = await school.read(
            lambda db: (_read(db, number), marks.earlier_comments(db, number))
        )
        if (hand_in := next((it for it in series if it.id == number), None)) is None:
            return False
        pictures = await self._pictures_of(hand_in)
        boards = await self.session.jobs.do(board_thumbnails, [it.copy.build for it in steps], pictures)
        boards = {step: self._framed(hand_in, step, it) for step, it in boards.items()}
        if not unless_moved or number == self.number:
            shown = {"pictures": pictures, "boards": boards, "reusable": tuple(map(self._reusable, comments))}
            self.param.update(number=number, series=series, steps=steps, typed={}, **shown)
        return True

    async def _redraw_pictures(self) -> None:
        if self.open and self.series and (before := self.pictures):
            found = await self._pictures_of(self._hand_in)
            if self.pictures is before:
                self.pictures = found

    def _reusable(self, comments: Sequence[str]) -> list[str]:
        """One that names a pupil suits no other."""
        masked = masking(it.name for it in self.classroom.pupils)
        return [it for it in comments if masked(it) == it][:_MOST_OFFERED]

    @param.depends("classroom.hide_names", watch=True)
    def _put_names_away(self) -> None:
        self.typed = {}


def _read(db: Connection, number: int) -> tuple[list[HandIn], list[HandInStep]]:
    return hand_in_list.versions_of(db, number), hand_in_list.steps_of(db, [number], boards=True).get(number, [])
