import json

import pytest

from dashboard.analysis.report.state import Report
from dashboard.builder.saved_builds.library import Bin
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.authoring import solving
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.library.views import LibraryView
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.lessons import LessonList
from dashboard.ui.files import File
from learning.lessons import editing, library
from learning.lessons.answers import answered
from learning.lessons.reference import LessonReference
from model.errors import Refusal
from model.language.reader import Reader
from model.units import METRES
from tests.dashboard.driver import Refused
from tests.dashboard.lessons.helpers import adjust
from tests.dashboard.pupils import pupil_page

WRITING = ("lessons-body", "writing-form", "solver")


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    monkeypatch.setattr(solving, "TRIES", 60)
    monkeypatch.setattr(solving, "PAUSE_SECONDS", 0)


async def writing(world):
    page = await world.page(shown=WRITING)
    await page.press("lessons-body", "write")
    return page, page.session.state(Writer)


async def test_a_step_is_told_whether_it_can_be_solved_and_its_answer_is_checked_after_each_edit(world):
    page, writer = await writing(world)
    writer.edit(0, editing.set_freedom, "locked")
    writer.edit(0, editing.add_rule, "goal")
    await page.shows("solver", "met at the start")
    writer.edit(0, editing.set_in_rule, 0, "at_most", Reader(units=METRES), "7 s")
    await page.shows("solver", "Nothing is free")
    writer.edit(0, editing.set_value_state, "ramp-2.angle", "free")
    await page.shows("solver", "Of 60 random tries")
    await page.press("solver", "keep_found")
    await page.shows("solver", "Your answer meets it.")
    await page.send("board", do="adjust", target="goal-1", values={"x": 900.0, "y": 60.0})
    await page.shows("solver", "Your answer does not meet it. Reach the goal in 7 s or less. The goal was not reached.")
    await page.shows("solver", "None found in 60 random tries")
    await page.send("board", do="undo")
    await page.shows("solver", "Your answer meets it.")
    await page.press("solver", "watch", -1)
    await page.send("board", do="run")
    await page.settled()
    assert page.board("story")["challengeMet"] and writer.step.design.find("ramp-2").angle == -25


async def test_steps_keep_their_own_boards_through_reordering_undo_and_a_restart(world):
    page, _ = await writing(world)
    await page.press("writing-form", "add_step")
    await page.send("board", do="adjust", target="ramp-1", values={"angle": 33.0})
    await page.press("writing-form", "add_cart_step")
    await page.press("writing-form", "open", 1)
    await page.press("writing-form", "move_step", 0)
    for _ in range(3):
        await page.send("board", do="undo")
    await page.press("writing-form", "remove_step")
    await page.accept()
    await world.restart()
    page = await world.page(shown=WRITING)
    await page.send("board", do="adjust", target="ramp-1", values={"length": 300.0})
    first, second, carts = page.session.state(Writer).lesson.steps
    assert [(it.angle, it.length) for it in (first.design.parts[0], second.design.parts[0])] == [(33, 300), (20, 400)]
    assert carts.carts


async def test_a_lesson_with_a_problem_is_kept_but_not_exported_and_a_removed_part_keeps_its_freedom_for_undo(world):
    page, writer = await writing(world)
    writer.edit(0, editing.set_freedom, "locked")
    writer.tapping = True
    await page.send("board", do="select", selection=["ramp-1"], editor="")
    await page.settled()
    writer.tapping = False
    writer.edit(0, editing.add_rule, "touches")
    await page.send("board", do="remove", targets=["ramp-1"])
    await page.shows("writing-form", "Rule 1: It is about something that is not on")
    with pytest.raises(Refused, match="Step 1: Rule 1"):
        await page.press("writing-form", "export")
    await page.send("board", do="undo")
    await page.press("writing-form", "export")
    assert json.loads(page.files[-1][1])["steps"][0]["may_change"] == ["ramp-1"]


async def test_a_copy_exported_and_imported_twice_is_the_same_lesson_once(world):
    page = await world.page(shown=WRITING)
    view, lesson_list = page.page.view(LibraryView), page.session.state(LessonList)
    view.copy(LessonReference("library", "mystery-planet"))
    await view.export(LessonReference("own", lesson_list.own[0].id))
    view.remove(LessonReference("own", lesson_list.own[0].id))
    for _ in range(2):
        await view.take([File(*page.files[-1])])
    with pytest.raises(Refusal, match="Step 2"):
        await view.take([File("", page.files[-1][1].replace(b'"pendulum-1.length"', b'"x"'))])
    (item,) = lesson_list.own
    assert lesson_list.written(item.id).steps == library.load("mystery-planet").steps


async def test_the_library_is_found_by_age_and_topic_and_pupils_see_no_notes_and_cannot_write(world):
    page = await pupil_page(world, "Zoe")
    await page.show("lessons-body")
    await page.enter("lessons-body", "age", "8")
    await page.settled()
    assert len(page.tokens("lessons-body", "start")) == 2 and "Twinkle" in page.text("lessons-body")
    assert "For teachers" not in page.text("lessons-body")
    await page.enter("lessons-body", "age", "")
    await page.enter("lessons-body", "topic", "Practicals")
    assert len(page.tokens("lessons-body", "start")) == len(library.PRACTICALS)
    assert not page.tokens("lessons-body", "write")
    with pytest.raises(Refusal, match="Only the teacher"):
        page.session.state(Writer).begin()


