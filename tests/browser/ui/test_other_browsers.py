"""One lesson in Firefox and in WebKit, the engine of Safari. All else is tested in Chromium."""

import platform
import sys
from itertools import pairwise

import pytest
from marionette_driver.keys import Keys

from model.designs import buildfile
from tests.browser.cart_page import PLOTTED
from tests.browser.harness import Server
from tests.browser.other_browsers import Firefox, WebKit, eventually
from tests.browser.webdriver_page import Page
from tests.browser.workbench_page import ALL_KINDS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or platform.freedesktop_os_release()["ID"] != "debian",
    reason="These are Debian's builds of Firefox and WebKit.",
)

BENCH = "(await import('#dashboard/builder/board/state.js')).bench"
WHEEL = f"{BENCH}.scene.things.find((it) => it.type === 'wheel')"


@pytest.fixture(scope="module")
def server():
    with Server("--classroom", command=(sys.executable, "-m", "tests.browser.noting_errors")) as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture(params=[Firefox, WebKit])
def page(request, tmp_path):
    with request.param.started(tmp_path) as browser:
        yield Page(browser)


def at(page, x, y):
    """Where a point of the board is in the window."""
    return page.evaluate(
        f"""scrollTo(0, 0);
        const [stage, point] = [all('#stage')[0].getBoundingClientRect(), {BENCH}.view.toScreen(given[0])];
        return [stage.x + point.x, stage.y + point.y];""",
        {"x": x, "y": y},
    )


def join(page, server, name):
    page.browser.go(f"{server.url}?code={server.code}")
    page.fill("#join [name=name]", name + Keys.ENTER)
    page.click("#member [type=checkbox]")  # This device is only mine.
    page.click("#pass-noted")
    page.expect("#pupil-badge", name)


def import_build(page, file):
    file.write_text(buildfile.dumps(ALL_KINDS))
    page.click("#open-builds")
    page.choose_file("#import-build", file)
    page.expect("#machine-name", ALL_KINDS.name)
    page.expect_gone("dialog")


def move_the_wheel(page):
    page.drag(at(page, 560, 330), at(page, 600, 400))
    assert page.evaluate(f"return [{WHEEL}.x, {WHEEL}.y]") == pytest.approx([600, 400], abs=3)
    page.click("#values")
    page.click("#editor summary")
    page.fill("#editor [name$='.x']", "6.4")
    page.click("#editor-title")
    page.until(f"{WHEEL}.x === 640")
    page.click("#editor-close")


def see_the_ball_in_3d(page):
    page.click("#view-3d")
    page.expect("#board-3d canvas")
    page.expect_gone("#board-2d")

    def is_pink():
        point = at(page, 157, 130)
        red, green, _ = page.picture().getpixel(tuple(map(round, point)))
        return red > green + 80

    eventually(is_pink, "the ball to be drawn")
    page.click("#view-3d")


def run_and_keep(page):
    page.fill("#prediction", "It will roll")
    page.click("#run")
    page.until("(await import('#dashboard/builder/board/clock.js')).clock.time > 0")
    page.click("#scrubber")
    page.type(Keys.END)
    page.expect("#guidance-state", "What happened")
    page.click("#keep")
    page.expect("#keep", "Kept")


def read_this_moment(page):
    """WebKit sizes a table in a grid in its own way."""
    for tab, table, room in (
        ("measurements", "#exact", ".half:has(#exact)"),
        ("energy", "#energy-table", "#energy-now"),
    ):
        page.click(f"#{tab}-tab")
        if tab == "energy":
            page.click("#energy-more summary")
        page.expect(f"{table} td")
        boxes = page.evaluate(
            "return given.map((it) => all(it)[0].getBoundingClientRect().toJSON())", table, room, f"#{tab}"
        )
        for inner, outer in pairwise(boxes):
            assert inner["right"] <= outer["right"] + 1 and inner["bottom"] <= outer["bottom"] + 1


def keep_a_cart_trial(page):
    page.click("#carts-tab")
    x, y = page.middle("#cart-restitution")
    page.drag((x, y), (x + 250, y))
    # Elastic, with 2 kg at 4 m/s and 3 kg at −1 m/s.
    page.expect("#cart-velocities td[data-moment=after]", "−2")
    page.expect("#cart-velocities td[data-moment=after]", "+3")
    page.until(
        "shown('#carts .plot').length > 1 && shown('#carts .plot').every((it) => within(it, 'canvas')[0]?.width > 200)"
    )
    page.until(f"({PLOTTED})(all('#carts .plot')) === '1,-2,3,0'")
    page.click("#cart-keep")
    page.expect("#cart-trials tbody tr .result", "−2")


def hand_in(page):
    page.click("[data-hand-in]")
    page.fill("#hand-in-conclusion", "A came back")
    page.click("#hand-in-send")
    page.expect("#hand-in-done", "Your teacher has")
    page.type(Keys.ESCAPE)
    page.expect_gone("dialog")


def test_a_pupil_joins_builds_runs_hands_in_and_is_back_after_a_reload(page, server, tmp_path):
    name = type(page.browser).__name__
    join(page, server, name)
    import_build(page, tmp_path / "build.json")
    move_the_wheel(page)
    see_the_ball_in_3d(page)
    run_and_keep(page)
    read_this_moment(page)
    keep_a_cart_trial(page)
    hand_in(page)

    page.fill("#cart-trials tbody tr :is(textarea, input)", "No Enter")
    page.browser.reload()
    page.expect("#pupil-badge", name)
    page.until("shown('#cart-trials tbody tr :is(textarea, input)')[0]?.value === 'No Enter'")
    page.expect("#cart-trials tbody tr .result", "−2")
    page.click("#builder-tab")
    page.expect("#open-comparison", "Compare (1)")
    assert page.evaluate(f"return {WHEEL}.x") == 640

    page.evaluate(
        "import('#dashboard/ui/utilities/dom.js').then(({$$}) => $$('planted['))"
    )  # to show that errors are seen
    [*errors, planted] = eventually(lambda: page.errors, "the planted error")
    assert errors == [] and "planted[" in planted
