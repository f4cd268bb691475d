"""A part's new name reaches all that is showing, and a teacher who hides names sees none of them."""

import io
import re
import zipfile

import presets
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.teacher.class_graph.state import PooledResults
from dashboard.teacher.hidden_names import masking, table_without_names, without_part_names
from dashboard.teacher.marking.state import Marking
from dashboard.teacher.wall import boards
from dashboard.ui.figures import verbatim
from learning.comparing.changes import changes
from learning.results.columns import ResultsColumn
from learning.results.exports import own_table
from learning.results.table import Plot, Results, ResultsCell, ResultsRow
from model.designs import edits
from model.designs.design import Design
from model.language.reader import Reader
from model.parts import Ball
from model.units import METRES
from tests.dashboard.analysis.results.practical import add_rows, practical, start
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import pupil_page
from tests.dashboard.storage.helpers import run_of
from tests.dashboard.teacher.class_graph.test_pooling import pooled
from tests.dashboard.teacher.helpers import column, exported, send, teacher_page


def rename(page, values):
    bench = page.session.state(Workbench)
    bench.change(bench.design.with_values(values))


async def test_the_story_of_a_run_follows_a_new_name_without_another_run(world):
    page = await world.page()
    await page.send("board", do="run")
    await page.until(lambda: page.board("story"))
    attempt = page.board("attempt")
    rename(page, {"ball.label": "Zippy"})
    await page.until(lambda: "Zippy" in str(page.board("story")))
    assert page.board("attempt") == attempt and page.board("scene")["named"] == ["ball"]


async def test_a_results_table_follows_a_new_name_and_flags_no_row(world):
    page = await practical(await world.page(), "0.5")
    rename(page, {"pendulum-1.label": "Tarzan", "pendulum-1.colour": "red"})
    await page.shows("results-rows", "Tarzan length")
    await page.send("board", do="adjust", target="pendulum-1", values={"length": 80.0})
    await page.send("board", do="run")
    await page.settled()
    assert page.session.state(ResultsTables).results.also_changed == [(), ()]


async def test_hiding_names_takes_parts_names_from_hand_ins_and_exports(world):
    page = await teacher_page(world)
    await send(world, "Ada", run_of({"ramp-2.label": "Smelly Joe", "ramp-2.angle": -20}, seconds=2))
    await page.until(lambda: "Smelly Joe angle" in "".join(column(page, "What changed")))
    await page.enter("hand-ins", "detail", "samples")
    for hidden, is_there in (("false", True), ("true", False)):
        await page.enter("class", "hide_names", hidden)
        await page.settled()
        await page.press("hand-ins", "export")
        with zipfile.ZipFile(io.BytesIO(page.files[-1][1])) as archive:
            assert any(b"Smelly" in archive.read(it) for it in archive.namelist()) == is_there
    assert "Ramp 2 angle" in column(page, "What changed")[0] and "Smelly" not in page.html("hand-ins")


async def test_hiding_names_takes_them_from_the_axes_of_a_handed_in_graph(world):
    pupil = await pupil_page(world, "Ada")
    rename(pupil, {"ramp-2.label": "Smelly Joe", "seconds": 2})
    pupil.session.state(ResultsTables).start("ramp-2.angle", "ball.top_speed")
    await start(pupil)
    await add_rows(pupil, "-20", "-25")
    receipt = await hand_in(pupil, where="results")
    page = await teacher_page(world)
    await page.session.state(Marking).view(receipt)
    await page.press("hand-ins", "lay_out", 1)
    for hidden, name in (("true", "Ramp 2"), ("false", "Smelly Joe")):
        await page.enter("class", "hide_names", hidden)
        await page.settled()
        assert f"{name} angle (°)</text>" in page.html("viewing")
        assert all(("Smelly" in page.html(it)) == (hidden == "false") for it in ("viewing", "hand-ins"))


async def test_no_picture_carries_a_parts_name(world):
    page = await teacher_page(world)
    receipt = await send(world, "Ada", run_of({"ramp-2.label": "Smelly Joe"}, seconds=1))
    await page.enter("class", "hide_names", "true")
    await page.session.state(Marking).view(receipt)
    await page.press("hand-ins", "lay_out", 1)
    await page.settled()
    for view in ("viewing", "hand-ins"):
        assert "ramp-2" in page.html(view) and "Smelly" not in page.html(view)
    assert "Smelly" not in str(boards.of_design(Design(ball=Ball(label="Smelly Joe"))).picture)