@pytest.mark.usefixtures("pixels")
async def test_each_answer_that_is_found_has_words_of_its_own_and_is_the_one_that_is_kept_and_shown(world, monkeypatch):
    monkeypatch.setattr(solving, "TRIES", 600)
    page = await world.page(shown=WRITING)
    page.page.view(LibraryView).copy(LessonReference("library", "puzzle-ladder"))
    await page.settled()
    await page.press("writing-form", "open", 2)
    await page.shows("solver", "Yes.")
    await page.settled()
    found, writer = page.session.state(solving.Solving).found, page.session.state(Writer)
    assert len({it.words for it in found}) == len({it.design for it in found}) == 3
    for place, ramp in enumerate(it.design.find("ramp-3") for it in found):
        assert f"Ramp 3 added: X {ramp.x:g} px, Y {ramp.y:g} px, length {ramp.length:g} px" in page.text("solver")
        await page.press("solver", "keep_found", place)
        await page.settled()
        assert answered(writer.step.design, writer.step.answer).find("ramp-3") == ramp
        await page.press("solver", "watch", place)
        assert page.session.state(Workbench).design.find("ramp-3") == ramp


@pytest.mark.parametrize("way_back", ["Go back", "Edit this step’s board"])
async def test_undo_in_a_preview_never_reaches_the_step_and_going_back_goes_on_writing_it(world, way_back):
    page, writer = await writing(world)
    bench = page.session.state(Workbench)
    await adjust(page, "ramp-1", angle=33)
    written = writer.step
    await page.press("writing-form", "preview")
    go_back = page.session.notice.accept
    await adjust(page, "ramp-1", angle=10)
    assert writer.step == written
    for _ in range(3):
        await page.send("board", do="undo")
    assert (bench.design.find("ramp-1").angle, bench.place.source, writer.step) == (33, writer.reference, written)
    if way_back == "Go back":
        go_back()
    else:
        await page.press("writing-form", "open", 0)
    await page.send("board", do="undo")
    assert writer.is_on_board and writer.step.design.find("ramp-1").angle == 20


async def test_a_preview_is_afresh_and_the_work_that_it_replaces_can_be_brought_back(world):
    page, writer = await writing(world)
    bench, report = page.session.state(Workbench), page.session.state(Report)
    page.session.state(LessonPlayer).start(writer.reference)
    await adjust(page, "ramp-1", angle=10)
    report.write("conclusion", "It is slower.")
    worked_in = bench.reference
    await page.page.view(LibraryView).preview(writer.reference)
    assert (bench.design.find("ramp-1").angle, report.draft["conclusion"]) == (20, "")
    assert [it.id for it in page.session.state(Bin).items] == [worked_in.notebook]
    await page.settled()
    await page.accept()
    assert (bench.design.find("ramp-1").angle, report.draft["conclusion"]) == (10, "It is slower.")


async def test_removing_a_lesson_that_is_on_the_board_leaves_a_board_and_bringing_it_back_brings_the_work(world):
    page, writer = await writing(world)
    bench, player, lesson = page.session.state(Workbench), page.session.state(LessonPlayer), writer.reference
    player.start(lesson)
    await adjust(page, "ramp-1", angle=10)
    page.page.view(LibraryView).remove(lesson)
    assert bench.place is None
    await world.restart()
    session = await world.session()
    session.state(Bin).bring_back(lesson.lesson_id)
    session.state(LessonPlayer).start(lesson)
    assert session.state(Workbench).design.find("ramp-1").angle == 10


async def test_a_teacher_sets_a_range_and_a_check_against_the_pupils_own_reading(world):
    page, writer = await writing(world)
    reader = Reader(units=METRES)
    writer.edit(0, editing.set_value_state, "gravity", "hidden")
    writer.edit(0, editing.set_range, "gravity", 0, reader, "0.01")
    writer.edit(0, editing.set_range, "gravity", 1, reader, "15")
    writer.edit(0, editing.add_rule, "goal")
    writer.edit(0, editing.set_in_rule, 0, "at_most", reader, "9 s")
    writer.edit(0, editing.add_question)
    typed = {"ask": "How long?", "when": "after", "kind": "number", "unit": "s", "own": "2t", "within": "3%"}
    for field, text in typed.items():
        writer.edit(0, editing.set_in_question, 0, field, reader, text)
    await page.shows("writing-form", "What t stands for")
    assert "Nothing is called" in page.text("writing-form")
    writer.edit(0, editing.set_reading, 0, "t", "goal_time")
    await page.until(lambda: "Nothing is called" not in page.text("writing-form"))
    (question,) = writer.step.questions
    assert (writer.step.ranges, question.percent, question.reads) == ({"gravity": [1, 1500]}, 3, {"t": "goal_time"})
    await page.shows("solver", "Gravity: 1500 px/s²" if not page.session.reader.units.is_si else "Gravity: 15 m/s²")
    assert page.text("solver").count("A pupil may get this") == 2
