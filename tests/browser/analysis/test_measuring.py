"""The school practicals, the instruments and the class's graph, by pointer and by keys."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import join, sign_in
from tests.browser.harness import Server, overflows, serious_accessibility_findings, settle
from tests.browser.workbench_page import Bench
from tests.learning.results.practicals import practicals

RAMP = practicals()["sliding"].design
MISSES = """async () => {
    const { plotIn } = await import('#dashboard/ui/plots/tools.js');
    return [...plotIn(document.querySelector('#pool .residuals .plot')).model.renderers[1].data_source.data.miss];
}"""


def set_up(page, name):
    if page.locator("#practical").is_visible():
        page.get_by_role("button", name="Leave the lesson").click()
    page.click("#results-tab")
    if page.locator("#close-table").is_visible():
        page.click("#close-table")
    page.locator("#practicals").get_by_role("button", name=name).click()
    expect(page.locator("#next-value input")).to_be_focused()
    page.locator("#predicting [type=radio]").first.check()


def add_rows(page, *typed):
    """Each value takes the place of the last, with no click between."""
    page.locator("#next-value input").select_text()
    for text in typed:
        rows = page.locator("#rows tbody").count()
        page.keyboard.type(text)
        page.keyboard.press("Enter")
        expect(page.locator("#rows tbody")).to_have_count(rows + 1)
        settle(page)


def fitted_slope(page, up, unit, within="#results-graph"):
    page.select_option(f"{within} [name=up]", up)
    settle(page)
    expect(page.locator(f"{within} .law")).to_have_count(0)
    page.select_option(f"{within} [name=shape]", "line")
    expect(page.locator(f"{within} {'.law' if within == '#pool' else '.covered'}")).to_be_visible()
    slope, _, _, shown_unit = page.locator(f"{within} .of-fit dd").first.inner_text().split()
    assert shown_unit == unit
    return float(slope)


def timed_speed(page):
    expect(readings := page.locator("#instrument-readings")).to_contain_text("was crossed")
    return re.search(r"([\d.]+)\sm/s", readings.inner_text())[1]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_three_practicals_give_their_constants_within_one_per_cent(open_page):
    bench = Bench(open_page())
    page = bench.page
    set_up(page, "Sliding down a ramp")
    for rows, height in enumerate((50, 200, 350), 1):
        page.locator("#viewer").scroll_into_view_if_needed()
        if rows > 1:
            page.click("#reset")
        ball = bench.design.ball
        rise = height - (RAMP.ball.y + 100 - ball.y)
        start, end = bench.at(ball.x, ball.y), bench.at(ball.x - rise * math.sqrt(3), ball.y - rise - 8)
        bench.after(lambda start=start, end=end: bench.drag(start, end))
        bench.play()
        expect(page.locator("#rows tbody")).to_have_count(rows)
        page.press("#scrubber", "End")
        page.locator("#rows .cell").last.fill(timed_speed(page))
        page.keyboard.press("Enter")
    expect(page.locator("#rows .flag")).to_have_count(0)
    assert fitted_slope(page, "square", "m/s²") == pytest.approx(2 * 9.81, rel=0.01)

    set_up(page, "Rolling down a ramp")
    page.uncheck("#real-instruments")
    add_rows(page, "0.5", "2", "3.5")
    assert fitted_slope(page, "square", "m/s²") == pytest.approx(10 / 7 * 9.81, rel=0.01)

    set_up(page, "Two buckets")
    page.uncheck("#real-instruments")
    add_rows(page, "0.2", "1", "2")
    assert fitted_slope(page, "plain", "m/(s²·kg)") == pytest.approx(9.81 / 4, rel=0.01)
    assert not re.search(r"\bpx\b", page.locator("#builder").inner_text())
    _draw_a_line_of_ones_own(bench)


def _draw_a_line_of_ones_own(bench):
    """The axes reach 8% past the last point, so the true line is the frame's diagonal."""
    page, ends, said = bench.page, bench.page.locator(".line-end"), bench.page.locator(".of-own-line")
    page.get_by_role("button", name="My own line").click()
    expect(said).to_contain_text("slope 0.00 ")
    ends.first.scroll_into_view_if_needed()
    bench.settle()
    x, y = centre(ends.first)
    bench.drag((x, y), (x, y + 60))
    expect(said).not_to_contain_text("slope 0.00 ")
    for end, wanted in zip(ends.all(), (15, 85), strict=True):
        more = wanted - int(end.get_attribute("aria-valuenow"))
        end.focus()
        bench.keys(*["ArrowUp" if more > 0 else "ArrowDown"] * abs(more))
    expect(said).to_contain_text(re.compile(r"slope 2\.4\d m"))
    bench.settle()
    drawn = said.inner_text()
    bench.reload()
    expect(said).to_have_text(drawn)
    expect(ends.last).to_have_attribute("aria-valuenow", "85")
    assert serious_accessibility_findings(page) == []


