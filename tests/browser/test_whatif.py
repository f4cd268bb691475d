import csv
import io
import zipfile

import pytest
from playwright.sync_api import expect

import presets
from learning.starters.suggestions import SUGGESTED_MEASURES
from model.design import Design
from model.measures import measured
from model.parts import Ball
from model.simulate import simulate
from model.tolerance import TableTest, verdict
from tests.browser import harness
from tests.browser.evidence_page import downloaded, open_starter
from tests.browser.workbench_page import Bench


def starter(open_page, name, tab, **options):
    bench = Bench(open_starter(open_page, name, **options))
    bench.page.click(f"#{tab}-tab")
    return bench


def set_axis(page, axis, path, *numbers):
    page.select_option(f"#map-{axis} select", path)
    for name, number in zip(("low", "high", "count"), numbers, strict=False):
        page.fill(f"#map-{axis} [name={name}]", str(number))


def make_map(page, runs):
    page.click("#map-form .primary")
    expect(page.locator("#map-status")).to_have_text(f"{runs:,} runs.", timeout=120_000)
    expect(page.locator("#map-here")).to_be_visible()


def cell(page, across, up):
    """A position on the map, from shares of its width and height."""
    page.wait_for_function("document.querySelector('#map-frame').offsetWidth > 100")
    box = page.locator("#map-frame").bounding_box()
    return {"x": across * box["width"], "y": (1 - up) * box["height"]}


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_cell_of_the_suggested_map_is_what_run_gives_and_loads_undoably(open_page):
    bench, original = starter(open_page, "marble-delivery", "whatif"), presets.load("marble-delivery")
    page = bench.page
    make_map(page, 41 * 31)
    page.hover("#map-frame", position=cell(page, 14.5 / 41, 15.5 / 31))
    design = original.with_values({"ramp-3.angle": 14, "ramp-1.angle": 20})
    arrival = f"at {simulate(design).goal_time:.2f} s"
    expect(page.locator("#map-cell")).to_have_text(f"Ramp 3 angle 14°, Ramp 1 angle 20°Arrives {arrival}.")
    expect(page.locator("#map-picture polyline")).to_be_visible()
    assert bench.after(lambda: page.click("#map-frame", position=cell(page, 14.5 / 41, 15.5 / 31))) == design
    here, cursor = (page.locator(name).bounding_box() for name in ("#map-here", "#map-cursor"))
    assert here["x"] + here["width"] / 2 == pytest.approx(cursor["x"] + cursor["width"] / 2, abs=1)
    assert bench.after(lambda: bench.keys("ArrowRight", "ArrowUp", "Enter")).find("ramp-1").angle == 21
    bench.after(lambda: page.click("#undo"))
    bench.play()
    page.press("#scrubber", "End")
    expect(page.locator("#readout-goal")).to_have_text(arrival)
    assert bench.after(lambda: page.click("#undo")) == original
    assert len(rows_of(downloaded(page, "#map-csv")[1])) == 41 * 31


def test_one_field_gives_a_curve_and_designs_that_are_not_allowed_show_as_such(open_page):
    bench = starter(open_page, "pass-it-along", "whatif")
    page = bench.page
    set_axis(page, "across", "domino-8.x", 600, 650, 6)
    set_axis(page, "up", "")
    make_map(page, 6)
    page.hover("#map-frame", position=cell(page, 0.05, 0.5))
    expect(page.locator("#map-cell")).to_contain_text("14 tiles fall")
    page.click("#map-frame", position=cell(page, 0.95, 0.5))
    expect(page.locator("#map-cell")).to_contain_text("not allowed. Domino")
    bench.notice.to_contain_text("inside Domino")
    assert bench.design == presets.load("pass-it-along")

    page.click("#gravity")
    bench.field("gravity").fill("400")
    bench.after(bench.apply)
    expect(page.locator("#map-stale")).to_be_visible()
    expect(page.locator("#map-here")).to_be_hidden()


