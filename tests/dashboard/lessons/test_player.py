"""A pupil in a lesson, on the first path and on others."""

import json
import math
import re

import pytest

from dashboard.analysis.results.state import ResultsTables
from dashboard.analysis.what_if.permission import Permission
from dashboard.builder.saved_builds.library import SavedBuilds
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.state import CartLab
from dashboard.lessons.player.state import LessonPlayer
from dashboard.server import features
from dashboard.session.lessons import as_it_runs
from dashboard.storage import assignments, notebooks
from learning.lessons import lessonfile, library
from learning.lessons.lesson import Lesson, step_on
from learning.lessons.reference import LessonReference
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball, Wheel
from tests.dashboard.analysis.results.practical import add_rows, graphed
from tests.dashboard.driver import Refused
from tests.dashboard.lessons.helpers import LADDER, PLANET, adjust, doing, go, record, run, set_lesson, where
from tests.dashboard.pupils import guest_page, pupil_page
from tests.dashboard.teacher.helpers import column, exported, teacher_page


async def test_the_server_refuses_what_is_locked_or_not_in_the_kit(world):
    page = await doing(world, LADDER)
    bench = page.session.state(Workbench)
    with pytest.raises(Refusal, match="Finish this step"):
        go(page, 1)
    for number in (1, 2):
        await run(page)
        go(page, number)
    start, ramp = bench.design, {"do": "add", "kind": "ramp", "entry": 0, "xs": [450.0], "y": 300.0}
    for message, why in (
        ({"do": "adjust", "target": "goal-1", "values": {"x": 90.0}}, "Goal 1 X must stay"),
        ({"do": "move", "targets": ["ball", "ramp-1"], "across": 5.0, "down": 0.0}, "must stay"),
        ({"do": "remove", "targets": ["ramp-2"]}, "must stay on the board"),
        ({"do": "condition", "name": "gravity", "value": 100.0}, "Gravity must stay"),
        ({"do": "duplicate", "targets": ["goal-1"]}, "no goal in the kit"),
        (ramp | {"xs": [400.0, 600.0]}, "only 1 ramp"),
    ):
        with pytest.raises(Refused, match=why):
            await page.send("board", **message)
    assert bench.design == start and "Left to add 1 ramp" in page.text("lesson")
    await page.send("board", **ramp)
    await adjust(page, "ramp-3", x=455, y=310, length=340, angle=18)
    assert "0 ramps" in page.text("lesson") and not record(page).met
    await run(page)
    assert record(page).met and page.board("story")["challengeMet"]


async def test_progress_and_each_steps_board_outlast_a_restart_and_are_one_pupils_own(world):
    page = await doing(world, LADDER)
    await adjust(page, "ramp-1", angle=20)
    await run(page)
    go(page, 1)
    await world.restart()
    page, other = await pupil_page(world, "Zoe"), await pupil_page(world, "Sam")
    assert where(page) == ("set-1", 1)
    await page.press("lesson", "go", 0)
    assert page.session.state(Workbench).design.find("ramp-1").angle == 20 and record(page).met
    await other.press("class-task", "open")
    assert not record(other).ran and "puzzle ladder" not in (await guest_page(world)).text("class-task")


async def test_a_prediction_comes_before_the_run_which_fixes_it_in_every_tab(world):
    page = await doing(world, PLANET)
    second = await pupil_page(world, "Zoe")
    with pytest.raises(Refused, match="prediction first"):
        await run(page)
    await page.enter("lesson", "answer", "Make it longer")
    (on_its_way,) = second.tokens("lesson", "answer")
    await run(page)
    await second.shows("lesson", "(fixed) Make it longer")
    with pytest.raises(Refused):
        await second.send("lesson", token=on_its_way, text="Nothing")
    with pytest.raises(Refusal, match="no longer be changed"):
        second.session.state(LessonPlayer).answer(second.session.state(Workbench).reference, 0, "Nothing")
    assert record(page).answers == {"0": "Make it longer"}
    assert page.session.state(Workbench).attempt.prediction == "Make it longer"


async def test_balls_that_are_counted_do_not_become_kilograms(world):
    data = json.loads(lessonfile.dumps(library.load("missing-link")))
    data["units"] = "metres"
    data["steps"][0] |= {"text": "Drop 2 balls of mass {1 ball}.", "challenge": "Land 3 balls.", "kit": {"ball": 2}}
    page = await doing(world, "missing-link", lessonfile.loads(json.dumps(data)))
    await page.shows("lesson", "Drop 2 balls of mass 1 kg.")
    assert "Land 3 balls." in page.text("lesson") and "Add at most 2 balls." in page.text("lesson")


