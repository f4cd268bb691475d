"""The computer's cores, shared between people in short turns. All slow work goes through here."""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import psutil

from model.pausing import pauses_handled_by

MOST_CORES = 4
"""Every thread that is busy in Python makes each reply wait longer for the GIL."""
MOST_BEGUN_BY_ONE = 8
"""Jobs. Each has a thread and its memory from its first turn to its end."""
MOST_SHORT_ON_A_CORE = 4
"""People whose short jobs are under way. If a whole class's were begun at once, all would finish last."""
MOST_GROWTH = 400 * 2**20
"""Bytes that long jobs may add between them. Beyond that they are finished one after another."""

# Seconds.
_TURN = 0.004
_HALF_LIFE = 2.0
"""Of the memory of what a person has had."""
_LITTLE = 0.1
"""A job that has had less is short so far, and a person who has had less lately is a newcomer."""
_NEWCOMERS_PATIENCE, _PATIENCE = 0.02, 1.0
"""With a job that does not pause. After that long, another is run beside it."""
_WEIGH_EVERY = 0.05


class Abandoned(BaseException):
    """Nobody wants this work any more. Like a cancellation, it passes through `except Exception`."""


class Requester:
    """Whoever has one share, however many jobs they ask for."""

    def __init__(self) -> None:
        self._had = self._counted_at = 0.0

    def had_lately(self, now: float) -> float:
        return float(self._had * 0.5 ** ((now - self._counted_at) / _HALF_LIFE))

    def charge(self, seconds: float, now: float) -> None:
        self._had, self._counted_at = self.had_lately(now) + seconds, now


class Job:
    def __init__(self, person: Requester, work: Callable[[], Any]) -> None:
        self.person, self.work = person, work
        self.result: Future[Any] = Future()
        self.share: float | None = None
        """How much of it is done, if it says."""
        self.had = self.turn_began = 0.0
        self.begun = self.abandoned = False
        self.go_on = threading.Semaphore(0)


def _core_count() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MOST_CORES)


def _memory_in_use() -> int:
    return psutil.Process().memory_info().rss


class Scheduler:
    """A job stays on one thread, and waits there whenever it calls `pause` and it is another's turn.

    The turn is that of the person who has had least lately, and among a person's jobs that of the youngest.
    """

    def __init__(
        self,
        count: int | None = None,
        *,
        clock: Callable[[], float] = time.perf_counter,
        memory: Callable[[], int] = _memory_in_use,
    ) -> None:
        self.count = count or _core_count()
        self._clock, self._memory = clock, memory
        self._lock = threading.Lock()
        self._waiting: list[Job] = []
        self._running: set[Job] = set()
        self._idle_threads: list[SimpleQueue[Job]] = []
        self._memory_before: int | None = None
        """As it was when there was last no long job."""
        self._weighed_at = 0.0
        self._memory_is_short = False

    def start(self, person: Requester, work: Callable[[], Any]) -> Job:
        job = Job(person, work)
        job.result.set_running_or_notify_cancel()
        with self._lock:
            self._waiting.append(job)
            self._give_turns()
        return job

    def abandon(self, job: Job) -> None:
        """It ends at its next pause, with `Abandoned` as its result."""
        with self._lock:
            job.abandoned = True
            if job not in self._waiting:
                return
            self._waiting.remove(job)
            if job.begun:
                job.go_on.release()
                return
        job.result.set_exception(Abandoned())

    def look_again(self) -> None:
        """Whoever waits for a job calls this now and then, in case the jobs that are running never pause."""
        with self._lock:
            self._give_turns()

    def _give_turns(self) -> None:
        now = self._clock()
        while job := self._next(now):
            patience = _NEWCOMERS_PATIENCE if job.person.had_lately(now) < _LITTLE else _PATIENCE
            if sum(now - other.turn_began < patience for other in self._running) >= self.count:
                return
            self._waiting.remove(job)
            self._running.add(job)
            job.turn_began = now
            if job.begun:
                job.go_on.release()
            else:
                job.begun = True
                self._thread().put(job)

    def _next(self, now: float) -> Job | None:
        begun = Counter(job.person for job in (*self._running, *self._waiting) if job.begun)
        ready = [job for job in self._waiting if job.begun or begun[job.person] < MOST_BEGUN_BY_ONE]
        short = {job for job in (*self._running, *self._waiting) if job.begun and job.had < _LITTLE}
        if len({job.person for job in short}) >= MOST_SHORT_ON_A_CORE * self.count:
            ready = [job for job in ready if job in short] or [job for job in ready if job.begun]
        if self._memory_is_short:
            furthest = sorted((*self._running, *self._waiting), key=lambda job: -job.had)[: self.count]
            ready = [job for job in ready if job.had < _LITTLE or job in furthest]
        in_hand = {job.person: now - job.turn_began for job in self._running}
        return min(
            ready, key=lambda job: (job.person.had_lately(now) + in_hand.get(job.person, 0), job.had), default=None
        )

    def _thread(self) -> SimpleQueue[Job]:
        if self._idle_threads:
            return self._idle_threads.pop()
        inbox: SimpleQueue[Job] = SimpleQueue()
        threading.Thread(target=self._serve, args=[inbox], name="work", daemon=True).start()
        return inbox

    def _serve(self, inbox: SimpleQueue[Job]) -> None:
        while self._do(inbox.get(), inbox):
            pass

    def _do(self, job: Job, inbox: SimpleQueue[Job]) -> bool:
        """Whether the thread is kept. A few are, since the engine's memory is the thread's and is slow to get."""
        result = None
        failure: BaseException | None = None
        try:
            with pauses_handled_by(lambda share: self._pause(job, share)):
                result = job.work()
        except Abandoned:
            failure = Abandoned()  # A new one, whose traceback does not hold the half-made run.
        except Exception as error:
            failure = error
        with self._lock:
            if job in self._running:
                self._end_turn(job)
            if kept := len(self._idle_threads) < 2 * self.count:
                self._idle_threads.append(inbox)
            self._weigh()
            self._give_turns()
        if failure:
            job.result.set_exception(failure)
        else:
            job.result.set_result(result)
        return kept

    def _pause(self, job: Job, share: float | None) -> None:
        if share is not None:
            job.share = share
        if not job.abandoned and self._clock() - job.turn_began >= _TURN:
            with self._lock:
                if job.abandoned:
                    raise Abandoned
                self._end_turn(job)
                self._waiting.append(job)
                self._weigh()
                self._give_turns()
            job.go_on.acquire()
        if job.abandoned:
            raise Abandoned

    def _end_turn(self, job: Job) -> None:
        now = self._clock()
        self._running.remove(job)
        job.had += now - job.turn_began
        job.person.charge(now - job.turn_began, now)

    def _weigh(self) -> None:
        if all(job.had < _LITTLE for job in (*self._running, *self._waiting)):
            self._memory_before, self._memory_is_short = None, False
        elif self._clock() - self._weighed_at >= _WEIGH_EVERY:
            self._weighed_at = self._clock()
            with suppress(OSError, psutil.Error):  # It reads a file, and there may be none to spare.
                in_use = self._memory()
                self._memory_before = min(in_use, self._memory_before or in_use)
                self._memory_is_short = in_use - self._memory_before > MOST_GROWTH
