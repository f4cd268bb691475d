import json
import re

import pytest

import presets
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.library.views import LibraryView
from dashboard.session.lessons import LessonList
from dashboard.ui.files import File
from learning.lessons import lessonfile, library, screen
from learning.lessons.reference import LessonReference
from tests.dashboard.driver import Refused
from tests.dashboard.pupils import pupil_page

FRAME = {"left": 300, "top": 40, "right": 700, "bottom": 340}
NOTHING_SAID = {"away": [], "on": [], "frame": None, "practical": False}
SWING = {
    "design": {"ball": None, "parts": [{"type": "pendulum", "x": 500, "y": 40}, {"type": "ramp", "x": 200, "y": 500}]},
    "may_change": ["pendulum-1.length"],
    "table": {"changes": "pendulum-1.length", "measures": "pendulum-1.period"},
}


async def test_a_writer_keeps_every_tool_and_the_pupil_gets_the_screen_that_was_ticked(world):
    page = await world.page(shown=("lessons-body", "writing-form"))
    await page.press("lessons-body", "write")
    writer, form = page.session.state(Writer), page.html("writing-form")
    token = re.search(r'id="view-in-sight"[^>]*data-entry="([^"]+)"', form)[1]
    await page.send("writing-form", token=token, text="300 40 700 340")
    for list_id, name, text in (("tools", "add", "false"), ("switched_on", "forces", "true")):
        token = re.search(rf'id="step-{list_id}".*?name="{name}" data-entry="([^"]+)"', form, re.DOTALL)[1]
        await page.send("writing-form", token=token, text=text)
    assert page.board("scene")["screen"] == NOTHING_SAID | {"frame": FRAME}
    await page.press("writing-form", "add_step")
    assert [set(screen.TOOLS) - set(it.tools) for it in writer.lesson.steps] == [{"add"}] * 2
    await page.press("writing-form", "open", 0)
    await page.press("writing-form", "preview")
    assert page.board("scene")["screen"] == {"away": ["add"], "on": ["forces"], "frame": FRAME, "practical": False}
    await page.press("lesson", "leave")
    assert page.board("scene")["screen"] == NOTHING_SAID


async def test_the_library_has_everything_once_and_is_searched_afresh_each_time(world):
    page = await pupil_page(world, "Zoe")
    await page.show("lessons-body")
    await page.shows("lessons-body", "Blank board")
    assert len(set(page.tokens("lessons-body", "start"))) == len(library.NAMES)
    assert not page.tokens("lessons-body", "read_about")
    await page.enter("lessons-body", "words", "no such thing")
    await page.shows("lessons-body", "nothing like that")
    await page.show_only()
    await page.show("lessons-body")
    await page.press("lessons-body", "start", 1)
    assert page.session.state(Workbench).design == presets.load(presets.NAMES[1])
    await page.press("lessons-body", "open_starter")
    assert not page.session.state(Workbench).design.parts


async def test_a_teacher_reads_a_lessons_note_and_goes_back(world):
    page = await world.page(shown=("lessons-body",))
    await page.shows("lessons-body", "For teachers")
    note = library.load(presets.NAMES[0]).note[:30]
    assert note not in page.text("lessons-body")
    await page.press("lessons-body", "read_about")
    assert note in page.text("lessons-body")
    await page.press("lessons-body", "go_back")
    assert note not in page.text("lessons-body")


async def test_a_lesson_that_was_stored_as_version_1_is_not_imported_again(world):
    page = await world.page(shown=("lessons-body",))
    stored = lessonfile.to_data(lessonfile.from_data({"title": "Swing", "steps": [SWING]})) | {"version": 1}
    lesson_list, locker = page.session.state(LessonList), page.session.locker
    locker.put("lessons", "Swing", "", {"lesson": stored})
    await page.page.view(LibraryView).take([File("", json.dumps(stored).encode())])
    assert len(lesson_list.own) == 1


async def test_a_worksheet_names_the_parts_and_shows_the_locks(world):
    page = await world.page(shown=("lessons-body", "worksheet"))
    lesson = lessonfile.from_data({"title": "Swing", "steps": [SWING | {"frame": FRAME, "kit": {"ramp": 2}}]})
    await page.page.view(LibraryView).print(LessonReference("own", page.session.state(LessonList).write(lesson)))
    await page.settled()
    picture = json.loads(re.search(r"shows='([^']+)'", page.html("worksheet"))[1])
    assert [(it["name"], it["locked"]) for it in picture["names"]] == [("Pendulum 1", False), ("Ramp 1", True)]
    assert picture["frame"] == FRAME
    assert "Pendulum 1 length (m) Period of Pendulum 1 (s)" in page.text("worksheet")
    assert page.html("worksheet").count("graph-paper") == 1
    assert "Add at most 2 ramps." in page.text("worksheet")


@pytest.mark.parametrize("predictions", [[], [{"ask": "Will it double?", "when": "before"}]])
async def test_a_step_with_only_a_table_has_no_board_and_is_done_without_a_run(world, predictions):
    page = await world.page(shown=("lessons-body",))
    table = {"columns": [{"symbol": "m", "unit": "g"}, {"symbol": "x", "unit": "cm"}]}
    step = {"design": {"ball": None}, "tools": [], "table": table, "questions": [*predictions, {"ask": "Did it?"}]}
    written = page.session.state(LessonList).write(lessonfile.from_data({"title": "Bench", "steps": [step]}))
    await page.page.view(LibraryView).preview(LessonReference("own", written))
    await page.settled()
    assert "board" in page.board("scene")["screen"]["away"]
    if predictions:
        with pytest.raises(Refused):
            await page.press("lesson", "uncover")
        assert "Did it?" not in page.text("lesson")
        await page.enter("lesson", "answer", "Yes")
        await page.press("lesson", "uncover")
    await page.enter("lesson", "answer", "It did.")
    await page.shows("lesson", "That is the end of the lesson.")
