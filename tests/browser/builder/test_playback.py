import csv
import io
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import presets
from learning.words.wording import happening
from model.designs.design import Design
from model.parts import Ball, Goal, Wheel
from model.simulate import simulate
from tests.browser import harness
from tests.browser.workbench_page import ALL_KINDS, Bench

DROP = Design(name="Drop", ball=Ball(x=500, y=366), parts=[Goal(id="goal-1", x=500, y=500, height=40)])
MOTOR = presets.load("motor-powered-delivery")
SIZES = [(320, 640), harness.PHONE, harness.TABLET, harness.PHONE_SIDEWAYS, harness.DESKTOP]


def exact(page, quantity):
    return float(page.inner_text(f"[data-quantity={quantity}]").split()[0].replace("−", "-"))


def go_to_end(bench):
    bench.play()
    bench.page.press("#scrubber", "End")


def colour_at(bench, x, y):
    bench.settle()
    return Image.open(io.BytesIO(bench.page.screenshot())).convert("RGB").getpixel(tuple(map(round, bench.at(x, y))))


def token(page, name):
    text = page.evaluate("name => import('#dashboard/ui/frame/theme.js').then(theme => theme.colour(name))", name)
    return tuple(map(int, text[4:-1].split(",")))


@pytest.mark.usefixtures("pixels")
def test_each_starter_is_picked_and_ends_as_the_model_says(open_page):
    bench = Bench(page := open_page())
    for name in reversed(presets.NAMES):  # The first is on the board already.
        run = simulate(presets.load(name))
        page.click("#open-lessons")
        page.locator("#lessons").get_by_role("button", name=run.design.name).click()
        bench.notice.to_contain_text(f"Opened “{run.design.name}”")
        go_to_end(bench)
        expect(page.locator("#readout-contacts")).to_have_text(str(run.contacts))
        expect(page.locator("#readout-fallen")).to_have_text(str(run.fallen))
        followed = page.evaluate("bench.followed")
        own = [it for it in run.events if it.kind in ("contact", "gate") and followed in (it.by, it.target)]
        expect(page.locator("#marks .contact:not([hidden])")).to_have_count(len(own))
        assert exact(page, "x") == pytest.approx(run.tracks[followed].x[-1], abs=0.00501)


@pytest.mark.usefixtures("pixels")
def test_playback_ends_on_the_last_step_at_any_pace_and_says_why(open_page):
    page, run = Bench.opened(open_page, DROP).page, simulate(DROP)
    for pace in ("0.25", "0.5", "1", "2"):
        page.select_option("#pace", pace)
        page.click("#run")
        expect(page.locator("#ending")).to_contain_text(f"still moving at {500 * run.duration:.0f} px/s")
        assert page.evaluate("[clock.time, clock.playing]") == [run.duration, False]
        assert exact(page, "y") == pytest.approx(366 + 250 * run.duration**2, abs=0.00501)
        page.click("#reset")


def test_the_ball_is_drawn_where_the_run_has_it_and_the_board_keeps_its_proportions(open_page):
    bench = Bench.opened(open_page, DROP)
    for size in (harness.DESKTOP, harness.TABLET):
        bench.page.set_viewport_size({"width": size[0], "height": size[1]})
        bench.settle()
        assert colour_at(bench, 507, 366) == colour_at(bench, 500, 373) == token(bench.page, "ball")
        (left, top), (right, bottom) = bench.at(0, 0), bench.at(1000, 600)
        assert (right - left) / (bottom - top) == pytest.approx(1000 / 600)
    go_to_end(bench)
    assert colour_at(bench, 507, simulate(DROP).ball.y[-1]) == token(bench.page, "ball") != colour_at(bench, 507, 366)


def test_playing_sends_no_message_a_frame(open_page):
    bench = Bench(page := open_page())
    frames = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda payload: frames.append(str(payload))))
    bench.reload()
    bench.play()
    page.wait_for_function("clock.time > 1")
    bench.settle()
    frames.clear()
    page.wait_for_function("clock.time > 3")
    assert [frame for frame in frames if "events" in frame and "ping" not in frame] == []


