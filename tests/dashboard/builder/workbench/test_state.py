import asyncio
import random

import pytest

import presets
from dashboard.builder.workbench.boards import blank
from dashboard.builder.workbench.history import MOST_UNDO_STEPS
from dashboard.builder.workbench.state import Workbench
from dashboard.session.scheduler import Abandoned
from dashboard.storage.notebooks import MOST_HISTORIES, MOST_PAGES
from model.simulate import simulate


async def bench_of(world, **browser):
    return (await world.session(**browser)).state(Workbench)


def set_gravity(bench, gravity, **options):
    bench.change(bench.design.replace(gravity=gravity), **options)


async def count(world, table):
    return await world.store.read(lambda db: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


@pytest.mark.parametrize("seed", range(6))
async def test_undo_and_redo_walk_each_boards_own_list_of_designs_through_restarts(world, seed):
    chance, bench = random.Random(seed), await bench_of(world)
    here = bench.reference
    boards = {here: ([bench.design], 0)}
    for turn in range(60):
        designs, at = boards[here]
        match chance.choice(["edit", "edit", "amend", "open", "go", "undo", "undo", "redo", "restart"]):
            case "edit" | "amend" as kind:
                set_gravity(bench, turn + 1, same_step=kind == "amend")
                designs = [*designs[: at + (kind == "edit")], designs[at].replace(gravity=turn + 1)]
                boards[here] = designs, len(designs) - 1
            case "open":
                bench.open(opened := presets.load(chance.choice(presets.NAMES[:4])), fresh=True)
                here = bench.reference
                assert here not in boards
                boards[here] = [opened], 0
            case "go":
                bench.go(here := chance.choice(list(boards)))
            case "undo":
                bench.undo()
                boards[here] = designs, max(at - 1, 0)
            case "redo":
                bench.redo()
                boards[here] = designs, min(at + 1, len(designs) - 1)
            case "restart":
                await world.restart()
                bench = await bench_of(world)
        designs, at = boards[here]
        assert (bench.reference, bench.design) == (here, designs[at])


async def test_the_store_holds_only_the_steps_that_can_be_reached(world):
    bench = await bench_of(world)
    first = bench.reference
    for gravity in range(MOST_UNDO_STEPS + 30):
        set_gravity(bench, gravity)
    for _ in range(MOST_PAGES + 2):
        (await bench_of(world)).session.close()
    assert (await count(world, "undo_steps"), await count(world, "pages")) == (MOST_UNDO_STEPS + 1, MOST_PAGES)
    for gravity in range(MOST_HISTORIES):
        bench.open(blank())
        set_gravity(bench, gravity)
    assert await count(world, "undo_steps") == 2 * MOST_HISTORIES + 1
    bench.go(first)
    assert (bench.design.gravity, bench.history.past) == (MOST_UNDO_STEPS + 29, ())


async def test_each_tab_comes_back_to_its_own_board_and_a_new_one_to_the_latest(world):
    left, right = await bench_of(world, page="left"), await bench_of(world, page="right")
    right.open(presets.load(left.starter), left.starter)
    set_gravity(left, 100)
    set_gravity(right, 200)
    for reload in range(2 * MOST_PAGES):
        right.session.leave()
        right = await bench_of(world, page=f"right-{reload}", before=right.session.browser.page)
    await world.restart()
    assert (await bench_of(world, page="new")).design.gravity == 200
    assert (await bench_of(world, page="reloaded", before="left")).design.gravity == 100


async def test_two_tabs_on_one_board_share_its_edits_its_undo_and_its_runs(world):
    left, right = await bench_of(world), await bench_of(world)
    start = left.design
    set_gravity(left, 100)
    right.change(both := right.design.with_values({"ramp-1.angle": 25}))
    assert left.design == both == start.with_values({"gravity": 100, "ramp-1.angle": 25})
    left.prediction = "Slower"
    await right.start()
    assert [it.prediction for it in left.attempts] == ["Slower"]
    left.undo()
    assert (right.design, right.run, right.prediction) == (start.replace(gravity=100), None, "")
    await world.restart()
    bench = await bench_of(world)
    bench.redo()
    assert (bench.design, len(bench.history.steps), len(bench.attempts)) == (both, 3, 1)


DAMAGE = {
    "position = 99": [500, 1, 2],
    "position = -1": [500, 1, 2],
    "position = 0": [500, 1, 2],
    "attempts = '[[1]]'": [500, 1, 2],
    "history = '{'": [2],
    "history = '[\"gone\"]'": [2],
    "build = '{'": [500, 1, 2],
    "build = '{', position = 99": [500, 1, 2],
}


def gravities_by_undo(bench):
    """Oldest first."""
    seen = [bench.design.gravity]
    for _ in range(5):
        bench.undo()
        seen.insert(0, bench.design.gravity)
    return list(dict.fromkeys(seen))


async def damaged(world, *statements):
    bench = await bench_of(world)
    set_gravity(bench, 1)
    set_gravity(bench, 2)
    await world.restart()
    for statement in statements:
        await world.store.write(lambda db, statement=statement: db.execute(statement))
    page = await world.page()
    await page.settled()
    return page, page.session.state(Workbench)


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_bad_undo_position_or_a_damaged_board_leaves_the_design_and_what_can_be_undone(world, damage):
    page, bench = await damaged(world, f"UPDATE boards SET {damage}")
    assert page.board("scene")["gravity"] == 2
    assert gravities_by_undo(bench) == DAMAGE[damage]


async def test_undo_and_redo_pass_over_a_damaged_step(world):
    _, bench = await damaged(world, "UPDATE undo_steps SET build = '{' WHERE build ->> '$.design.gravity' = 1")
    assert gravities_by_undo(bench) == [500, 2]
    bench.redo()
    assert bench.design.gravity == 2


async def test_a_board_of_which_nothing_can_be_read_begins_again_and_says_so(world):
    page, bench = await damaged(world, "UPDATE undo_steps SET build = '{'", "UPDATE boards SET build = '{'")
    assert "could not be opened" in bench.session.notice.text and bench.design == presets.load(bench.starter)
    await page.send("board", do="undo")
    set_gravity(bench, 3)
    await world.restart()
    assert (await bench_of(world)).design.gravity == 3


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
    bench.open(presets.load("missing-link"), "missing-link")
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


async def test_the_offer_to_go_back_from_an_opening_goes_with_the_next_edit(world):
    bench = await bench_of(world)
    set_gravity(bench, 1)
    bench.open(presets.load("missing-link"))
    assert bench.session.notice.offer == "Go back"
    bench.session.notice.accept()
    assert bench.design.gravity == 1
    set_gravity(bench, 2)
    assert bench.session.notice is None


async def test_a_design_that_is_put_back_offers_undo_though_the_history_is_full(world):
    bench = await bench_of(world)
    start = bench.design
    for gravity in range(MOST_UNDO_STEPS):
        set_gravity(bench, gravity)
    bench.put_back(start, bench.reference)
    bench.session.notice.accept()
    assert bench.design.gravity == MOST_UNDO_STEPS - 1
