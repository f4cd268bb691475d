"""The library: the blank board, the starters and the lessons."""

import json
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import param

import presets
from dashboard.builder.saved_builds.state import Opener
from dashboard.lessons.authoring.pictures import picture_of
from dashboard.lessons.authoring.views import LessonActions
from dashboard.lessons.player.state import LessonPlayer
from dashboard.params import held
from dashboard.session.notebooks import NotebookList
from dashboard.session.state import uses
from dashboard.ui.files import File, Upload
from dashboard.ui.page import Page
from learning.lessons import finding, lessonfile, library
from learning.lessons.lesson import Lesson
from learning.lessons.reference import LessonReference
from learning.lessons.texts import for_editing
from model.language.messages import Message
from model.language.reader import isolated
from model.pausing import paced

AGES = range(8, 19)
FIRST_STARTERS = 4
"""With the blank board, they fill the top row."""
_COPY = Message("{title} (copy)")


class Card(NamedTuple):
    reference: LessonReference
    lesson: Lesson
    picture: str
    """For a `design-picture`; empty for carts."""


@cache
def _shipped() -> list[Card]:
    cards = []
    for name in paced(library.NAMES):
        lesson = library.load(name)
        picture = "" if lesson.steps[0].carts else json.dumps(picture_of(lesson.steps[0]), separators=(",", ":"))
        cards.append(Card(LessonReference("library", name), lesson, picture))
    return cards


class LibraryView(LessonActions):
    mount = "lessons-body"
    template = "lessons/library/library.html"
    ages = AGES

    player = uses(LessonPlayer)
    notebook_list = uses(NotebookList)
    opener = uses(Opener)
    words = param.String()
    age = param.String()
    topic = param.String()
    shipped: list[Card] = held([])
    chosen: Card | None = held(doc="The one whose page for teachers is open.")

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
            cards.append(Card(LessonReference("own", item.id), lesson, ""))
        return cards

    @property
    def topics(self) -> list[str]:
        """As they are said, so that a teacher's own "Energie" and the library's are one."""
        said = {self.reader.say(topic) for card in (*self.shipped, *self.own) for topic in card.lesson.topics}
        return sorted(said, key=str.casefold)

    @property
    def is_searching(self) -> bool:
        return bool(self.words.strip() or self.age or self.topic)

    @property
    def shelves(self) -> tuple[list[Card], list[Card], list[Card]]:
        """A first-timer's starters, the lessons, and the other starters."""
        found = self.wanted(self.shipped)
        starters = [it for it in found if it.reference.lesson_id in presets.NAMES]
        first = 0 if self.is_searching else FIRST_STARTERS
        return starters[:first], [it for it in found if it.reference.lesson_id not in presets.NAMES], starters[first:]

    def wanted(self, cards: list[Card]) -> list[Card]:
        age = int(self.age[:3]) if self.age.isdecimal() else None
        return [it for it in cards if finding.suits(it.lesson, self.reader, age, self.topic, self.words)]

    def read_about(self, reference: LessonReference) -> None:
        self.chosen = next(it for it in self.shipped if it.reference == reference)
        self.focus("#back-to-library")

    def go_back(self) -> None:
        card, self.chosen = self.chosen, None
        if card:
            self.focus(f'#shelves [data-key="{card.reference}"] .for-teachers')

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
        # One that was stored by an earlier release differs in its version alone.
        data, current = lessonfile.to_data(lesson), {"version": lessonfile.VERSION}
        if not any(item.about.get("lesson", {}) | current == data for item in self.lesson_list.own):
            self.lesson_list.write(lesson)
        self.param.update(words="", age="", topic="")
        self.session.say(Message("{title} is in My lessons.", title=isolated(lesson.title)))

    @param.depends("shown", watch=True)
    def _start_afresh(self) -> None:
        """So that the blank board and the first starters are always at the top."""
        if not self.shown:
            self.param.update(words="", age="", topic="", chosen=None)

    def _show_writer(self) -> None:
        self.dismiss()
        self.page.cue("writing")

    async def _load(self) -> None:
        self.shipped = await self.session.jobs.do(_shipped)


VIEWS = [LibraryView]
