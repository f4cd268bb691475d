import asyncio
import random

import pytest

import presets
from dashboard.builder.workbench.history import MOST_UNDO_STEPS
from dashboard.builder.workbench.state import Workbench
from dashboard.session.scheduler import Abandoned
from dashboard.storage.workbenches import MOST_WORKBENCHES
from learning.lessons.reference import StepReference
from model.simulate import simulate


async def bench_of(world, **browser):
    return (await world.session(**browser)).state(Workbench)


def set_gravity(bench, gravity, **options):
    bench.change(bench.design.replace(gravity=gravity), **options)


@pytest.mark.parametrize("seed", range(6))
async def test_undo_and_redo_walk_a_plain_list_of_designs_through_restarts(world, seed):
    chance, bench = random.Random(seed), await bench_of(world)
    designs, at = [bench.design], 0
    for turn in range(60):
        match chance.choice(["edit", "edit", "amend", "open", "undo", "undo", "redo", "restart"]):
            case "edit" | "amend" as kind:
                set_gravity(bench, turn + 1, same_step=kind == "amend")
                designs = [*designs[: at + (kind == "edit")], designs[at].replace(gravity=turn + 1)]
                at = len(designs) - 1
            case "open":
                bench.open(opened := presets.load(chance.choice(presets.NAMES[:4])))
                designs, at = [*designs[: at + 1], opened], at + 1
            case "undo":
                bench.undo()
                at = max(at - 1, 0)
            case "redo":
                bench.redo()
                at = min(at + 1, len(designs) - 1)
            case "restart":
                await world.restart()
                bench = await bench_of(world)
        assert bench.design == designs[at]


async def test_the_store_holds_only_the_steps_that_can_be_reached(world):
    bench = await bench_of(world)
    for gravity in range(MOST_UNDO_STEPS + 30):
        set_gravity(bench, gravity)
    for _ in range(MOST_WORKBENCHES + 2):
        await bench_of(world)
    counts = "SELECT (SELECT count(*) FROM steps), (SELECT count(*) FROM benches)"
    assert tuple(await world.store.read(lambda db: db.execute(counts).fetchone())) == (
        MOST_UNDO_STEPS + 1,
        MOST_WORKBENCHES,
    )


async def test_each_tab_comes_back_to_its_own_design_and_a_new_one_to_the_latest(world):
    left, right = await bench_of(world, page="left"), await bench_of(world, page="right")
    set_gravity(left, 100)
    set_gravity(right, 200)
    for reload in range(2 * MOST_WORKBENCHES):
        right.session.leave()
        right = await bench_of(world, page=f"right-{reload}", before=right.session.browser.page)
    await world.restart()
    assert (await bench_of(world, page="new")).design.gravity == 200
    assert (await bench_of(world, page="reloaded", before="left")).design.gravity == 100


async def test_a_run_and_its_prediction_outlast_a_restart_and_its_attempt_outlasts_reset(world):
    bench = await bench_of(world)
    bench.prediction = " It arrives "
    await bench.start()
    attempt = bench.attempt
    await world.restart()
    bench = await bench_of(world)
    assert (await bench.start()).goal_time == simulate(bench.design).goal_time
    assert (bench.attempt, attempt.prediction) == (attempt, "It arrives")
    bench.reset()
    await world.restart()
    bench = await bench_of(world)
    assert (bench.attempt, bench.attempts) == (None, [attempt])


async def test_a_new_name_keeps_the_run_and_the_prediction_and_no_undo_takes_it_back(world):
    bench = await bench_of(world)
    set_gravity(bench, 600)
    bench.prediction = "Sooner"
    await bench.start()
    played = bench.attempt.id, bench.playback
    bench.change(bench.design)
    bench.change(bench.design.replace(name="Mine"))
    assert (bench.attempt.id, bench.playback) == played and bench.prediction == "Sooner"
    assert bench.run.design.name == bench.attempts[0].design.name == "Mine"
    bench.undo()
    assert (bench.design.name, bench.design.gravity, bench.history.past) == ("Mine", 500, ())


async def test_a_prediction_stays_until_it_has_had_its_run_and_never_goes_to_another_design(world):
    bench = await bench_of(world)
    bench.prediction = "First"
    set_gravity(bench, 600)
    await bench.start()
    await bench.set_ending(seconds=10)
    assert (bench.attempt.prediction, bench.run.design.seconds) == ("First", 10)
    set_gravity(bench, 700)
    assert bench.prediction == ""
    bench.prediction = "Never run"
    bench.open(presets.load("missing-link"), StepReference.parse("missing-link"))
    assert bench.prediction == ""


@pytest.mark.parametrize("interrupt", [Workbench.reset, lambda bench: set_gravity(bench, 1)])
async def test_a_run_that_is_overtaken_never_reaches_the_board(world, interrupt):
    bench = await bench_of(world)
    running = asyncio.create_task(bench.start())
    await asyncio.sleep(0)
    interrupt(bench)
    with pytest.raises(Abandoned):
        await running
    assert (bench.attempt, bench.run, bench.playback, bench.attempts) == (None, None, b"", [])


async def test_the_offer_to_undo_an_opening_goes_with_the_next_edit(world):
    bench = await bench_of(world)
    bench.open(presets.load("missing-link"))
    assert bench.session.notice.offer == "Undo"
    set_gravity(bench, 1)
    assert bench.session.notice is None
