"""Eyes front. It is kept only in memory, so a restart ends it."""

import asyncio
import time
from contextlib import ExitStack

import param

from dashboard.session.session import Session
from dashboard.storage.school import School

LONGEST_SECONDS = 15 * 60
WITHOUT_TEACHER_SECONDS = 15
"""Long enough for a reload."""


class EyesFront(param.Parameterized):
    until = param.Number(0, doc="When it ends by itself, in seconds since 1970. It is 0 while pages are not paused.")

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._teachers: set[Session] = set()
        self._at_release, self._at_return = ExitStack(), ExitStack()

    def call(self, school: School) -> None:
        """Pause every pupil's page, until the time is up, the class changes or the teacher has gone."""
        self._at_release.close()
        class_id = school.taught.id

        def follow_class() -> None:
            if school.taught.id != class_id:
                self.release()

        self._at_release.callback(school.follow(follow_class, "classes", "deletion"))
        self._at_release.callback(asyncio.get_running_loop().call_later(LONGEST_SECONDS, self.release).cancel)
        self.until = time.time() + LONGEST_SECONDS

    def release(self) -> None:
        self._at_release.close()
        self.until = 0

    def follow_teacher(self, session: Session) -> None:
        if session.present:
            self._teachers.add(session)
            self._at_return.close()
            session.param.watch(lambda _: self._lose_teacher(session), "present")

    def _lose_teacher(self, session: Session) -> None:
        self._teachers.discard(session)
        if not self._teachers:
            timer = asyncio.get_running_loop().call_later(WITHOUT_TEACHER_SECONDS, self.release)
            self._at_return.callback(timer.cancel)
