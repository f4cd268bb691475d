"""A step's own screen, where only a browser can show it."""

import re

import pytest
from playwright.sync_api import expect

from learning.lessons import lessonfile
from tests.browser import harness
from tests.browser.evidence_page import start_lesson
from tests.browser.workbench_page import Bench

LAPTOP, TABLET_SIDEWAYS = (1366, 650), (1024, 700)
"""What a browser leaves of 768 px."""
STEP = {
    "text": "Time ten swings.",
    "design": {"ball": None, "parts": [{"type": "pendulum", "x": 500, "y": 40, "length": 100, "angle": 8}]},
    "table": {"changes": "pendulum-1.length", "measures": "pendulum-1.period"},
    "questions": [{"ask": "What did you find?"}],
    "tools": [],
    "instruments": [],
    "switched_on": ["stopwatch"],
    "tabs": [],
    "frame": {"left": 400, "top": 20, "right": 600, "bottom": 260},
}


def share_of_the_stage_that_the_frame_fills(bench):
    (left, top), (right, bottom) = bench.at(400, 20), bench.at(600, 260)
    stage = bench.page.locator("#stage").bounding_box()
    return max((right - left) / stage["width"], (bottom - top) / stage["height"])


def test_a_practical_shows_only_what_it_needs_and_gives_the_pupils_own_settings_back(own_server, open_page):
    bench = Bench(page := open_page(own_server.sign_in, server=own_server, size=LAPTOP))
    own = ("#tool-rotate", "#snap", "#measure", "[data-instrument=ruler]", "#energy-tab")
    bench.tool("tool-rotate")
    bench.tool("snap")
    for selector in own[2:]:
        page.click(selector)
    start_lesson(page, lessonfile.from_data({"title": "Swings", "steps": [STEP]}))
    expect(page.locator("#stopwatch")).to_be_visible()
    for selector in (*own[:2], *own[3:], "#tray", "#transform", "#undo", ".charts", "#keep"):
        expect(page.locator(selector)).to_be_hidden()

    before = bench.design
    bench.drag(bench.at(500, 40), bench.at(560, 90))
    bench.click(500, 40)
    bench.keys("ArrowRight", "e", "+", "Delete", "Control+d", "Enter", "v", "w", "a", "d", "k", "f")
    bench.settle()
    assert bench.design == before and page.evaluate("[bench.editor, bench.view.name]") == ["", "2D"]
    expect(page.locator("#stage")).to_be_focused()

    page.select_option("#pace", "0.5")
    page.locator("#practical .next-value button").click()
    page.wait_for_function("clock.time > 0")
    page.evaluate("window.pressed = []; addEventListener('keydown', () => pressed.push(clock.time), true)")
    bench.keys("b")
    page.wait_for_function("clock.time > pressed[0] + 0.2")
    bench.keys("b")
    start, stop = page.evaluate("pressed")
    reading = float(page.inner_text("#stopwatch-reading").split()[0])
    assert reading == pytest.approx(stop - start, abs=0.0051)

    for width, height in (LAPTOP, TABLET_SIDEWAYS):
        page.set_viewport_size({"width": width, "height": height})
        bench.settle()
        assert 0.9 < share_of_the_stage_that_the_frame_fills(bench) < 1
        for selector in ("#stage", "#run", "#rows", "#practical .graph-frame", "#asking", "#afterwards"):
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert harness.serious_accessibility_findings(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    tops = [page.locator(it).bounding_box()["y"] for it in ("#asking", "#stage", "#rows", "#afterwards")]
    assert tops == sorted(tops) and not harness.overflows(page)

    page.get_by_role("button", name="Leave the lesson").click()
    for selector in ("#tool-rotate", "#snap", "[data-instrument=ruler]"):
        expect(page.locator(selector)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#energy")).to_be_visible()
    expect(page.locator("#stopwatch")).to_be_hidden()


def test_on_a_phone_a_step_with_no_table_has_its_text_above_the_board_too(open_page):
    page = open_page(size=harness.PHONE)
    page.click("#open-lessons")
    page.locator("dialog[open]").get_by_text("Simple machines").first.click()
    expect(page.locator("#question")).to_have_text("The lever")
    expect(page.locator("#predicting")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#predicting").bounding_box()["y"] < page.locator("#stage").bounding_box()["y"]


def test_on_a_phone_a_practical_opens_on_its_text_and_a_run_shows_the_stopwatch(open_page):
    page = open_page(size=harness.PHONE)
    page.click("#open-lessons")
    page.locator("dialog[open]").get_by_text("Timing a pendulum").first.click()
    page.wait_for_selector("#practical #rows")
    harness.settle(page)
    expect(page.locator("#asking")).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Half as long").check()
    page.locator("#rows").evaluate("it => it.scrollIntoView({block: 'center'})")
    page.click("#next-value button")
    expect(page.locator("#stopwatch")).to_be_in_viewport(ratio=0.99)
    readings = []
    for _ in range(2):  # The row has no room for the second, which must not be lost.
        page.click("#stopwatch-press")
        expect(page.locator("#stopwatch-reading")).not_to_have_text(re.compile(r"^0\.0"))
        page.click("#stopwatch-press")
        readings.append(page.inner_text("#stopwatch-reading"))
        page.click("#stopwatch-enter")
        harness.settle(page)
    expect(page.locator("#rows .cell")).to_have_value(readings[0].split()[0])
    assert page.inner_text("#stopwatch-reading") == readings[1]
