import math

import pytest
from playwright.sync_api import expect

from model.designs.design import Design
from model.parts import Ball, Ramp
from model.simulate import simulate
from tests.browser.workbench_page import Bench
from tests.model.overlaps import gaps
from tests.model.parts.test_tracks import place_on

RAMP = Ramp(id="ramp-1", x=150, y=150, angle=40)
START = Design(ball=Ball(x=500, y=60), parts=[RAMP])


def test_a_track_is_drawn_on_from_a_ramp_reshaped_and_undone(open_page):
    bench = Bench.opened(open_page, START, has_touch=True)
    page, (x, y) = bench.page, RAMP.ends()[1]
    valley = [bench.at(x + 6 + 40 * n, y + 4 + 200 * math.sin(n / 5) + 3 * (-1) ** n) for n in range(16)]
    bench.choose("Draw a track")

    # Escape, a second finger and a twitch add nothing, and leave the tool in hand.
    bench.drag(valley[0], valley[5], release=False)
    expect(page.locator("#handles .ink")).to_have_count(1)
    bench.keys("Escape")
    page.mouse.up()
    bench.touch(valley[:4], [(across, down + 80) for across, down in valley[:4]])
    bench.tool("fit")
    bench.drag(bench.at(500, 200), bench.at(512, 200))
    bench.notice.to_contain_text("too short for a track")
    expect(page.locator("#handles .ink")).to_have_count(0)
    assert bench.design == START

    track = bench.after(lambda: bench.touch(valley)).find("track-1")
    bench.notice.to_contain_text("Joined to Ramp 1")
    assert (track.x, track.y, track.angle) == pytest.approx((x, y, 40), abs=0.01) and track.section_count < 9

    pulled = bench.drag_handle("point-4", 0, 40).find("track-1")
    assert place_on(pulled, 0.5).imag == pytest.approx(place_on(track, 0.5).imag + 40, abs=5)
    assert (pulled.x, pulled.y, pulled.angle) == (track.x, track.y, track.angle)

    bench.keys(*"o" * page.locator("[data-handle^=point]").count())
    keyed = bench.after(lambda: bench.keys("ArrowUp")).find("track-1")
    assert place_on(keyed, 1) == pytest.approx(place_on(pulled, 1) - 10j, abs=0.5)

    near = place_on(keyed, 0.2, 25)
    seated = bench.after(lambda: bench.drag(bench.at(500, 60), bench.at(near.real, near.imag)))
    assert gaps(simulate(seated, seconds=0.01), "ball", "track-1")[0] == pytest.approx(0, abs=0.02)

    for _ in range(4):
        undone = bench.after(lambda: bench.keys("Control+z"))
    assert undone == START
