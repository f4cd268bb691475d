"""What holds for a lesson that is set, whichever way a pupil or a guest comes at it."""

import json
import math
import re

import pytest

from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.saved_builds.library import SavedBuilds
from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.state import CartLab
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.storage import assignments, roster
from learning.lessons import lessonfile, library
from learning.lessons.reference import LessonReference
from model.errors import Refusal
from tests.dashboard.analysis.results.practical import add_rows, column_of, fit_squares, graphed
from tests.dashboard.driver import Refused
from tests.dashboard.lessons.helpers import (
    LADDER,
    PENDULUM,
    PLANET,
    adjust,
    doing,
    go,
    record,
    run,
    set_lesson,
    where,
)
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import guest_page, joined, pupil_page, stranger

BOARD = {"design": {"parts": [{"type": "ramp", "x": 300, "y": 300}]}, "may_change": ["ramp-1.angle"]}
CARTS = {"carts": {"mass_a": 7}, "questions": [{"ask": "Which way?", "when": "before"}]}


def lesson_of(*steps):
    return lessonfile.loads(json.dumps({"title": "Mine", "steps": steps}))


async def teacher_does(world, work, *arguments):
    """To the first assignment."""
    await world.school.write("deletion" if work is assignments.delete else "classes", work, 1, *arguments)
    for session in world.sessions:
        await session.settled()


async def from_library(page, name):
    page.session.state(LessonPlayer).start(LessonReference("library", name))
    await page.settled()
    return page


async def check(page, typed):
    await page.enter("lesson", "answer", typed)
    await page.press("lesson", "check", -1)


async def to_second_rung(page):
    await adjust(page, "ramp-1", angle=20)
    await run(page)
    go(page, 1)
    await page.settled()


async def to_planets_pendulum(page):
    await page.enter("lesson", "answer", "Nothing")
    await run(page)
    await check(page, "Weaker")
    go(page, 1)
    await page.show("results-rows")
    await page.settled()


async def seen_by_teacher(world):
    """The first pupil's records, by step."""
    return (await world.school.read(assignments.progress_of, 1))[1]


@pytest.mark.parametrize("begun", ["after it is set", "before, on an open page", "before, on a page that has closed"])
async def test_work_on_the_librarys_copy_is_counted_and_gives_no_more_tries(world, begun):
    if begun == "after it is set":
        await set_lesson(world, PENDULUM)
    page = await from_library(await pupil_page(world, "Zoe"), PENDULUM)
    await graphed(page)
    for typed in ("1", "2"):
        await check(page, typed)
    if "closed" in begun:
        await world.restart()
    await set_lesson(world, PENDULUM)
    assert (await seen_by_teacher(world))[0].tries == {"0": ["1", "2"]}
    if "closed" in begun:
        page = await pupil_page(world, "Zoe")
    page.session.state(LessonPlayer).start(LessonReference("set", "1"))
    await page.shows("lesson", "You have one more try.")
    await check(page, "3")
    await page.press("lesson", "leave")
    await from_library(page, PENDULUM)
    assert where(page) == ("set-1", 0) and not page.tokens("lesson", "answer")
    assert (await seen_by_teacher(world))[0].tries == {"0": ["1", "2", "3"]}


async def test_after_the_end_the_librarys_copy_goes_on_from_the_tries_that_were_had(world):
    await set_lesson(world, PENDULUM)
    page = await from_library(await pupil_page(world, "Zoe"), PENDULUM)
    await graphed(page)
    for typed in ("1", "2"):
        await check(page, typed)
    await teacher_does(world, assignments.set_open, False)
    await from_library(page, PENDULUM)
    await page.shows("lesson", "You have one more try.")
    await graphed(page)
    await check(page, "3")
    assert (await seen_by_teacher(world))[0].tries == {"0": ["1", "2"]}
    await teacher_does(world, assignments.set_open, True)
    assert (await seen_by_teacher(world))[0].tries == {"0": ["1", "2", "3"]}


