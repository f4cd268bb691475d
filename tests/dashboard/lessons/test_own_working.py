"""A pupil's own working, own hidden value and covered law, from the pupil's page to the teacher's."""

import json
import math
import re
from itertools import count

import pytest

from dashboard.analysis.report.state import Report
from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.trials.state import KeptTrials
from dashboard.server import features
from dashboard.storage import roster
from dashboard.teacher.class_graph.state import PooledResults
from dashboard.teacher.export import marks, reading
from learning.lessons import lessonfile
from tests.dashboard.analysis.results.practical import add_rows, start
from tests.dashboard.lessons.helpers import doing, record
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import pupil_page
from tests.dashboard.teacher.helpers import exported, teacher_page, work_cell

ASK_G = {"ask": "What is g?", "unit": "m/s²", "own": "constant", "answer": "g", "reads": {"g": "gravity"}}
PLANET = {
    "design": {
        "gravity": 371,
        "seconds": 8,
        "ball": None,
        "parts": [{"type": "pendulum", "x": 500, "y": 40, "length": 100, "angle": 5, "damping": 0}],
    },
    "hidden": ["gravity"],
    "ranges": {"gravity": [300, 750]},
    "table": {"changes": "pendulum-1.length", "measures": "pendulum-1.period"},
    "questions": [ASK_G | {"uncovers": True}, {"ask": "Why?"}],
}


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Each notebook has its own, as in a class."""
    numbers = count()
    monkeypatch.setattr("dashboard.storage.notebooks.new_seed", lambda: f"seed-{next(numbers)}")


def lesson_of(*steps):
    return lessonfile.loads(json.dumps({"title": "Own", "units": "metres", "steps": steps}))


def gravity(page):
    return page.session.state(Workbench).true_design.gravity


async def opened_by(world, name):
    page = await pupil_page(world, name)
    await page.press("class-task", "open")
    return page


async def measure(page, *lengths):
    await start(page)
    await add_rows(page, *lengths)
    graphing = page.session.state(OwnGraphing)
    graphing.set_form("up", "square")
    graphing.set_shape("proportion")
    await page.settled()


async def check(page, typed):
    await page.enter("lesson", "answer", typed)
    await page.press("lesson", "check")
    await page.settled()


async def everything_sent(page):
    await page.show(*(view.mount for views in features.PUPIL.values() for view in views))
    await page.press("results-graph", "download_csv")
    _, report = await page.session.state(Report).file()
    return str([page.params, page.cues, page.board("scene"), exported(page, "fit.csv"), report])


async def test_the_law_is_covered_until_their_own_answer_is_given_and_the_teacher_sees_what_it_was_held_against(world):
    page = await doing(world, None, lesson_of(PLANET))
    g, seed = gravity(page) / 100, page.session.locker.notebooks.by_id[page.session.state(Workbench).reference[0]].seed
    await measure(page, "0.5")
    await check(page, "9.8")
    assert "at least 2 points" in page.text("lesson") and not record(page).tries
    await add_rows(page, "1")
    await check(page, "9.8")
    assert "not what your own results give. You have 2 more" in page.text("lesson")
    sent = await everything_sent(page)
    assert "Slope" in sent and not re.search(rf"4π²|slope gives|{seed}|true value|results give \d", sent)

    await check(page, f"{g:.2f}")
    assert "agrees with your own results" in page.text("lesson") and "slope gives g" in page.text("results-graph")
    assert "4π²" in await everything_sent(page)
    page.session.state(OwnGraphing).set_form("up", "plain")
    await hand_in(page)
    teacher = await teacher_page(world)
    await work_cell(teacher, "View", 0)
    shown = teacher.text("viewing")
    assert "Right at try 2 The pupil's own results give" in shown and f"The true value is {g:g} m/s²." in shown
    assert f"Gravity: {g:g} m/s²" in shown
    row = (await answers(world))[0]
    assert (row["own_value"], row["true_value"]) == (pytest.approx(g, rel=0.005), pytest.approx(g))


async def answers(world):
    def read(db):
        table = marks.answers_table(reading.read(lambda work, *more: work(db, *more), reading.Selection()))
        return [dict(zip(table.columns, row, strict=True)) for row in table.rows]

    return await world.school.read(read)


async def test_each_pupil_keeps_their_own_value_through_a_restart_and_a_merge(world):
    pages = [await doing(world, None, lesson_of(PLANET)), *[await opened_by(world, it) for it in ("Al", "Bo", "Cy")]]
    own = list(map(gravity, pages))
    assert len(set(own)) > 1 and all(300 <= it <= 750 for it in own)
    await measure(pages[1], "0.5")
    await world.restart()
    assert gravity(await pupil_page(world, "Zoe")) == own[0]
    listed = {row["pupil"]: row["hidden_values"] for row in await answers(world)}
    assert listed["Bo"] == f"Gravity: {own[2]:g} px/s²"
    await world.school.write("pupils", roster.merge_pupils, 1, 2)
    await world.restart()
    assert {row["pupil"]: row["hidden_values"] for row in await answers(world)}["Zoe"] == listed["Al"]


async def test_the_class_graph_covers_the_law_pupil_by_pupil_and_fits_no_line_across_planets(world):
    zoe, sam = await doing(world, None, lesson_of(PLANET)), await opened_by(world, "Sam")
    for page in (zoe, sam):
        await measure(page, "0.5", "1")
        await hand_in(page)
    await check(zoe, f"{gravity(zoe) / 100}")
    teacher = await teacher_page(world)
    await teacher.show("class-graph")
    await teacher.settled()
    pooling = teacher.session.state(PooledResults)
    pooling.set_form("up", "square")
    pooling.set_shape("proportion")
    await teacher.shows("class-graph", "their own hidden value")
    await teacher.enter("class-graph", "use", "false", 0)
    await teacher.press("class-graph", "show_to_all")
    await teacher.settled()
    assert pooling.analysis.fit.constants[0].value == pytest.approx(400 * math.pi**2 / gravity(zoe), rel=0.005)
    for page in (zoe, sam):
        await page.show("shown-graph")
        await page.shows("shown-graph", "Slope")
    assert "slope gives" in zoe.text("shown-graph") and "slope gives" not in sam.text("shown-graph")


async def test_the_cart_labs_verdict_and_conclusion_wait_for_an_answer_that_is_then_fixed(world):
    step = {"carts": {}, "questions": [{"ask": "What stays the same?", "uncovers": True}]}
    page = await doing(world, None, lesson_of(step))
    await page.show("cart-step", "cart-real", "cart-trials", "cart-steps", "cart-conclusion")
    await page.enter("cart-step", "answer", "They bounce")
    await page.press("cart-step", "uncover")
    for place, text in enumerate(["0.5", "0.5", "1", "0", "0", "1"]):
        await page.enter("cart-real", "type_in", text, place)
    await page.press("cart-real", "check")
    await page.press("cart-real", "keep")
    await page.enter("cart-step", "answer", "Momentum", -1)

    async def seen():
        await page.press("cart-trials", "download_csv")
        (report := page.session.state(Report)).trials = page.session.state(KeptTrials).readable()
        texts = [page.text(it) for it in ("cart-real", "cart-trials", "cart-conclusion")]
        found = ["conserved" in it for it in (*texts, (await report.file())[1])]
        return [*found, "tex-maths" in page.html("cart-steps"), exported(page)[0]["momentum_kept"] == "true"]

    assert await seen() == [False] * 6
    await page.press("cart-step", "check", -1)
    assert await seen() == [True] * 6 and not page.tokens("cart-step", "answer")
