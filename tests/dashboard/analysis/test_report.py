"""A report is of one notebook, whatever else the person has done."""

import re

import pytest

from dashboard.analysis.compare.state import Comparison
from dashboard.analysis.report.state import Report
from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.lessons.player.state import LessonPlayer
from learning.lessons.reference import LessonReference
from tests.dashboard.analysis.results.practical import RESULTS, add_rows, practical, predict
from tests.dashboard.driver import FIRST_SCREEN

SPRING = "a-mass-on-a-spring"


async def conclude(page, text):
    await page.session.state(Comparison).keep()
    page.session.state(Report).write("conclusion", text)


async def report_of(page):
    await page.settled()
    html = (await page.session.state(Report).file())[1]
    return re.sub(r"<style>.*?</style>", "", html, flags=re.S)


@pytest.mark.parametrize("way", ["practical", "library", "link in another tab"])
async def test_the_springs_report_has_its_own_title_run_table_and_conclusion_and_so_has_the_pendulums(world, way):
    page = first = await practical(await world.page(), "0.5", "1")
    await conclude(page, "Longer is slower.")
    before = await report_of(page)
    if way == "practical":
        await page.press("results-rows", "close")
        await practical(page, name="spring")
    elif way == "library":
        page.session.state(LessonPlayer).start(LessonReference("library", SPRING))
    else:
        page = await world.page(shown=[*FIRST_SCREEN, *RESULTS])
        await page.follow(f"lesson={SPRING}")
    await page.settled()
    assert page.session.state(Report).draft["conclusion"] == ""
    predict(page)
    await add_rows(page, "1", "2")
    await conclude(page, "Heavier is slower.")
    spring = await report_of(page)
    assert "A mass on a spring</bdi></h1>" in spring and "Heavier is slower." in spring
    assert "Spring 1" in spring and not re.search("pendulum|Longer is slower", spring, re.I)

    await world.restart()
    page = await world.page(before=first.page_id)
    if "tab" not in way:
        recent = page.session.state(RecentWork)
        recent.open(recent.listed[1].id)
    assert "Timing a pendulum</bdi></h1>" in before and "Longer is slower." in before
    assert await report_of(page) == before
