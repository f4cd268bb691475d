import csv
import io
from unittest import mock

import numpy as np
import pytest
from bokeh.models import ColumnDataSource

import presets
from dashboard.analysis.what_if.fields import axis_around, numbers_of
from dashboard.analysis.what_if.map.form import MapForm
from dashboard.analysis.what_if.map.state import WhatIfMap
from dashboard.analysis.what_if.map.survey import Survey
from dashboard.analysis.what_if.map.views import MapView
from dashboard.builder.workbench.state import Workbench
from learning.lessons.library import starter_step
from learning.lessons.reference import StepReference
from model.designs.variables import in_effect
from model.errors import Refusal
from model.runs.measures import measured
from model.simulate import simulate
from model.what_if.sweep import SweepAxis
from tests.dashboard.driver import Refused

TAB = ("whatif", "map-job", "map-side")


async def opened(world, starter, *axes, **changes):
    """A page whose form has these axes, each a path, From, To and Steps."""
    page = await world.page(shown=TAB)
    page.bench, page.map, page.form = map(page.session.state, (Workbench, WhatIfMap, MapForm))
    page.bench.open(presets.load(starter).replace(**changes), starter)
    await page.settled()
    for side, (path, *numbers) in enumerate([*axes, [""]][:2] if axes else ()):
        await page.enter("whatif", "choose", path, side)
        for place, number in enumerate(numbers):
            await page.enter("whatif", "enter", str(number), 3 * side + place)
    return page


async def made(*arguments, **changes):
    page = await opened(*arguments, **changes)
    await page.press("whatif", "make")
    await page.settled()
    return page


async def words_at(page, number):
    await page.enter("map-job", "point", str(number))
    return page.text("map-side")


@pytest.mark.usefixtures("pixels")
async def test_a_curve_shows_what_run_gives_and_what_is_not_allowed(world):
    page = await made(world, "pass-it-along", ("domino-8.x", 600, 650, 6))
    assert "6 runs." in page.text("map-job") and "Not allowed" in page.text("map-job")
    assert "14 tiles fall." in await words_at(page, 0)
    assert "not allowed. Domino" in await words_at(page, 5)
    with pytest.raises(Refused, match="inside Domino"):
        await page.enter("map-job", "load", "5")
    assert page.bench.design == presets.load("pass-it-along")
    await page.press("map-side", "download_csv")
    rows = csv.DictReader(io.StringIO(page.files[0][1].decode("utf-8-sig")))
    assert [float(row["domino-8.x_px"]) for row in rows] == [600, 610, 620, 630, 640, 650]


async def test_a_map_shows_any_measure_and_goes_stale_with_the_time_limit(world):
    page = await made(world, "newtons-cradle", ("pendulum-1.angle", -30, 0, 7))
    assert page.map.measure == starter_step("newtons-cradle").map_measure
    await page.enter("map-side", "show", "gate-2.time")
    await page.settled()
    assert page.text("map-job").endswith("7 runs. Your design None")
    time = measured(simulate(page.bench.design.with_values({"pendulum-1.angle": -30})))["gate-2.time"]
    assert f"Time at Gate 2: {round(time, 3):g} s." in await words_at(page, 0)
    await page.bench.set_ending(60)
    await page.settled()
    assert page.text("map-job").endswith("7 runs. None Your design has changed in other ways since this map was made.")


@pytest.mark.usefixtures("pixels")
async def test_a_run_that_ran_out_of_time_is_not_called_a_miss(world):
    page = await made(world, "marble-delivery", ("gravity", 400, 600, 3), seconds=1)
    assert "Time runs out first." in await words_at(page, 1)
    assert page.text("map-job").endswith("Your design Time runs out")


def test_a_ball_at_rest_beside_a_turning_motor_has_missed_and_is_not_late():
    design = presets.load("motor-powered-delivery").with_values({"wheel-1.speed": -1})
    results = Survey(design, StepReference(""), [SweepAxis("seconds", 0.5, 30, 2)], "").results_in(range(2))
    assert [(it.cell.outcome, it.kind("goal_time")) for it in results] == [("timeout", "late"), ("timeout", "missed")]


async def test_loading_a_cell_is_one_step_and_keeps_the_name(world):
    page = await made(world, "marble-delivery", ("ramp-1.angle", 18, 22, 3))
    bench = page.bench
    bench.change(renamed := bench.design.replace(name="Mine"))
    for _ in range(2):  # a double click
        await page.enter("map-job", "load", "0")
    assert bench.design == renamed.with_values({"ramp-1.angle": 18})
    await page.accept()
    assert bench.design == renamed

    bench.change(edited := renamed.replace(gravity=300))
    mapped = bench.reference
    await page.enter("map-job", "load", "2")
    assert bench.design == renamed.with_values({"ramp-1.angle": 22}) and bench.reference == mapped
    bench.undo()
    assert bench.design == edited

    bench.open(presets.load("pass-it-along"), "pass-it-along")
    await page.enter("map-job", "load", "1")
    assert (bench.design, bench.reference, bench.starter) == (renamed, mapped, "marble-delivery")
    await page.accept()
    assert bench.design == edited


