"""Runs are shared between tabs, held within a limit, and worked out again when they are wanted."""

import asyncio

import numpy as np
import pytest

from dashboard.analysis.energy.state import Energy
from dashboard.builder.board.story import Story
from dashboard.builder.workbench import run_memory, state
from dashboard.builder.workbench.state import Workbench
from dashboard.session.units import UnitsSetting
from learning.traces.packing import columns_of
from model.designs.design import Design
from model.parts import Pendulum
from tests.dashboard.driver import unpacked

LIMIT = 5_000_000


def swinging(pendulums, seconds=60):
    parts = [Pendulum(id=f"p{n}", x=100 + 150 * n, y=50, length=60, angle=20, damping=0) for n in range(pendulums)]
    return Design(ball=None, seconds=seconds, parts=parts)


async def after_a_run(world, design):
    bench = (await world.session()).state(Workbench)
    bench.open(design)
    await bench.start()
    return bench


def held_by(benches):
    return sum(len(it.playback) + sum(one.nbytes for one in (columns_of(it.run) if it.run else ())) for it in benches)


@pytest.fixture
def limited(monkeypatch):
    monkeypatch.setattr(run_memory, "MOST_BYTES", LIMIT)


async def test_a_new_tab_shares_the_run_of_the_first_and_a_closed_one_holds_nothing(world, monkeypatch):
    first = await after_a_run(world, swinging(2))
    monkeypatch.setattr(state, "work_out", None)
    second = (await world.session()).state(Workbench)
    assert (await second.start()).t is first.run.t and second.playback is first.playback
    first.session.close()
    assert held_by([first]) == 0 and held_by([second]) > 0


async def test_tabs_that_open_together_end_up_with_one_run(world):
    (await after_a_run(world, swinging(2))).session.close()
    benches = [(await world.session()).state(Workbench) for _ in range(4)]
    assert len({id(run.t) for run in await asyncio.gather(*(it.start() for it in benches))}) == 1


async def test_heavy_runs_are_let_go_of_and_come_back_the_same(world, limited):
    benches = [await after_a_run(world, swinging(1, seconds=1)), await after_a_run(world, swinging(4))]
    light, first = benches
    attempt, columns, packed = first.attempt, columns_of(first.run), first.playback
    for _ in range(8):
        benches.append(await after_a_run(world, swinging(4)))
        assert benches[-1].run and held_by(benches) <= LIMIT
    assert light.run and light.playback and held_by([first]) == 0

    assert np.array_equal(columns_of(await first.evidence()), columns)
    assert (first.attempt, first.playback) == (attempt, packed) and held_by(benches) <= LIMIT


async def test_energy_and_guidance_in_other_units_need_no_second_press_of_run(world, monkeypatch):
    bench = await after_a_run(world, swinging(2, seconds=5))
    session, story = bench.session, bench.session.state(Story)
    await session.settled()
    monkeypatch.setattr(run_memory, "MOST_BYTES", 0)
    await after_a_run(world, swinging(1, seconds=1))
    await session.settled()

    session.state(Energy).wanted = True
    await session.settled()
    assert bench.run is None and session.state(Energy).account.t[-1] == 5
    session.state(UnitsSetting).of_lesson = "metres"
    await session.settled()
    assert unpacked(story.packed)["attempt"] == bench.attempt.id

    await after_a_run(world, swinging(1, seconds=1))
    bench.reset()
    assert session.state(Energy).account is None
