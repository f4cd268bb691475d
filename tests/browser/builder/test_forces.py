"""Force arrows, the free-body diagram and force charts, as a pupil uses them."""

import re

from playwright.sync_api import expect

from tests.browser.harness import overflows, serious_accessibility_findings
from tests.browser.workbench_page import Bench
from tests.dashboard.builder.forces.scenes import TROLLEY

PAINTED = """() => {
    const canvas = document.querySelector('#force-arrows');
    return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""
COUNT_NAMINGS = """() => {
    window.namings = 0;
    const observer = new MutationObserver(changes => namings += changes.length);
    observer.observe(document.querySelector('#labels'), {childList: true});
}"""


def test_a_trolley_reads_the_textbooks_tension_and_never_that_of_the_last_design(open_page):
    """T = M m g / (M + m) = 3.924 N, and under the Moon's gravity 0.6480 N."""
    bench = Bench.opened(open_page, TROLLEY)
    page = bench.page
    tension = page.locator("#force-table tr", has_text="Tension").locator("td").first
    page.click("#measure")
    page.get_by_role("button", name="Forces", exact=True).click()
    # There is room under the floor, and a close view is drawn there too.
    stage = page.locator("#stage").bounding_box()
    assert page.locator("#board-2d").bounding_box() == stage
    assert bench.at(500, 600)[1] < stage["y"] + 0.87 * stage["height"]
    expect(tension).to_have_text("3.924 to the right")
    expect(page.locator("#force-sum")).to_have_text("m a = 2 kg × 1.962 m/s² = 3.924 N")
    page.wait_for_function(PAINTED)
    size = page.viewport_size
    page.set_viewport_size({"width": 1366, "height": 768})
    page.evaluate("scrollTo(0, 0)")
    for part in ("#force-sum", "#speed-chart", "#height-chart"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size(size)

    bench.play()
    page.press("#scrubber", "Home")
    bench.settle()
    page.evaluate(COUNT_NAMINGS)
    page.press("#scrubber", "ArrowRight")
    bench.settle()
    assert page.evaluate("namings") == 1, "Names that were placed twice for one moment would flicker."
    page.press("#scrubber", "End")
    page.locator("#viewer").scroll_into_view_if_needed()
    bench.click(740, 330 + 196.2 / 2)
    expect(page.locator("#free-body-title")).to_have_text("Forces on Block 2")
    expect(tension).to_have_text("3.924 upward")
    page.get_by_label("What the first chart shows").select_option("Resultant force")
    page.locator("#speed-chart .chart-frame").hover(position={"x": 50, "y": 40})
    expect(page.locator("#speed-chart .chart-tip")).to_have_text(re.compile(r"^0\.9810 N at"))
    page.locator("#viewer").scroll_into_view_if_needed()
    bench.click(550, 226)
    expect(page.locator("#exact [data-quantity=tension]")).to_have_text("3.924 N")
    assert not overflows(page) and serious_accessibility_findings(page) == []

    bench.reload()
    expect(tension).to_have_text("3.924 to the right")
    bench.open(TROLLEY.replace(gravity=162))
    assert not tension.is_visible() or "3.924" not in tension.inner_text()
    expect(tension).to_have_text("0.6480 to the right")
    page.click("#measure")
    expect(page.locator("#free-body")).to_be_hidden()
    expect(page.locator("#force-arrows")).to_be_hidden()
