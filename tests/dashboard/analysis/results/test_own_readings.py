import json
import math

import pytest

from dashboard.analysis.results.column_form import ColumnForm
from dashboard.analysis.results.items import results_of
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.lessons import LessonList
from dashboard.teacher.class_graph.state import PooledResults
from learning.lessons import lessonfile
from learning.lessons.reference import LessonReference
from model.designs import buildfile
from model.designs.design import Design
from model.parts import Pendulum
from tests.dashboard.analysis.results.practical import RESULTS, add_rows, column_of, start
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import pupil_page
from tests.dashboard.teacher.helpers import exported, teacher_page, work_cell

SWING = Design(gravity=371, seconds=8, ball=None, parts=[Pendulum(id="bob", x=500, y=100, angle=5)])
COLUMNS = [
    {"symbol": "L", "changes": "bob.length"},
    {"symbol": "m", "changes": "bob.mass"},
    {"symbol": "t", "label": "Ten swings", "unit": "s"},
]
LATER = {"continues": True, "columns": [{"symbol": "Q", "formula": "(t/10)²"}], "graph": {"across": "L", "up": "Q"}}


async def add_column(page, **fields):
    await page.press("results-rows", "edit_column", -1)
    for name, text in fields.items():
        await page.enter("column-form", name, text)
    await page.press("column-form", "save")


async def in_lesson(world, **more):
    design = json.loads(buildfile.dumps(SWING))["design"]
    steps = [{"design": design, "table": it, **more} for it in ({"columns": COLUMNS}, LATER)]
    page = await world.page()
    await start(page)
    written = page.session.state(LessonList).write(lessonfile.loads(json.dumps({"title": "Swings", "steps": steps})))
    page.session.state(LessonPlayer).start(LessonReference("own", written))
    await page.shows("results-rows", "Ten swings")
    return page


async def test_steps_share_a_table_with_stopwatch_readings_and_the_pupils_own_axes_stay(world):
    page = await in_lesson(world)
    tables, bench = page.session.state(ResultsTables), page.session.state(Workbench)
    await page.enter("results-rows", "type_another", "500 g")
    await add_rows(page, "1")
    await page.enter("next-row", "put_time", "32.614")
    with pytest.raises(Refused, match="Run first"):
        await page.enter("next-row", "put_time", "1")
    await add_column(page, formula="2t", symbol="Q")
    bench.go(bench.reference.at(1))
    await page.settled()
    await add_rows(page, "2")
    await page.enter("results-rows", "type_cell", "46,1", 1)
    assert len(tables.tables) == 1 and [column_of(page, it) for it in (0, 2)] == [[100, 200], [32.61, 46.1]]
    assert column_of(page, 1)[0] == 0.5 and tables.results.title.startswith("(t/10)² against Pendulum")
    assert all(it in page.text("results-rows") for it in ("21.25", "92.20"))
    await page.enter("results-graph", "set_column", "t")
    for number in (0, 1):
        bench.go(bench.reference.at(number))
    assert tables.results.plot.up_column == "t" and len(tables.results.columns) == 5


async def test_no_new_column_gives_a_hidden_value_away(world):
    page = await in_lesson(world, hidden=["gravity"])
    await add_rows(page, "1")
    with pytest.raises(Refused, match="hides gravity"):
        await add_column(page, formula="2g")
    for role, name in (("changed", "gravity"), ("measured", "bob.tension")):
        with pytest.raises(Refused, match="no longer one of the choices"):
            await add_column(page, role=role, **{role: name})
    assert page.session.state(ResultsTables).results.rows[0].gravity is None


async def test_an_open_column_form_outlasts_the_part_that_it_offers(world):
    page = await world.page()
    await start(page)
    await page.press("results-choice", "start")
    await page.press("results-rows", "edit_column", -1)
    form, bench = page.session.state(ColumnForm), page.session.state(Workbench)
    form.param.update(role="changed", changed="ramp-3.angle")
    bench.change(bench.design.replace(parts=bench.design.parts[:2]))
    form.symbol = "a"
    await page.shows("column-form", "Ramp 3")
    with pytest.raises(Refused, match="The board has nothing called"):
        await page.press("column-form", "save")


async def test_a_wrong_cell_outlasts_a_restart_and_undo_brings_a_column_back(world):
    page = await world.page()
    await start(page)
    await page.press("results-choice", "start_typed")
    for place, text in enumerate(("1", "2,50", "3", "four")):
        await page.enter("results-rows", "type_cell", text, place)
    await add_column(page, role="typed", label="Mass", unit="g")
    await page.press("results-rows", "edit_column", 1)
    await page.press("column-form", "remove")
    assert "four" not in page.html("results-rows")
    await page.press("results-rows", "undo")
    await world.restart()
    again = await world.page(shown=RESULTS)
    await again.shows("results-rows", '"four" is not a number')
    assert 'data-value="2.50"' in again.html("results-rows") and "Mass (g)" in again.text("results-rows")


async def test_a_class_pools_its_bench_readings(world):
    for who, unit, size, lengths in (("Ann", "cm", 100, (0.25, 1)), ("Ben", "m", 1, (0.5, 2))):
        page = await pupil_page(world, who)
        await start(page)
        await page.press("results-choice", "start_typed")
        rows = "".join(f"\n{size * it}\t{2 * math.pi * math.sqrt(it / 9.81)}" for it in lengths)
        await page.enter("results-rows", "paste", f"0 x Length ({unit})\tPeriod (s){rows}")
        await hand_in(page, where="results")
    teacher = await teacher_page(world)
    await work_cell(teacher, "View", 0)
    assert teacher.text("viewing").count("Typed by hand") == 2 and not teacher.tokens("viewing", "open_in_lab")
    await teacher.show("class-graph")
    await teacher.settled()
    await teacher.enter("class-graph", "set_form", "square")
    await teacher.enter("class-graph", "set_shape", "proportion")
    await teacher.shows("class-graph", "s²/cm")
    slope = teacher.session.state(PooledResults).analysis.constants[0].estimate
    assert slope == pytest.approx((4 * math.pi**2 / 981, 0), abs=1e-9)
    await teacher.press("class-graph", "download_csv")
    found = [
        (it["group"], it["value"], it["value_unit"], it["reading_source"]) for it in exported(teacher, "results.csv")
    ]
    assert found[1:3] == [("Ann", "100", "cm", "typed"), ("Ben", "0.5", "m", "typed")]


async def test_a_teacher_gives_a_step_the_open_table_and_the_next_goes_on_with_it(world):
    page = await world.page()
    writer, tables = page.session.state(Writer), page.session.state(ResultsTables)
    page.session.state(Workbench).open(SWING)
    writer.begin()
    await start(page)
    await page.show("step-table")
    tables.start("bob.length", "bob.period")
    await page.shows("results-rows", "Add a column")
    await add_column(page, role="typed", label="By hand", unit="s", stands_for="bob.period")
    await page.press("step-table", "take_open_table")
    writer.add_step()
    await page.shows("step-table", "Go on with the earlier table")
    await page.press("step-table", "go_on")
    await page.press("step-table", "open_copy")
    await add_column(page, formula="b²")
    await page.press("step-table", "take_open_table")
    first, second = (it.table for it in lessonfile.loads(lessonfile.dumps(writer.lesson)).steps)
    assert first["columns"][2] == {"symbol": "b", "label": "By hand", "unit": "s", "stands_for": "bob.period"}
    assert second["continues"] and second["columns"] == [{"symbol": "x", "formula": "b²"}]
    assert len(results_of(tables.tables[0]).columns) == 3