@pytest.mark.parametrize("is_set_first", [True, False])
async def test_work_on_the_librarys_copy_is_held(world, is_set_first):
    if is_set_first:
        await set_lesson(world, LADDER)
    page = await from_library(await pupil_page(world, "Zoe"), LADDER)
    await to_second_rung(page)
    await set_lesson(world, LADDER)
    await teacher_does(world, assignments.hold_at, 0)
    assert where(page) == ("set-1", 0) == where(await from_library(page, LADDER))
    with pytest.raises(Refusal, match="Wait here"):
        go(page, 1)


async def test_a_guest_cannot_run_ahead_in_a_lesson_that_is_set_and_goes_on_with_it_on_joining(world):
    guest = await from_library(await guest_page(world), LADDER)
    await to_second_rung(guest)
    builds, recent = guest.session.state(SavedBuilds), guest.session.state(RecentWork)
    await builds.save()
    await set_lesson(world, LADDER)
    await guest.settled()
    assert where(guest)[0] != LADDER and "Join your class" in guest.notice["text"]
    for opening in (from_library(guest, LADDER), builds.open(builds.listed[0].id)):
        with pytest.raises(Refusal, match="Join your class"):
            await opening
    with pytest.raises(Refusal, match="Join your class"):
        recent.open(recent.listed[0].id)
    await teacher_does(world, assignments.hold_at, 0)
    await world.restart()
    guest, newcomer = await guest_page(world), await guest_page(world, "another")
    for page in (guest, newcomer):
        await page.follow(f"lesson={LADDER}")
        assert where(page)[0] != LADDER and "Join your class" in page.notice["text"]

    await guest.press("join", "ask")
    await joined(guest, "Zoe", world.school.last_shown.code)
    await from_library(guest, LADDER)
    assert where(guest) == ("set-1", 0) and (await seen_by_teacher(world))[0].met


async def test_no_link_file_or_save_gives_an_unlocked_copy_before_the_prediction(world):
    page = await doing(world, None, lesson_of(BOARD | {"questions": [{"ask": "Well?", "when": "before"}]}))
    await page.show("builds-body")
    await page.enter("lesson", "answer", "Typed, but not fixed by a run")
    for name in ("get_link", "export"):
        with pytest.raises(Refused, match="Make your prediction"):
            await page.press("builds-body", name)
    await page.press("builds-body", "save")
    await page.press("lesson", "leave")
    await page.press("builds-body", "open")
    assert where(page) == ("set-1", 0) and page.files == []
    await run(page)
    await page.press("builds-body", "export")
    assert len(page.files) == 1 and page.session.state(SavedBuilds).link().startswith("design=")


async def test_no_cart_link_or_board_gives_the_result_before_the_prediction(world):
    page = await doing(world, None, lesson_of(CARTS))
    await page.show("cart-step", "cart-lab")
    await page.enter("cart-step", "answer", "Left")
    for token in (*page.tokens("cart-lab", "try_on_board"), page.tokens("cart-lab", "copy_link")[0]):
        with pytest.raises(Refused, match="prediction first"):
            await page.send("cart-lab", token=token)
    assert "mass_a=7" not in str(page.cues)
    await page.press("cart-step", "uncover")
    await page.press("cart-lab", "copy_link")
    assert "=7" in str(page.cues[-3:])


@pytest.mark.parametrize("is_away", [False, True])
async def test_undo_after_a_hold_stays_on_the_held_step_with_its_locks(world, is_away):
    page = await doing(world, None, lesson_of(BOARD, {"design": {"gravity": 100}}))
    await to_second_rung(page)
    await adjust(page, "ball", x=200)
    if is_away:
        await world.restart()
    await teacher_does(world, assignments.hold_at, 0)
    if is_away:
        page = await pupil_page(world, "Zoe")
    else:
        await page.until(lambda: page.notice["text"] == "Your teacher has brought the class back to step 1.")
    bench = page.session.state(Workbench)
    for _ in range(3):
        await page.send("board", do="undo")
        assert (where(page), bench.design.gravity) == (("set-1", 0), 500)
        with pytest.raises(Refused, match="must stay"):
            await adjust(page, "ramp-1", x=350)
    await teacher_does(world, assignments.hold_at, 1)
    go(page, 1)
    assert bench.design.ball.x == 200


