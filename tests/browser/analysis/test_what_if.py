import csv
import io
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import presets
from model.designs.design import Design
from model.parts import Ball
from model.simulate import simulate
from model.what_if.real_table import TableTest, verdict
from tests.browser import harness
from tests.browser.harness import downloaded, wait_until_connected
from tests.browser.workbench_page import Bench

MAP, ENERGY = "#map-frame .plot", "#energy-chart .plot"
LISTENING = """sent = [];
{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { window.socket = this; sent.push(data); send.call(this, data); };
}"""


def starter(open_page, name, tab, **options):
    bench = Bench(open_page(f"#starter={name}", **options))
    bench.wait_for(lambda design: design == presets.load(name))
    bench.page.click(f"#{tab}-tab")
    return bench


def of_plot(page, place, expression):
    """JavaScript on `plot`, the figure's view."""
    page.wait_for_selector(f"{place} .plot-tools")
    return page.evaluate(
        f"""async () => {{
            const plot = (await import('#dashboard/ui/plots/tools.js')).plotIn(document.querySelector('{place}'));
            // Not `plot.ready`: Bokeh never resolves it once a delayed paint has been overtaken by another.
            for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
            return {expression};
        }}"""
    )


def at(page, place, x, y):
    """Where a point of a figure is in the window."""
    page.locator(place).scroll_into_view_if_needed()
    across, down = of_plot(page, place, f"[plot.frame.x_scale.compute({x}), plot.frame.y_scale.compute({y})]")
    box = page.locator(place).bounding_box()
    return box["x"] + across, box["y"] + down


def span(page, place):
    return of_plot(page, place, "[plot.model.x_range.start, plot.model.x_range.end]")


def zoom(bench, place, corner, opposite):
    bench.page.locator(place).get_by_role("button", name="Zoom").click()
    bench.drag(at(bench.page, place, *corner), at(bench.page, place, *opposite))


def set_axis(page, axis, path, *numbers):
    page.select_option(f"#map-{axis} select", path)
    harness.settle(page)
    for name, number in zip(("low", "high", "count"), numbers, strict=False):
        page.fill(f"#map-{axis} [name={name}]", str(number))


def make_map(page, runs, within=True):
    page.click("#map-make")
    expect(page.locator("#map-status")).to_have_text(f"{runs} runs.", timeout=120_000)
    expect(page.locator("#map-key-here")).to_be_visible(visible=within)


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_cell_of_the_suggested_map_is_what_run_gives_and_loads_undoably_under_the_present_name(open_page):
    bench = starter(open_page, "marble-delivery", "whatif")
    page = bench.page
    make_map(page, 41 * 31)
    page.click("#open-builds")
    page.fill("#save-name", "Mine")
    original = bench.after(lambda: page.press("#save-name", "Enter"))
    page.keyboard.press("Escape")
    assert original == presets.load("marble-delivery").replace(name="Mine")

    page.mouse.move(*at(page, MAP, 14, 20), steps=20)
    design = original.with_values({"ramp-3.angle": 14, "ramp-1.angle": 20})
    arrival = f"{simulate(design).goal_time:.2f}"
    expect(page.locator("#map-cell")).to_have_text(f"Ramp 3 angle 14°, Ramp 1 angle 20°Arrives at {arrival} s.")
    expect(page.locator(".bk-Tooltip b")).to_have_text(["14", "20", f"{float(arrival):g}"])
    expect(page.locator("#map-picture polyline")).to_be_visible()
    assert bench.after(lambda: page.mouse.dblclick(*at(page, MAP, 14, 20))) == design
    assert of_plot(page, MAP, "['here', 'cursor'].map(name => plot.model.get_one(name).data.x[0])") == [14, 14]
    assert bench.after(lambda: bench.keys("ArrowRight", "ArrowUp", "Enter")).find("ramp-1").angle == 21
    bench.after(lambda: page.click("#undo"))
    bench.play()
    page.press("#scrubber", "End")
    expect(page.locator("#readout-goal")).to_have_text(f"at {arrival} s")
    assert bench.after(lambda: page.click("#undo")) == original
    assert len(rows_of(downloaded(page, "#map-csv")[1])) == 41 * 31

    zoom(bench, MAP, (10, 25), (16, 15))
    assert span(page, MAP) == pytest.approx([10, 16], abs=0.2) and bench.design == original
    slowly = bench.after(lambda: page.mouse.click(*at(page, MAP, 12, 22), delay=400))
    assert slowly == original.with_values({"ramp-3.angle": 12, "ramp-1.angle": 22})
    page.locator(MAP).get_by_role("button", name="Show it all").press("Enter")
    assert span(page, MAP) == [-0.5, 40.5] and bench.design == slowly


