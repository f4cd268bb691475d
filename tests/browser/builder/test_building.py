"""Machines of many parts: every kind from the palette, several at once, and following one of them."""

import time

import pytest
from playwright.sync_api import expect

from model.designs import edits
from model.designs.design import Design
from model.parts import PART_TYPES, Ball, Block, Curve, Domino, Gate, Lever, Ramp, Spring
from model.simulate import simulate
from tests.browser.builder.test_playback import exact
from tests.browser.workbench_page import Bench

ROW = edits.add(Design(parts=[Ramp(id="ramp-1", x=300, y=300)]), "domino", [(x, 580) for x in (500, 540, 580)]).design


def tiles(design):
    return [(tile.x, tile.y) for tile in design.parts_of(Domino)]


def test_every_kind_is_added_to_a_bare_board_and_fits_what_is_there(open_page):
    bench = Bench.opened(open_page, Design(ball=None))
    for label, *places in [
        ("Ramp", (150, 200)),
        ("Curve", (335, 195)),
        ("Block", (100, 550)),
        ("Block", (110, 510)),
        ("Row of loose tiles", (200, 540)),
        ("Domino", (480, 400)),
        ("Lever", (620, 500)),
        ("Pendulum", (480, 40)),
        ("Spring", (820, 570)),
        ("Ball", (820, 480)),
        ("Pulley", (860, 80)),
        ("Wheel", (620, 330)),
        ("Gate", (60, 380)),
        ("Goal", (940, 500)),
        ("Bell", (600, 110)),
        ("Draw a track", (200, 310)),
        ("Gear", (330, 420)),
        ("Fan", (30, 60)),
        ("Glue", (105, 540)),
        ("Pin", (125, 508)),
        ("Push", (70, 560)),
        ("Coil", (700, 60), (700, 500)),
        ("Rope", (330, 420), (110, 500)),
        ("Sheave", (220, 465)),
    ]:
        bench.choose(label)
        design = bench.after(lambda places=places: [bench.click(*place) for place in places])
    assert {thing.kind for thing in design.things} == PART_TYPES.keys()
    assert [list(design.find(f"{kind}-1").references().values()) for kind in ("glue", "pin", "coil", "rope")] == [
        ["block-1", "block-2"],
        ["block-2"],
        ["lever-1"],
        ["gear-1", "block-2", "sheave-1"],
    ]
    assert [block.y for block in design.parts_of(Block)] == [560, 520, *[548] * 6]
    assert design.ball.y == design.find("spring-1").y - 80 - 14
    (curve,) = design.parts_of(Curve)
    assert curve.placed()[0].core()[-1] == pytest.approx(design.find("ramp-1").ends()[1], abs=0.01)
    assert curve.start + curve.sweep == 90 + 15


@pytest.mark.parametrize("view", ["2D", "3D"])
def test_a_finger_boxes_several_parts_and_each_edit_of_them_is_one_undo_step(view, open_page, request):
    browser = request.getfixturevalue("webgl_browser" if view == "3D" else "browser")
    bench = Bench.opened(open_page, ROW, browser=browser, has_touch=True, size=(820, 900))
    page = bench.page
    if view == "3D":
        bench.show_3d()
    bench.tool("tool-select")
    bench.touch([bench.at(440, 440), bench.at(500, 500), bench.at(620, 540)])
    expect(page.locator("#selection-bar p")).to_have_text("3 parts")
    moved = bench.after(lambda: bench.touch([bench.at(520, 540), bench.at(560, 540), bench.at(600, 534)]))
    assert tiles(moved) == [(580, 580), (620, 580), (660, 580)]
    copied = bench.after(lambda: page.tap("#duplicate-several"))
    assert tiles(copied) == [(580 + 40 * n, 580) for n in range(6)]
    bench.touch([bench.at(300, 300)])
    assert bench.after(lambda: page.tap("#remove-several")).parts == moved.parts[1:]
    assert [bench.after(lambda: page.tap("#undo")) for _ in range(3)] == [copied, moved, ROW]
    bench.touch([bench.at(540, 540)])
    page.tap("#select-row")
    expect(page.locator("#selection-bar p")).to_have_text("3 parts")


def test_a_tap_just_after_a_flick_counts(open_page):
    bench = Bench.opened(open_page, ROW, has_touch=True, size=(820, 900))
    page = bench.page
    bench.tool("tool-select")
    bench.touch([bench.at(440, 440), bench.at(500, 500), bench.at(620, 540)])
    session, began = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        fingers = [] if kind == "touchEnd" else [dict(zip("xy", bench.at(520 + 20 * step, 540), strict=True))]
        session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": began + step / 100}
        )
    bench.settle()
    assert len(tiles(bench.after(lambda: page.tap("#duplicate-several")))) == 6


def test_keys_select_a_row_and_add_to_it(open_page):
    bench = Bench.opened(open_page, ROW)
    bench.page.focus("#stage")
    bench.keys("Shift+N", "l", "h", "n", "n")
    moved = bench.after(lambda: bench.keys("ArrowRight"))
    assert [new.x - old.x for old, new in zip(ROW.things, moved.things, strict=True)] == [0, 10, 10, 10, 10]
    assert bench.after(lambda: bench.keys("Control+a", "Delete", "Delete")).things == ()
    expect(bench.page.locator("#notices")).not_to_contain_text("no part")


@pytest.mark.usefixtures("pixels")
def test_a_part_is_tied_to_a_gate_and_the_readouts_follow_what_is_selected(open_page):
    parts = [
        Gate(id="gate-1", x=100, y=300, angle=0),
        Lever(id="lever-1", x=500, y=200, pivot=0.3),
        Spring(id="spring-1", x=800, y=580, squeeze=30),
    ]
    bench = Bench.opened(open_page, Design(ball=Ball(x=100, y=100), parts=parts, seconds=1))
    page = bench.page
    bench.edit(600, 200)
    bench.field("lever-1.waits_for").select_option(label="Gate 1")
    run = simulate(bench.after(bench.apply))
    page.click("#editor-close")
    expect(page.locator(".tie:not([hidden])")).to_have_count(1)
    page.click("#run")
    expect(page.locator("#ending")).to_have_text("The time limit of 1 s ended the run.")
    expect(page.locator(".tie:not([hidden])")).to_have_count(0)
    expect(page.locator(".flash:not([hidden])")).to_have_count(1)
    expect(page.locator("#log")).to_contain_text("Gate 1")
    expect(page.locator(".charts figcaption").last).to_have_text("Angle (°) Lever 1")
    expect(page.locator("[data-quantity=angle]")).to_have_text(f"{run.angles['lever-1'][-1]:.2f}°")
    bench.click(800, 560)
    assert exact(page, "travel") == pytest.approx(run.travel["spring-1"][-1], abs=0.00501)
    bench.click(300, 450)
    expect(page.locator("#exact-whose")).to_have_text("Ball")