@pytest.mark.parametrize("is_away", [False, True])
async def test_a_hold_takes_a_pupil_from_a_board_to_a_cart_step_and_from_a_cart_step_to_a_board(world, is_away):
    page = await doing(world, None, lesson_of(BOARD, CARTS, BOARD))
    await to_second_rung(page)
    await page.show("cart-step")
    await page.enter("cart-step", "answer", "Left")
    await page.press("cart-step", "uncover")
    go(page, 2)
    for hold, in_cart_lab in ((1, 1), (0, None)):
        if is_away:
            await world.restart()
        await teacher_does(world, assignments.hold_at, hold)
        if is_away:
            page = await pupil_page(world, "Zoe")
        await page.settled()
        place = page.session.state(NotebookList).cart_place
        assert (where(page), place and place.number) == (("set-1", 0), in_cart_lab)
        assert page.notice["text"] == f"Your teacher has brought the class back to step {hold + 1}."


async def test_a_hold_that_takes_a_covered_cart_step_away_takes_its_values_too(world):
    page = await doing(world, None, lesson_of(BOARD, CARTS))
    await to_second_rung(page)
    await teacher_does(world, assignments.hold_at, 0)
    lab = page.session.state(CartLab)
    assert not lab.covered and lab.mass_a != 7


async def test_a_hold_opens_the_held_steps_own_table_again(world):
    measured = BOARD | {"table": {"changes": "ramp-1.angle", "measures": "ball.top_speed"}}
    page = await doing(world, None, lesson_of(measured, measured))
    await page.show("results-rows")
    await to_second_rung(page)
    await teacher_does(world, assignments.hold_at, 0)
    await add_rows(page, "30")
    assert column_of(page, 0) == [20, 30]


@pytest.mark.parametrize("is_away", [False, True])
async def test_an_ended_lesson_says_so_keeps_its_hidden_gravity_and_fixes_its_answers(world, is_away):
    page = await doing(world, PLANET)
    await to_planets_pendulum(page)
    await add_rows(page, "2", "3", "0.5")
    fit_squares(page)
    await page.enter("lesson", "answer", "5")
    await page.press("lesson", "check")
    before = record(page)
    if is_away:
        await world.restart()
    await teacher_does(world, assignments.set_open, False)
    if is_away:
        page = await pupil_page(world, "Zoe")
        await page.show("results-rows")
    else:
        await page.until(lambda: "Your teacher has ended “The mystery planet”." in page.notice["text"])
    await page.shows("lesson", "Your teacher has ended this.")
    await add_rows(page, "1")
    *_, row = page.session.state(ResultsTables).results.rows
    assert row.value("T") == pytest.approx(2 * math.pi * math.sqrt(1 / 3.71), rel=0.01)
    with pytest.raises(Refused, match="must stay"):
        await adjust(page, "pendulum-1", angle=20)
    player, at = page.session.state(LessonPlayer), page.session.state(Workbench).reference
    with pytest.raises(Refusal, match="no longer be changed"):
        player.answer(at, 0, "3.71")
    with pytest.raises(Refusal, match="no longer be changed"):
        await player.check(at, 0)
    assert record(page) == before and not page.tokens("lesson", "answer")
    with pytest.raises(Refusal, match="hides a value"):
        page.session.state(SavedBuilds).link()

    await teacher_does(world, assignments.set_open, True)
    await page.shows("lesson", "You have 2 more tries.")


async def test_a_deleted_assignment_leaves_its_pupil_a_board_and_their_table(world):
    page = await doing(world, PLANET)
    await to_planets_pendulum(page)
    await add_rows(page, "1")
    second = await pupil_page(world, "Zoe")
    await teacher_does(world, assignments.delete)
    for tab in (page, second):
        await tab.until(lambda tab=tab: tab.notice["text"] == "Your teacher has deleted “The mystery planet”.")
        assert where(tab) == ("marble-delivery", 0) and tab.session.state(Workbench).run is None
    await page.enter("results-rows", "use_row", "false")
    await adjust(page, "ramp-1", angle=25)
    await world.restart()
    page = await pupil_page(world, "Zoe")
    assert page.session.state(Workbench).design.find("ramp-1").angle == 25
    assert [row.left_out for row in page.session.state(ResultsTables).results.rows] == [True]


