"""Slow work on a real server: it holds nobody up and stops when it is not wanted."""

import asyncio

import psutil
import pytest

import presets
from dashboard.whatif.feature import _shown
from model import buildfile
from model.sweep import Axis, Sweep
from tests.dashboard.client import PATIENCE, Client, Refused
from tests.dashboard.heavy import SLOWEST

SLOW_MAP = {"axes": [{"path": "gravity", "low": 1900, "high": 2000, "count": 1000}], "measure": ""}


async def page_with(server, design, name=None):
    page = await (Client.pupil(server, name) if name else Client.open(server.url))
    await page.ask("builds.open_saved", build=buildfile.dumps(design), starter=None)
    return page


async def begun(page, request, **arguments):
    task = asyncio.create_task(page.ask(request, **arguments))
    await asyncio.sleep(0)
    await page.ask("ping")
    return task


async def until_idle(server):
    """The processor seconds that the server uses before it has nothing to do."""
    process = psutil.Process(server.process.pid)
    readings = [sum(process.cpu_times()[:2])]
    async with asyncio.timeout(PATIENCE):
        while len(readings) < 2 or readings[-1] - readings[-2] > 0.02:
            await asyncio.sleep(0.3)
            readings.append(sum(process.cpu_times()[:2]))
    return readings[-1] - readings[0]


async def test_quick_work_overtakes_slow_work_which_ends_with_its_pages(classroom):
    heavy = [await page_with(classroom, SLOWEST) for _ in range(8)]
    quick = await page_with(classroom, presets.load("marble-delivery"), "Quick")
    slow = [await begun(page, "workbench.start") for page in heavy[:6]]
    slow += [
        await begun(heavy[6], "whatif.make_map", **SLOW_MAP),
        await begun(heavy[7], "whatif.test_table", amount="1"),
    ]
    assert (await quick.ask("workbench.start"))["outcome"] == "goal"
    await quick.ask("whatif.make_map", axes=[{"path": "gravity", "low": 400, "high": 600, "count": 20}], measure="")
    assert (await quick.hand_in())["number"]
    assert not any(task.done() for task in slow)
    await asyncio.gather(*(page.close() for page in (*heavy, quick)))
    await asyncio.gather(*slow, return_exceptions=True)
    assert await until_idle(classroom) < 2  # of thousands that were asked for


@pytest.mark.parametrize(
    ("request_", "arguments"),
    [("workbench.set_ending", {"seconds": 10}), ("workbench.undo", {}), ("workbench.stop", {})],
)
async def test_a_run_is_given_up_on_an_edit(classroom, request_, arguments):
    page = await page_with(classroom, SLOWEST)
    run = await begun(page, "workbench.start")
    await page.ask(request_, **arguments)
    assert await run is None
    await page.close()


async def test_a_page_is_told_that_its_request_is_being_worked_on(classroom):
    page = await page_with(classroom, SLOWEST)
    await page.ask("workbench.start")
    page.progress = asyncio.Queue()
    download = await begun(page, "workbench.csv", semicolons=False, energy=True)
    share = await asyncio.wait_for(page.progress.get(), PATIENCE)
    assert not download.done() and (share is None or 0 < share < 1)
    await page.close()
    await asyncio.gather(download, return_exceptions=True)


async def test_a_map_goes_on_through_an_edit_within_it_but_not_a_new_time_limit(classroom):
    page = await page_with(classroom, presets.load("pass-it-along"))
    axes = [{"path": "gravity", "low": 400, "high": 600, "count": 10_000}]
    making = await begun(page, "whatif.make_map", axes=axes, measure="steps")
    await page.hear("whatif.cells")
    await page.ask("whatif.load", number=0)
    await page.hear("workbench.scene")
    await page.hear("whatif.cells")
    await page.ask("workbench.set_ending", seconds=10)
    await making
    with pytest.raises(Refused, match="has not been made"):
        await page.ask("whatif.load", number=9_999)
    await page.close()


def test_a_ball_at_rest_beside_a_turning_motor_has_missed_and_is_not_late():
    sweep = Sweep(
        presets.load("motor-powered-delivery").with_values({"wheel-1.speed": -1}), [Axis("seconds", 0.5, 30, 2)]
    )
    cells = sweep.cells()
    assert [(cell.outcome, cell.goal_time) for cell in cells] == [("timeout", None)] * 2
    assert [_shown(sweep, cell)["outcome"] for cell in cells] == ["timeout", "resting"]


def test_cells_are_the_same_in_any_batches():
    sweep = Sweep(presets.load("pass-it-along"), [Axis("domino-1.x", 150, 330, 30)], measures=["steps"])
    assert [*sweep.cells_in(range(7)), *sweep.cells_in(range(7, 30))] == sweep.cells()