def test_a_map_shows_any_measure_and_goes_stale_with_the_time_limit(open_page):
    bench = starter(open_page, "newtons-cradle", "whatif")
    page, design = bench.page, presets.load("newtons-cradle")
    set_axis(page, "across", "pendulum-1.angle", -30, 0, 7)
    set_axis(page, "up", "")
    make_map(page, 7)
    expect(page.locator("#map-measure")).to_have_value(SUGGESTED_MEASURES["newtons-cradle"])
    page.select_option("#map-measure", "gate-2.time")
    expect(page.locator("#map-key-missed")).to_have_text("None")
    expect(page.locator("#map-status")).to_have_text("7 runs.")
    page.hover("#map-frame", position=cell(page, 0.5 / 7, 0.5))
    time = measured(simulate(design.with_values({"pendulum-1.angle": -30})))["gate-2.time"]
    expect(page.locator("#map-cell")).to_contain_text(f"Time at Gate 2: {round(time, 3):g} s.")
    page.click("#measurements-tab")
    bench.after(lambda: page.select_option("#time-limit", "60"))
    page.click("#whatif-tab")
    expect(page.locator("#map-stale")).to_be_visible()


def test_a_run_that_ran_out_of_time_is_not_called_a_miss(open_page):
    bench = Bench.opened(open_page, presets.load("marble-delivery").with_ending(1))
    page = bench.page
    page.click("#whatif-tab")
    set_axis(page, "across", "gravity", 400, 600, 3)
    set_axis(page, "up", "")
    make_map(page, 3)
    page.hover("#map-frame", position=cell(page, 0.5, 0.5))
    expect(page.locator("#map-cell")).to_contain_text("Time runs out first.")
    expect(page.locator("#map-key-late")).to_be_visible()
    expect(page.locator("#map-key-missed")).to_be_hidden()


def test_a_map_past_the_limit_is_refused_and_a_long_one_can_be_cancelled(open_page):
    bench = starter(open_page, "pass-it-along", "whatif")
    page = bench.page
    set_axis(page, "across", "ball.bounce", "0,9", 1, 101)
    set_axis(page, "up", "gravity", 1, 100, 100)
    page.click("#map-form .primary")
    expect(page.locator("#map-error")).to_contain_text("at most 10000")
    page.fill("#map-across [name=count]", "100")
    page.click("#measurements-tab")
    bench.after(lambda: page.select_option("#time-limit", "120"))
    page.click("#whatif-tab")
    page.click("#map-form .primary")
    page.click("#map-cancel")
    expect(page.locator("#map-status")).to_contain_text("Stopped after")


def test_the_table_test_shows_the_share_its_interval_the_fan_and_the_broken_links(open_page):
    page = starter(open_page, "playground-swing", "table-test").page
    page.fill("#test-amount", "51")
    page.click("#test-form .primary")
    expect(page.locator("#test-error")).to_contain_text("0 to 50")
    page.fill("#test-amount", "25")
    page.click("#test-form .primary")
    expected = verdict(list(TableTest(presets.load("playground-swing"), 25).copies()))
    expect(page.locator("#test-share")).to_contain_text(f"{expected.successes} of 200 copies reach the goal")
    expect(page.locator("#test-interval")).to_contain_text(f"{round(100 * expected.interval[0], 1):g}% to")
    expect(page.locator("#test-picture polyline")).to_have_count(200)
    assert sum(map(int, page.locator("#test-breaks td").all_inner_texts())) == 200 - expected.successes > 0


def test_the_energy_account_follows_the_playhead_and_goes_into_the_csv(open_page):
    """A ball dropped 200 px under g = 500 starts with 100,000, and at rest has lost it all in impacts."""
    bench = Bench.opened(open_page, Design(ball=Ball(x=500, y=366)))
    page = bench.page
    page.click("#energy-tab")
    bench.play()
    page.press("#scrubber", "Home")
    expect(page.locator("#energy-table td")).to_have_text(["0", "100000", "0", "0"])
    page.press("#scrubber", "End")
    expect(page.locator("#energy-table td")).to_have_text(["0", "0", "100000", "0"])
    samples = rows_of(zipfile.ZipFile(io.BytesIO(downloaded(page, "#energy-csv")[1])).read("samples.csv"))
    assert float(samples[-1]["energy_impact_loss_px2_per_s2"]) == pytest.approx(100_000)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_results_fit_a_phone_and_have_no_serious_accessibility_finding(open_page, theme):
    def check():
        assert not harness.overflows(page)
        assert harness.serious_accessibility_findings(page) == []

    bench = starter(open_page, "motor-powered-delivery", "whatif", size=harness.PHONE, color_scheme=theme)
    page = bench.page
    make_map(page, 41 * 21)
    check()
    page.click("#table-test-tab")
    page.click("#test-form .primary")
    expect(page.locator("#test-share")).to_contain_text("of 200 copies")
    check()
    page.click("#energy-tab")
    bench.play()
    expect(page.locator("#energy-table")).to_contain_text("Put in by motors")
    check()
