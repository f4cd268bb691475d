"""The library of lessons."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import param

from dashboard.lessons.authoring.views import LessonActions, things_of
from dashboard.lessons.player.state import LessonPlayer
from dashboard.params import held
from dashboard.session.notebooks import NotebookList
from dashboard.session.state import uses
from dashboard.ui.files import File, Upload
from dashboard.ui.page import Page
from learning.lessons import lessonfile, library
from learning.lessons.lesson import Lesson
from learning.lessons.reference import LessonReference
from learning.lessons.texts import for_editing
from learning.words.wording import isolated
from model.language.messages import Message

AGES = range(8, 19)
_COPY = Message("{title} (copy)")


class Card(NamedTuple):
    reference: LessonReference
    lesson: Lesson
    things: list[dict[str, Any]]


@cache
def _shipped() -> list[Card]:
    return [
        Card(LessonReference("library", name), library.load(name), things_of(library.load(name).steps[0]))
        for name in library.NAMES
    ]


class LibraryView(LessonActions):
    mount = "lessons-body"
    template = "lessons/library/library.html"
    ages = AGES

    player = uses(LessonPlayer)
    notebook_list = uses(NotebookList)
    age = param.String()
    topic = param.String()
    shipped: list[Card] = held([])

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(self, self.take, accept=".json,application/json", megabytes=lessonfile.LARGEST_FILE / 1e6)
        self.session.start(self._load())

    @property
    def own(self) -> list[Card]:
        """Latest first."""
        cards = []
        for item in reversed(self.lesson_list.own if self.shown else []):
            data = item.about.get("lesson", {})
            lesson = Lesson(item.name, (), ages=tuple(data.get("ages", ())), topics=tuple(data.get("topics", ())))
            cards.append(Card(LessonReference("own", item.id), lesson, []))
        return cards

    @property
    def topics(self) -> list[str]:
        """As they are said, so that a teacher's own "Energie" and the library's are one."""
        said = {self.reader.say(topic) for card in (*self.shipped, *self.own) for topic in card.lesson.topics}
        return sorted(said, key=str.casefold)

    def wanted(self, cards: list[Card]) -> list[Card]:
        def suits(lesson: Lesson) -> bool:
            is_of_age = (
                not (self.age.isdecimal() and lesson.ages) or lesson.ages[0] <= int(self.age[:3]) <= lesson.ages[-1]
            )
            return is_of_age and self.topic in ("", *map(self.reader.say, lesson.topics))

        return [card for card in cards if suits(card.lesson)]

    def write(self) -> None:
        self.writer.begin()
        self._show_writer()

    def edit(self, reference: LessonReference) -> None:
        self.writer.open(reference.lesson_id)
        self._show_writer()

    def copy(self, reference: LessonReference) -> None:
        lesson = for_editing(self.lesson_list.lesson(reference), self.reader)
        room = lessonfile.LONGEST["title"] - len(self.reader.say(_COPY.format(title="")))
        title = self.reader.say(_COPY.format(title=lesson.title[:room]))
        self.edit(LessonReference("own", self.lesson_list.write(replace(lesson, title=title))))

    def remove(self, reference: LessonReference) -> None:
        self.session.locker.remove(reference.lesson_id)
        self.session.say(Message("It is under Recently removed, in My builds."))

    async def take(self, files: list[File]) -> None:
        lesson = await self.session.jobs.do(lessonfile.loads, files[0].content)
        data = lessonfile.to_data(lesson)
        if not any(item.about.get("lesson") == data for item in self.lesson_list.own):
            self.lesson_list.write(lesson)
        self.param.update(age="", topic="")
        self.session.say(Message("{title} is in My lessons.", title=isolated(lesson.title)))

    def _show_writer(self) -> None:
        self.dismiss()
        self.page.cue("writing")

    async def _load(self) -> None:
        self.shipped = await self.session.jobs.do(_shipped)


VIEWS = [LibraryView]
