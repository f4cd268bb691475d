"""What is downloaded from a German page."""

from dashboard.analysis.compare.state import Comparison
from dashboard.analysis.report.state import Report
from dashboard.builder.workbench.state import Workbench
from model.designs.design import Design
from model.parts import Ball, Ramp
from tests.dashboard.analysis.results.practical import practical
from tests.dashboard.driver import FIRST_SCREEN

GERMAN = {"page_language": "de", "decimal_mark": ","}


async def test_tables_are_named_in_the_pages_language(world):
    page = await world.page(
        shown=[*FIRST_SCREEN, "run-export", "whatif", "map-job", "map-side", "table-test"], **GERMAN
    )
    await page.enter("whatif", "choose", "", 1)
    await page.enter("whatif", "enter", "2", 2)
    await page.press("whatif", "make")
    await page.settled()
    await page.press("table-test", "start")
    await page.settled()
    for view in ("run-export", "map-side", "table-test"):
        await page.press(view, "download_csv")
    assert [name[:19] for name, _ in page.files] == ["chainlab-Murmelpost"] * 3


async def test_a_results_table_is_named_in_the_pages_language(world):
    page = await practical(await world.page(**GERMAN), "0,5")
    await page.press("results-graph", "download_csv")
    assert "Periodendauer" in page.files[0][0]


async def test_a_report_gives_a_moved_balls_note_once(world):
    page = await world.page(**GERMAN)
    page.session.state(Workbench).open(Design(ball=Ball(x=300, y=295), parts=[Ramp(id="r", x=300, y=300, angle=0)]))
    await page.send("board", do="run")
    await page.session.state(Comparison).keep()
    await page.settled()
    assert (await page.session.state(Report).file())[1].count("freien Platz: x 3,000 m") == 1