async def test_a_press_on_an_earlier_map_or_on_no_cell_loads_nothing(world):
    page = await made(world, "marble-delivery", ("gravity", 100, 200, 2))
    (earlier,) = page.tokens("map-job", "load")
    await page.press("whatif", "make")
    await page.settled()
    (token,) = page.tokens("map-job", "load")
    for control, text in [(earlier, "0"), *((token, text) for text in ("2", "-1", "", "²", "9" * 5000))]:
        with pytest.raises(Refused):
            await page.send("map-job", token=control, text=text)
    assert page.bench.design.gravity == 500


@pytest.mark.usefixtures("pixels")
async def test_each_cell_is_sent_once_and_is_where_its_values_say(world):
    page = await made(world, "marble-delivery", ("gravity", 400, 600, 2))
    page.form.choose(1, "ramp-3.angle")
    page.form.enter(0, "count", "25")
    with mock.patch.object(ColumnDataSource, "patch", autospec=True, side_effect=ColumnDataSource.patch) as patch:
        await page.press("whatif", "make")
        await page.settled()
    cells = page.page.view(MapView).figure.plot.select_one({"name": "cells"})
    patches = [call.args[1]["value"] for call in patch.call_args_list]
    assert sum(len(values) for ((_, values),) in patches) == 25 * 41
    for number in range(0, 25 * 41, 97):
        design = page.bench.design.with_values(
            {"gravity": cells.data["x"][number], "ramp-3.angle": cells.data["y"][number]}
        )
        np.testing.assert_equal(cells.data["value"][number], np.float64(simulate(design).goal_time))


@pytest.mark.usefixtures("pixels")
async def test_a_map_goes_on_through_an_edit_within_it_but_not_a_new_time_limit(world):
    page = await opened(world, "pass-it-along", ("gravity", 400, 600, 10_000))
    page.form.measure = "steps"
    await page.press("whatif", "make")
    await page.until(lambda: page.map.results)
    page.map.load(0)
    assert page.map.running
    await page.bench.set_ending(seconds=10)
    await page.settled()
    assert "Stopped after" in page.text("map-job")
    with pytest.raises(Refusal, match="has not been made"):
        page.map.load(9_999)


@pytest.mark.parametrize(
    ("axes", "problem"),
    [
        ([("ball.bounce", "0,9", 1, 101), ("gravity", 1, 100, 100)], "at most 10000"),
        ([("gravity", 5, 5, 3)], "must be less than"),
        ([("gravity", 1, 5, 2.5)], "whole number"),
        ([("gravity", "", 5, 3)], "This is empty"),
        ([("gravity", 1, 5, 3)] * 2, "varied twice"),
    ],
)
async def test_a_wrong_form_is_refused_in_words(world, axes, problem):
    page = await opened(world, "pass-it-along", *axes)
    with pytest.raises(Refused, match=problem):
        await page.press("whatif", "make")
    assert page.map.survey is None


async def test_the_form_outlasts_a_restart_and_follows_the_design_only_while_it_shows(world):
    page = await opened(world, "marble-delivery", ("ramp-2.angle", "-3", "1,", 7), ("gravity", 1, 2, 3))
    typed = page.form.typed
    await world.restart()
    page = await world.page(shown=TAB, before=page.page_id)
    form, bench = page.session.state(MapForm), page.session.state(Workbench)
    assert form.typed == typed and typed[0]["high"] == "1,"
    await page.send("frame", do="shown", mounts=[], used=list(TAB))
    bench.change(bench.design.replace(parts=[part for part in bench.design.parts if part.id != "ramp-2"]))
    assert form.typed == typed
    await page.show(*TAB)
    assert [axis["path"] for axis in form.typed] == ["gravity", ""]


@pytest.mark.parametrize("starter", presets.NAMES)
def test_the_range_offered_for_any_field_is_within_its_bounds_and_holds_its_value(starter):
    design = presets.load(starter)
    for path in numbers_of(design):
        axis, field = axis_around(design, path), design.locate(path)[1]
        assert axis.count > 1 and field.allows(axis.low) and field.allows(axis.high), path
        assert min(abs(value - in_effect(design, path)) for value in axis.values) < 1e-6


async def test_a_map_and_a_table_test_come_back_after_a_lost_connection_but_not_a_reload(world):
    page = await made(world, "marble-delivery", ("gravity", 400, 600, 5))
    await page.show("table-test")
    await page.press("table-test", "start")
    await page.settled()
    page.bench.change(page.bench.design.with_values({"ramp-3.angle": 20}))
    await page.settled()
    results, said = page.map.results, page.text("table-test")
    await world.restart()
    again, reloaded = [await world.page(shown=[*TAB, "table-test"], **it) for it in (page.greeting_again, {})]
    await again.settled()
    assert len(results) == 5 and again.session.state(WhatIfMap).results == results
    assert "of 200 copies" in said and again.text("table-test") == said
    assert reloaded.session.state(WhatIfMap).survey is None
