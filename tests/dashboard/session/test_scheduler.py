"""Whose turn it is, on a clock that only the work itself moves."""

import asyncio
import threading
from itertools import groupby

import pytest

from dashboard.session.batches import in_batches
from dashboard.session.jobs import Jobs
from dashboard.session.scheduler import (
    MOST_BEGUN_BY_ONE,
    MOST_GROWTH,
    MOST_SHORT_ON_A_CORE,
    Abandoned,
    Requester,
    Scheduler,
)
from model.errors import Refusal
from model.pausing import pause

PATIENCE = 60


class OneCore:
    """Each slice of work takes 5 ms, and is noted in `done` under its job's name."""

    def __init__(self):
        self.now, self.memory, self.done, self.jobs = 0.0, 1, [], []
        self.scheduler = Scheduler(1, clock=lambda: self.now, memory=lambda: self.memory)
        self._go = threading.Event()
        self.scheduler.start(Requester(), self._go.wait)

    def add(self, name, slices, person=None, each=lambda number: None):
        def work():
            thread = threading.get_ident()
            for number in range(slices):
                self.now += 0.005
                self.done.append(name)
                each(number)
                pause()
                assert threading.get_ident() == thread

        self.jobs.append(self.scheduler.start(person or Requester(), work))
        return self.jobs[-1]

    def finish(self):
        self._go.set()
        return [job.result.exception(PATIENCE) for job in self.jobs]


def test_people_get_equal_shares_however_many_jobs_they_ask_for():
    core, greedy = OneCore(), Requester()
    for _ in range(5):
        core.add("greedy", 100, greedy)
    core.add("modest", 100)
    assert not any(core.finish())
    assert core.done[:180].count("modest") == pytest.approx(90, abs=2)


def test_a_newcomer_waits_for_no_more_than_the_slice_in_hand():
    core = OneCore()
    core.add("asks", 100, each=lambda number: number == 60 and core.add("newcomer", 10))
    for _ in range(6):
        core.add("heavy", 100)
    assert not any(core.finish())
    asked = [place for place, name in enumerate(core.done) if name == "asks"][60]
    assert core.done[asked + 1 : asked + 11] == ["newcomer"] * 10


def test_a_persons_quick_run_goes_before_their_own_long_work():
    core, person = OneCore(), Requester()
    core.add("map", 100, person, each=lambda number: number == 49 and core.add("run", 10, person))
    assert not any(core.finish())
    assert core.done == ["map"] * 50 + ["run"] * 10 + ["map"] * 50


def test_one_person_has_only_so_many_jobs_in_memory():
    core, person = OneCore(), Requester()
    for name in range(MOST_BEGUN_BY_ONE + 5):
        core.add(name, 10, person)
    assert not any(core.finish())
    assert len(set(core.done[: 9 * MOST_BEGUN_BY_ONE])) == MOST_BEGUN_BY_ONE


def test_a_classs_short_jobs_are_finished_a_few_at_a_time():
    core = OneCore()
    for name in range(30):
        core.add(name, 5)
    assert not any(core.finish())
    under_way = [len(set(core.done[:place]) & set(core.done[place:])) for place in range(len(core.done))]
    assert max(under_way) == MOST_SHORT_ON_A_CORE


def test_when_memory_is_short_long_jobs_finish_in_turn_and_short_ones_still_get_through():
    core = OneCore()

    def grow(number):
        if number == 40:
            core.memory += MOST_GROWTH
        if number == 150 and "short" not in core.done:
            core.add("short", 5)

    for name in "abcd":
        core.add(name, 200, each=grow)
    assert not any(core.finish())
    order = [name for name, _ in groupby(core.done[200:])]
    assert len(order) == 6
    assert order[0] == order[2] and order[1] == "short"


def test_abandoned_work_stops_at_its_next_pause_or_never_begins():
    core = OneCore()
    core.add("waiting", 100)
    core.add("running", 100, each=lambda number: number == 3 and [core.scheduler.abandon(job) for job in core.jobs])
    core.scheduler.abandon(core.add("unbegun", 100))
    assert [type(failure) for failure in core.finish()] == [Abandoned] * 3
    assert core.done == ["waiting", "running"] * 4


async def test_work_that_never_pauses_does_not_hold_up_a_newcomer():
    scheduler, release = Scheduler(1), threading.Event()
    stuck = scheduler.start(Requester(), release.wait)
    assert await asyncio.wait_for(Jobs(scheduler, Requester()).do(abs, -3), PATIENCE) == 3
    release.set()
    assert stuck.result.result(PATIENCE)


async def test_a_group_is_given_up_alone_or_with_all_that_it_is_part_of():
    def endless():
        while True:
            pause()

    page = Jobs(Scheduler(2), Requester())
    run, chart = page.group(), page.group()
    first, second = (asyncio.create_task(group.do(endless)) for group in (run, chart))
    await asyncio.sleep(0)
    run = run.renewed()
    with pytest.raises(Abandoned):
        await first
    assert await run.do(abs, -1) == 1
    assert not second.done()
    page.abandon()
    for late in (second, run.do(abs, -1)):
        with pytest.raises(Abandoned):
            await late


async def test_a_refusal_reaches_whoever_asked():
    def refuse():
        raise Refusal("No.")

    with pytest.raises(Refusal, match="No"):
        await Jobs(Scheduler(1), Requester()).do(refuse)


@pytest.mark.parametrize("count", [1, 2, 1000])
async def test_batches_are_shown_whole_and_in_order(count):
    shown = []
    await in_batches(Jobs(Scheduler(3), Requester()), count, list, shown.extend)
    assert shown == list(range(count))