async def test_a_deleted_assignment_gives_back_what_was_begun_from_the_library(world):
    page = await from_library(await pupil_page(world, "Zoe"), LADDER)
    await to_second_rung(page)
    await set_lesson(world, LADDER)
    await teacher_does(world, assignments.delete)
    assert where(page) == (LADDER, 1)
    await world.restart()
    assert where(await pupil_page(world, "Zoe")) == (LADDER, 1)


async def test_a_deleted_cart_step_leaves_the_lab_free(world):
    page = await doing(world, None, lesson_of(CARTS))
    await teacher_does(world, assignments.delete)
    lab = page.session.state(CartLab)
    assert (lab.covered, lab.locked) == (False, ()) and "has deleted “Mine”" in page.session.notice.text


@pytest.mark.parametrize("later", [["Weaker"], ["The same"]], ids=["right", "out of tries"])
async def test_a_wrong_first_try_does_not_complete_a_step(world, later):
    page = await doing(world, PLANET)
    await page.enter("lesson", "answer", "Nothing")
    await run(page)
    step = library.load(PLANET).steps[0]
    await check(page, "Stronger")
    for typed in later:
        await page.enter("lesson", "answer", "Weaker")  # Right, but not checked.
        assert (await seen_by_teacher(world))[0].status(step) == "begun" and "Next step" not in page.text("lesson")
        with pytest.raises(Refusal, match="Finish this step"):
            go(page, 1)
        await check(page, typed)
    assert (await seen_by_teacher(world))[0].status(step) == "done" and "Next step" in page.text("lesson")


async def test_an_answer_that_was_changed_after_a_wrong_try_is_handed_in_as_it_stands(world):
    page = await from_library(await pupil_page(world, "Zoe"), PENDULUM)
    await graphed(page)
    await check(page, "5")
    for typed, expected in (("9.8", ("9.8", 1, None)), ("", ("5", 1, False))):
        await page.enter("lesson", "answer", typed)
        await hand_in(page)
        query = "SELECT answer, tries, is_right FROM hand_in_answers WHERE ask LIKE '%for g?'"
        stored = await world.store.read(lambda db, query=query: db.execute(query).fetchall())
        assert tuple(stored[-1]) == expected


@pytest.mark.parametrize("step", [BOARD, CARTS], ids=["board", "carts"])
async def test_after_a_merge_a_page_that_had_only_opened_the_lesson_shows_the_work_on_it(world, step):
    first = await doing(world, None, lesson_of(step | {"questions": CARTS["questions"]}))
    await first.show("cart-step")
    await first.enter("lesson" if step is BOARD else "cart-step", "answer", "To the left")
    second = await pupil_page(world, "Zoe again")
    await second.press("class-task", "open")
    await second.settled()
    await world.school.write("deletion", roster.merge_pupils, 1, 2)
    await world.restart()
    page = await stranger(world, "Zoe again")
    await page.settled()
    place = page.session.state(Workbench).place if step is BOARD else page.session.state(NotebookList).cart_place
    assert page.session.state(Progress).of(place).answer(0) == "To the left"


async def test_an_answer_of_several_thousand_characters_is_kept_and_handed_in_whole(world):
    page = await doing(world, None, lesson_of(BOARD | {"questions": [{"ask": "Why?", "when": "after"}]}))
    answer = "Zoë thinks that it rolls.\n" * 350 + "The end."
    await run(page)
    assert int(re.search(r'<textarea[^>]*maxlength="(\d+)"', page.html("lesson"))[1]) > len(answer) > 9000
    await page.enter("lesson", "answer", answer)
    with pytest.raises(Refused, match="at most 10000"):
        await page.enter("lesson", "answer", answer * 2)
    await world.restart()
    page = await pupil_page(world, "Zoe")
    assert record(page).answer(0) == answer
    await hand_in(page)
    (stored,) = await world.store.read(lambda db: db.execute("SELECT * FROM hand_in_answers").fetchall())
    assert answer in tuple(stored)