@pytest.mark.usefixtures("pixels")
def test_a_curve_a_refusal_a_long_map_that_is_cancelled_and_a_lost_connection(open_page):
    bench = starter(open_page, "pass-it-along", "whatif", init_script=LISTENING)
    page = bench.page
    set_axis(page, "across", "domino-8.x", 600, 650, 6)
    set_axis(page, "up", "")
    make_map(page, 6)
    page.mouse.move(*at(page, MAP, 600, 14))
    expect(page.locator("#map-cell")).to_contain_text("14 tiles fall")
    page.mouse.click(*at(page, MAP, 650, 14))
    expect(page.locator("#map-cell")).to_contain_text("not allowed. Domino")
    expect(page.locator(".bk-Tooltip")).to_contain_text("Not allowed")
    bench.notice.to_contain_text("inside Domino")

    set_axis(page, "across", "ball.bounce", "0,9", 0.5, 100)
    set_axis(page, "up", "gravity", 1, 100, 100)
    page.click("#map-make")
    expect(page.locator("#map-form .error")).to_contain_text("must be less than")
    expect(page.locator("#map-across [name=low]")).to_be_focused()
    page.fill("#map-across [name=high]", "1")
    page.click("#measurements-tab")
    bench.after(lambda: page.select_option("#time-limit", "120"))
    page.click("#whatif-tab")
    expect(page.locator("#map-stale")).to_be_visible()
    expect(page.locator("#map-key-here")).to_be_hidden()
    page.click("#map-make")
    page.click("#map-cancel")
    expect(page.locator("#map-status")).to_contain_text("Stopped after")

    page.fill("#map-across [name=count]", "2")
    bench.settle()
    page.evaluate("socket.close()")
    page.wait_for_selector("html[data-connection=offline]", state="attached")
    page.fill("#map-up [name=count]", "3")
    wait_until_connected(page)
    bench.settle()
    expect(page.locator("#map-status")).to_contain_text("Stopped after")
    make_map(page, 6, within=False)
    page.mouse.move(*at(page, MAP, 0.9, 100))
    expect(page.locator("#map-cell")).to_contain_text("Ball bounce 0.9, Gravity 100 px/s²")


@pytest.mark.usefixtures("pixels")
def test_the_table_test_shows_the_share_its_interval_the_fan_and_every_broken_link(open_page):
    page = starter(open_page, "pass-it-along", "table-test").page
    page.fill("#test-amount", "51")
    page.click("#test-form .primary")
    expect(page.locator("#table-test .error")).to_contain_text("0 to 50")
    page.fill("#test-amount", "25")
    page.dblclick("#test-form .primary")
    expected = verdict(list(TableTest(presets.load("pass-it-along"), 25).copies()))
    expect(page.locator("#test-share")).to_contain_text(f"{expected.successes} of 200 copies", timeout=120_000)
    expect(page.locator("#test-interval")).to_contain_text(f"{round(100 * expected.interval[0], 1):g}% to")
    expect(page.locator("#test-picture polyline")).to_have_count(200)
    assert len(expected.breaks) > 8
    expect(page.locator("#test-breaks td")).to_have_text([str(count) for count in expected.breaks.values()])
    breaks = rows_of(zipfile.ZipFile(io.BytesIO(downloaded(page, "#test-csv")[1])).read("breaks.csv"))
    assert [int(row["copies"]) for row in breaks] == list(expected.breaks.values())


