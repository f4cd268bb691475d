import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.browser.cart_page import LAB, box, button, expect_inputs, keep, rows, slider
from tests.browser.harness import PHONE, TABLET, downloaded, overflows, settle
from tests.released import FOLDER

STORED = FOLDER / "cart-trials-1.json"
ODD = '<b>x</b> Zoë, "B" 小车'


def import_file(page, file):
    with page.expect_file_chooser() as chooser:
        button(page, "Import trials").click()
    chooser.value.set_files(file)


def test_trials_are_kept_compared_and_exported(open_page):
    page = open_page(LAB)
    keep(page, ODD)
    expect(page.get_by_label("Your prediction")).to_have_value("")
    box(page, "Restitution").fill("1")  # no Enter: leaving the box must be enough
    keep(page, "=1+1")
    rows(page).last.get_by_role("textbox").fill("-5 degrees")
    name, content = downloaded(page, "#cart-csv")
    table = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert name == "chainlab-cart-trials.csv"
    assert [(row["label"], row["prediction"], row["velocity_a_after_m_per_s"]) for row in table] == [
        ("Trial 1", ODD, "-0.5"),
        ("'-5 degrees", "'=1+1", "-2"),
    ]

    page.reload()
    expect(rows(page).locator(".words")).to_have_text([ODD, "=1+1"])
    expect(rows(page).last.get_by_role("textbox")).to_have_value("-5 degrees")
    expect(rows(page).locator("u")).to_have_text(["1 (changed)"])

    # The press that ends a renaming counts, though the table changes while the button is down.
    rows(page).first.get_by_role("textbox").fill("ניסוי 1!")
    button(page, "Put these values in the lab").first.hover()
    page.mouse.down()
    settle(page)
    page.mouse.up()
    expect_inputs(page, ("2", "3", "4", "-1", "0.5"))
    expect(slider(page, "Mass of cart A")).to_be_focused()
    expect(rows(page).first.get_by_role("textbox")).to_have_css("direction", "rtl")

    import_file(page, STORED)
    expect(rows(page).nth(2).locator(".result")).to_have_text(["−1", "+1.5", "+5", "7.5"])
    _, content = downloaded(page, "#cart-export")
    assert json.loads(content)["trials"][2:] == [
        it | {"version": 2, "kind": "model"} for it in json.loads(STORED.read_bytes())["trials"]
    ]


def test_a_double_click_acts_once_and_undo_is_where_the_row_was(open_page):
    page = open_page(LAB)
    names = rows(page).get_by_role("textbox")
    button(page, "Keep this trial").dblclick(delay=100)
    settle(page)
    expect(rows(page)).to_have_count(1)
    keep(page, "second")
    keep(page, "third")

    button(page, "Remove this trial").first.dblclick(delay=100)
    settle(page)
    expect(names).to_have_count(2)
    page.locator("#notices").get_by_role("button", name="Undo").click()
    expect(names).to_have_count(3)

    button(page, "Remove this trial").last.press("Enter")
    expect(rows(page).last.get_by_role("button", name="Undo")).to_be_focused()
    button(page, "Remove this trial").first.press("Enter")
    expect(rows(page).first.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(names).to_have_count(2)
    expect(button(page, "Remove this trial").first).to_be_focused()
    expect(rows(page).last.get_by_role("button", name="Undo")).to_be_visible()

    page.reload()
    expect(rows(page)).to_have_count(2)
    button(page, "Recently removed").click()
    page.locator("#removed").get_by_role("button", name="Bring back").click()
    expect(rows(page).locator(".words")).to_have_text(["second", "third"])


def two_pages(open_page, *predictions, **options):
    page, other = open_page(LAB, **options), open_page(LAB)
    for prediction in predictions:
        keep(page, prediction)
    expect(rows(other)).to_have_count(len(predictions))
    return page, other


def at_rest(page):
    """Views are built as they come into sight, and would move the table."""
    rows(page).last.scroll_into_view_if_needed()
    settle(page)
    settle(page)


def test_a_press_counts_though_the_table_grows_or_is_resized_under_it(open_page):
    page, other = two_pages(open_page, "first")
    remove = button(page, "Remove this trial").first
    mouse = (remove.hover, page.mouse.down, page.mouse.up)
    space = (remove.focus, lambda: page.keyboard.down(" "), lambda: page.keyboard.up(" "))
    for (reach, press, release), change, count in (
        (mouse, lambda: keep(other, "second"), 2),
        (mouse, lambda: page.set_viewport_size({"width": 1436, "height": 900}), 2),
        (space, lambda: keep(other, "third"), 3),
    ):
        at_rest(page)
        reach()
        press()
        change()
        settle(page)
        release()
        rows(page).first.get_by_role("button", name="Undo").click()
        for each in (page, other):  # `keep` counts the other's rows, so it must have heard of the undoing.
            settle(each)
            expect(rows(each).get_by_role("textbox")).to_have_count(count)


@pytest.mark.parametrize("hand", ["mouse", "touch"])
def test_a_press_stays_with_its_row_when_the_one_above_goes(open_page, hand):
    page, other = two_pages(open_page, "first", "second", "third", has_touch=True)
    at_rest(page)
    place = button(page, "Remove this trial").nth(1).bounding_box()
    point = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2}
    send = page.context.new_cdp_session(page).send
    if hand == "mouse":
        page.mouse.move(**point)
        page.mouse.down()
    else:
        send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    button(other, "Remove this trial").first.click()
    settle(other)
    settle(page)
    if hand == "mouse":
        page.mouse.up()
    else:
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(rows(page).locator(".words")).to_have_text(["Removed.", "third"])


def test_a_row_has_three_tab_stops_and_typing_outlasts_the_row_above(open_page):
    page, other = two_pages(open_page, "first", "second")
    names = rows(page).get_by_role("textbox")
    names.first.focus()
    for stop in (*rows(page).first.get_by_role("button").all(), names.last):
        page.keyboard.press("Tab")
        expect(stop).to_be_focused()
    page.keyboard.type("Heavy")
    button(other, "Remove this trial").first.click()
    expect(names).to_have_count(1)
    page.keyboard.type(" cart")
    expect(names).to_have_value("Heavy cart")
    page.keyboard.press("Escape")  # Nothing has been saved yet.
    expect(names).to_have_value("Trial 2")


def test_typing_in_the_table_goes_on_when_the_tablet_is_turned(open_page):
    page = open_page(LAB, size=TABLET)
    keep(page, "A long prediction, which takes more lines in a narrow table. " * 3)
    name = rows(page).get_by_role("textbox")
    name.fill("Heavy")
    for width, height in (TABLET[::-1], PHONE, TABLET):
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        settle(page)
        page.keyboard.type("!")
        row, table = (it.bounding_box() for it in (rows(page), page.locator("#cart-trials .scrolling")))
        assert row["y"] + row["height"] <= table["y"] + table["height"] + 1 and not overflows(page)
    expect(name).to_have_value("Heavy!!!")
