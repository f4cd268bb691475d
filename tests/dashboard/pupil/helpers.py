"""A pupil's work on a lesson, without a browser."""

from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.player.state import LessonPlayer
from dashboard.pupil.sign_in.membership import Membership
from dashboard.storage import assignments
from learning.lessons import lessonfile, library
from learning.lessons.reference import LessonReference
from tests.dashboard.analysis.results import practical

PLANET = "mystery-planet"


def pupil_of(page):
    return page.session.state(Membership).pupil


async def set_shipped(world, name, class_id=1, **options):
    """Returns the assignment's id."""
    lesson = library.load(name)
    copy = class_id, lesson.title, lessonfile.dumps(lesson), len(lesson.steps)
    return await world.school.write("classes", assignments.assign, *copy, library=name, **options)


async def open_lesson(page, lesson):
    """An assignment by its id, or the library's copy by its name. Returns the workbench."""
    await page.settled()
    page.session.state(LessonPlayer).start(
        LessonReference("set" if isinstance(lesson, int) else "library", str(lesson))
    )
    await page.settled()
    return page.session.state(Workbench)


def answer(page, question, text):
    player = page.session.state(LessonPlayer)
    player.answer(player.bench.reference, question, text)


async def check(page, question, text):
    answer(page, question, text)
    await page.session.state(LessonPlayer).check(page.session.state(Workbench).reference, question)


def go_to_step(page, number):
    player = page.session.state(LessonPlayer)
    player.go(player.bench.reference.at(number))


async def land(page):
    """The first step of the mystery planet."""
    answer(page, 0, "Make it longer")
    await page.session.state(Workbench).start()
    await check(page, 1, "Weaker")
    await page.settled()


async def measure_gravity(page):
    """Its second step."""
    go_to_step(page, 1)
    await page.show(*practical.RESULTS)
    await practical.add_rows(page, "0.5 m", "1 m", "1.5 m")
    practical.fit_squares(page)
    await check(page, 0, "3.7")
    await check(page, 1, "Mars")
    await page.settled()
