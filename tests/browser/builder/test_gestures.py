"""Each gesture, in both views."""

import math

import pytest
from playwright.sync_api import expect

from model.parts import Ball, Domino
from tests.browser.workbench_page import ALL_KINDS, Bench
from tests.model.scenes import scene

RAMP, WHEEL, BOB, GOAL, TILE, BALL = (300, 260), (560, 330), (780, 220), (850, 440), (250, 545), (150, 130)
EMPTY = (560, 130)


@pytest.fixture(params=["2D", "3D"])
def view(request):
    return request.param


@pytest.fixture
def bench(view, open_page, request):
    browser = request.getfixturevalue("webgl_browser" if view == "3D" else "browser")
    opened = Bench.opened(open_page, browser=browser, has_touch=True, size=(1100, 800))
    if view == "3D":
        opened.show_3d()
    return opened


def turn(bench, pivot, degrees):
    x, y = bench.on_board(bench.handle("rotate"))
    arm = complex(x - pivot[0], y - pivot[1])
    swing = arm * complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) - arm
    return bench.drag_handle("rotate", swing.real, swing.imag)


def scale(bench):
    return math.dist(bench.at(500, 290), bench.at(500, 310)) / 20


@pytest.mark.usefixtures("pixels")
def test_a_drag_by_mouse_or_finger_is_previewed_is_one_undo_step_and_can_be_cancelled(bench):
    moved = bench.after(lambda: bench.drag(bench.at(*WHEEL), bench.at(593, 287)))
    assert moved == ALL_KINDS.with_values({"wheel-1.x": 593, "wheel-1.y": 287})
    assert bench.after(lambda: bench.page.click("#undo")) == ALL_KINDS
    assert bench.after(lambda: bench.page.click("#redo")) == moved

    bench.drag(bench.at(*RAMP), bench.at(340, 200), release=False)
    expect(bench.page.locator("#hint")).to_have_text("X 340 px, Y 200 px")
    bench.keys("Escape")
    bench.page.mouse.up()
    bench.settle()
    assert (bench.design, bench.page.evaluate("bench.preview")) == (moved, None)

    bench.open()
    path = [bench.at(*RAMP), bench.at(320, 250), bench.at(360, 220)]
    assert bench.after(lambda: bench.touch(path)) == ALL_KINDS.with_values({"ramp-1.x": 360, "ramp-1.y": 220})
    bench.drag(bench.at(*WHEEL), bench.at(*WHEEL), release=False)
    bench.page.wait_for_timeout(700)
    bench.page.mouse.move(*bench.at(600, 330))
    assert bench.after(bench.page.mouse.up).find("wheel-1").x == 600


def test_handles_turn_and_resize_each_kind_also_with_snap_and_shift(bench):
    for grab, pivot, path, expected in [
        (RAMP, RAMP, "ramp-1.angle", 40),
        (BALL, BALL, "ball.direction", 30),
        (WHEEL, WHEEL, "wheel-1.phase", 30),
        (BOB, (780, 60), "pendulum-1.angle", -30),
        (TILE, (250, 580), "domino-1.lean", 30),
    ]:
        bench.click(*grab)
        before = bench.design
        assert turn(bench, pivot, 30) == before.with_values({path: expected})
    bench.click(*GOAL)
    expect(bench.page.locator("[data-handle=scale]")).to_have_count(8)
    expect(bench.page.locator("[data-handle=rotate]")).to_have_count(0)

    bench.open()
    bench.click(*GOAL)
    assert (
        bench.drag_handle("scale", -13, -6, "-1,-1").find("goal-1").values().items()
        >= {"width": 106, "height": 92}.items()
    )
    bench.page.click("#undo")
    bench.settle()
    bench.page.keyboard.down("Shift")
    goal = bench.drag_handle("scale", -20, 0, "-1,0").find("goal-1")
    bench.page.keyboard.up("Shift")
    assert (goal.width, goal.height) == (120, 120)
    bench.tool("snap")
    bench.click(*RAMP)
    assert turn(bench, RAMP, 16).find("ramp-1").angle == 30
    ramp = bench.after(lambda: bench.drag(bench.at(*RAMP), bench.at(333, 277))).find("ramp-1")
    assert (ramp.x, ramp.y) == (330, 280)


def test_each_tool_shows_its_own_handles_and_what_confines_a_move_is_said(bench, view):
    bench.click(*RAMP)
    all_handles = {"scale", "rotate"} | ({"move-x", "move-y"} if view == "3D" else set())
    tools = {"transform": all_handles, "select": set(), "rotate": {"rotate"}, "scale": {"scale"}}
    for tool, handles in (tools | {"move": {"move-x", "move-y"}}).items():
        bench.tool(f"tool-{tool}")
        bench.settle()
        assert (
            set(bench.page.locator("[data-handle]").evaluate_all("all => all.map(one => one.dataset.handle)"))
            == handles
        )
    assert bench.drag_handle("move-x", 50, 40) == ALL_KINDS.with_values({"ramp-1.x": 350})
    assert bench.drag_handle("move-y", 50, -40) == ALL_KINDS.with_values({"ramp-1.x": 350, "ramp-1.y": 220})

    assert bench.after(lambda: bench.drag(bench.at(*WHEEL), bench.at(560, 575))).find("wheel-1").y == 580 - 55
    bench.notice.to_contain_text("Wheel 1 was shifted to stay on the board")
    bench.choose("Domino")
    bench.click(253, 545)
    bench.notice.to_contain_text("inside Domino 1")
    assert len(bench.design.parts) == len(ALL_KINDS.parts)


