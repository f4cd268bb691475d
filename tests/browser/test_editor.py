import pytest
from playwright.sync_api import expect

import presets
from model.simulate import simulate
from tests.browser.harness import PHONE, PHONE_SIDEWAYS
from tests.browser.workbench_page import ALL_KINDS, Bench

RAMP, WHEEL, BALL = (300, 260), (560, 330), (150, 130)


@pytest.fixture
def bench(open_page):
    return Bench.opened(open_page)


def inside(box, outer):
    ends = (("x", "width"), ("y", "height"))
    return all(outer[at] <= box[at] and box[at] + box[size] <= outer[at] + outer[size] for at, size in ends)


def test_a_draft_survives_playback_and_apply_returns_to_the_start(bench):
    bench.click(*RAMP)
    bench.page.select_option("#pace", "0.25")
    bench.play()
    bench.page.click("#values")
    bench.field("ramp-1.angle").fill("22,5")
    assert bench.page.evaluate("clock.playing")
    bench.page.press("#scrubber", "End")
    bench.page.click("#restart")
    assert (bench.field("ramp-1.angle").input_value(), bench.design) == ("22,5", ALL_KINDS)
    assert bench.after(bench.apply) == ALL_KINDS.with_values({"ramp-1.angle": 22.5})
    assert bench.page.evaluate("[clock.time, clock.playing, bench.run]") == [0, False, None]
    bench.page.click("#undo")
    expect(bench.field("ramp-1.angle")).to_have_value("10")


def test_wrong_values_are_explained_beside_their_fields_and_change_nothing(bench):
    bench.edit(*BALL)
    for path, typed in {"ball.radius": "20", "ball.speed": "1,200", "ball.bounce": "2", "gravity": "lots"}.items():
        bench.field(path).fill(typed)
    bench.apply()
    for path, cause in {"ball.speed": "1200 or 1.200", "ball.bounce": "0 to 1", "gravity": "not a number"}.items():
        expect(bench.field(path).locator("+ .error")).to_contain_text(cause)
    expect(bench.field("ball.speed")).to_be_focused()
    assert bench.design == ALL_KINDS


def test_shortcuts_do_not_fire_while_typing_and_a_name_stays_text(bench):
    bench.click(*RAMP)
    bench.page.click("#gravity")
    bench.field("name").clear()
    bench.field("name").press_sequentially("<b>a ramp</b> 0 ?x")
    bench.keys("Backspace")
    assert bench.after(lambda: bench.keys("Enter")) == ALL_KINDS.replace(name="<b>a ramp</b> 0 ?")
    expect(bench.page.locator("#machine-name")).to_have_text("<b>a ramp</b> 0 ?")


def test_duplicate_remove_close_and_add(bench):
    page = bench.page
    bench.edit(*RAMP)
    assert bench.after(lambda: page.click("#editor-duplicate")).find("ramp-2").length == 240
    expect(page.locator("#editor-title")).to_have_text("Ramp 2")
    assert bench.after(lambda: page.click("#editor-remove")) == ALL_KINDS
    bench.edit(*RAMP)
    page.click("#editor-close")
    expect(page.locator("#stage")).to_be_focused()
    page.click("#values")
    page.click("#add")
    expect(page.locator("#editor")).to_be_hidden()


def test_the_popup_moves_and_stays_in_the_scene(bench):
    bench.edit(*RAMP)
    editor, scene = bench.page.locator("#editor"), bench.page.locator("#stage").bounding_box()
    before = editor.bounding_box()
    bench.drag((before["x"] + 100, before["y"] + 20), (0, 890))
    assert editor.bounding_box()["x"] < before["x"] - 300
    assert inside(editor.bounding_box(), scene)


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_on_a_phone_its_body_scrolls_and_its_buttons_stay_in_reach(open_page, size):
    bench = Bench.opened(open_page, size=size, has_touch=True)
    bench.page.locator("#stage").scroll_into_view_if_needed()
    bench.touch([bench.at(*WHEEL)])
    bench.page.tap("#values")
    scene = bench.page.locator("#stage").bounding_box()
    for part in ("#editor", "#editor-close", "#editor .primary", "#editor-remove"):
        assert inside(bench.page.locator(part).bounding_box(), scene)
    bench.field("wheel-1.y").fill("300")
    assert bench.page.locator(".editor-body").evaluate("body => body.scrollTop") > 0
    assert bench.after(bench.apply).find("wheel-1").y == 300


def test_a_motor_is_reversed_switched_off_and_on_again_at_its_earlier_speed(bench):
    def speed_after(button):
        return bench.after(lambda: bench.page.click(button)).find("wheel-1").speed

    bench.edit(*WHEEL)
    bench.field("wheel-1.speed").fill("7")
    bench.field("wheel-1.mode").select_option("paddle")
    assert bench.after(bench.apply).find("wheel-1").mode == "paddle"
    assert [speed_after("#motor-reverse"), speed_after("#motor-switch")] == [-7, 0]
    expect(bench.page.locator("#motor-reverse")).to_be_disabled()
    assert speed_after("#motor-switch") == -7
    before = bench.design
    assert bench.after(lambda: bench.page.click("#motor-ball")).ball.x == 560
    assert bench.after(lambda: bench.page.click("#undo")) == before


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


def test_the_list_of_parts_gives_the_design_in_words(bench):
    bench.page.click("#parts-tab")
    entries = bench.page.get_by_role("list", name="Parts of the design").get_by_role("button")
    expect(entries).to_have_count(len(ALL_KINDS.things))
    expect(entries.nth(1)).to_have_accessible_name("Ramp 1 Length 240 px, Angle 10°, X 300 px, Y 260 px")
