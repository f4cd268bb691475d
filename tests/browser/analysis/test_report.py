"""The lab report as a browser lays it out. It needs no server."""

import pytest
from playwright.sync_api import expect

from learning.reports.report import lab_report
from tests.learning.scenes import everything, trace

LABELS = [f"{'Steeper' * 11} {number}" for number in range(6)]
HEBREW, ARABIC = "הכדור יגיע תוך 3 שניות!", "آلة الكرة 2!"


@pytest.fixture(scope="module")
def report(browser):
    traces = [trace(everything().replace(name=ARABIC), label, HEBREW) for label in LABELS]
    with browser.new_page() as page:
        page.set_content(lab_report(traces, author=ARABIC, question=ARABIC, conclusion=HEBREW))
        yield page


@pytest.mark.parametrize("width", [320, 390, 673, 1440])
def test_charts_are_large_and_nothing_is_cut(report, width):
    report.set_viewport_size({"width": width, "height": 900})
    assert report.evaluate("document.documentElement.scrollWidth") == width
    expect(report.locator(".outcomes bdi")).to_have_text(LABELS)
    assert report.locator("bdi").evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)")
    expect(report.locator(".plot")).to_have_count(2)
    for plot in report.locator(".plot").all():
        across, down = plot.evaluate("it => [it.clientWidth, it.clientHeight]")
        assert across > 0.7 * min(width, 750) and down > 220
        assert plot.locator("text").first.bounding_box()["height"] >= 12


def test_typed_text_runs_in_its_own_direction(report):
    directions = "all => all.map(it => getComputedStyle(it).direction)"
    assert report.get_by_text(ARABIC).evaluate_all(directions) == ["rtl"] * 3
    assert report.get_by_text(HEBREW).evaluate_all(directions) == ["rtl"] * 7


def test_the_print_button_prints_and_is_not_printed(report):
    report.evaluate("addEventListener('beforeprint', () => { window.printed = true; })")
    report.get_by_role("button", name="Print").click()
    report.wait_for_function("window.printed")
    report.emulate_media(media="print")
    expect(report.locator("button")).to_be_hidden()
    report.emulate_media(media="screen")