@pytest.mark.usefixtures("pixels")
def test_a_pinch_only_zooms_a_tap_places_a_part_and_a_drag_lays_a_row(bench):
    bench.choose("Wheel")
    (x, y), before = bench.at(*EMPTY), scale(bench)
    bench.touch([(x - 30, y), (x - 45, y), (x - 60, y)], [(x + 30, y), (x + 45, y), (x + 60, y)])
    assert bench.design == ALL_KINDS
    assert scale(bench) == pytest.approx(2 * before, rel=0.1)
    wheel = bench.after(lambda: bench.touch([bench.at(*EMPTY)])).find("wheel-2")
    assert (wheel.x, wheel.y) == EMPTY
    expect(bench.page.locator("#editor-title")).to_have_text("Wheel 2")

    bench.keys("Escape")
    bench.open()
    bench.choose("Row of dominoes")
    laid = bench.after(lambda: bench.drag(bench.at(400, 530), bench.at(570, 500)))
    assert [(tile.x, tile.y) for tile in laid.parts_of(Domino)[1:]] == [(400 + 40 * n, 580) for n in range(5)]
    bench.field("spacing").fill("52,5")
    assert [tile.x for tile in bench.after(bench.apply).parts_of(Domino)[1:]] == [400 + 52.5 * n for n in range(5)]
    bench.after(lambda: bench.page.click("#undo"))
    assert bench.after(lambda: bench.page.click("#undo")) == ALL_KINDS


def test_handles_follow_the_camera_and_the_window_and_fit_recovers(bench):
    def assert_handle_is_at_the_ramps_end():
        bench.settle()
        end = ALL_KINDS.find("ramp-1").ends()[1]
        assert math.dist(bench.handle("scale", "1,0"), bench.at(*end)) < 9 + 5 * scale(bench)

    bench.click(*RAMP)
    home = bench.at(*GOAL)
    bench.page.mouse.move(*bench.at(*RAMP))
    bench.page.mouse.wheel(0, -300)
    bench.page.wait_for_function("bench.view.toScreen({x: 1000, y: 300}).x > stage.clientWidth")
    assert_handle_is_at_the_ramps_end()
    for drag in (bench.drag, lambda start, end: bench.touch([start, end])):
        before, (x, y) = bench.at(*GOAL), bench.at(400, 150)
        drag((x, y), (x - 60, y + 20))
        assert math.dist(bench.at(*GOAL), before) > 10
        assert_handle_is_at_the_ramps_end()
    bench.tool("fit")
    assert (bench.at(*GOAL), bench.design) == (home, ALL_KINDS)
    bench.tool("fullscreen")
    assert_handle_is_at_the_ramps_end()
    assert bench.page.locator("#builder").bounding_box()["width"] == bench.page.evaluate("innerWidth")


def test_a_ball_at_the_edge_is_not_hidden_by_its_own_handles(open_page):
    bench = Bench.opened(open_page, scene(Ball(x=986, y=40, direction=0)), has_touch=True)
    bench.click(986, 40)
    moved = bench.after(lambda: bench.touch([bench.at(986, 40), bench.at(800, 40), bench.at(700, 40)])).ball
    assert (moved.x, moved.direction) == (pytest.approx(700, abs=3), 0)


@pytest.mark.usefixtures("pixels")
def test_a_machine_is_built_and_run_by_keys_alone(bench):
    page = bench.page
    page.focus("#stage")
    bench.choose_by_keys("Ramp")
    bench.keys(*["ArrowUp"] * 8)
    placed = bench.after(lambda: bench.keys("Enter")).find("ramp-2")
    expect(page.locator("#editor")).to_be_focused()
    bench.keys("Escape")
    expect(page.locator("#stage")).to_be_focused()
    bench.keys("ArrowRight", "ArrowRight", "Shift+ArrowDown", "e", "Shift+Q", "+")
    changed = placed.replace(x=placed.x + 20, y=placed.y + 1, angle=15 + 5 - 1, length=220)
    bench.wait_for(lambda design: design.find("ramp-2") == changed)
    bench.keys("n", "n", "r")
    expect(page.locator("#spoken")).to_contain_text("Ramp 1: Length 240 px, Angle 10°")
    expect(page.locator("#tool-rotate")).to_have_attribute("aria-pressed", "true")
    assert "ramp-1" not in [part.id for part in bench.after(lambda: bench.keys("Delete")).parts]
    assert bench.after(lambda: bench.keys("Control+z")).find("ramp-1") == ALL_KINDS.find("ramp-1")
    bench.keys("Space")
    page.wait_for_function("clock.time > 0")
    bench.keys("k")
    expect(page.locator("#keep")).to_have_text("Kept")
    bench.keys("?")
    expect(page.locator("#shortcuts")).to_contain_text("Next part")
    bench.keys("Escape", "0", "p")
    expect(page.locator("#prediction")).to_be_focused()
    expect(page.locator("#prediction")).to_have_value("")
