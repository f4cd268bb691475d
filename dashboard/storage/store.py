"""The database as the server uses it: on a thread of its own, so that the disk never holds up a page."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar
from weakref import WeakSet, ref

import param

from dashboard.storage.database import Database
from dashboard.storage.wiping import Wipe
from model.errors import Refusal
from model.language.messages import Message, joined

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_RETRY_SECONDS = 3
_GATHER_SECONDS = 0.05
"""The least time between two flushes, so that a busy class's changes share transactions."""
_log = logging.getLogger(__name__)

SOMETHING_LOST = Message(
    "A change to someone's work could not be stored. The fault is in chainlab, and its log or terminal says more."
)
YOURS_LOST = Message("That could not be stored. The fault is in chainlab, not in your work.")


class _Write(NamedTuple):
    statement: str
    values: Sequence[object]
    asker: ref[asyncio.Task[Any]] | None
    """Weak, or it would keep the asker's page alive."""


class Store(param.Parameterized):
    """Work is done in the order of asking, so a read sees every write that was asked for before it."""

    problem = param.String(doc="Why what `later` was given is not on the disk; empty if all is well.")
    lost = param.Integer(doc="How many such writes were given up since the start, through a fault in chainlab.")

    def __init__(self, folder: Path) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.database = Database(folder)
        self._thread = ThreadPoolExecutor(1, "database")
        self._lock = threading.Lock()
        self._unwritten: dict[Hashable, _Write] = {}
        self._given_up = 0
        self._to_refuse = WeakSet[asyncio.Task[Any]]()
        self._due: asyncio.TimerHandle | None = None
        self._flushed_at = 0.0
        self._wipe, self._wiping = Wipe(self.database), asyncio.Lock()
        self._erasing: set[asyncio.Task[Any]] = set()

    def do(self, work: Callable[[], _Result]) -> asyncio.Future[_Result]:
        """On the database's thread, outside any transaction."""
        if self._unwritten and not self.problem:
            self._thread.submit(self._flush)
        return asyncio.wrap_future(self._thread.submit(work))

    async def read(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        return await self.do(lambda: self._transact(False, lambda db: work(db, *arguments, **named)))

    async def write(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """In one transaction, which is on the disk when this returns."""
        return await self.do(lambda: self._transact(True, lambda db: work(db, *arguments, **named)))

    def erase(self, delete: Callable[[], _Result]) -> asyncio.Future[_Result]:
        """Like `do`, and then wipe the file of all that has been deleted. Only the asker waits for that, if at all."""

        def delete_and_begin() -> _Result:
            result = delete()
            self._wipe = Wipe(self.database)
            return result

        async def finish(deleted: asyncio.Future[_Result]) -> _Result:
            result = await deleted
            try:
                await self.wipe()
            except Refusal as refusal:
                problem = Message(
                    "That is deleted, but scraps of it may stay in the file until chainlab is next started."
                )
                raise Refusal(joined((problem, str(refusal)))) from None
            return result

        task = asyncio.create_task(finish(self.do(delete_and_begin)), context=Context())
        self._erasing.add(task)
        task.add_done_callback(self._erasing.discard)
        return asyncio.shield(task)

    async def wipe(self) -> None:
        """Finish the wipe. A new store begins with one to do, since a crash or a stop may have cut the last short."""
        async with self._wiping:
            while await self.do(lambda: self._wipe.take_turn()):
                pass

    def later(self, key: Hashable, statement: str, values: Sequence[object]) -> None:
        """Write without waiting, in place of any unwritten one with this key.

        If the disk fails, it is tried until it passes. If it is itself at fault, it alone is given up.
        """
        asker = asyncio.current_task()
        with self._lock:
            self._unwritten.pop(key, None)
            self._unwritten[key] = _Write(statement, values, ref(asker) if asker else None)
        self._flush_after(_GATHER_SECONDS)

    async def stored(self) -> None:
        """Wait until all that `later` was given is on the disk, or refuse with the reason.

        A write that was given up refuses only the task that asked for it.
        """
        self._report(await asyncio.wrap_future(self._thread.submit(self._flush)))
        if self.problem:
            raise Refusal(self.problem)
        with self._lock:
            if (asker := asyncio.current_task()) and asker in self._to_refuse:
                self._to_refuse.remove(asker)
                raise Refusal(YOURS_LOST)

    def close(self) -> None:
        if self._due:
            self._due.cancel()
        for task in self._erasing:
            task.cancel()
        self._thread.shutdown()
        self._flush()
        self.database.close()

    def _transact(self, writing: bool, work: Callable[[Connection], _Result]) -> _Result:
        with self.database.transaction(writing=writing) as db:
            return work(db)

    def _flush_after(self, seconds: float) -> None:
        """Counted from the last flush. It has a context of its own, or it would keep the asker's page alive."""
        loop = asyncio.get_running_loop()
        self._due = self._due or loop.call_at(self._flushed_at + seconds, self._flush_now, context=Context())

    def _flush_now(self) -> None:
        self._due, self._flushed_at = None, asyncio.get_running_loop().time()
        flush = asyncio.wrap_future(self._thread.submit(self._flush))
        flush.add_done_callback(lambda _: self._report(flush.result()))

    def _report(self, problem: str) -> None:
        if problem:
            self._flush_after(_RETRY_SECONDS)
        self.param.update(problem=problem, lost=self._given_up)

    def _flush(self) -> str:
        """One transaction for all that waits: the slower the disk, the more each one takes in.

        A transaction that fails is halved until the write at fault stands alone.
        """
        with self._lock:
            writes, self._unwritten = self._unwritten, {}
        count = len(writes)
        while batch := dict(islice(writes.items(), count)):
            try:
                self._execute(batch.values())
            except Refusal as refusal:
                with self._lock:
                    older = {key: it for key, it in writes.items() if key not in self._unwritten}
                    self._unwritten = older | self._unwritten
                return str(refusal)
            except Exception as error:
                if len(batch) > 1:
                    count = len(batch) // 2
                    continue
                if not _is_for_someone_deleted(error):
                    self._give_up(*batch.values())
                count = len(writes)
            for key in batch:
                del writes[key]
        return ""

    def _execute(self, writes: Iterable[_Write]) -> None:
        with self.database.transaction(writing=True) as db:
            for write in writes:
                try:
                    db.execute(write.statement, write.values)
                except sqlite3.IntegrityError as error:
                    if not _is_for_someone_deleted(error):
                        raise

    def _give_up(self, write: _Write) -> None:
        # Not its values: they are a pupil's, and the terminal may be on the projector.
        _log.exception("A change could not be stored: %s", write.statement)
        with self._lock:
            self._given_up += 1
            if asker := write.asker and write.asker():
                self._to_refuse.add(asker)


def _is_for_someone_deleted(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
