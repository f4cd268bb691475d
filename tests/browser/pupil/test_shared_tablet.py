"""Pupils take turns at one tablet. These tests know only what a pupil sees, and who the teacher is told sent what."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dashboard.storage.database import FILE_NAME
from tests.browser.classroom import carry_on, give_name, give_pass, go_on_as_guest, hand_in, join, pass_on, run_and_keep
from tests.browser.harness import TABLET, Server, overflows, serious_accessibility_findings, settle, visit


@pytest.fixture(scope="module")
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def tablet(open_page, server):
    return open_page(f"?code={server.code}", size=TABLET)


def guess(page, prediction):
    page.locator("#prediction").fill(prediction)
    page.locator("#prediction").blur()
    settle(page)


def assert_asks_and_shows_nothing(page):
    expect(page.locator("#join-form")).to_be_visible()
    fields = page.locator("input, textarea").evaluate_all("found => found.map(it => it.value)")
    assert not re.search(r"'s guess", page.content() + str(fields))


def assert_holds_only(page, *predictions):
    """By what the pupil could hand in."""
    page.locator("[data-hand-in]:visible").first.click()
    expect(page.locator("#hand-in-conclusion")).to_have_value("")
    expect(page.locator("#hand-in").get_by_text("You predicted")).to_have_text(
        [f"You predicted: {said}" for said in predictions]
    )
    page.keyboard.press("Escape")


def handed_in(server):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        query = """SELECT name, prediction FROM hand_ins JOIN pupils ON pupils.id = pupil_id
            LEFT JOIN hand_in_items ON hand_in_id = hand_ins.id ORDER BY hand_ins.id"""
        return db.execute(query).fetchall()


def test_a_pupil_who_comes_back_gets_their_own_work_and_not_the_last_pupils(server, tablet):
    run_and_keep(join(tablet, "Ada"), "Ada's guess")
    pass_on(tablet)
    assert_asks_and_shows_nothing(tablet)
    assert_holds_only(join(tablet, "Ben", server.code))
    run_and_keep(tablet, "Ben's guess")
    hand_in(tablet)

    tablet.goto(f"{server.url}?code={server.code}")  # Ben just walked off, and Ada scans the code
    assert_asks_and_shows_nothing(tablet)
    give_name(tablet, "Ada")
    tablet.get_by_label("Your pass").fill(tablet.context.passes["Ben"])
    tablet.keyboard.press("Enter")
    expect(tablet.locator("#join").get_by_role("alert").first).to_contain_text("not the pass")
    assert_holds_only(give_pass(tablet, "Ada", tablet.context.passes["Ada"]), "Ada's guess")
    hand_in(tablet)
    assert handed_in(server) == [("Ben", "Ben's guess"), ("Ada", "Ada's guess")]

    tablet.reload()
    expect(tablet.locator("#pupil-badge")).to_have_text("Ada")
    tablet.locator("#pupil-badge").click()
    expect(tablet.locator("#member")).to_contain_text(tablet.context.passes["Ada"])
    expect(tablet.get_by_role("dialog").get_by_role("textbox")).to_have_count(0)  # no way to put another name on it


def test_a_tablet_that_was_left_open_asks_who_is_there_unless_it_is_ones_own(server, tablet):
    def pause():
        tablet.clock.set_system_time(tablet.evaluate("Date.now()") / 1000 + 11 * 60)
        tablet.keyboard.press("Shift")

    guess(join(tablet, "Cy"), "Cy's guess")
    sitting = tablet.evaluate("sessionStorage['chainlab.sitting']")
    pause()
    assert_asks_and_shows_nothing(tablet)
    for _ in range(3):
        tablet.keyboard.press("Escape")
    assert_asks_and_shows_nothing(tablet)
    put_back = """old => sessionStorage['chainlab.sitting'] = JSON.stringify(
        {...JSON.parse(old), usedAt: Date.now(), turn: localStorage['chainlab.turn']})"""
    tablet.evaluate(put_back, sitting)
    tablet.reload()
    assert_asks_and_shows_nothing(tablet)
    expect(carry_on(tablet, "Cy").locator("#prediction")).to_have_value("Cy's guess")

    second_tab = visit(tablet.context, f"{server.url}#starter=missing-link")
    assert_asks_and_shows_nothing(second_tab)
    assert_asks_and_shows_nothing(tablet)
    join(second_tab, "Cy", server.code)  # another Cy, who came by a link to a design
    expect(second_tab.locator("#machine-name")).to_have_text("The missing link")
    expect(second_tab.locator("#prediction")).to_have_value("")
    second_tab.close()

    tablet.get_by_role("button", name="Carry on as Cy", exact=True).click()
    tablet.get_by_label("only mine").check()
    give_pass(tablet, "Cy", tablet.context.passes["Cy"])
    pause()
    tablet.goto(server.url)
    expect(tablet.locator("#prediction")).to_have_value("Cy's guess")
    pass_on(tablet)
    assert_asks_and_shows_nothing(tablet)


def test_work_done_before_joining_goes_only_to_the_one_who_did_it(server, tablet):
    go_on_as_guest(tablet)
    guess(tablet, "Di's guess")
    tablet.reload()
    expect(tablet.locator("#prediction")).to_have_value("Di's guess")
    tablet.goto(f"{server.url}?code={server.code}")
    assert_asks_and_shows_nothing(tablet)
    expect(join(tablet, "Ed").locator("#prediction")).to_have_value("")

    pass_on(tablet)
    tablet.get_by_role("button", name="Carry on as a guest").click()
    give_pass(tablet, "Join class", tablet.context.passes["Join class"])
    tablet.get_by_role("button", name="Join class").click()
    expect(join(tablet, "Di", server.code).locator("#prediction")).to_have_value("Di's guess")


def test_a_restart_asks_nothing_and_being_done_needs_no_connection(open_page, tmp_path):
    with Server("--classroom", data=tmp_path) as first:
        page = join(open_page(f"?code={first.code}", server=first), "Flo")
        guess(page, "Flo's guess")
        first.wait_until_stored("Flo's guess")
    expect(page.locator("#offline")).to_be_visible()
    with Server("--classroom", data=tmp_path, port=first.port):
        expect(page.locator("#offline")).to_be_hidden()
        settle(page)
        expect(page.locator("#join")).to_be_hidden()
        expect(page.locator("#prediction")).to_have_value("Flo's guess")
    expect(page.locator("#offline")).to_be_visible()
    page.locator("#pupil-badge").click()
    page.get_by_role("button", name="I'm done").click()
    expect(page.locator("#prediction")).to_be_hidden()
    with Server("--classroom", data=tmp_path, port=first.port):
        assert_asks_and_shows_nothing(page)
        page.close()
    page.context.problems[:] = [it for it in page.context.problems if not re.search("ERR_CONNECTION|ebsocket", it)]


def test_a_browser_that_stores_nothing_can_still_hand_in_on_a_small_phone(open_page, server):
    blocked = "for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) "
    blocked += "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } });"
    page = open_page(init_script=blocked, size=(320, 640), color_scheme="dark")
    expect(page.get_by_label("Class code")).to_be_focused()
    assert serious_accessibility_findings(page) == [] and not overflows(page)
    join(page, "<b>Gus", server.code)
    expect(page.locator("#notices")).to_contain_text("cannot remember you")
    run_and_keep(page)
    hand_in(page)
