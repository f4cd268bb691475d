"""Filling a results table, on a page without a browser."""

from dashboard.analysis.results.state import ResultsTables
from dashboard.session.units import UnitsSetting
from tests.learning.results.practicals import practicals

RESULTS = ("results-choice", "results-rows", "results-graph")


def column_of(page, place):
    results = page.session.state(ResultsTables).results
    return [row.value(results.columns[place].symbol) for row in results.rows]


async def start(page):
    page.session.state(UnitsSetting).chosen = "metres"
    await page.show(*RESULTS)
    await page.settled()


async def add_rows(page, *typed):
    for text in typed:
        await page.enter("results-rows", "typed", text)
        await page.press("results-rows", "run_next")
    await page.settled()


async def practical(page, *typed, name="pendulum"):
    await start(page)
    await page.press("results-choice", "start_practical", list(practicals()).index(name))
    await add_rows(page, *typed)
    return page
