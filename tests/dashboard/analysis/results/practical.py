"""Filling a results table, on a page without a browser."""

from dataclasses import replace

from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.state import ResultsTables
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.units import UnitsSetting
from learning.lessons.lessonfile import MOST_STEPS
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
    predict(page)
    read_by_the_model(page, name)
    await add_rows(page, *typed)
    return page


def read_by_the_model(page, name):
    """In place of the step's own table. It counts as laid out for every step, so that it stays as it is."""
    tables, own = page.session.state(ResultsTables), practicals()[name]
    item = replace(tables.item, about=tables.item.about | {"laid_out_to": MOST_STEPS})
    tables._put(item, started(tables.bench.design, own.changed, own.measured, tables.results.seed))


async def graphed(page):
    """The pendulum's step that is open, as far as the question on g."""
    await page.show(*RESULTS)
    predict(page)
    read_by_the_model(page, "pendulum")
    await add_rows(page, "0.5 m", "1 m", "1.5 m")
    fit_squares(page)
    await page.settled()


def fit_squares(page):
    page.session.state(OwnGraphing).set_form("up", "square")
    page.session.state(OwnGraphing).set_shape("line")
