"""Slow work as a page sees it: awaited, reported on, and given up when it is no longer wanted."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from dashboard.session.scheduler import Abandoned, Job, Requester, Scheduler

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

SHOW_PROGRESS_AFTER = 0.5
_FIRST_LOOK, _LOOK_EVERY = SHOW_PROGRESS_AFTER / 16, 0.25

progress_listener: ContextVar[Callable[[float | None], None] | None] = ContextVar("progress_listener", default=None)
"""Of the action that is under way."""


class Jobs:
    """Some of one person's slow work, which is given up together. Use it from the event loop only."""

    def __init__(self, scheduler: Scheduler, person: Requester, within: "Jobs | None" = None) -> None:
        self.scheduler, self._person = scheduler, person
        self._groups: tuple[Jobs, ...] = (self, *(within._groups if within else ()))
        self._jobs: set[Job] = set()
        self._abandoned = False

    def group(self) -> "Jobs":
        """A part of these that can be given up by itself."""
        return Jobs(self.scheduler, self._person, self)

    def abandon(self) -> None:
        """For good. Whoever awaits one of them gets `Abandoned`."""
        self._abandoned = True
        for job in self._jobs:
            self.scheduler.abandon(job)

    def renewed(self) -> "Jobs":
        """Give these up, and return an empty group to take their place."""
        self.abandon()
        return Jobs(self.scheduler, self._person, *self._groups[1:2])

    async def do(
        self, work: Callable[_Arguments, _Result], /, *arguments: _Arguments.args, **named: _Arguments.kwargs
    ) -> _Result:
        """Call a function on a thread, in turns. It should call `model.pausing.pause` every few milliseconds."""
        self.check_wanted()
        job = self.scheduler.start(self._person, partial(work, *arguments, **named))
        result: asyncio.Future[_Result] = asyncio.wrap_future(job.result)
        for group in self._groups:
            group._jobs.add(job)
        try:
            await self._watch(job, result)
            self.check_wanted()
            return result.result()
        finally:
            self.scheduler.abandon(job)
            if not result.cancel():
                result.exception()  # or asyncio logs one that came too late to be wanted
            for group in self._groups:
                group._jobs.discard(job)

    async def _watch(self, job: Job, result: asyncio.Future[_Result]) -> None:
        clock, listener = asyncio.get_running_loop().time, progress_listener.get()
        began, wait = clock(), _FIRST_LOOK
        while not (await asyncio.wait([result], timeout=wait))[0]:
            self.check_wanted()
            self.scheduler.look_again()
            if listener and clock() - began >= SHOW_PROGRESS_AFTER:
                listener(job.share)
            wait = min(clock() - began, _LOOK_EVERY)

    def check_wanted(self) -> None:
        if any(group._abandoned for group in self._groups):
            raise Abandoned
