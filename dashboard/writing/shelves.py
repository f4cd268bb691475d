"""The library of lessons, and what can be done with a whole one."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import param

from dashboard.lesson.course import Course
from dashboard.params import held
from dashboard.shelf.state import Progress, Shelf
from dashboard.shell.files import File, Upload, download
from dashboard.shell.page import Page
from dashboard.shell.view import View
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from dashboard.workbench.playback import drawing
from dashboard.writing.state import Writer
from learning.exports.filenames import file_name
from learning.lessons import hiding, judging, lessonfile, library, locks, prose
from learning.lessons.checking import finished
from learning.lessons.exports import steps_done
from learning.lessons.lesson import Lesson, Step
from learning.words.wording import isolated
from model.errors import Refusal
from model.units import BY_NAME, Units

AGES = range(8, 19)


def things_of(step: Step) -> list[dict[str, Any]]:
    return [] if step.carts else list(drawing(hiding.masked(step.design, step))["things"])


class Card(NamedTuple):
    ref: str
    lesson: Lesson
    things: list[dict[str, Any]]


@cache
def _shipped() -> list[Card]:
    return [Card(name, library.load(name), things_of(library.load(name).steps[0])) for name in library.NAMES]


class Worksheet(View):
    mount = "worksheet"
    template = "writing/worksheet.html"
    prose, locks, rule_texts, things_of = prose, locks, staticmethod(judging.rule_texts), staticmethod(things_of)

    scale = uses(Scale)
    lesson: Lesson | None = held()

    @property
    def units(self) -> Units:
        return BY_NAME.get(self.lesson.units if self.lesson else "", self.scale.units)


class WholeLessons(View):
    """What the library and the writer's tab both offer."""

    shelf = uses(Shelf)
    writer = uses(Writer)

    async def export(self, ref: str) -> None:
        lesson = await self._finished(ref)
        await download(self.page, file_name(f"lesson {lesson.title}", ".json"), lessonfile.dumps(lesson))

    async def print(self, ref: str) -> None:
        self.page.view(Worksheet).lesson = await self._finished(ref)
        await self.page.redrawn()
        self.page.cue("print-worksheet")

    async def preview(self, ref: str, number: int = 0) -> None:
        """Afresh, as a pupil would find it."""
        await self._finished(ref)
        self.visit.state(Progress).forget(self.shelf.place(ref))
        self.visit.state(Course).go(ref, number)

    async def _finished(self, ref: str) -> Lesson:
        return await self.visit.errands.do(finished, self.shelf.place(ref).lesson)


class Shelves(WholeLessons):
    mount = "lessons-body"
    template = "writing/library.html"
    ages = AGES

    course = uses(Course)
    progress = uses(Progress)
    age = param.String()
    topic = param.String()
    shipped: list[Card] = held([])

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(self, self.take, accept=".json,application/json", megabytes=lessonfile.LARGEST_FILE / 1e6)
        self.visit.start(self._load())

    @property
    def own(self) -> list[Card]:
        """Latest first."""
        cards = []
        for item in reversed(self.shelf.own if self.shown else []):
            data = item.about.get("lesson", {})
            lesson = Lesson(item.name, (), ages=tuple(data.get("ages", ())), topics=tuple(data.get("topics", ())))
            cards.append(Card(f"own-{item.id}", lesson, []))
        return cards

    @property
    def topics(self) -> list[str]:
        return sorted({topic for card in (*self.shipped, *self.own) for topic in card.lesson.topics}, key=str.casefold)

    def wanted(self, cards: list[Card]) -> list[Card]:
        def suits(lesson: Lesson) -> bool:
            is_of_age = (
                not (self.age.isdecimal() and lesson.ages) or lesson.ages[0] <= int(self.age[:3]) <= lesson.ages[-1]
            )
            return is_of_age and self.topic in ("", *lesson.topics)

        return [card for card in cards if suits(card.lesson)]

    def done(self, ref: str) -> int:
        with suppress(Refusal):
            place = self.shelf.place(ref)
            return steps_done(place.lesson, self.progress.records(place))
        return 0

    def write(self) -> None:
        self.writer.begin()
        self._show_writer()

    def edit(self, ref: str) -> None:
        self.writer.open(ref.removeprefix("own-"))
        self._show_writer()

    def copy(self, ref: str) -> None:
        lesson = self.shelf.place(ref).lesson
        title = f"{lesson.title[: lessonfile.LONGEST['title'] - 7]} (copy)"
        self.edit(self.shelf.write(replace(lesson, title=title)))

    def remove(self, ref: str) -> None:
        self.visit.locker.remove(ref.removeprefix("own-"))
        self.visit.say("It is under Recently removed, in My builds.")

    async def take(self, files: list[File]) -> None:
        lesson = await self.visit.errands.do(lessonfile.loads, files[0].content)
        data = lessonfile.to_data(lesson)
        if not any(item.about.get("lesson") == data for item in self.shelf.own):
            self.shelf.write(lesson)
        self.param.update(age="", topic="")
        self.visit.say(f"{isolated(lesson.title)} is in My lessons.")

    def _show_writer(self) -> None:
        self.dismiss()
        self.page.cue("writing")

    async def _load(self) -> None:
        self.shipped = await self.visit.errands.do(_shipped)
