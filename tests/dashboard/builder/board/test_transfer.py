"""What is large reaches the page in pieces."""

import random

from dashboard.builder.workbench import run_memory
from dashboard.builder.workbench.state import Workbench
from dashboard.session.message import PIECE_BYTES
from tests.dashboard.builder.workbench.test_run_memory import after_a_run, swinging
from tests.dashboard.driver import unpacked


async def page_with_a_run(world):
    page = await world.page()
    bench = page.session.state(Workbench)
    bench.open(swinging(5))
    await page.send("board", do="run")
    return page, bench


async def test_a_run_comes_whole_though_it_is_let_go_of_on_the_way(world, monkeypatch):
    page, bench = await page_with_a_run(world)
    packed = bench.playback
    assert len(page.params["board"]["run"]) < 1.01 * PIECE_BYTES < len(packed) / 3
    monkeypatch.setattr(run_memory, "MOST_BYTES", 0)
    await after_a_run(world, swinging(1, seconds=1))
    await page.settled()
    assert not bench.playback and await page.whole("run") == packed


async def test_asking_for_a_piece_of_a_run_that_has_gone_sends_nothing_and_runs_nothing(world):
    page, bench = await page_with_a_run(world)
    asking = {"do": "piece", "id": unpacked(page.params["board"]["run"])["id"], "start": PIECE_BYTES}
    await page.send("board", do="reset")
    for name in ("run", "overlays", "replay"):
        await page.send("board", of=name, **asking)
    assert bench.attempt is None
    await page.send("board", do="run")
    await page.send("board", of="run", **asking)
    assert page.pieces == []


async def test_the_ghost_of_a_heavy_run_comes_in_pieces_after_a_reload(world):
    page, bench = await page_with_a_run(world)
    bench.change(bench.design.with_values({"gravity": 300}))
    again = await world.page(before=page.page_id)
    await again.until(lambda: again.params["board"]["replay"])
    assert len(again.params["board"]["replay"]) < 1.01 * PIECE_BYTES
    assert unpacked(await again.whole("replay"))["run"]["duration"] == 60


async def test_a_download_of_any_size_comes_whole(world):
    page = await world.page()
    for size in (0, PIECE_BYTES, 2 * PIECE_BYTES + 1):
        await page.page.send_file("numbers.csv", content := random.Random(size).randbytes(size))
        assert page.files.pop() == ("numbers.csv", content)
    assert [cue["more"] for cue in page.cues if cue["cue"] == "download"] == [False, False, True, True, False]
