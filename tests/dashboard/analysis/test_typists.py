"""A box that remembers its text means the same after a change of units or language."""

import pytest

from dashboard.analysis.what_if.map.form import MapForm
from dashboard.analysis.what_if.real_table.state import RealTable
from dashboard.session.units import UnitsSetting
from tests.dashboard.analysis.results.practical import column_of, practical

GERMAN = {"page_language": "de", "decimal_mark": ","}


@pytest.mark.parametrize(
    ("first", "typed", "then", "shown"), [(GERMAN, "1,125", {}, "1.125"), ({}, "1.125", GERMAN, "1,125")]
)
async def test_a_range_and_an_amount_survive_a_change_of_language_and_of_units(world, first, typed, then, shown):
    page = await world.page(shown=["whatif", "table-test"], **first)
    page.session.state(UnitsSetting).chosen = "metres"
    await page.enter("whatif", "choose", "gravity", 0)
    await page.enter("whatif", "enter", typed, 0)
    await page.enter("table-test", "enter", typed)
    await world.restart()
    page = await world.page(shown=["whatif", "table-test"], **then)
    form, table = page.session.state(MapForm), page.session.state(RealTable)
    assert (form.typed[0]["low"], form.axes()[0].low, table.amount) == (shown, 112.5, shown)
    page.session.state(UnitsSetting).chosen = "pixels"
    assert (form.axes()[0].low, table.amount.replace(",", ".")) == (112.5, "112.5")


async def test_the_next_value_survives_a_change_of_units(world):
    page = await practical(await world.page(**GERMAN))
    await page.enter("results-rows", "typed", "1,125")
    page.session.state(UnitsSetting).chosen = "pixels"
    await page.press("results-rows", "run_next")
    await page.settled()
    assert column_of(page, 0) == [112.5]