@pytest.mark.usefixtures("pixels")
def test_pause_step_scrub_and_restart(open_page):
    bench = Bench.opened(open_page, MOTOR)
    page = bench.page
    page.press("#stage", ".")
    for _ in range(2):
        page.click("#step-forward")
        bench.settle()
    page.click("#step-back")
    assert page.evaluate("clock.time") == pytest.approx(2 / 60)
    assert exact(page, "vy") == pytest.approx(500 * 2 / 60, abs=0.00501)
    page.click("#scrubber")
    assert page.evaluate("clock.time / clock.duration") == pytest.approx(0.5, abs=0.02)
    page.select_option("#pace", "0.25")
    page.click("#restart")
    page.get_by_role("button", name="Pause").click()
    paused = page.evaluate("clock.time")
    bench.settle()
    assert page.evaluate("clock.time") == paused < simulate(MOTOR).duration / 2
    page.click("#reset")
    expect(page.locator("[data-quantity=t]")).to_have_text("–")


@pytest.mark.usefixtures("pixels")
def test_the_log_shows_only_what_has_happened_and_a_row_jumps_to_its_moment(open_page):
    bench, events = Bench.opened(open_page, MOTOR), simulate(MOTOR).events
    go_to_end(bench)
    rows = bench.page.locator("#log tr[data-key]")
    expect(rows).to_have_count(len(events))
    rows.first.get_by_text("touched Wheel 1").click()
    assert bench.page.evaluate("clock.time") == events[0].t
    expect(rows).to_have_count(1)
    expect(bench.page.locator("#readout-goal")).to_have_text("Not yet")

    bench.open(design := presets.load("pass-it-along"))
    run, page = simulate(design, rate=240), bench.page
    touches = [event for event in run.events if event.kind == "contact"]
    go_to_end(bench)
    for event in reversed(touches[-4:]):
        row = rows.filter(has_text=f"{event.t:.3f}").filter(has_text=happening(run, event))
        logged = [float(text) for text in row.locator("td").all_inner_texts()[2:]]
        row.click()
        expect(page.locator("[data-quantity=t]")).to_have_text(f"{event.t:.4f} s")
        expect(page.locator("#exact-whose")).to_have_text(design.label_of(event.by))
        assert [exact(page, "speedBefore"), exact(page, "speedAfter")] == logged
        assert logged == pytest.approx([event.speed_before, event.speed_after], abs=0.0501)
    page.click("#step-forward")
    assert exact(page, "t") == pytest.approx((int(event.t * 60 + 1e-6) + 1) / 60, abs=1e-4)
    expect(page.locator("[data-quantity=speed]")).to_contain_text("px/s")


