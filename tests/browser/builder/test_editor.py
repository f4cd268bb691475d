import pytest
from playwright.sync_api import expect

import presets
from model.simulate import simulate
from tests.browser.harness import PHONE, PHONE_SIDEWAYS, overflows, serious_accessibility_findings
from tests.browser.workbench_page import ALL_KINDS, Bench

RAMP, WHEEL, BALL = (300, 260), (560, 330), (150, 130)
KEEP_SOCKET = """const {send} = WebSocket.prototype;
WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data); };"""


@pytest.fixture
def bench(open_page):
    return Bench.opened(open_page)


@pytest.mark.usefixtures("pixels")
def test_a_typed_value_goes_in_when_its_box_is_left_and_a_wrong_one_is_explained(bench):
    page = bench.page
    bench.edit(*RAMP)
    page.select_option("#pace", "0.25")
    bench.play()
    bench.field("ramp-1.angle").fill("22,5")
    bench.settle()
    assert page.evaluate("clock.playing") and bench.design == ALL_KINDS
    assert bench.after(lambda: bench.click(*WHEEL)) == ALL_KINDS.with_values({"ramp-1.angle": 22.5})
    assert page.evaluate("[clock.playing, bench.run, bench.selected]") == [False, None, "wheel-1"]
    bench.after(lambda: page.click("#undo"))
    bench.field("wheel-1.radius").fill("99")
    bench.keys("Escape")

    bench.edit(*BALL)
    for path, typed in {"ball.speed": "1,200", "ball.bounce": "2", "gravity": "lots"}.items():
        bench.field(path).fill(typed)
    bench.apply()
    for path, cause in {"ball.speed": "1200 or 1.200", "ball.bounce": "0 to 1", "gravity": "not a number"}.items():
        expect(bench.field(path).locator("+ .error")).to_contain_text(cause)
    page.click("#run")
    expect(bench.field("ball.speed")).to_be_focused()
    assert bench.design == ALL_KINDS
    page.click("#parts-tab")
    expect(page.get_by_label("Select Ball")).to_be_checked()
    assert serious_accessibility_findings(page) == []


def test_run_takes_a_value_that_was_typed_while_paused(bench):
    bench.edit(*BALL)
    bench.play()
    bench.page.press("#scrubber", "End")
    bench.field("ball.mass").fill("3")
    bench.settle()
    expect(bench.field("ball.mass")).to_have_class("changed")
    assert bench.after(lambda: bench.page.click("#run")) == ALL_KINDS.with_values({"ball.mass": 3})
    bench.page.wait_for_function("clock.time > 0")


def test_keys_stay_in_the_field_that_is_typed_in_and_a_name_stays_text(bench):
    bench.edit(*BALL)
    bench.field("ball.rolling_friction").fill("0.05")
    bench.after(lambda: bench.keys("Enter"))
    expect(bench.page.locator("#editor-fields [name='ball.rolling_friction']")).to_be_focused()
    bench.after(lambda: bench.page.click("#undo"))
    bench.page.click("#gravity")
    bench.field("name").clear()
    bench.field("name").press_sequentially("<b>a ramp</b> 0 ?x")
    bench.keys("Backspace")
    assert bench.after(lambda: bench.keys("Enter")) == ALL_KINDS.replace(name="<b>a ramp</b> 0 ?")
    expect(bench.page.locator("#machine-name")).to_have_text("<b>a ramp</b> 0 ?")


