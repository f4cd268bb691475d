"""The tray of parts and the toolbar's menus, by mouse, finger and keys."""

from playwright.sync_api import expect

from learning.lessons import lessonfile
from model.designs import edits
from model.designs.design import Design
from model.parts import Ball, Domino
from tests.browser.evidence_page import start_lesson
from tests.browser.harness import PHONE
from tests.browser.workbench_page import Bench, middle_of, show_tool

BLANK = Design(name="Blank", ball=None)
WITH_A_KIT = {
    "text": "Add two things.",
    "design": {"ball": {"x": 100, "y": 100}, "parts": []},
    "may_change": [],
    "kit": {"domino": 1, "lever": 1},
}


def test_a_mouse_drags_parts_out_of_the_tray_and_keys_work_it_and_the_menus(open_page):
    bench = Bench.opened(open_page, BLANK)
    page = bench.page
    ball = bench.after(lambda: bench.drag(middle_of(bench.part("Ball")), bench.at(300, 200))).ball
    assert (ball.x, ball.y) == (300, 200)
    expect(page.locator("#editor")).to_be_hidden()
    one = bench.design

    bench.drag(middle_of(bench.part("Ramp")), middle_of(page.locator("#run")))
    bench.drag(middle_of(bench.part("Ramp")), bench.at(500, 300), release=False)
    assert page.evaluate("bench.preview.map(it => it.type)") == ["ramp"]
    bench.keys("Escape")
    page.mouse.up()
    bench.choose("Ramp")
    expect(bench.part("Ramp")).to_have_attribute("aria-pressed", "true")
    bench.choose("Ramp")
    bench.click(500, 300)
    assert bench.design == one and page.evaluate("[bench.preview, bench.run]") == [None, None]

    bench.choose("Ramp")
    show_tool(page, "fit").dblclick()  # By its second click, the board is under the pointer.
    bench.settle()
    assert bench.design == one
    bench.keys("Escape")

    bench.drag(middle_of(bench.part("Rope")), bench.at(300, 200))
    assert bench.after(lambda: bench.click(300, 50)).find("rope-1").a == "ball"
    assert bench.after(lambda: page.click("#undo")) == one

    bench.keys("a", "ArrowUp")
    expect(page.get_by_role("button", name="Machines")).to_have_attribute("aria-expanded", "true")
    bench.keys("Escape")
    expect(page.locator("#stage")).to_be_focused()
    page.focus("#transform")
    bench.keys("Enter", "ArrowUp", "Enter")
    expect(page.locator("#transform")).to_have_text("Scale")
    expect(page.locator("#transform")).to_be_focused()
    bench.keys("Enter", "Shift+Tab")
    expect(page.locator("#transform-menu")).to_be_hidden()


def test_more_steps_a_first_run_in_which_rounding_is_neither_charted_nor_read_out(open_page):
    cart = edits.add(BLANK, "block", [(500, 547)], entry=2).design
    bench = Bench.opened(open_page, cart)
    page = bench.page
    bench.tool("first-step")
    page.wait_for_function("clock.time === 1 / 60")
    page.click("#more")
    expect(page.locator("#first-step")).to_be_hidden()
    spans = """() => Bokeh.documents.flatMap(it => it.roots()).filter(it => it.renderers?.[0]?.name === 'lines')
        .map(({y_range: {start, end}}) => end - start)"""
    assert min(page.evaluate(spans)) > 0.01
    read = (
        "import('#dashboard/builder/board/units.js').then(it => [3e-9, 0, 0.5].map(x => it.significant(x, it.FORCE)))"
    )
    assert page.evaluate(read) == ["0.00 N", "0.00 N", "0.005000 N"]


def test_a_finger_drags_what_a_lessons_kit_has_left(own_server, open_page):
    page = open_page(own_server.sign_in, server=own_server, size=PHONE, has_touch=True, is_mobile=True)
    bench = Bench(page)
    start_lesson(page, lessonfile.from_data({"title": "A kit", "steps": [WITH_A_KIT]}))
    offered = page.locator("#tray button:visible")
    expect(offered).to_have_text(["Domino", "Lever"])

    def drag_out(label, *place):
        x, y = middle_of(bench.part(label))
        return bench.after(lambda: bench.touch([(x, y), (x, y + 20), bench.at(*place)]))

    design = drag_out("Domino", 700, 560)
    assert [type(it) for it in design.things] == [Ball, Domino] and abs(design.things[1].x - 700) <= 3
    expect(offered).to_have_text(["Lever"])
    drag_out("Lever", 400, 400)
    expect(page.locator("#tray-empty")).to_be_visible()
    bench.after(lambda: page.tap("#undo"))
    expect(offered).to_have_text(["Lever"])
