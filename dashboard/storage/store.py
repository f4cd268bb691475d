"""The database as the server uses it: on a thread of its own, so that the disk never holds up a page."""

import asyncio
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from sqlite3 import Connection, IntegrityError
from typing import Concatenate, ParamSpec, TypeVar

import param

from dashboard.storage.database import Database
from model.errors import Refusal

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_RETRY_SECONDS = 3
_GATHER_SECONDS = 0.05
"""The least time between two flushes, so that a busy class's changes share transactions."""


class Store(param.Parameterized):
    """Work is done in the order of asking, so a read sees every write that was asked for before it."""

    problem = param.String(doc="Why what `later` was given is not on the disk; empty if all is well.")

    def __init__(self, folder: Path) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.database = Database(folder)
        self._thread = ThreadPoolExecutor(1, "database")
        self._lock = threading.Lock()
        self._unwritten: dict[Hashable, tuple[str, Sequence[object]]] = {}
        self._due: asyncio.TimerHandle | None = None
        self._flushed_at = 0.0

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

    def later(self, key: Hashable, statement: str, values: Sequence[object]) -> None:
        """Write without waiting, in place of any unwritten one with this key. A failure is tried until it passes."""
        with self._lock:
            self._unwritten.pop(key, None)
            self._unwritten[key] = statement, values
        self._flush_after(_GATHER_SECONDS)

    async def stored(self) -> None:
        """Wait until all that `later` was given is on the disk, or refuse with the reason."""
        self.problem = await asyncio.wrap_future(self._thread.submit(self._flush))
        if self.problem:
            raise Refusal(self.problem)

    def close(self) -> None:
        if self._due:
            self._due.cancel()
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
        asyncio.wrap_future(self._thread.submit(self._flush)).add_done_callback(self._flushed)

    def _flushed(self, flush: asyncio.Future[str]) -> None:
        self.problem = flush.result()
        if self.problem:
            self._flush_after(_RETRY_SECONDS)

    def _flush(self) -> str:
        """One transaction for all that waits: the slower the disk, the more each one takes in."""
        with self._lock:
            writes, self._unwritten = self._unwritten, {}
        if not writes:
            return ""
        try:
            with self.database.transaction(writing=True) as db:
                for write in writes.values():
                    with suppress(IntegrityError):  # its person has been deleted
                        db.execute(*write)
        except Refusal as refusal:
            with self._lock:
                self._unwritten = {
                    key: it for key, it in writes.items() if key not in self._unwritten
                } | self._unwritten
            return str(refusal)
        return ""
