"""Whatever a person typed or kept can be reached by them, until it is deleted on purpose, and by no other pupil."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import wraps
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from dashboard.analysis.compare.kept import KeptTraces
from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.builder.saved_builds.state import Opener
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.player.state import LessonPlayer
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.sign_in.membership import Membership
from dashboard.pupil.sign_in.state import SignIn
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.storage import assignments, hand_in_list, roster
from learning.lessons import library
from learning.lessons.lesson import Lesson, LessonStep, Question, step_on
from learning.lessons.reference import LessonReference
from model.carts import Carts
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball
from tests.dashboard.pupils import guest_page, pupil_page, stranger
from tests.dashboard.teacher.helpers import set_lesson
from tests.dashboard.world import World

_DROP = Design(ball=Ball(x=100, y=100), seconds=1)
_ASKED = (Question("What will it do?", "before"), Question("Why?"))
WRITTEN = Lesson(
    "Falling",
    (
        step_on(_DROP, questions=_ASKED),
        step_on(_DROP.replace(gravity=371), hidden=("gravity",), may_change=("ball.mass",), questions=_ASKED),
        LessonStep(carts=Carts(), questions=_ASKED),
    ),
)
SHIPPED = ("two-buckets", "marble-delivery")
DEVICES = ("Ann", "Bo", "guest")
devices, lessons, places = st.sampled_from(DEVICES), st.sampled_from([None, *SHIPPED]), st.integers(0, 2)


def in_loop(act):
    """What is refused has changed nothing, so the rules need not know what is allowed."""

    @wraps(act)
    def run(self, **arguments):
        async def settled():
            with suppress(Refusal):
                await act(self, **arguments)
            await self.catch_up()

        self.loop.run_until_complete(settled())

    return run


class School(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.folder = asyncio.new_event_loop(), tempfile.TemporaryDirectory()
        self.world, self.pages, self.numbers = World(Path(self.folder.name)), {}, count(1)
        self.made = {}
        """By what it is and where: a device of its owner, and what it holds."""
        self.receipts = {}

    def state(self, device, kind):
        return self.pages[device].session.state(kind)

    def person(self, device):
        return self.pages[device].session.locker.person

    def place(self, device):
        return self.state(device, NotebookList).cart_place or self.state(device, Workbench).place

    def assignment(self, place):
        found = self.world.school.last_shown.assignments
        if not found:
            raise Refusal("")
        return found[place % len(found)]

    async def catch_up(self):
        """A page whose person has been merged is loaded afresh."""
        await self.world.school.read(lambda db: None)
        for device, page in self.pages.items():
            await page.session.settled()
            if not page.session.present:
                await self.reload(device)

    async def reload(self, device):
        self.pages[device] = await stranger(self.world, device)
        await self.pages[device].settled()

    @initialize()
    @in_loop
    async def arrive(self):
        self.pages = {name: await pupil_page(self.world, name) for name in DEVICES[:2]}
        self.pages["guest"] = await guest_page(self.world)
        await self.set_lesson(None, everyone=True)
        for device, steps in (("Ann", 1), ("Bo", 2)):  # So that holds and merges have something to lose.
            self.state(device, LessonPlayer).start(self.assignment(0).reference)
            for _ in range(steps):
                await self.do_step(device)

    # What pupils and guests do.

    @rule(device=devices, name=lessons, place=places)
    @in_loop
    async def open_lesson(self, device, name, place):
        self.state(device, LessonPlayer).start(
            LessonReference("library", name) if name else self.assignment(place).reference
        )

    @rule(device=devices)
    @in_loop
    async def open_blank_board(self, device):
        self.state(device, Opener).open_starter(None)

    @rule(device=devices, place=places)
    @in_loop
    async def open_recent_work(self, device, place):
        recent = self.state(device, RecentWork)
        for entry in recent.listed[place : place + 1]:
            recent.open(entry.id)

    @rule(device=devices, times=st.integers(1, 3))
    @in_loop
    async def edit(self, device, times):
        bench = self.state(device, Workbench)
        for _ in range(times):
            bench.change(bench.design.with_values({"ball.mass": 1 + next(self.numbers) / 100}))
            self.made["board", bench.reference] = device, bench.design

    @rule(device=devices, times=st.integers(1, 4))
    @in_loop
    async def undo(self, device, times):
        bench = self.state(device, Workbench)
        at, place = bench.reference, bench.place
        for _ in range(times):
            bench.undo()
        assert (bench.reference, bench.place) == (at, place)
        if ("board", at) in self.made:
            self.made["board", at] = device, bench.design

    @rule(device=devices, steps=st.integers(1, 3))
    @in_loop
    async def answer(self, device, steps):
        if not ((place := self.place(device)) and place.step.asked):
            self.state(device, LessonPlayer).start(self.assignment(0).reference)
        for _ in range(steps):
            await self.do_step(device)

    async def do_step(self, device):
        player, place = self.state(device, LessonPlayer), self.place(device)
        for number, question in enumerate(place.step.asked if place else ()):
            if question.when == "after":
                player.uncover(place.reference) if place.step.carts else await self.state(device, Workbench).start()
            with suppress(Refusal):
                player.answer(place.reference, number, text := f"{next(self.numbers)}0001")
                self.made["answer", place.reference, number] = device, text
        if place:
            player.go(place.reference.at(place.number + 1))

    @rule(device=devices)
    @in_loop
    async def keep_run(self, device):
        bench = self.state(device, Workbench)
        bench.reset()
        bench.prediction = text = f"words {next(self.numbers)}."
        await bench.start()
        if item := await self.state(device, KeptTraces).keep(bench.attempt):
            self.state(device, KeptTraces).rename(item.id, text)
            self.made["run", text] = device, text

    @rule(device=devices, sends=st.booleans())
    @in_loop
    async def conclude(self, device, sends):
        handing, notebook = self.state(device, HandingIn), self.state(device, Workbench).reference.notebook
        handing.conclude(notebook, text := f"words {next(self.numbers)}.")
        self.made["conclusion", notebook] = device, text
        if sends:
            await handing.begin(notebook)
            await handing.send()
            assert handing.sent.id not in self.receipts
            self.receipts[handing.sent.id] = device, text, handing.sent.assignment_id

    @rule(has_pass=st.booleans())
    @in_loop
    async def guest_joins(self, has_pass):
        if self.person("guest").pupil_id is None:
            member, sign_in = self.state("guest", Membership), self.state("guest", SignIn)
            member.asking = True
            ann = self.state("Ann", Membership).identity
            sign_in.param.update(
                code=self.world.school.last_shown.code, typed_name=ann.pupil.name if has_pass else "Cy"
            )
            await sign_in.join()
            if has_pass:
                sign_in.typed_pass = ann.personal_pass
                await sign_in.give_pass()

    # What the teacher does.

    async def set_lesson(self, name, everyone):
        pupils = None if everyone else [self.person("Bo").pupil_id]
        await set_lesson(self.world, library.load(name) if name else WRITTEN, library=name, pupils=pupils)

    @rule(name=lessons, everyone=st.booleans())
    @in_loop
    async def assign(self, name, everyone):
        await self.set_lesson(name, everyone)

    @rule(place=places, step=places)
    @in_loop
    async def hold(self, place, step):
        await self.world.school.write("classes", assignments.hold_at, self.assignment(place).id, step)

    @rule(place=places, deletes=st.sampled_from([False, False, True]))
    @in_loop
    async def end(self, place, deletes):
        number = self.assignment(place).id
        await self.world.school.write("classes", assignments.set_open, number, False)
        if deletes:
            notebooks = [it for page in self.pages.values() for it in page.session.locker.notebooks.by_id.values()]
            gone = {it.id for it in notebooks if it.assignment_id == number and not it.library}
            self.made = {key: it for key, it in self.made.items() if _notebook_of(key) not in gone}
            self.receipts = {key: it for key, it in self.receipts.items() if it[2] != number}
            await self.world.school.write("deletion", assignments.delete, number)

    @rule(pair=st.permutations(DEVICES))
    @in_loop
    async def merge(self, pair):
        await self.world.school.write(
            "deletion", roster.merge_pupils, *(self.person(it).pupil_id or 0 for it in pair[:2])
        )

    @rule()
    @in_loop
    async def restart(self):
        await self.start_again()

    async def start_again(self):
        await self.world.restart()
        for device in DEVICES:
            await self.reload(device)

    # What must hold.

    @invariant()
    def nobody_has_what_another_made(self):
        for key, (owner, value) in self.made.items():
            for device, page in self.pages.items():
                locker = page.session.locker
                has_it = _notebook_of(key) in locker.notebooks.by_id or any(it.name == value for it in locker.traces)
                assert has_it == (locker.person == self.person(owner)), (key, device)

    @invariant()
    def a_board_keeps_to_its_lesson(self):
        for device in self.pages:
            bench, set_copy = self.state(device, Workbench), self.state(device, LessonList).set_copy
            if place := bench.place:
                assert place.number <= place.hold and (place.assignment or not set_copy(place.library))
            if place and place.lesson.title == WRITTEN.title and place.number == 1:
                assert bench.design.gravity != 371 == bench.true_design.gravity

    def teardown(self):
        try:
            if self.pages:
                self.loop.run_until_complete(self.find_everything())
        finally:
            self.loop.run_until_complete(self.world.close())
            self.loop.close()
            self.folder.cleanup()

    async def find_everything(self):
        """By the page's own ways, after a restart, once the teacher holds nobody back."""
        for it in self.world.school.last_shown.assignments:
            await self.world.school.write("classes", assignments.set_open, it.id, False)
        await self.start_again()
        for key, (device, value) in self.made.items():
            recent, player = self.state(device, RecentWork), self.state(device, LessonPlayer)
            if key[0] == "run":
                assert value in [it.label for it in self.state(device, KeptTraces).entries]
                continue
            recent.most = 1000
            assert _notebook_of(key) in [it.id for it in recent.listed]
            recent.open(_notebook_of(key))
            if key[0] != "conclusion" and (place := self.place(device)) and place.reference.notebook == key[1].notebook:
                player.go(key[1])
            if key[0] == "board":
                assert self.state(device, Workbench).design == value
            elif key[0] == "answer":
                assert self.state(device, Progress).of(self.place(device)).answer(key[2]) == value
            else:
                assert self.state(device, NotebookList).get(key[1]).conclusion == value
        stored = await self.world.school.read(hand_in_list.of_class, None)
        assert {it.id: (it.pupil_id, it.conclusion) for it in stored} == {
            number: (self.person(device).pupil_id, text) for number, (device, text, _) in self.receipts.items()
        }


def _notebook_of(key):
    return getattr(key[1], "notebook", key[1])


def test_nothing_is_lost_or_shown_to_another_pupil(caplog):
    quick = settings(
        max_examples=10,
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps an event loop going on the main one.
        thread.submit(run_state_machine_as_test, School, settings=quick).result()
    assert [record for record in caplog.records if record.exc_info] == []
