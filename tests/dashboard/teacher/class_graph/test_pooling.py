import pytest

from dashboard.analysis.results.column_form import ColumnForm
from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.assignments.state import PupilAssignments
from dashboard.session.units import UnitsSetting
from dashboard.storage import hand_ins
from dashboard.teacher.class_graph.state import PooledResults
from dashboard.teacher.class_graph.views import PooledGraph
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from tests.dashboard.analysis.results.practical import add_rows, practical
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import guest_page, pupil_page
from tests.dashboard.storage.helpers import copy_of
from tests.dashboard.teacher.helpers import column, exported, send, teacher_page, work_cell


async def measured_by(world, who, *typed, **which):
    page = await practical(await pupil_page(world, who), *typed, **which)
    await hand_in(page, where="results")
    return page


async def pooled(world):
    teacher = await teacher_page(world)
    await teacher.show("class-graph")
    await teacher.settled()
    return teacher


def points(teacher):
    return [(point.group, point.x) for point in teacher.session.state(PooledResults).analysis.graph.points]


async def test_tables_of_one_kind_are_pooled_by_group_and_one_sent_again_counts_once(world):
    await measured_by(world, "Cy", "1", name="spring")
    zoe = await measured_by(world, "Zoe", "0.5")
    await measured_by(world, "=Al", "1", "2")
    await add_rows(zoe, "3")
    await hand_in(zoe, where="results")
    teacher = await pooled(world)
    assert points(teacher) == [("=Al", 1), ("=Al", 2), ("Zoe", 0.5), ("Zoe", 3)]  # in metres, as they were typed
    await teacher.enter("class-graph", "set_form", "square")
    await teacher.enter("class-graph", "set_shape", "line")
    await teacher.shows("class-graph", "g = 9.786")
    await teacher.press("class-graph", "download_csv")
    assert [row["group"] for row in exported(teacher, "results.csv")] == ["'=Al", "'=Al", "Zoe", "Zoe"]
    await teacher.enter("class-graph", "use", "false", 0)
    await teacher.shows("class-graph", "at least 3 points")
    assert points(await pooled(world)) == [("Zoe", 0.5), ("Zoe", 3)]  # as after a reload
    await teacher.enter("class-graph", "choose", teacher.session.state(PooledResults).pools[1].key)
    await teacher.settled()
    assert points(teacher) == [("Cy", 1)]


async def test_hiding_names_reaches_the_graph_and_its_files(world):
    zoe = await practical(await pupil_page(world, "Zoe"), "0.5")
    form = zoe.session.state(ColumnForm)
    form.begin("")
    form.param.update(formula="T^2", label="Square by Zoe", symbol="S")
    await form.save()
    zoe.session.state(OwnGraphing).set_column("up", "S")
    await hand_in(zoe, where="results")
    teacher = await pooled(world)
    assert "Square by Zoe" in teacher.html("class-graph")
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.settled()
    await teacher.press("class-graph", "download_csv")
    sources = [it.data_source.data for it in teacher.page.view(PooledGraph).figure.pane.object.renderers]
    sent = str([teacher.html("class-graph"), sources, exported(teacher, "results.csv"), exported(teacher, "graph.csv")])
    assert "Zoe" not in sent and "Pupil 1, row 1" in sent
    assert teacher.session.state(PooledResults).analysis.graph.up.name == "Square by [name]"


async def test_the_class_sees_the_graph_without_names_until_work_is_deleted(world):
    await measured_by(world, "Zoe", "0.5", "1")
    sam, guest, teacher = await pupil_page(world, "Sam"), await guest_page(world), await pooled(world)
    await teacher.enter("class-graph", "set_shape", "proportion")
    await teacher.press("class-graph", "show_to_all")
    await sam.shows("class-task", "See the class’s graph")
    for page in (sam, guest):
        await page.show("shown-graph")
        await page.settled()
    assert "Slope" in sam.text("shown-graph") and guest.text("shown-graph") == ""
    for units, slope in (("pixels", "s/px"), ("metres", "s/m")):
        sam.session.state(UnitsSetting).chosen = units
        await sam.shows("shown-graph", slope)
    assert "Zoe" not in repr(sam.session.state(PupilAssignments).graph)
    await world.school.write("deletion", hand_ins.delete, 1)
    await sam.until(lambda: "class’s graph" not in sam.text("class-task"))


async def test_a_handed_in_table_is_viewed_opened_and_exported_like_other_work(world):
    await measured_by(world, "Zoe", "0.5", "1")
    teacher = await teacher_page(world)
    await work_cell(teacher, "View", 0)
    assert "Zoe" in column(teacher, "Pupil")[0] and "0.5 1.420 1 2.009" in teacher.text("viewing")
    await teacher.press("viewing", "open_in_lab")
    assert teacher.session.state(Workbench).design.find("pendulum-1").length == 50
    await teacher.enter("hand-ins", "detail", "items")
    await teacher.press("hand-ins", "export")
    rows = exported(teacher, "results.csv")
    assert [float(row["reading"]) for row in rows] == pytest.approx([1.420, 2.009], abs=1e-3)


@pytest.mark.usefixtures("pixels")
async def test_a_pupils_second_table_does_not_take_the_place_of_a_namesakes(world):
    for name, length in (("Sam", "0.5"), ("Sam", "1"), ("Sam (2)", "2")):
        page = await practical(await pupil_page(world, f"Maker {length}"), length)
        await send(world, name, copy_of(work.of_table(page.session.state(ResultsTables).results, "Swings", length)))
    assert sorted(points(await pooled(world))) == [("Sam", 50), ("Sam #2", 100), ("Sam (2)", 200)]
