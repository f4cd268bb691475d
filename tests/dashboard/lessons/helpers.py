"""Setting a lesson and doing it, on pages without a browser."""

from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.notebooks import Progress
from learning.lessons import library
from tests.dashboard.pupils import pupil_page
from tests.dashboard.teacher import helpers

LADDER, PLANET, PENDULUM = "puzzle-ladder", "mystery-planet", "timing-a-pendulum"


async def set_lesson(world, name, lesson=None):
    """`name` is that of the shipped lesson which it stands for, if any."""
    return await helpers.set_lesson(world, lesson or library.load(name), library=name)


async def doing(world, name, lesson=None):
    await set_lesson(world, name, lesson)
    page = await pupil_page(world, "Zoe")
    await page.press("class-task", "open")
    await page.settled()
    return page


async def run(page):
    await page.send("board", do="run")
    await page.settled()


async def adjust(page, target, **values):
    await page.send("board", do="adjust", target=target, values={name: float(it) for name, it in values.items()})


def go(page, number):
    page.session.state(LessonPlayer).go(page.session.state(Workbench).reference.at(number))


def record(page):
    return page.session.state(Progress).of(page.session.state(Workbench).place)


def where(page):
    """The lesson that is on the board, and the place of its step."""
    place = page.session.state(Workbench).place
    return place and (str(place.source), place.number)
