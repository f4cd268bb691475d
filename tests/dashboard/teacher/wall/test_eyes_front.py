"""Whom Eyes front pauses, and all that ends it."""

import asyncio

import pytest

from dashboard.pupil.presence import eyes_front
from dashboard.server import features
from dashboard.storage import classes
from tests.dashboard.pupil.hand_in.helpers import send_question
from tests.dashboard.pupils import guest_page, joined, pupil_page, stranger


def is_paused(page):
    return "data-called" in page.html("carts")


async def calling(world):
    teacher = await world.page(features.TEACHER)
    await teacher.press("call-eyes-front", "call")
    return teacher


async def test_every_page_is_paused_even_one_that_opens_meanwhile(world):
    pages = [await pupil_page(world, "Zoe"), await guest_page(world)]
    newcomer = await stranger(world, "one")
    assert not any(map(is_paused, pages))
    teacher = await calling(world)
    await send_question(teacher, "Why?")
    pages += [await pupil_page(world, "Zoe"), await guest_page(world, "two")]
    assert not is_paused(newcomer)  # They may be about to join another class.
    pages.append(await joined(newcomer, "Al", world.school.last_shown.code))
    await asyncio.gather(*(page.settled() for page in pages))
    assert all(map(is_paused, pages))

    other_tab = await world.page(features.TEACHER)
    await other_tab.press("call-eyes-front", "release")
    await asyncio.gather(*(page.settled() for page in [*pages, teacher]))
    assert not any(map(is_paused, pages)) and "paused" not in teacher.text("call-eyes-front")


@pytest.mark.parametrize("ending", ["restart", "deleted class", "teacher gone", "time"])
async def test_it_does_not_stay_on_by_accident(world, monkeypatch, ending):
    monkeypatch.setattr(eyes_front, "WITHOUT_TEACHER_SECONDS", 0)
    page = await guest_page(world)
    teacher = await calling(world)
    await page.until(lambda: is_paused(page))
    match ending:
        case "restart":
            await world.restart()
            page = await guest_page(world)
        case "deleted class":
            await world.school.write("deletion", classes.delete_class, world.school.last_shown.id)
        case "teacher gone":
            teacher.session.leave()
        case "time":
            monkeypatch.setattr(eyes_front, "LONGEST_SECONDS", 0)
            teacher.session.shared(eyes_front.EyesFront).call(world.school.last_shown.id)
    await page.until(lambda: "Eyes front" in page.text("carts") and not is_paused(page))


async def test_it_outlasts_a_reload_of_the_teachers_page_and_the_closing_of_another(world, monkeypatch):
    monkeypatch.setattr(eyes_front, "WITHOUT_TEACHER_SECONDS", 0)
    page, first, second = await guest_page(world), await calling(world), await world.page(features.TEACHER)
    returning = await world.session()
    first.session.leave()
    await asyncio.sleep(0.01)
    second.session.leave()
    returning.shared(eyes_front.EyesFront).follow_teacher(returning)
    await asyncio.sleep(0.01)
    await page.settled()
    assert is_paused(page)
