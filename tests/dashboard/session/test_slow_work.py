"""Slow work on a real server: it holds nobody up and stops when it is not wanted."""

import asyncio
import secrets

import psutil
import pytest

import presets
from dashboard.builder.saved_builds import links
from model.what_if.sweep import Sweep, SweepAxis
from tests.dashboard.analysis.what_if.helpers import start_map
from tests.dashboard.client import PATIENCE, Client
from tests.dashboard.heavy import SLOWEST
from tests.dashboard.pupil.hand_in.helpers import hand_in


async def page_with(server, design):
    page = await Client.pupil(server, secrets.token_hex(4))
    await page.follow(f"design={links.pack(design)}")
    return page


async def begun(page, action):
    task = asyncio.create_task(action)
    await asyncio.sleep(0)
    await page.send("frame", do="ping")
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
    quick = await page_with(classroom, presets.load("marble-delivery"))
    slow = [await begun(page, page.send("board", do="run")) for page in heavy[:6]]
    await start_map(heavy[6], ("gravity", 1900, 2000, 1000))
    await heavy[7].show("table-test")
    slow.append(await begun(heavy[7], heavy[7].press("table-test", "start")))
    await quick.send("board", do="run")
    assert quick.board("run")["outcome"] == "goal"
    await start_map(quick, ("gravity", 400, 600, 20))
    await quick.shows("map-job", "20 runs.")
    assert await hand_in(quick)
    assert not any(task.done() for task in slow[:6])
    await asyncio.gather(*(page.close() for page in (*heavy, quick)))
    await asyncio.gather(*slow, return_exceptions=True)
    assert await until_idle(classroom) < 2  # of thousands that were asked for


@pytest.mark.parametrize("gesture", [{"do": "undo"}, {"do": "reset"}])
async def test_a_run_is_given_up_on_an_edit(classroom, gesture):
    page = await page_with(classroom, SLOWEST.with_ending(1))
    await page.send("board", do="ending", seconds=SLOWEST.seconds)
    run = await begun(page, page.send("board", do="run"))
    await page.send("board", **gesture)
    await run
    assert not page.board("run")
    await page.close()


async def test_a_page_is_told_that_its_action_is_being_worked_on(classroom):
    page = await page_with(classroom, SLOWEST)
    download = await begun(page, page.press("run-export", "download_csv"))
    (working, *_) = await page.until(lambda: [cue for cue in page.cues if cue["cue"] == "working"])
    assert not download.done() and (working["share"] is None or 0 < working["share"] < 1)
    await page.close()
    await asyncio.gather(download, return_exceptions=True)


def test_cells_are_the_same_in_any_batches():
    sweep = Sweep(presets.load("pass-it-along"), [SweepAxis("domino-1.x", 150, 330, 30)], measures=["steps"])
    assert [*sweep.cells_in(range(7)), *sweep.cells_in(range(7, 30))] == sweep.cells()
