"""Pupils take turns at one tablet. These tests know only what a pupil sees, and who the teacher is told sent what."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import carry_on, hand_in, join, meanwhile, pass_on, run_and_keep
from tests.browser.harness import TABLET, Server, visit, wait_until_connected
from tests.dashboard.client import Client


@pytest.fixture(scope="module")
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def tablet(open_page, server):
    return open_page(f"?code={server.code}", size=TABLET)


def work(page, prediction):
    run_and_keep(page, prediction)
    page.locator("#comparison-tab").click()
    expect(page.locator("#comparison")).to_contain_text(prediction)


def assert_asks_and_shows_nothing(page):
    expect(page.locator("#join")).to_be_visible()
    fields = page.locator("input:visible, textarea:visible").evaluate_all("found => found.map(it => it.value)")
    assert "guess" not in page.locator("body").inner_text() + str(fields)


def assert_holds_only(page, *predictions):
    """By what the pupil could hand in."""
    page.locator("[data-hand-in]:visible").first.click()
    expect(page.locator("#hand-in")).to_be_visible()
    expect(page.locator("#hand-in").get_by_text("You predicted")).to_have_text(
        [f"You predicted: {said}" for said in predictions]
    )
    expect(page.locator("#hand-in-conclusion")).to_have_value("")
    page.keyboard.press("Escape")


def handed_in(server):
    async def look():
        teacher = await Client.teacher(server)
        found = await teacher.ask("teacher.overview", class_id=None, every_class=True)
        await teacher.close()
        names = {pupil["id"]: pupil["name"] for pupil in found["pupils"]}
        return [(names[sent["pupil_id"]], sent["prediction"]) for sent in found["handIns"]]

    return meanwhile(look())


def test_a_pupil_who_comes_back_gets_their_own_work_and_not_the_last_pupils(server, tablet):
    work(join(tablet, "Ada"), "Ada's guess")
    pass_on(tablet)
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(join(tablet, "Ben", server.code))
    work(tablet, "Ben's guess")
    hand_in(tablet)

    tablet.goto(f"{server.url}?code={server.code}")  # Ben just walked off, and Ada scans the code
    wait_until_connected(tablet)
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(join(tablet, "Ada", choice="Yes"), "Ada's guess")
    hand_in(tablet)
    assert handed_in(server) == [("Ben", "Ben's guess"), ("Ada", "Ada's guess")]

    tablet.reload()
    expect(tablet.locator("#pupil-badge")).to_have_text("Ada")
    tablet.locator("#pupil-badge").click()
    expect(tablet.get_by_role("dialog").get_by_role("textbox")).to_have_count(0)  # no way to put another name on it


def test_a_tablet_that_was_left_open_asks_who_is_there(server, tablet):
    work(join(tablet, "Cy"), "Cy's guess")
    tablet.clock.set_system_time(tablet.evaluate("Date.now()") / 1000 + 11 * 60)
    tablet.keyboard.press("Shift")
    assert_asks_and_shows_nothing(tablet)
    for _ in range(3):
        tablet.keyboard.press("Escape")
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(carry_on(tablet, "Cy"), "Cy's guess")

    second_tab = visit(tablet.context, f"{server.url}#starter=missing-link")
    assert_asks_and_shows_nothing(second_tab)
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(join(second_tab, "Cy", server.code, "No"))  # another Cy
    second_tab.close()
    assert_holds_only(carry_on(tablet, "Cy"), "Cy's guess")


def test_work_done_before_joining_goes_only_to_the_one_who_did_it(server, tablet):
    tablet.get_by_role("button", name="Go on without joining").click()
    work(tablet, "Di's guess")
    tablet.reload()
    wait_until_connected(tablet)
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(join(tablet, "Ed", server.code))

    pass_on(tablet)
    tablet.get_by_text("Work left without a name").click()
    with tablet.expect_event("load"):
        tablet.get_by_role("button", name="I began mine").click()
    tablet.locator("#comparison-tab").click()
    expect(tablet.locator("#comparison")).to_contain_text("Di's guess")
    tablet.get_by_role("button", name="Join class").click()
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(join(tablet, "Di", server.code, "is mine"), "Di's guess")
