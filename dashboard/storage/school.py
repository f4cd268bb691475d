"""The classes as the server uses them: followed live by open pages."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Concatenate, Literal, ParamSpec, TypeVar

from dashboard.storage import classes, set_lessons
from dashboard.storage.store import Store
from learning.lessons import lessonfile
from learning.lessons.lesson import Lesson
from model.designs.buildfile import parse_json
from model.errors import Refusal

Topic = Literal["classes", "pupils", "names", "hand-ins", "marks", "predictions", "deletion"]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class School:
    def __init__(self, store: Store) -> None:
        self.store, self.read = store, store.read
        self._database = store.database
        self._followers: defaultdict[Topic, set[Callable[[], None]]] = defaultdict(set)
        with self._database.transaction(writing=False) as db:
            new = not classes.every_class(db)
        with self._database.transaction(writing=new) as db:
            classes.ensure_a_class(db)
            self.taught = classes.current_class(db)
            """The class being taught, as last stored."""
            self.lessons: dict[int, Lesson] = {}
            """Those that are open in it, by id. A set lesson never changes, so each is read once."""
            self._read_lessons(db, self.taught)
        self.warning = self._database.writing_problem()
        """Why nothing can be stored, as last found; empty if all is well."""

    async def look_again(self) -> str:
        """The warning, if it still holds."""
        if self.warning:
            self.warning = await self.store.do(self._database.writing_problem)
        return self.warning

    def follow(self, changed: Callable[[], None], *topics: Topic) -> Callable[[], None]:
        """Returns what ends the following."""
        for topic in topics:
            self._followers[topic].add(changed)

        def unfollow() -> None:
            for topic in topics:
                self._followers[topic].discard(changed)

        return unfollow

    def announce(self, topic: Topic) -> None:
        for changed in list(self._followers[topic]):
            changed()

    async def write(
        self,
        topic: Topic,
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """Do the work in one transaction, which is on the disk when this returns, and tell the topic's followers."""
        loop = asyncio.get_running_loop()

        def transact() -> _Result:
            with self._database.transaction(writing=True) as db:
                result = work(db, *arguments, **named)
                taught = classes.current_class(db)
                self._read_lessons(db, taught)
            self.taught = taught
            loop.call_soon_threadsafe(self.announce, topic)  # even if the page that asked has gone
            return result

        return await (self.store.erase if topic == "deletion" else self.store.do)(transact)

    def _read_lessons(self, db: Connection, taught: classes.Class) -> None:
        found = {}
        for number in (it.id for it in taught.lessons if it.is_open):
            with suppress(Refusal):  # A damaged one must not stop the class.
                found[number] = self.lessons.get(number) or lessonfile.from_data(
                    parse_json(set_lessons.file_of(db, number))
                )
        self.lessons = found