@pytest.mark.usefixtures("pixels")
def test_a_slow_or_lost_connection_shows_no_wrong_fields_and_loses_no_typing(open_page):
    bench = Bench.opened(open_page, init_script=KEEP_SOCKET)
    page = bench.page
    page.click("#parts-tab")
    bench.edit(*RAMP)
    angle = bench.field("ramp-1.angle")
    angle.fill("20")
    with bench.slow_network():
        page.click("[data-part=wheel-1]")
        expect(page.locator("#editor-title")).to_have_text("Wheel 1")
        expect(angle).to_be_hidden()
        expect(page.get_by_label("Select Wheel 1")).to_be_checked()
        expect(page.locator("#spoken")).to_contain_text("Wheel 1: Radius")
        expect(page.locator("#spoken")).not_to_contain_text("undefined")
    expect(bench.field("wheel-1.speed")).to_be_visible()
    page.click("[data-part=ramp-1]")
    expect(angle).to_have_value("20")

    length = bench.field("ramp-1.length")
    length.click()
    page.evaluate("socket.close()")
    expect(page.locator("#offline")).to_be_visible()
    length.fill("200")
    expect(page.locator("#offline")).to_be_hidden()
    bench.settle()
    expect(length).to_be_focused()
    assert bench.after(bench.apply) == ALL_KINDS.with_values({"ramp-1.angle": 20, "ramp-1.length": 200})

    angle.fill("30")
    with bench.slow_network():
        page.click("#editor-close")
        page.click("#values")
        expect(angle).to_be_hidden()
    expect(angle).to_be_visible()
    bench.wait_for(lambda design: design.find("ramp-1").angle == 30)

    length.fill("300")
    page.evaluate("socket.close()")
    expect(page.locator("#offline")).to_be_visible()
    bench.keys("Tab")
    bench.wait_for(lambda design: design.find("ramp-1").length == 300)


@pytest.mark.usefixtures("pixels")
def test_values_duplicates_removes_and_closes_and_the_list_gives_the_design_in_words(bench):
    page = bench.page
    bench.edit(*RAMP)
    expect(bench.field("ramp-1.angle")).to_be_visible()
    editor = page.locator("#editor")
    assert bench.after(lambda: page.dblclick("#editor-duplicate")).find("ramp-2").length == 240
    expect(page.locator("#editor-title")).to_have_text("Ramp 2")
    assert bench.after(lambda: page.dblclick("#editor-remove")) == ALL_KINDS
    expect(editor).to_be_hidden()
    bench.edit(*RAMP)
    page.click("#editor-close")
    expect(page.locator("#stage")).to_be_focused()

    page.click("#parts-tab")
    entries = page.get_by_role("list", name="Parts of the design").get_by_role("button")
    expect(entries).to_have_count(len(ALL_KINDS.things))
    expect(entries.nth(1)).to_have_accessible_name("Ramp 1 Length 240 px, Angle 10°, X 300 px, Y 260 px")


