import math

from playwright.sync_api import expect

from learning.lessons.lesson import Lesson, step_on
from model.designs.design import Design
from model.parts import Ball, Coil, Gate, Spring, Wheel
from tests.browser.evidence_page import start_lesson
from tests.browser.workbench_page import Bench

DESIGN = Design(
    ball=Ball(x=100, y=100, speed=528),
    gravity=371,
    seconds=3,
    parts=(
        Gate(id="gate-1", x=130, y=100),
        Wheel(id="wheel-1", x=300, y=400, speed=math.radians(-417)),
        Spring(id="spring-1", x=850, y=20, direction=90),
        Coil(id="coil-1", x=500, y=20, x2=700, y2=20, stretch=10),
    ),
)
LESSON = Lesson("Three unknowns", (step_on(DESIGN, hidden=("gravity", "ball.speed", "wheel-1.speed")),), "pixels")


def test_no_chart_readout_log_or_instrument_gives_a_hidden_value(own_server, open_page):
    page = open_page(own_server.sign_in, server=own_server)
    start_lesson(page, LESSON)
    bench = Bench(page)
    page.wait_for_function("bench.scene.hidden.length")
    page.click("#measure")
    for name in ("timers", "probe", "forces", "meters"):
        page.click(f"[data-instrument={name}]")
    bench.play()
    page.press("#scrubber", "End")
    expect(page.locator("[data-reading=timers]")).to_contain_text("at ? px/s")
    expect(page.locator("[data-reading=probe]")).to_contain_text("speed ? px/s")
    expect(page.locator("#log tbody tr").first.locator(".number")).to_have_text(["?", "?"])
    expect(page.locator("[data-reading=meters]")).to_contain_text("hides a value")
    expect(page.locator("#free-body-notice")).to_contain_text("the forces would give it away")
    page.press("#scrubber", "Home")
    for place, reading, charts in (
        ((100, 100), "speed", ["Height", "X, from the left wall"]),
        ((300, 400), "angularSpeed", ["Angle", "Angular acceleration"]),
        ((850, 96), "travelSpeed", ["Travel"]),
    ):
        page.locator("#viewer").scroll_into_view_if_needed()
        bench.click(*place)
        expect(page.locator(f"#exact [data-quantity={reading}]")).to_contain_text("?")
        expect(page.locator(".charts select").last.locator("option")).to_have_text(charts)
        assert not any(number in page.inner_text("body") for number in ("371", "528", "417"))

    # A video and a projector have no words but those above.
    page.evaluate("""() => {
        const {fillText} = CanvasRenderingContext2D.prototype;
        window.written = new Set();
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            written.add(text);
            fillText.call(this, text, ...place);
        };
    }""")
    bench.tool("save-video")
    page.wait_for_function("clock.time > 0.2")
    bench.tool("fullscreen")
    page.click("[data-shows=energy]")
    expect(page.locator("#energy-empty")).to_contain_text("hides a value")
    shown = page.inner_text("body") + page.evaluate("[...written].join()")
    assert page.evaluate("written.has(bench.scene.name)")
    assert not any(number in shown for number in ("371", "528", "417"))
