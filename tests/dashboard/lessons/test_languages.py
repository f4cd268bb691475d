"""A class that mixes languages and units."""

from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.authoring.views import Worksheet
from dashboard.lessons.library.views import LibraryView
from dashboard.storage import classes
from learning.lessons import library
from learning.lessons.reference import LessonReference
from tests.dashboard.analysis.results.practical import graphed
from tests.dashboard.lessons.helpers import PLANET, go, record, run, set_lesson
from tests.dashboard.pupils import pupil_page

GERMAN = {"page_language": "de", "decimal_mark": ","}


async def opened(world, name, **greeting):
    await pupil_page(world, name)
    page = await pupil_page(world, name, **greeting)
    await page.press("class-task", "open")
    await page.settled()
    return page


async def test_each_pupil_reads_a_set_lesson_in_their_language_and_a_choice_is_stored_in_english(world):
    await set_lesson(world, PLANET)
    german, english = await opened(world, "Jonas", **GERMAN), await opened(world, "Zoe")
    assert "0,90 s, um 4 m" in german.text("lesson") and "0.90 s to fall 4 m" in english.text("lesson")
    assert 'value="Nothing"' in german.html("lesson") and "Nothing" not in german.text("lesson")
    await german.enter("lesson", "answer", "Nothing")
    await run(german)
    assert record(german).answers == {"0": "Nothing"} and "(steht fest) Nichts" in german.text("lesson")


async def test_a_class_in_pixels_is_asked_and_judged_in_pixels_and_so_is_its_worksheet(world):
    await set_lesson(world, PLANET)
    await world.school.write("classes", classes.set_units, world.school.last_shown.id, "pixels")
    page = await opened(world, "Zoe")
    assert "to fall 400 px" in page.text("lesson")
    await page.enter("lesson", "answer", "Nothing")
    await run(page)
    await page.enter("lesson", "answer", "Weaker")
    await page.press("lesson", "check", -1)
    go(page, 1)
    await graphed(page)
    await page.enter("lesson", "answer", "371")
    await page.press("lesson", "check")
    assert "px/s² That agrees with your own results." in page.text("lesson") and record(page).tries == {"0": ["3.71"]}
    teacher = await world.page(shown=("worksheet",))
    teacher.page.view(Worksheet).lesson = library.load(PLANET)
    await teacher.shows("worksheet", "750 px away")
    assert "m/s" not in teacher.text("worksheet")


async def test_a_teacher_finds_and_copies_a_shipped_lesson_in_their_language(world):
    page = await world.page(shown=("lessons-body", "writing-form"), **GERMAN)
    await page.shows("lessons-body", "Die Rätselleiter")
    await page.enter("lessons-body", "topic", "Schwerkraft")
    assert "Planet" in page.text("lessons-body") and "Rätselleiter" not in page.text("lessons-body")
    page.page.view(LibraryView).copy(LessonReference("library", PLANET))
    lesson = page.session.state(Writer).lesson
    assert lesson.title == "Der geheimnisvolle Planet (Kopie)" and lesson.steps[0].questions[1].answer == "Schwächer"
    await page.until(lambda: "um {4 m} bis" in page.html("writing-form"))
