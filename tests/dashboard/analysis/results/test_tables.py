import asyncio
import math

import pytest

import presets
from dashboard.analysis.report.state import Report
from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from learning.lessons import library
from tests.dashboard.analysis.results.practical import RESULTS, add_rows, column_of, practical, start
from tests.dashboard.driver import Refused
from tests.dashboard.teacher.helpers import exported


def values(page):
    return column_of(page, 0)


async def test_each_run_adds_one_row_whichever_button_began_it_and_a_restart_adds_none(world):
    page = await practical(await world.page(), "0.5", "100 cm", "")
    await page.send("board", do="run")
    await page.send("board", do="adjust", target="pendulum-1", values={"length": 200.0, "angle": 20.0})
    await page.send("board", do="run")
    await page.shows("results-rows", "Also changed: Pendulum 1")
    assert values(page) == [50, 100, 100, 200] and "Something else changed too" in page.text("next-row")
    await page.enter("results-graph", "set_shape", "power")
    before = page.session.state(ResultsTables).results
    await world.restart()
    again = await world.page(shown=RESULTS)
    await again.settled()
    assert again.session.state(ResultsTables).results == before and "Power" in again.text("results-graph")


async def test_a_value_that_is_refused_says_why_in_metres_and_changes_nothing(world):
    page = await practical(await world.page(), "1")
    for typed, why in (
        ("99", r"Length must be .* m\b"),
        ("1e999 m", "must be"),
        ("3 kg", "not a unit"),
        ("long", "number"),
    ):
        with pytest.raises(Refused, match=why):
            await add_rows(page, typed)
    assert values(page) == [100] and page.session.state(Workbench).run


async def test_runs_of_another_design_add_no_rows_until_the_pupil_says_so(world):
    page = await practical(await world.page(), "1")
    bench = page.session.state(Workbench)
    bench.open(presets.load("playground-swing"))
    await bench.start()
    await page.shows("results-rows", "another design")
    await page.press("results-rows", "open_design")
    await add_rows(page, "2")
    assert values(page) == [100, 200] and not any(page.session.state(ResultsTables).results.also_changed)
    bench.open(presets.load("playground-swing"))
    await page.shows("results-rows", "another design")
    assert not page.tokens("results-rows", "take_this_design")  # A lesson's table stays in its notebook.


async def test_a_table_of_ones_own_can_go_on_with_another_design(world):
    page = await world.page()
    bench, tables = page.session.state(Workbench), page.session.state(ResultsTables)
    await start(page)
    tables.start("ramp-1.angle", "ball.top_speed")
    await page.settled()
    await add_rows(page, "20")
    bench.open(bench.design.replace(gravity=300))
    await bench.start()
    await page.settled()
    await page.press("results-rows", "take_this_design")
    await add_rows(page, "25")
    assert values(page) == [20, 25] and tables.results.also_changed[-1] and tables.item.at == bench.reference


async def test_changes_from_two_pages_at_once_are_all_kept(world):
    page = await practical(await world.page(), "1", "2")
    other = await world.page(shown=RESULTS)
    await other.settled()
    await asyncio.gather(
        page.enter("results-rows", "use_row", "false", 0),
        other.enter("results-rows", "use_row", "false", 1),
        other.enter("results-graph", "set_form", "square"),
        add_rows(page, "3"),
    )
    results = other.session.state(ResultsTables).results
    assert [row.left_out for row in results.rows] == [True, True, False] and results.plot.up == "square"


async def test_a_closed_table_takes_no_rows_and_a_removed_one_comes_back(world):
    page = await practical(await world.page(), "1")
    await page.press("results-rows", "close")
    await page.send("board", do="reset")
    await page.send("board", do="run")
    await page.press("results-choice", "remove")
    assert "My tables" not in page.text("results-choice")
    await page.accept()
    await page.press("results-choice", "open")
    await page.settled()
    assert values(page) == [100]


async def test_a_table_of_ones_own_can_have_rows_with_no_reading(world):
    page = await world.page()
    await start(page)
    await page.enter("results-choice", "changed", "ramp-1.angle")
    await page.press("results-choice", "start")
    await add_rows(page, "", "-20")
    assert "gave no reading" in page.text("next-row")
    assert len(page.session.state(OwnGraphing).analysis.graph.points) == 1


async def test_the_law_is_nowhere_on_the_page_before_the_fit_and_the_files_have_it_all(world):
    await start(page := await world.page())
    page.session.state(Workbench).open(library.load("timing-a-pendulum").steps[0].design)  # Not in its lesson.
    page.session.state(ResultsTables).start("pendulum-1.length", "pendulum-1.period")
    await page.shows("results-rows", "Run and add a row")
    await add_rows(page, "0.5", "1")
    await page.enter("results-rows", "set_real", "true")
    await add_rows(page, "2")
    await page.enter("results-graph", "set_form", "square")
    await page.press("results-graph", "toggle_line")
    await page.settled()
    for text in ("nan 1", "1e300 0", "1", "4 0"):
        await asyncio.gather(page.enter("results-graph", "move_line", text), return_exceptions=True)
    await page.shows("results-graph", "Your line has slope 4.00 s²/m")
    assert "4π²" not in str(page.params) + (await page.session.state(Report).file())[1]
    await page.enter("results-graph", "set_shape", "proportion")
    await page.shows("results-graph", "T² = 4π² L / g")
    assert "4π²" in (await page.session.state(Report).file())[1]
    await page.press("results-graph", "download_csv")
    rows, seed = exported(page, "results.csv"), str(page.session.state(ResultsTables).results.seed)
    assert [float(row["pendulum-1.length_m"]) for row in rows] == [0.5, 1, 2]
    assert [(float(row["reading_error_s"]), row["error_seed"]) for row in rows] == [(0, ""), (0, ""), (0.02, seed)]
    slope, law = exported(page, "fit.csv")
    assert law["constant"] == "g" and float(law["value"]) * float(slope["value"]) == pytest.approx(4 * math.pi**2)
    assert float(slope["value"]) == pytest.approx(4.024, rel=0.05) and slope["unit"] == "s²/m"