@pytest.mark.parametrize("view", ["2D", "3D"])
@pytest.mark.usefixtures("pixels")
def test_instruments_read_what_the_closed_forms_give(open_page, view, request):
    browser = request.getfixturevalue("webgl_browser" if view == "3D" else "browser")
    bench = Bench.opened(open_page, RAMP, browser=browser)
    page, readings = bench.page, bench.page.locator("#instrument-readings")
    if view == "3D":
        bench.show_3d()
    top, foot = RAMP.parts[0].ends()

    def put(name, x, y):
        bench.drag(centre(page.get_by_label(name)), bench.at(x + 3, y - 3))

    page.click("#measure")
    page.get_by_role("button", name="Ruler").click()
    put("Start of the ruler", *top)
    put("End of the ruler", *foot)
    expect(readings).to_contain_text("reads 800.0 px. That is 692.8 px across and 400.0 px up or down.")
    bench.keys(*["ArrowLeft"] * 33, *["ArrowUp"] * 19, "Enter")
    expect(readings).to_contain_text("reads 400.0 px")
    page.get_by_role("button", name="Ruler").click()
    page.get_by_role("button", name="Protractor").click()
    put("Corner of the protractor", *foot)
    put("First arm of the protractor", 300, foot[1])
    put("Second arm of the protractor", *top)
    expect(readings).to_contain_text("reads 30.0°")
    assert bench.design == RAMP

    for name in ("Timers", "Velocity", "Strobe", "Probe"):
        page.locator("#instruments").get_by_role("button", name=name).click()
    bench.play()
    page.press("#scrubber", "End")
    expect(page.locator("#marks")).to_contain_text(f"0.903 s, {math.sqrt(2 * 981 * 100):.1f} px/s")
    along = 981 / 2 * 0.5**2 / 2
    bench.drag(
        centre(page.get_by_label("Trail probe.")), bench.at(RAMP.ball.x + along * 0.866, RAMP.ball.y + along / 2)
    )
    expect(readings).to_contain_text(re.compile(r"at 0\.500 s: speed 245\.[23] px/s"))
    assert page.evaluate("motion.getContext('2d').getImageData(0, 0, motion.width, motion.height).data.some(Boolean)")
    page.click("#measure")
    expect(page.locator("#marks")).not_to_contain_text("px/s")


@pytest.mark.usefixtures("pixels")
def test_a_ball_slides_by_keys_or_a_typed_height_and_its_charts_offer_more(open_page):
    bench = Bench.opened(open_page, RAMP.with_things(RAMP.ball.replace(mass=2)))
    page = bench.page
    bench.click(RAMP.ball.x, RAMP.ball.y)
    assert bench.after(lambda: bench.keys("ArrowLeft")).ball.y == pytest.approx(RAMP.ball.y - 10, abs=1e-3)
    page.click("#values")
    bench.field("ball.release_height").fill("2 m")
    assert bench.after(bench.apply).ball.y == pytest.approx(RAMP.ball.y - 100, abs=1e-3)
    bench.play()
    page.press("#scrubber", "End")
    for name, value in (("Acceleration", lambda t: 981 / 2), ("Momentum", lambda t: 2 * 981 / 2 * t)):
        page.get_by_label("What the first chart shows").select_option(name)
        page.locator("#speed-chart .chart-frame").hover(position={"x": 50, "y": 40})
        shown, time = re.match(r"(\S+) \S+ at (\S+) s", page.locator("#speed-chart .chart-tip").inner_text()).groups()
        assert float(shown) == pytest.approx(value(float(time)), rel=0.01)


def test_a_class_pools_its_tables_and_sees_the_graph_on_a_phone(open_page):
    with Server("--classroom") as server:
        teacher = sign_in(open_page(server=server), server)
        teacher.click("#class-settings")
        teacher.select_option("#class-units", "metres")
        teacher.keyboard.press("Escape")
        zoe = join(open_page(f"?code={server.code}", server=server, size=(320, 640), color_scheme="dark"), "<i>Zoe")
        set_up(zoe, "Rolling down a ramp")
        add_rows(zoe, "0.5", "0.5", "0.5", "3", "3.5")
        zoe.click("#hand-in-from-results")
        zoe.click("#hand-in-send")
        expect(zoe.locator("#hand-in-done")).to_contain_text("Your teacher has")
        zoe.keyboard.press("Escape")
        assert not overflows(zoe) and serious_accessibility_findings(zoe) == []

        teacher.click("#class-marking-tab")
        teacher.get_by_role("tab", name="Class graph").click()
        expect(teacher.locator("#pool-groups")).to_contain_text("<i>Zoe")
        assert fitted_slope(teacher, "square", "m/s²", "#pool") == pytest.approx(14.01, rel=0.06)
        teacher.wait_for_selector("#pool .residuals .plot > *")
        misses = teacher.evaluate(MISSES)
        assert len(misses) == 5 and any(misses) and sum(misses) == pytest.approx(0, abs=1e-9)
        teacher.get_by_role("button", name="Show to My class").click()
        zoe.get_by_role("button", name="See the class’s graph").click()
        expect(zoe.locator("#shown-graph .of-fit dd")).to_have_text(
            teacher.locator("#pool .of-fit dd").all_inner_texts()
        )
        assert serious_accessibility_findings(teacher) == serious_accessibility_findings(zoe) == []
        teacher.get_by_role("button", name="Stop showing").click()
        expect(zoe.locator("#shown-graph")).to_be_hidden()
        assert "Traceback" not in server.output, server.output
