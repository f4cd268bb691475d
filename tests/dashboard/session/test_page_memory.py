"""What a page holds for its next session."""

from dashboard.builder.saved_builds.library import SavedBuilds
from dashboard.server import features
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.marking.state import Marking
from dashboard.teacher.roster.class_list import ClassList
from dashboard.ui.page import Page
from tests.dashboard.pupils import pupil_page, stranger
from tests.dashboard.storage.helpers import trial_of
from tests.dashboard.teacher.helpers import send, teacher_page, work_cell


async def marking_two(world):
    for name in ("Al", "Bo", "Cy"):
        await send(world, name, trial_of())
    page = await teacher_page(world)
    await work_cell(page, "View", 0)
    return page


async def test_each_of_two_tabs_goes_on_from_its_own_place(world):
    left, right = await marking_two(world), await teacher_page(world)
    await work_cell(right, "View", 2)
    await world.restart()
    for page, name in ((left, "Cy"), (right, "Al")):
        assert f"{name}: Trial 1" in (await teacher_page(world, **page.greeting_again)).text("viewing")


async def test_the_place_outlasts_a_crash_before_the_disk_has_taken_anything(world):
    world.store.later = lambda *_: None
    page = await marking_two(world)
    await page.press("viewing", "step")
    await world.restart()
    assert "Bo: Trial 1" in (await teacher_page(world, **page.greeting_again)).text("viewing")


def first_sheets(monkeypatch):
    """By mount, from now on. Nothing waits for the store, as on a slow disk."""
    shown, show = {}, Page.show
    monkeypatch.setattr("dashboard.ui.page.ANSWER_AWAITED_SECONDS", 0)
    monkeypatch.setattr(Page, "show", lambda it, mount, html: (shown.setdefault(mount, html), show(it, mount, html)))
    return shown


async def test_a_new_session_first_shows_the_boxes_that_take_what_was_typed_meanwhile(world, monkeypatch):
    page = await marking_two(world)
    shown = first_sheets(monkeypatch)
    await teacher_page(world, **page.greeting_again)
    assert [token in shown["viewing"] for token in page.tokens("viewing", "write")] == [True, True]


async def test_a_new_session_never_takes_away_a_pupils_way_to_leave(world, monkeypatch):
    person = (await pupil_page(world, "Ada")).session.locker.person
    shown = first_sheets(monkeypatch)
    await stranger(world, "Ada", holds=person.id)
    assert "You are Ada" in shown["join"] and "data-leave" in shown["join"]


async def test_a_browser_can_give_back_only_what_its_person_was_given(world):
    held = (await marking_two(world)).greeting_again["memory"]
    number = held["Marking.number"]
    assert (await teacher_page(world, memory=held)).session.state(Marking).number == 3
    for forged in (number.replace("Mw==", "Mg=="), held["Marking.open"], "2", "2|é|", ""):
        assert (await teacher_page(world, memory={"Marking.number": forged})).session.state(Marking).number == 0

    ada, ben = await pupil_page(world, "Ada"), await pupil_page(world, "Ben")
    for page in (ada, ben):
        page.session.state(SavedBuilds).set_name("Half a na")
        await page.settled()
    for page, typed in ((ada, "Half a na"), (ben, None)):
        again = await world.session(page.session.locker.person.id, **ada.greeting_again)
        assert again.state(SavedBuilds).typed_name == typed


async def test_a_pasted_list_comes_back_with_its_ticks_unless_names_have_been_hidden(world):
    async def listing(**greeting):
        page = await world.page(features.TEACHER, shown=["roster-dialog", "class-list"], **greeting)
        await page.settled()
        return page

    page = await listing()
    await page.press("roster-dialog", "add_list")
    await page.enter("class-list", "paste", "Okri\tBen\t7B\nLee\tMia\t7B")
    await page.enter("class-list", "choose_column", "1", 0)
    await page.enter("class-list", "choose_column", "0", 1)
    await page.enter("class-list", "tick", "false")
    again = await listing(**page.greeting_again)
    assert again.session.state(ClassList).wanted() == ["Mia Lee"] and "Ben Okri" in again.text("class-list")
    again.session.state(Classroom).set_hiding(True)
    assert "Okri" not in (await listing(**page.greeting_again)).html("class-list")