def along(slider, *shares):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    return [(box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in shares]


def test_a_slider_previews_with_no_server_and_a_drag_or_a_burst_of_keys_is_one_undo_step(bench):
    page, length = bench.page, bench.page.get_by_role("slider", name="Length")
    bench.edit(*RAMP)
    with bench.slow_network():
        bench.drag(*along(length, 0.25, 0.5), release=False)
        bench.keys("Shift")
        previewed = page.evaluate("bench.preview[0].length")
        expect(bench.field("ramp-1.length")).to_have_value(f"{previewed / 100:g}")
    assert previewed > 400 and previewed % 10 == 0 and bench.design == ALL_KINDS
    dragged = bench.after(page.mouse.up)
    assert dragged == ALL_KINDS.with_values({"ramp-1.length": previewed})
    bench.keys("ArrowLeft", "ArrowLeft", "ArrowLeft")
    bench.wait_for(lambda design: design.find("ramp-1").length == previewed - 30)
    assert [bench.after(lambda: bench.keys("Control+z")) for _ in range(2)] == [dragged, ALL_KINDS]
    expect(length).to_have_attribute("aria-valuetext", "2.4 m")

    bench.drag(*along(length, 0.25, 0.5), release=False)
    bench.keys("Escape")
    page.mouse.up()
    bench.settle()
    assert bench.design == ALL_KINDS and page.evaluate("bench.preview") is None


def test_the_keys_copy_and_paste_parts_across_a_reload_but_text_in_a_box(bench):
    page = bench.page
    bench.edit(*RAMP)
    bench.after(page.get_by_role("radio", name="Green").check)
    bench.field("ramp-1.label").fill("Slide")
    bench.keys("Control+a", "Control+c", "End", "Control+v")
    bench.apply()
    expect(page.locator("#editor-title")).to_have_text("SlideSlide")
    named = bench.design
    assert named.plain == ALL_KINDS and named.find("ramp-1").appearance.colour == "green"
    bench.click(*RAMP)
    assert len(bench.after(lambda: bench.keys("Control+x")).parts) == len(named.parts) - 1
    bench.reload()
    assert bench.after(lambda: bench.keys("Control+v")).find("ramp-1") == named.find("ramp-1")
    expect(page.locator("#spoken")).to_contain_text("SlideSlide")


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_on_a_phone_it_leaves_the_board_and_run_clear_and_a_finger_works_a_slider(open_page, size):
    bench = Bench.opened(open_page, size=size, has_touch=True)
    page = bench.page
    page.locator("#stage").scroll_into_view_if_needed()
    bench.touch([bench.at(*RAMP)])
    page.tap("#values")
    path = along(page.get_by_role("slider", name="Angle"), 0.55, 0.6, 0.7, 0.75)
    assert 40 <= bench.after(lambda: bench.touch(path)).find("ramp-1").angle <= 55
    run = page.locator("#run").bounding_box()
    points = [bench.at(5, 5), bench.at(995, 575), (run["x"] + run["width"] / 2, run["y"] + run["height"] - 2)]
    seen = "([x, y]) => document.elementFromPoint(x, y)?.closest('#stage, #run')?.id"
    assert [page.evaluate(seen, list(it)) for it in points] == ["stage", "stage", "run"] and not overflows(page)
    page.tap("#editor-copy")
    page.tap("#editor-close")
    assert len(bench.after(lambda: bench.tool("paste")).parts) == len(ALL_KINDS.parts) + 1


def test_a_motor_is_reversed_switched_off_and_after_a_reload_on_again_at_its_earlier_speed(bench):
    def speed_after(button):
        return bench.after(lambda: bench.page.click(button)).find("wheel-1").speed

    bench.edit(*WHEEL)
    bench.field("wheel-1.speed").fill("12")
    bench.field("wheel-1.mode").select_option("paddle")
    bench.apply()
    bench.wait_for(lambda design: (design.find("wheel-1").mode, design.find("wheel-1").speed) == ("paddle", 12))
    assert [speed_after("#motor-reverse"), speed_after("#motor-switch")] == [-12, 0]
    expect(bench.page.locator("#motor-reverse")).to_be_disabled()
    bench.reload()
    bench.edit(*WHEEL)
    assert speed_after("#motor-switch") == -12
    before = bench.design
    assert bench.after(lambda: bench.page.click("#motor-ball")).ball.x == 560
    assert bench.after(lambda: bench.page.click("#undo")) == before


@pytest.mark.usefixtures("pixels")
def test_the_motor_readout_keeps_what_is_set_apart_from_what_was_measured(open_page):
    design = presets.load("motor-powered-delivery")
    bench, wheel, motor = Bench.opened(open_page, design), design.find("wheel-1"), simulate(design).motors["wheel-1"]
    bench.edit(wheel.x, wheel.y)
    expect(bench.page.locator("#motor-set dd")).to_have_text(["+47.75", "275.0 px/s"])
    expect(bench.page.locator("#motor-measured dd")).to_have_text(["0", "–", "–", "–"])
    bench.play()
    bench.page.press("#scrubber", "End")
    speeds = [f"{motor.entry_speed:.1f}", f"{motor.exit_speed:.1f}", f"{motor.change:+.1f}"]
    measured = [str(motor.episodes), "Ball", *speeds]
    expect(bench.page.locator("#motor-measured dd")).to_have_text([text.replace("-", "−") for text in measured])
