from playwright.sync_api import expect

from model.designs.design import Design
from model.parts import Ball
from tests.browser.harness import PHONE, overflows
from tests.browser.workbench_page import Bench

_CUT_SHORT = "words => words.filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent)"


def test_a_german_phone_has_whole_tool_names_and_readings_with_a_decimal_comma(open_page):
    design = Design(name="Drop", ball=Ball(x=300, y=100), gravity=1000, seconds=0.5)
    bench = Bench.opened(open_page, design, size=PHONE, locale="de-DE", has_touch=True, is_mobile=True)
    page = bench.page
    page.click("#run")
    expect(page.locator("#ending")).to_have_text("Das Zeitlimit von 0,5 s hat den Durchlauf beendet.")
    expect(page.locator("#readout-time")).to_have_text("0,50 s")
    expect(page.locator("[data-quantity=speed]")).to_have_text("5,000 m/s")  # g t
    assert page.locator(".tool span").evaluate_all(_CUT_SHORT) == [] and not overflows(page)
    assert page.locator("#run").bounding_box()["y"] < PHONE[1] - 44
