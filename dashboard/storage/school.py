"""The classes as the server uses them: followed live by open pages."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from sqlite3 import Connection
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from dashboard.storage import classes
from dashboard.storage.assignments import Assignment
from dashboard.storage.classes import Class
from dashboard.storage.store import Store


class ReceiptsOf(NamedTuple):
    """One pupil's hand-ins or marks have changed. A comment is stored as it is typed, so no other page is told."""

    pupil_id: int


Topic = (
    Literal["classes", "pupils", "names", "hand-ins", "marks", "sections", "help", "looking", "deletion"] | ReceiptsOf
)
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
            self.classes = {it.id: it for it in classes.with_assignments(db)}
            """As last stored, oldest first. All are open at once."""
        self.warning = self._database.writing_problem()
        """Why nothing can be stored, as last found; empty if all is well."""

    @property
    def last_shown(self) -> Class:
        return max(self.classes.values(), key=lambda it: it.turn)

    def assignment(self, assignment_id: int | None) -> Assignment | None:
        return next(filter(None, (it.assignment(assignment_id) for it in self.classes.values())), None)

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
        about: Topic | list[Topic],
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """Do the work in one transaction, which is on the disk when this returns, and tell the topics' followers."""
        loop, topics = asyncio.get_running_loop(), about if isinstance(about, list) else [about]

        def transact() -> _Result:
            with self._database.transaction(writing=True) as db:
                result = work(db, *arguments, **named)
                found = self.classes
                if topics[0] not in ("hand-ins", "marks", "sections", "help"):
                    found = {it.id: it for it in classes.with_assignments(db, found.values())}
            self.classes = found
            for topic in topics:
                loop.call_soon_threadsafe(self.announce, topic)  # even if the page that asked has gone
            return result

        return await (self.store.erase if "deletion" in topics else self.store.do)(transact)