async def test_a_hidden_value_moves_the_run_and_reaches_the_page_by_no_route(world):
    planet = lessonfile.loads(lessonfile.dumps(library.load(PLANET)).replace("371", "377.7"))
    page = await doing(world, PLANET, planet)
    await page.enter("lesson", "answer", "Nothing")
    await page.show(*(view.mount for views in features.PUPIL.values() for view in views))
    await page.send("board", do="select", selection=["ball"], editor="selection")
    await run(page)
    bench, builds = page.session.state(Workbench), page.session.state(SavedBuilds)
    assert bench.run.events[0].t == pytest.approx(math.sqrt(800 / 377.7), rel=1e-4)
    downloads = ("run-export", "download_csv"), ("run-export", "download_forces"), ("energy-detail", "download_csv")
    for mount, name in (*downloads, ("builds-body", "export")):
        with pytest.raises(Refused, match="hides a value"):
            await page.press(mount, name)
    with pytest.raises(Refused, match="hides a value"):
        await page.press("builds-body", "get_link")
    with pytest.raises(Refused):
        await page.press("keeping", "keep")
    await builds.save()
    await page.settled()
    assert "hides a value" in page.session.state(Permission).why_not and page.params["stores"]["stores"] == b""
    stored = await page.session.locker.contents(item.id for item in page.session.locker.saves)
    assert not re.search(r"377\.7|3\.777|3\.78\b", str([page.params, page.board("scene"), page.cues, stored]))
    assert not re.search(r"\b3\.71\b|Mars", page.text("lessons-body"))

    await world.store.stored()
    build, *step = await world.school.read(notebooks.left_by, 1)
    assert as_it_runs(world.school, *step, buildfile.loads(build)).gravity == 377.7
    await world.school.write("classes", assignments.set_open, 1, False)
    await page.settled()
    assert not re.search(r"377\.7|3\.777|3\.78\b", str([page.params, page.board("scene"), page.cues]))


@pytest.mark.parametrize(
    "table",
    [{"changes": "ball.y", "measures": "ball.top_speed"}, {"changes": "ball.speed", "measures": "ball.top_height"}],
)
async def test_no_results_table_takes_or_offers_a_hidden_launch_speed(world, table):
    design = Design(ball=Ball(speed=528), gravity=0, seconds=1, parts=(Wheel(id="wheel-1", x=500, y=400, speed=-3),))
    step = step_on(design, hidden=("ball.speed", "wheel-1.speed"), table=table)
    page = await doing(world, PLANET, Lesson("How fast?", (step,)))
    await page.show("results-rows", "results-choice")
    await run(page)
    assert "This step hides" in page.text("results-rows") and page.session.state(ResultsTables).results.rows == ()
    assert dict(page.board("scene")["captions"])["wheel-1"] == "Wheel 1"
    await page.press("results-rows", "close")
    await page.settled()
    assert re.findall(r'value="ball\.(top_\w+)"', page.html("results-choice")) == ["top_height"]


async def test_the_mystery_planet_gives_its_gravity_to_whoever_times_the_pendulum(world):
    page = await doing(world, PLANET)
    await page.enter("lesson", "answer", "Nothing")
    await run(page)
    await page.enter("lesson", "answer", "Weaker")
    await page.press("lesson", "check", -1)
    await page.settled()
    await page.press("lesson", "go", 1)
    await page.show("results-rows")
    await page.settled()
    await add_rows(page, "0.5", "1", "2")
    rows = page.session.state(ResultsTables).results.rows
    assert [4 * math.pi**2 * row.value("L") / row.value("T") ** 2 for row in rows] == pytest.approx([371] * 3, abs=12)


async def test_a_ghost_on_a_new_page_moves_by_the_hidden_value_and_does_not_hold_it(world):
    data = json.loads(lessonfile.dumps(library.load(PLANET)).replace("371", "377.7"))
    data["steps"][0]["may_change"] = ["ball.y"]
    page = await doing(world, PLANET, lessonfile.loads(json.dumps(data)))
    await page.enter("lesson", "answer", "Nothing")
    await run(page)
    duration = page.session.state(Workbench).run.duration
    await page.send("board", do="adjust", target="ball", values={"y": 300})
    page = await world.page(features.LAB, page.session.locker.person.id)
    await page.settled()
    assert page.board("replay")["run"]["duration"] == duration
    assert not re.search(r"377\.7", str(page.board("replay")))


async def test_a_checked_answer_has_three_tries_and_stays_on_the_server(world):
    page = await doing(world, "timing-a-pendulum")
    await graphed(page)
    for typed in ("5", "5", "20 m/s²", "7,5"):
        await page.enter("lesson", "answer", typed)
        await page.press("lesson", "check", -1)
    assert record(page).tries == {"0": ["5", "20 m/s²", "7,5"]} and "last try" in page.text("lesson")
    assert not page.tokens("lesson", "answer") and "9.81" not in page.html("lesson")


