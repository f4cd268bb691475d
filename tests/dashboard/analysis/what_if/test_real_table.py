import io
import zipfile

import pytest

import presets
from dashboard.analysis.what_if.real_table.state import RealTable
from dashboard.builder.workbench.state import Workbench
from dashboard.cli.main import main
from model.what_if.real_table import COPIES, verdict
from tests.dashboard.driver import Refused


async def started(world, starter, amount):
    page = await world.page(shown=["table-test"])
    page.session.state(Workbench).open(presets.load(starter), starter)
    await page.enter("table-test", "enter", amount)
    await page.press("table-test", "start")
    return page


@pytest.mark.usefixtures("pixels")
async def test_the_csv_is_that_of_the_command_and_each_trail_is_sent_once(world, tmp_path):
    page = await started(world, "playground-swing", "25")
    await page.settled()
    await page.press("table-test", "download_csv")
    main(["table-test", "playground-swing", "--amount", "25", "--csv", str(tmp_path / "csv")])
    archive = zipfile.ZipFile(io.BytesIO(page.files[0][1]))
    written = {file.name: file.read_bytes() for file in (tmp_path / "csv").iterdir()}
    assert {name: archive.read(name) for name in archive.namelist()} == written
    assert sum(len(cue["trails"]) for cue in page.cues if cue["cue"] == "copies") == COPIES


@pytest.mark.usefixtures("pixels")
async def test_an_edit_stops_a_test_and_says_that_it_is_out_of_date_but_a_new_name_does_not(world):
    page = await started(world, "grand-machine", "3")
    table, bench = page.session.state(RealTable), page.session.state(Workbench)
    await page.until(lambda: table.copies)
    bench.change(bench.design.replace(name="Mine"))
    assert table.running and not table.is_outdated()
    bench.change(bench.design.replace(gravity=400))
    await page.settled()
    found = verdict(table.copies)
    assert found.copies < COPIES and f"{found.successes} of {found.copies} copies" in page.text("table-test")
    assert "has changed since this test" in page.text("table-test")


@pytest.mark.usefixtures("pixels")
async def test_a_wrong_amount_is_refused_and_stays_as_typed(world):
    with pytest.raises(Refused, match="0 to 50"):
        await started(world, "playground-swing", "51")
    await world.restart()
    assert (await world.session()).state(RealTable).amount == "51"