async def test_hiding_names_takes_them_from_a_typed_tables_headings_and_cells(world):
    pupil = await pupil_page(world, "Zebedee")
    await start(pupil)
    await pupil.press("results-choice", "start_typed")
    await pupil.enter("results-rows", "paste", "0 x Length (cm)\tTime by Zebedee (s)\n1\t2.5\n2\t3\n3\tZebedee slipped")
    receipt = await hand_in(pupil, where="results")
    page = await pooled(world)
    await page.session.state(Marking).view(receipt)
    await page.enter("hand-ins", "detail", "samples")
    for hidden, mask in (("false", "Zebedee"), ("true", "[name]")):
        await page.enter("class", "hide_names", hidden)
        await page.settled()
        seen = [page.html("viewing")]
        for view, button in (("hand-ins", "export"), ("class-graph", "download_csv")):
            await page.press(view, button)
            with zipfile.ZipFile(io.BytesIO(page.files[-1][1])) as archive:
                seen.append(str([archive.read(it) for it in archive.namelist()]))
        assert f"{mask} slipped" in seen[0] and "2.5" in seen[0]
        assert [f"Time by {mask}" in it and ("Zebedee" in it) == (hidden == "false") for it in seen] == [True] * 3


def test_hiding_names_takes_them_from_units_and_formulas_and_changes_no_number():
    columns = (
        ResultsColumn("n", "typed", "Length", "Sam's steps"),
        ResultsColumn("Sam", "typed", "", "min"),
        ResultsColumn("Zoe1", "typed", "", "s"),
        ResultsColumn("x", "calculated", unit="s", formula="(Sam + Zoe1)/2"),
    )
    row = ResultsRow("", {"n": ResultsCell(3), "Sam": ResultsCell(1), "Zoe1": ResultsCell(40)})
    results = Results(columns, 1, rows=(row,), plot=Plot(up_column="Sam"))
    hidden = table_without_names(results, masking(["Sam", "Zoe", "Min"]))
    table = own_table(hidden, METRES)
    assert not re.search("Sam|Zoe", str([hidden, table.columns]))
    assert next(table.rows)[1:5] == (3, 1, 40, 50) and hidden.plotted()[1].unit == "min"


def test_a_motor_is_called_a_motor_and_only_once():
    design = Design()
    design = edits.add(design, "pin", [(design.ball.x, design.ball.y)], values={"a": "ball"}, entry=1).design
    assert design.find("pin-1").label == "Motor"
    (change,) = changes(design, design.with_values({"pin-1.speed": 3}))
    assert change.text == "Motor speed, 8 rad/s → 3 rad/s"


def test_a_second_motor_is_given_its_torque_by_its_number():
    design = Design(ball=None, parts=[Ball(id=f"ball-{n}", x=200 * n, y=300) for n in (1, 2)])
    for wheel, name in zip(design.parts, ("Motor", "Motor 2"), strict=True):
        edit = edits.add(design, "pin", [(wheel.x, wheel.y)], values={"a": wheel.id}, entry=1)
        design = edit.design
        assert f"so {name} was given" in edit.follow_ups[-1].note


def test_a_german_possessive_is_hidden_with_its_name():
    masked = masking(["Jürgen Ball", "Al"])
    assert masked("Jürgens Bahn, als juergens Balls") == "[name]s Bahn, als [name]s Balls"


def test_a_starters_own_names_are_not_hidden():
    truck = presets.load("hill-climb")
    for name, shown in (("Load", "Load mass"), ("Sam", "Block mass")):
        named = truck.with_values({"load.label": name})
        (change,) = changes(named, named.with_values({"load.mass": 3}))
        assert without_part_names(change.text).startswith(shown)
    assert "Sam" not in Reader("de").say(without_part_names(change.text))


def test_bokeh_finds_no_tex_and_no_column_in_a_name():
    safe = verbatim(r"$$x$$ \(y\) @kind $index")
    assert not any(it in safe for it in ("$$", r"\(", "@k", "$i"))
    assert safe.replace("\u2060", "") == r"$$x$$ \(y\) @kind $index"


async def test_hiding_names_takes_a_parts_name_from_the_classs_graph(world):
    zoe = await practical(await pupil_page(world, "Zoe"), "0.5")
    rename(zoe, {"pendulum-1.label": "Smelly Joe, who has a very long name too"})
    await zoe.shows("results-rows", "Smelly")
    await hand_in(zoe, where="results")
    teacher = await pooled(world)
    for hidden, is_there in (("false", True), ("true", False)):
        await teacher.enter("class", "hide_names", hidden)
        await teacher.settled()
        await teacher.press("class-graph", "download_csv")
        graph = teacher.session.state(PooledResults)
        titles = [*graph.titles.values(), graph.analysis.graph.across.title, teacher.html("class-graph")]
        assert ("Smelly" in str([titles, exported(teacher, "results.csv")])) == is_there
