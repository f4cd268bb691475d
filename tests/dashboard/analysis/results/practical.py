"""Filling a results table, on a page without a browser."""

from dashboard.analysis.results.state import ResultsTables
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.units import UnitsSetting
from learning.results.table import started
from tests.learning.results.practicals import practicals

RESULTS = ("results-choice", "results-rows", "results-graph")


def column_of(page, place):
    results = page.session.state(ResultsTables).results
    return [row.value(results.columns[place].symbol) for row in results.rows]


def predict(page):
    player = page.session.state(LessonPlayer)
    if player.progress.awaits_prediction(place := player.bench.place):
        for number, it in enumerate(place.step.asked):
            if it.when == "before":
                player.answer(place.reference, number, it.stored_choices[0] if it.choices else "1")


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
    """With its prediction made, and a table that the model fills in."""
    await start(page)
    await page.press("results-choice", "start_practical", list(practicals()).index(name))
    tables, own = page.session.state(ResultsTables), practicals()[name]
    predict(page)
    tables.change(tables.open_id, lambda it: started(tables.bench.design, own.changed, own.measured, it.seed))
    await add_rows(page, *typed)
    return page
