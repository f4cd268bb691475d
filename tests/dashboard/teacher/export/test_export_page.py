import io
import zipfile

import pytest

from dashboard.server import features
from dashboard.teacher.marking import opening
from learning.classroom import work
from tests.dashboard.driver import Refused
from tests.dashboard.teacher.export.helpers import IDS, column, fill


async def page_of(world, detail=None, *, secure=True):
    await world.school.write("classes", fill)
    page = await world.page(features.TEACHER, secure=secure)
    await page.show("class", "hand-ins", "table-files")
    await page.enter("class", "show_class", "1")
    await page.settled()
    if detail:
        await page.enter("hand-ins", "detail", detail)
    return page


async def exported(page):
    await page.press("hand-ins", "export")
    with zipfile.ZipFile(io.BytesIO(page.files[-1][1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def opened(monkeypatch):
    kinds, real = [], work.opened
    monkeypatch.setattr(work, "opened", lambda kind, record: kinds.append(kind) or real(kind, record))
    return kinds


async def test_the_default_is_answers_and_marks_and_opens_no_record(world, opened):
    page = await page_of(world)
    opened.clear()
    files = await exported(page)
    assert list(files) == ["answers.csv", "marks.csv", "hand-ins.csv"] and opened == []
    assert column(files["marks.csv"], "Student ID") == list(IDS.values())
    assert page.notice["text"].startswith("Downloaded") and "formula" not in page.notice["text"]
    await page.enter("class", "hide_names", "true")
    assert not any(b"00123" in it or b"Student ID" in it for it in (await exported(page)).values())


async def test_only_samples_are_limited(world, monkeypatch):
    page = await page_of(world, "samples")
    whole = await exported(page)
    monkeypatch.setattr(opening, "MOST_NUMBERS", 100)
    with pytest.raises(Refused, match="too much at once"):
        await exported(page)
    await page.enter("hand-ins", "detail", "items")
    files = await exported(page)
    assert whole.keys() - files.keys() == {"samples.csv", "parts.csv", "tracks.csv", "travel.csv", "tensions.csv"}
    assert files.items() <= whole.items() and column(files["runs.csv"], "pupil") == list(IDS)


async def test_at_a_plain_address_records_are_opened_only_for_a_table_that_needs_them(world, opened):
    page = await page_of(world, "items", secure=False)
    await world.store.write(lambda db: db.execute("UPDATE hand_in_items SET record = '{' WHERE hand_in_id = 2").close())
    opened.clear()
    await page.press("hand-ins", "export")
    offered = [it for it in page.text("table-files").split() if it.endswith(".csv")]
    await page.press("table-files", "download_one", offered.index("marks.csv"))
    assert opened == [] and len(set(offered)) == len(offered)
    await page.press("table-files", "download_one", offered.index("runs.csv"))
    assert column(page.files[-1][1], "pupil") == ["Ada", "Cy"] and len(opened) == 5
    assert page.notice["text"].startswith("Hand-in 2 from Ben cannot be read")
