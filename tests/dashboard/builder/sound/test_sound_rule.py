from dashboard.addresses import ServerAddress
from dashboard.server import features
from dashboard.storage import people
from tests.dashboard.pupils import guest_page
from tests.dashboard.teacher.test_two_classes import each, show, two_classes


def allowed(page):
    return page.params["sound"]["allowed"]


async def test_a_class_is_silent_until_its_teacher_allows_sound_and_a_guest_until_every_class_does(world):
    teacher, ada, ben = await two_classes(world)
    pages = [teacher, ada, ben, await guest_page(world)]
    assert await each(pages, allowed) == [True, False, False, False]
    await teacher.enter("class", "allow_sound", "true")
    assert await each(pages, allowed) == [True, True, False, False]
    await show(teacher, 2)
    await teacher.enter("class", "allow_sound", "true")
    assert await each(pages, allowed) == [True, True, True, True]
    await teacher.enter("class", "allow_sound", "false")
    assert await each(pages, allowed) == [True, True, False, False]
    await world.restart()
    assert [it.sound for it in world.school.classes.values()] == [True, False]


async def test_with_no_class_hosted_a_guest_has_sound(world):
    next(it for it in world.shared if isinstance(it, ServerAddress)).classroom = False
    page = await world.page(features.GUEST, await world.store.write(people.guest, "alone"))
    await page.settled()
    assert allowed(page)
