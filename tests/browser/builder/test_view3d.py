import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import chromium
from tests.browser.workbench_page import ALL_KINDS, Bench

STATE = "[clock.time, clock.playing, bench.selected, bench.scene.setup]"


def paused_with_a_selection(bench):
    bench.click(560, 330)
    bench.play()
    bench.page.click("#scrubber")
    return bench.page.evaluate(STATE)


def test_the_solids_are_drawn_where_the_mapping_says_and_move_with_the_clock(open_page, webgl_browser):
    def colour_at(x, y):
        bench.settle()
        return Image.open(io.BytesIO(bench.page.screenshot())).getpixel(tuple(map(round, bench.at(x, y))))[:3]

    def is_pink(colour):
        return colour[0] > colour[1] + 80

    bench = Bench.opened(open_page, browser=webgl_browser)
    bench.show_3d()
    assert is_pink(colour_at(157, 130))
    red, green, _ = colour_at(850, 440)
    assert green > red > 120, "the backboard shows through the goal"
    paused_with_a_selection(bench)
    assert not is_pink(colour_at(157, 130))


def test_switching_views_and_losing_the_context_keep_the_playhead_and_selection(open_page, webgl_browser):
    bench = Bench.opened(open_page, browser=webgl_browser)
    state = paused_with_a_selection(bench)
    bench.show_3d()
    bench.settle()
    assert bench.page.evaluate(STATE) == state
    canvas = bench.page.locator("#board-3d canvas")
    canvas.evaluate("canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    bench.notice.to_contain_text("Nothing is lost")
    expect(bench.page.locator("#board-2d")).to_be_visible()
    assert bench.page.evaluate(STATE) == state
    bench.show_3d()
    expect(canvas).to_have_count(1)


@pytest.fixture
def browser_without_webgl(playwright):
    with chromium(playwright, ["--disable-3d-apis"]) as browser:
        yield browser


def test_without_webgl_the_page_says_so_and_carries_on(browser_without_webgl, open_page):
    bench = Bench.opened(open_page, browser=browser_without_webgl)
    bench.page.click("#view-3d")
    bench.notice.to_contain_text("cannot show 3D")
    bench.play()
    assert bench.design == ALL_KINDS
