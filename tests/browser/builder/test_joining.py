"""A pupil joins things on a blank board, by finger, mouse and keys."""

import pytest
from playwright.sync_api import expect

from model.designs.design import Design
from model.designs.joining import gearings
from model.simulate import simulate
from tests.browser.harness import TABLET
from tests.browser.workbench_page import Bench

BLANK = Design(name="Blank", ball=None)


def add(bench, label, *path):
    bench.part(label).tap()
    return bench.after(lambda: bench.touch([bench.at(*point) for point in path]))


def assert_is_the_textbooks_trolley(design):
    """Each of the cart's two discs counts one and a half times."""
    cart, load = 1 + 3 * 0.1, 1
    tension = simulate(design, seconds=0.3).tensions["rope-1"][-1]
    assert tension == pytest.approx(cart * load * design.gravity / (cart + load), rel=1e-3)


def test_a_finger_builds_a_car_that_drives_and_a_trolley_with_a_hanging_mass(open_page):
    bench = Bench.opened(open_page, BLANK, size=TABLET, has_touch=True)
    for label, point in [("Block", (300, 500)), ("Ball", (275, 520)), ("Ball", (325, 520)), ("Pin", (321, 514))]:
        add(bench, label, point)
    car = add(bench, "Motor", (279, 515))
    bench.notice.to_contain_text("A motor needs torque")
    rim_speed = car.find("pin-2").speed * car.ball.radius
    expect(bench.page.locator("#labels text")).to_have_text(["Motor", "Block 1"])
    expect(bench.page.locator("#exact-whose")).to_have_text("Ball")
    assert simulate(car, seconds=3).tracks["block-1"].vx[-1] == pytest.approx(rim_speed, rel=0.01)

    bench.touch([bench.at(325, 520)])
    expect(bench.page.locator("#exact-whose")).to_have_text("Ball 2")
    bench.touch([bench.at(700, 100)])
    expect(bench.page.locator("#exact-whose")).to_have_text("Block 1")

    moved = bench.after(lambda: bench.touch([bench.at(325, 520), bench.at(400, 540), bench.at(425, 560)]))
    assert [(moved.find(name).x, moved.find(name).y) for name in ("ball", "pin-2")] == [(375, 566)] * 2

    bench.open(BLANK.replace(name="Trolley"))
    for label, point in [("Shelf", (350, 250)), ("Cart", (200, 225)), ("Sheave", (650, 222)), ("Block", (660, 330))]:
        add(bench, label, point)
    assert_is_the_textbooks_trolley(add(bench, "Rope", (252, 207), (400, 200), (643, 220), (655, 315)))
    expect(bench.page.locator(".charts .whose")).to_have_text(["Rope 1"] * 2)


def test_keys_build_the_trolley_and_a_mouse_reties_it_and_meshes_gears(open_page):
    bench = Bench.opened(open_page, BLANK)
    bench.page.focus("#stage")
    for label, keys in (
        ("Shelf", []),
        ("Cart", ["ArrowUp"] * 3),
        ("Sheave", ["ArrowUp"] * 3 + ["ArrowRight"] * 30),
        ("Block", ["Shift+N", *["ArrowDown"] * 10]),
        ("Rope", ["n", "n", "Enter", "n", "n", "Enter", "n"]),
    ):
        bench.choose_by_keys(label)
        trolley = bench.after(lambda keys=keys: bench.keys(*keys, "Enter"))
    assert_is_the_textbooks_trolley(trolley)
    expect(bench.page.locator("#selection-bar")).to_contain_text("Rope 1 joins Cart and Block 2")

    assert bench.after(lambda: bench.drag(bench.at(700, 263), bench.at(700, 150))).find("rope-1").over == ()
    assert bench.after(lambda: bench.drag(bench.at(650, 313), bench.at(803, 260))) == trolley
    assert bench.after(lambda: bench.drag(bench.handle("end-2"), bench.at(900, 400))).find("rope-1").b == ""

    for x in (150, 262):
        bench.choose("Gear")
        bench.click(x, 450)
    bench.page.click("#editor-close")
    (pair,) = gearings(bench.drag_handle("scale", 20, 20, "1,1").things)
    assert (pair.b.radius, pair.b.x - pair.a.x) == (70, 120)