def test_a_long_log_shows_its_latest_rows_and_scrolls_back_to_the_first(open_page):
    balls = [Ball(id=f"ball-{n}", x=100 + 40 * (n % 20), y=300 + 40 * (n // 20) + n % 3) for n in range(100)]
    design = Design(name="Hail", ball=Ball(x=505, y=200), parts=balls, seconds=5)
    bench, events = Bench.opened(open_page, design), simulate(design).events
    page, rows = bench.page, bench.page.locator("#log tr[data-key]")
    go_to_end(bench)
    page.locator("#log").hover()
    expect(rows.last).to_contain_text(f"{events[-1].t:.3f}")
    expect(rows.last).to_be_in_viewport()
    assert rows.count() == 100 < len(events)

    # Under a finger the rows are held, so earlier ones come once it has lifted, and the place is kept.
    rows.nth(50).dispatch_event("pointerdown", {"button": 0})
    page.locator("#log").evaluate("log => log.scrollTo(0, 0)")
    oldest = page.locator(f"#log tr[data-key='{len(events) - 100}']")
    expect(oldest).to_be_in_viewport()
    rows.nth(50).dispatch_event("pointercancel")
    expect(rows).to_have_count(min(200, len(events)))
    expect(oldest).to_be_in_viewport()

    while (count := rows.count()) < len(events):
        page.mouse.wheel(0, -100_000)
        expect(rows).not_to_have_count(count)
    expect(page.locator("#log thead")).to_be_in_viewport()
    rows.first.click()
    assert page.evaluate("clock.time") == events[0].t


@pytest.mark.usefixtures("pixels")
def test_a_chart_gives_values_on_hover_but_none_from_beyond_the_playhead(open_page):
    bench = Bench.opened(open_page, DROP)
    for _ in range(6):
        bench.page.press("#stage", ".")
        bench.settle()
    bench.page.hover("#speed-chart .chart-frame")
    expect(bench.page.locator("#speed-chart .chart-tip")).to_have_text("50.0 px/s at 0.10 s")


def test_the_switch_lets_a_run_go_on_past_the_goal_and_belongs_to_the_design(open_page):
    bench = Bench.opened(open_page, DROP)
    page = bench.page
    page.click("#run")
    expect(page.locator("#ending")).to_contain_text("ends at the goal")
    arrival = page.inner_text("#readout-goal")
    page.check("#through-goal")
    expect(page.locator("#ending")).to_contain_text("nothing can change")
    assert (exact(page, "height"), exact(page, "speed"), page.inner_text("#readout-goal")) == (0, 0, arrival)
    bench.after(lambda: page.select_option("#time-limit", "60"))
    page.wait_for_function("bench.run && clock.time === bench.run.duration")
    bench.after(lambda: page.click("#undo"))
    expect(page.locator("#time-limit")).to_have_value("30")
    bench.reload()
    expect(page.locator("#through-goal")).to_be_checked()
    assert bench.design == DROP.replace(through_goal=True)


def test_a_ball_may_start_in_the_goal_and_one_inside_a_part_is_reported(open_page):
    bench = Bench.opened(open_page, DROP.with_values({"ball.y": 500}))
    page = bench.page
    page.click("#run")
    expect(page.locator("#readout-goal")).to_have_text("at 0.00 s")
    page.click("#reset")
    expect(page.locator("#readout-goal")).to_have_text("Not yet")

    bench.open(Design(ball=Ball(x=500, y=250), parts=[Wheel(id="wheel-1", x=500, y=300)]))
    bench.play()
    bench.notice.to_contain_text("nearest free place")


@pytest.mark.usefixtures("pixels")
def test_the_csv_has_the_numbers_on_the_screen(open_page):
    bench = Bench.opened(open_page, MOTOR)
    bench.play()
    bench.page.click("#scrubber")
    name, content = harness.downloaded(bench.page, "#download-csv")
    bench.notice.to_contain_text(name)
    rows = csv.DictReader(io.StringIO(zipfile.ZipFile(io.BytesIO(content)).read("samples.csv").decode("utf-8-sig")))
    (row,) = (row for row in rows if float(row["time_s"]) == pytest.approx(exact(bench.page, "t"), abs=1e-4))
    assert float(row["speed_px_per_s"]) == pytest.approx(exact(bench.page, "speed"), abs=0.00501)


def test_the_theme_follows_the_system_until_chosen_and_a_switch_loses_nothing(open_page):
    bench = Bench.opened(open_page, DROP, color_scheme="dark")
    page = bench.page
    assert sum(colour_at(bench, 225, 225)) < 200
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    go_to_end(bench)
    page.click("#theme")
    assert sum(colour_at(bench, 225, 225)) < 200
    assert page.evaluate("clock.time") == simulate(DROP).duration
    bench.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_nothing_overflows(open_page):
    bench = Bench.opened(open_page, ALL_KINDS.replace(name="W" * 80))
    go_to_end(bench)
    for width, height in SIZES:
        bench.page.set_viewport_size({"width": width, "height": height})
        for tab in bench.page.locator(".drawer [role=tab]:visible").all():
            tab.click()
            bench.settle()
            assert not harness.overflows(bench.page), (width, tab.inner_text())
        assert bench.page.evaluate("[...document.querySelectorAll('.tool')].every(tool => tool.offsetWidth >= 44)")


def test_the_workbench_has_no_serious_accessibility_finding(open_page):
    bench = Bench.opened(open_page)
    page = bench.page
    expect(page.locator("#log")).to_contain_text("Nothing has happened yet.")
    findings = harness.in_both_themes(page, harness.serious_accessibility_findings)
    go_to_end(bench)
    for opener in ("parts-tab", "open-builds", "keys"):
        bench.tool(opener)
        bench.settle()
        findings += harness.in_both_themes(page, harness.serious_accessibility_findings)
        bench.keys("Escape")
    assert findings == []