@pytest.mark.usefixtures("pixels")
def test_the_energy_account_follows_the_playhead_with_no_message_and_can_be_zoomed(open_page):
    """A ball dropped 200 px under g = 500 starts with 100,000. After 0.5 s, ½(gt)² = 31,250 of that is kinetic."""
    bench = Bench.opened(open_page, Design(ball=Ball(x=500, y=366)), init_script=LISTENING)
    page, values, tooltip = bench.page, bench.page.locator("#energy-table td"), bench.page.locator(".bk-Tooltip")
    page.click("#energy-tab")
    bench.play()
    page.press("#scrubber", "Home")
    bars = page.locator("#stores td:last-child:visible")
    expect(bars).to_have_text(["0", "100000", "0", "0", "100000", "100000"])
    page.get_by_text("Detailed chart").click()
    expect(values).to_have_text(["0", "100000", "0", "0"])
    page.mouse.move(*at(page, ENERGY, 0.5, 50_000))
    bench.settle()
    expect(tooltip).to_be_hidden()  # The future is not given away.
    page.evaluate("sent.length = 0")
    bench.play()
    page.wait_for_function("clock.time > 0.6")
    page.press("#scrubber", "End")
    expect(values).to_have_text(["0", "0", "100000", "0"])
    expect(bars).to_have_text(["0", "0", "0", "100000", "100000", "100000"])
    warmed, total = (page.locator(f"#stores {it}").bounding_box() for it in ("[data-bar=total] .warmed", ".start"))
    assert warmed["width"] == pytest.approx(total["width"]) and total["width"] > 300
    assert [text for text in page.evaluate("sent") if "ModelChanged" in text] == []
    zoom(bench, ENERGY, (0.4, 90_000), (0.6, 10_000))
    assert span(page, ENERGY) == pytest.approx([0.4, 0.6], abs=0.03)
    page.mouse.move(*at(page, ENERGY, 0.5, 50_000))
    expect(tooltip).to_contain_text("Ball: kinetic 31250 at 0.50 s")
    page.get_by_role("button", name="Remainder").click()
    expect(page.get_by_role("button", name="Remainder")).to_have_attribute("aria-pressed", "true")
    assert of_plot(page, ENERGY, "plot.model.y_range.end") < 100
    assert of_plot(page, ENERGY, "plot.model.renderers[0].glyph.line_color.transform.palette.length") == 3


def test_results_fit_a_small_phone_leave_scrolling_alone_and_are_accessible(open_page):
    def check():
        assert not harness.overflows(page)
        assert harness.in_both_themes(page, harness.serious_accessibility_findings) == []

    bench = starter(open_page, "motor-powered-delivery", "whatif", size=(320, 640), has_touch=True)
    page = bench.page
    make_map(page, 41 * 21)
    (x, y), top = at(page, MAP, 0, 0.5), page.evaluate("scrollY")
    bench.touch([(x, y + down) for down in range(0, 100, 10)])
    assert page.evaluate("scrollY") < top and bench.design == presets.load("motor-powered-delivery")
    for theme, paper in ("dark", (23, 33, 51, 255)), ("light", (255, 255, 255, 255)):
        harness.set_theme(page, theme)
        _, picture = downloaded(page, f"{MAP} [aria-label^=Save]")
        assert Image.open(io.BytesIO(picture)).convert("RGBA").getpixel((5, 5)) == paper
    assert bench.after(lambda: page.touchscreen.tap(*at(page, MAP, 3, 0.5))).find("wheel-1").speed == 3
    check()
    page.click("#table-test-tab")
    page.click("#test-form .primary")
    expect(page.locator("#test-share")).to_contain_text("of 200 copies")
    check()
    page.click("#energy-tab")
    page.get_by_text("Detailed chart").click()
    bench.play()
    expect(page.locator("#energy-table")).to_contain_text("Put in by motors")
    check()
