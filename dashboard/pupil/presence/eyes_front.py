"""Eyes front. It is kept only in memory, so a restart ends it."""

import asyncio
import time
from contextlib import ExitStack

import param

from dashboard.params import held
from dashboard.session.session import Session

LONGEST_SECONDS = 15 * 60
WITHOUT_TEACHER_SECONDS = 15
"""Long enough for a reload."""


class EyesFront(param.Parameterized):
    until: dict[int, float] = held({}, doc="By each paused class, when that ends by itself, in seconds since 1970.")

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._teachers: set[Session] = set()
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._at_return = ExitStack()

    def call(self, class_id: int) -> None:
        """Pause its pupils' pages, until the time is up or the teacher has gone."""
        if class_id in self._timers:
            self._timers[class_id].cancel()
        self._timers[class_id] = asyncio.get_running_loop().call_later(LONGEST_SECONDS, self.release, class_id)
        self.until = self.until | {class_id: time.time() + LONGEST_SECONDS}

    def release(self, *class_ids: int) -> None:
        for class_id in self._timers.keys() & class_ids:
            self._timers.pop(class_id).cancel()
        self.until = {it: until for it, until in self.until.items() if it in self._timers}

    def follow_teacher(self, session: Session) -> None:
        if session.present:
            self._teachers.add(session)
            self._at_return.close()
            session.param.watch(lambda _: self._lose_teacher(session), "present")

    def _lose_teacher(self, session: Session) -> None:
        self._teachers.discard(session)
        if not self._teachers:
            timer = asyncio.get_running_loop().call_later(WITHOUT_TEACHER_SECONDS, lambda: self.release(*self.until))
            self._at_return.callback(timer.cancel)
