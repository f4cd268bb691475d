"""The class database as the server uses it: off the event loop, and followed live by open pages."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, Literal, ParamSpec, TypeVar

from dashboard.classroom import register
from dashboard.store.database import Database

Topic = Literal["classes", "pupils", "names", "hand-ins", "deletion"]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class School:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self._thread = ThreadPoolExecutor(1, "database")  # of its own, so that a hand-in never waits behind a long run
        self._followers: defaultdict[Topic, set[Callable[[], None]]] = defaultdict(set)
        with self._database.transaction(writing=False) as db:
            new = not register.classes(db)
        with self._database.transaction(writing=new) as db:
            register.ensure_a_class(db)
            self.taught = register.current_class(db)
            """The class being taught, as last stored."""
        self.warning = self._database.writing_problem()
        """Why nothing can be stored, as last found; empty if all is well."""

    async def look_again(self) -> str:
        """The warning, if it still holds."""
        if self.warning:
            self.warning = await asyncio.wrap_future(self._thread.submit(self._database.writing_problem))
        return self.warning

    def follow(self, topic: Topic, changed: Callable[[], None]) -> None:
        self._followers[topic].add(changed)

    def unfollow(self, changed: Callable[[], None]) -> None:
        for followers in self._followers.values():
            followers.discard(changed)

    def announce(self, topic: Topic) -> None:
        for changed in list(self._followers[topic]):
            changed()

    async def read(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        def transact() -> _Result:
            with self._database.transaction(writing=False) as db:
                return work(db, *arguments, **named)

        return await asyncio.wrap_future(self._thread.submit(transact))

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
                taught = register.current_class(db)
            self.taught = taught
            loop.call_soon_threadsafe(self.announce, topic)  # even if the page that asked has gone
            if topic == "deletion":
                self._database.wipe_free_space()
            return result

        return await asyncio.wrap_future(self._thread.submit(transact))

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()