async def test_a_cart_step_is_covered_and_held_until_it_is_predicted(world):
    page = await doing(world, "crash-and-stick")
    await page.show("cart-step", "cart-lab", "cart-steps")
    lab = page.session.state(CartLab)
    await page.enter("cart-lab", "predict", "Anything")
    for act in (
        page.press("cart-lab", "keep"),
        page.press("cart-step", "uncover"),
        page.enter("cart-lab", "type_in", "3"),
    ):
        with pytest.raises(Refused):
            await act
    await world.restart()
    page = await pupil_page(world, "Zoe")
    await page.show("cart-step", "cart-lab")
    lab = page.session.state(CartLab)
    assert lab.covered and lab.mass_b == 2 and "+2" not in page.text("cart-lab")
    await page.enter("cart-step", "answer", "2")
    await page.press("cart-step", "uncover")
    assert not lab.covered and "+2" in page.text("cart-lab")
    await page.enter("cart-step", "answer", "8")
    await page.press("cart-step", "check", -1)
    await page.press("cart-step", "go", 1)
    await page.press("cart-step", "leave")
    assert not lab.covered and lab.carts != library.load("crash-and-stick").steps[1].carts


async def test_a_cart_step_opens_with_the_values_that_it_was_left_with(world):
    page = await doing(world, "crash-and-stick")
    await page.show("cart-step", "cart-lab")
    await page.enter("cart-step", "answer", "2")
    await page.press("cart-step", "uncover")
    await page.enter("cart-step", "answer", "8")
    await page.press("cart-step", "check", -1)
    await page.press("cart-step", "go", 1)
    await page.enter("cart-step", "answer", "Left")
    await page.press("cart-step", "uncover")
    page.session.state(CartLab).type_in("mass_b", "1.5")
    await page.press("cart-step", "leave")
    page.session.state(CartLab).reset()
    await world.restart()
    page = await pupil_page(world, "Zoe")
    page.session.state(LessonPlayer).start(LessonReference("library", "crash-and-stick"))
    began = library.load("crash-and-stick").steps[1].carts.values()
    assert page.session.state(CartLab).inputs == began | {"mass_b": 1.5} != began


async def test_what_if_waits_for_the_prediction_unless_the_teacher_allows_it(world):
    asked = '{"title": "T", "steps": [{"design": {}, "questions": [{"ask": "Well?", "when": "before"}]}]}'
    page = await doing(world, None, lessonfile.loads(asked))
    await page.enter("lesson", "answer", "Up")
    permission = page.session.state(Permission)
    for allowed in (True, False):
        await world.school.write("classes", assignments.allow_what_if, 1, allowed)
        await page.settled()
        assert bool(permission.why_not) != allowed
    await run(page)
    assert permission.why_not == ""


async def test_a_teacher_sets_groups_holds_the_class_and_has_it_all_in_the_gradebook(world):
    zoe, sam = await pupil_page(world, "Zoe"), await pupil_page(world, "Sam")
    teacher = await teacher_page(world)
    await teacher.show("assign", "assignment-controls", "class-answers")
    for name, place in ((PLANET, 0), (LADDER, 1)):
        await teacher.enter("assign", "whom", "some")
        await teacher.enter("assign", "lesson", name)
        await teacher.enter("assign", "tick", "true", place)
        await teacher.press("assign", "assign")
    await sam.shows("class-task", "From your teacher The mystery planet")
    with pytest.raises(Refusal):
        sam.session.state(LessonPlayer).start(LessonReference("set", "2"))
    await sam.press("class-task", "open")
    await sam.enter("lesson", "answer", "Nothing")
    await run(sam)

    zoe.session.state(LessonPlayer).start(LessonReference("library", LADDER))
    await adjust(zoe, "ramp-1", angle=20)
    await run(zoe)
    await zoe.press("lesson", "go", 1)
    await teacher.enter("assignment-controls", "hold_at", "0")
    await zoe.shows("lesson", "Your teacher will open the next step.")
    with pytest.raises(Refusal, match="Wait here"):
        go(zoe, 1)
    assert where(zoe) == ("set-2", 0)
    await teacher.shows("class-answers", "Zoe ✓ Done Working")

    await teacher.shows("gradebook", "1 of ")
    await teacher.press("gradebook", "export")
    assert [(row["pupil"], *list(row.values())[-2:]) for row in exported(teacher)] == [
        ("Sam", "0", ""),
        ("Zoe", "", "1"),
    ]
    assert column(teacher, "The puzzle ladder", "gradebook") == [
        "– Nothing handed in",
        f"1 of {len(library.load(LADDER).steps)} steps",
    ]
    await teacher.enter("class", "hide_names", "true")
    await teacher.enter("assignment-controls", "watch", "1")
    await teacher.shows("class-answers", "Pupil 2")
    await teacher.press("class-answers", "export")
    first = exported(teacher)[0]
    assert [first[name] for name in ("pupil", "asked", "answer", "right")] == ["Pupil 2", "before", "Nothing", ""]
    await teacher.settled()
    assert not re.search("Zoe|Sam", teacher.html("assign") + teacher.html("class-answers"))


@pytest.mark.parametrize("link", [LADDER, f"{LADDER}:1", "set-1", "set-1:1"])
async def test_a_link_to_a_lesson_that_is_set_opens_the_set_copy_at_no_later_step(world, link):
    await set_lesson(world, LADDER)
    page = await pupil_page(world, "Zoe")
    await page.follow(f"lesson={link}")
    assert where(page) == ("set-1", 0)
