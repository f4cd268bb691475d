"""The live wall, asking for help and Eyes front, with a teacher's page and several pupils' pages at once."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from model.designs.design import Design
from model.parts import Ball, Goal
from tests.browser.classroom import give_name, give_pass, go_to, join, sign_in
from tests.browser.harness import Server, overflows, serious_accessibility_findings, settle, wait_until_connected
from tests.browser.workbench_page import Bench

MARKUP = "<img src=x onerror=alert(1)>"
SLOW_DROP = Design(name="Zoe's drop", gravity=100, ball=Ball(x=500, y=50), parts=[Goal(id="goal-1", x=500, y=540)])


def check(page):
    settle(page)
    assert not overflows(page) and serious_accessibility_findings(page) == []
    assert page.locator("img[src=x]").count() == 0


def ask_for_help(page):
    page.get_by_role("button", name="Ask for help").dblclick()
    expect(page.get_by_role("button", name="Never mind")).to_be_visible()


def test_a_lesson_on_the_wall_through_a_restart_and_a_change_of_device(open_page, tmp_path):
    with Server("--classroom", data=tmp_path) as server:
        teacher = sign_in(open_page(server=server), server)
        go_to(teacher, "Watch")
        expect(teacher.locator("#live-wall")).to_contain_text("Nobody has joined yet")
        zoe = Bench(join(open_page(f"?code={server.code}", server=server), "Zoe"))
        sam = join(open_page(f"?code={server.code}", server=server, size=(320, 640), has_touch=True), MARKUP)
        tiles = teacher.locator("#tiles > li")
        expect(tiles).to_have_text([re.compile("Zoe 0 runs"), re.compile("<img.* 0 runs")])
        tiles.first.scroll_into_view_if_needed()
        places = [tile.bounding_box() for tile in tiles.all()]
        _watch_them_work(teacher, zoe, sam)
        assert [tile.bounding_box() for tile in tiles.all()] == places
        _play_and_project(teacher)
        _eyes_front(teacher, zoe, sam)
        teacher.locator("#call-eyes-front").click()
        expect(sam.locator("#eyes-front")).to_be_visible()
    expect(sam.locator("#eyes-front")).to_be_hidden()
    zoe.page.close()

    with Server("--classroom", data=tmp_path, port=server.port) as server:
        wait_until_connected(teacher)
        expect(tiles.first).to_contain_text("Away")
        expect(teacher.locator("#call-eyes-front")).to_have_attribute("aria-pressed", "false")
        expect(tiles.last).to_contain_text("In the cart lab")
        teacher.locator("#call-eyes-front").click()
        other = open_page(f"?code={server.code}", server=server)
        give_name(other, "Zoe")
        give_pass(other, "Zoe", zoe.page.context.passes["Zoe"])
        expect(other.locator("#eyes-front")).to_be_focused()  # as soon as their class is known
        teacher.get_by_role("button", name="Let them go on").click()
        expect(other.locator("#eyes-front")).to_be_hidden()
        other.get_by_role("button", name="Never mind").click()
        expect(tiles.locator(".hand")).to_have_count(0)
        expect(tiles.first).not_to_contain_text("Away")
        other.locator("#reset").click()
        other.locator("#run").click()
        expect(tiles.first).to_contain_text("Zoe 2 runs")
        other.evaluate(
            """() => {
                Object.defineProperty(document, 'hidden', {value: true});
                document.dispatchEvent(new Event('visibilitychange', {bubbles: true}));
            }"""
        )
        expect(tiles.first).to_contain_text("Away")
        assert "Traceback" not in server.output, server.output
        for page in (teacher, sam, other):
            page.close()
    for page in (teacher, sam, zoe.page):
        page.context.problems[:] = [it for it in page.context.problems if "ERR_CONNECTION" not in it]


def _watch_them_work(teacher, zoe, sam):
    tiles = teacher.locator("#tiles > li")
    zoe.open(SLOW_DROP)
    zoe.play()
    expect(tiles.first).to_contain_text("1 run Goal in")
    expect(tiles.first.locator(".trail")).to_have_attribute("points", re.compile(r"^500\.0 50\.0 "))
    sam.get_by_role("tab", name="Cart collisions").click()
    expect(tiles.last).to_contain_text("In the cart lab")
    for page in (sam, zoe.page):
        expect(page.get_by_text("Your teacher can see your board.").locator("visible=true")).to_have_count(1)
        ask_for_help(page)
    expect(tiles.locator(".hand")).to_have_text(["2", "1"])
    check(sam)
    check(teacher)
    teacher.get_by_role("tab", name="Cart collisions").click()
    teacher.locator("#help-calls").get_by_role("button", name="Asking for help: 2").click()
    tiles.last.locator(".hand").dblclick()
    expect(sam.get_by_role("button", name="Ask for help")).to_be_visible()
    expect(teacher.locator("#help-queue")).to_have_text("1 Zoe")
    expect(teacher.locator("#opened-tile")).to_be_hidden()


def _play_and_project(teacher):
    dialog, own = teacher.locator("#opened-tile"), teacher.locator("#machine-name").text_content()
    teacher.locator("#tiles .open-tile").first.press("Enter")
    expect(dialog).to_contain_text("Zoe's drop")
    dialog.get_by_role("button", name="Play", exact=True).click()
    expect(dialog.get_by_role("button", name="Pause")).to_be_focused()
    expect(dialog.locator(".readout")).not_to_have_text("0.00 s")
    dialog.get_by_role("button", name="Show large, without the name").click()
    expect(dialog).not_to_contain_text("Zoe")
    assert dialog.bounding_box() == {"x": 0, "y": 0} | teacher.viewport_size
    dialog.get_by_label("Time").fill("2")
    x, y = map(float, dialog.locator(".trail").get_attribute("points").split()[-2:])
    assert x == 500 and abs(y - (50 + 100 * 2**2 / 2)) < 1
    dialog.get_by_label("Time").press("End")
    expect(dialog).to_contain_text("Reached the goal")
    check(teacher)
    teacher.keyboard.press("Escape")
    expect(teacher.locator("#tiles .open-tile").first).to_be_focused()
    assert teacher.locator("#machine-name").text_content() == own
    teacher.get_by_label("Hide names").check()
    assert "Zoe" not in teacher.locator("#class").inner_text()
    expect(teacher.locator("#tiles bdi:visible")).to_have_text(["Pupil 1", "Pupil 2"])
    teacher.get_by_label("Hide names").uncheck()


def _eyes_front(teacher, zoe, sam):
    page, switch = zoe.page, teacher.locator("#call-eyes-front")
    zoe.click(500, 540)
    page.locator("#pace").select_option("0.25")
    page.locator("#restart").click()
    mass = sam.locator("#cart-lab input[data-on=change]").first
    before = mass.input_value()
    mass.fill("3")
    page.evaluate("import('#dashboard/ui/frame/notices.js').then(it => void it.notify('Kept'.padEnd(2000)))")
    _flip(switch)
    for paused in (page, sam):
        expect(paused.get_by_role("dialog", name="Eyes front, please")).to_be_visible()
    expect(page.locator(".notice")).to_be_hidden()
    stopped_at = page.evaluate("clock.time")
    for paused in (page, sam):
        for key in ("Escape", "Escape", "Delete", "Space", "Control+z", "Tab", "7", "Enter"):
            paused.keyboard.press(key)
    zoe.drag(zoe.at(500, 540), zoe.at(300, 300))
    check(sam)
    assert page.evaluate("[clock.time, clock.playing]") == [stopped_at, False] and zoe.design == SLOW_DROP
    assert mass.get_attribute("data-value") == before
    _flip(switch)
    page.wait_for_function("time => clock.playing && clock.time > time", arg=stopped_at)
    assert page.evaluate("bench.selection") == ["goal-1"]
    expect(page.locator(".notice")).to_be_visible()
    expect(mass).to_be_focused()
    sam.keyboard.type(".5\n")
    expect(mass).to_have_attribute("data-value", "3.5")

    zoe.drag(zoe.at(500, 540), zoe.at(300, 300), release=False)
    with _paused(page, switch):
        page.mouse.up()
    zoe.settle()
    assert zoe.design == SLOW_DROP and page.evaluate("bench.preview") is None

    page.locator("#lesson [data-hand-in]").click()
    page.locator("#hand-in-conclusion").fill("It fell")
    with _paused(page, switch):
        page.keyboard.press("Escape")
    page.keyboard.type(" slowly")
    expect(page.locator("#hand-in-conclusion")).to_have_value("It fell slowly")
    page.locator("#hand-in-send").click()
    expect(page.locator("#receipts li")).to_contain_text(["Receipt 1"])


@contextmanager
def _paused(page, switch):
    _flip(switch)
    expect(page.locator("#eyes-front")).to_be_focused()
    yield
    _flip(switch)
    expect(page.locator("#eyes-front")).to_be_hidden()


def _flip(switch):
    """A pupil may have the news before the teacher, whose button takes no press until then."""
    switch.click()
    settle(switch.page)
