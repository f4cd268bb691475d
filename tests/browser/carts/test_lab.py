import re

import pytest
from playwright.sync_api import expect

from tests.browser.cart_page import (
    LAB,
    LABELS,
    PLOTTED,
    START,
    box,
    button,
    expect_after,
    expect_inputs,
    keep,
    rows,
    slider,
    type_value,
)
from tests.browser.harness import (
    DESKTOP,
    PHONE,
    TABLET,
    Server,
    overflows,
    resize,
    serious_accessibility_findings,
    set_theme,
    settle,
)

SMALL_TARGETS = """(nodes) => nodes.filter((node) => node.type !== "checkbox")
    .filter((node) => node.offsetWidth && Math.min(node.offsetWidth, node.offsetHeight) < 44)
    .map((node) => node.outerHTML)"""


def expect_plotted(page, numbers):
    page.wait_for_function(f"({PLOTTED})(document.querySelectorAll('#cart-plots .plot')) === '{numbers}'")


def test_the_lab_by_keyboard_at_every_size(open_page):
    def expect_accessible(*themes):
        for size, theme in zip((PHONE, TABLET, DESKTOP), themes, strict=True):
            resize(page, size)
            set_theme(page, theme)
            assert serious_accessibility_findings(page) == [], (size, theme)

    page = open_page(LAB, size=PHONE)
    expect_after(page, "−0.5", "+2")

    for size in DESKTOP, TABLET, PHONE:
        resize(page, size)
        button(page, "Reset").click()
        expect_inputs(page, START)
        slider(page, LABELS[0]).focus()
        for key in ("End", "ArrowLeft", "Home", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
            for _ in ("slider", "box"):
                assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                page.keyboard.press("Tab")
        expect_inputs(page, ("10", "0.1", "3.9", "-0.9", "0.51"))

    for label, text in zip(LABELS, ("1", "4", "5", "0", "0,5"), strict=True):
        type_value(page, label, text)
    expect_after(page, "−1", "+1.5")
    expect(page.locator("#cart-lost b")).to_have_text("7.5 J")
    expect(page.locator("#cart-impulse b")).to_have_text("6 N s")
    expect(page.locator("[data-comparison=energy] [data-number]")).to_have_text(
        ["12.5", "0.5", "0", "4.5", "12.5", "5"]
    )
    expect(page.locator(".cart-scene[data-moment=after] p")).to_have_text(
        ["A moves left at 1 m/s", "B moves right at 1.5 m/s"]
    )

    type_value(page, "Mass of cart B", "400")
    expect(page.locator("#cart-mass_b-error")).to_contain_text("400 is too high")
    expect(box(page, "Mass of cart B")).to_have_attribute("aria-invalid", "true")
    expect_after(page, "−1", "+1.5")
    type_value(page, "Mass of cart B", "1")
    expect_after(page, "+1.25", "+3.75")
    expect(page.locator("#cart-mass_b-error")).to_be_hidden()

    # The longest numbers that the lab can show, in every part of it.
    type_value(page, "Velocity of cart A", "1.2345678901234567e-100")
    type_value(page, "Velocity of cart B", "-1.2345678901234567e-101")
    page.get_by_label("Your prediction").fill("x" * 500)
    button(page, "Keep this trial").click()
    expect(rows(page)).to_have_count(1)
    measure(page, "500 0.25 0.6 0.2 0.18 -0.62")
    expect(page.locator("#cart-real-result")).to_be_visible()
    expect(page.locator("[data-step=meet]")).to_contain_text("1.2345678901234567")
    assert page.locator("#cart-keep").bounding_box()["y"] < page.locator("#cart-headline").bounding_box()["y"]
    for size in (320, 640), PHONE, TABLET, DESKTOP:
        resize(page, size)
        assert not overflows(page), size
        assert page.locator("#carts").locator("a, button, textarea, input, .check").evaluate_all(SMALL_TARGETS) == []

    type_value(page, "Restitution", "bouncy")
    page.get_by_label("Your prediction").fill("B will stop")
    button(page, "Reset").click()
    expect_inputs(page, START)
    expect_after(page, "−0.5", "+2")
    expect(page.locator("#cart-restitution-error")).to_be_hidden()
    expect(page.get_by_label("Your prediction")).to_have_value("B will stop")
    expect(rows(page)).to_have_count(1)
    expect(page.locator("[data-step=meet]")).not_to_contain_text("1.2345678901234567")
    expect_accessible("dark", "light", "dark")
    type_value(page, "Restitution", "2")
    page.get_by_label("Cover the results").check()
    expect_after(page, "?", "?")
    expect_accessible("light", "dark", "light")


def measure(page, values):
    for field, text in zip(page.locator("#cart-real [type=text]").all(), values.split(), strict=True):
        field.fill(text)
    button(page, "Check my measurements").click()


def test_everything_follows_a_drag_before_it_ends_and_a_tap_on_a_plot(open_page):
    page = open_page(LAB)
    for part in (".cart-inputs", ".cart-schematic", ".cart-comparisons"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect_plotted(page, "0.5,-0.5,2,11.25")
    expect(page.locator("[data-plot=loss]")).to_be_in_viewport()
    place = slider(page, "Restitution").bounding_box()
    page.mouse.move(place["x"] + place["width"] / 2, place["y"] + 22)
    page.mouse.down()
    page.mouse.move(place["x"] - 10, place["y"] + 22, steps=40)
    expect_after(page, "+1", "+1")
    expect(page.locator("#cart-headline")).to_have_text("The carts stick together and move right.")
    expect(page.locator("[data-step=impulse] annotation")).to_contain_text("(1 + 0)(4 - (-1))")
    expect(page.locator("#cart-steps .base").first).to_have_css("border-top-width", "0px")
    expect_plotted(page, "0,1,1,15")
    assert slider(page, "Restitution").bounding_box() == place
    page.mouse.up()

    plot = page.locator("[data-plot=loss]")
    right_end = {"x": plot.bounding_box()["width"] - 20, "y": 120}
    plot.click(position=right_end)
    expect_inputs(page, (*START[:4], "1"))
    expect_plotted(page, "1,-2,3,0")
    plot.hover(position={"x": 78, "y": 120})
    expect(page.locator(".bk-Tooltip").get_by_text("15 J")).to_be_visible()
    with page.expect_download() as saved:
        plot.get_by_role("button", name="Save as a picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_burst_sends_only_its_first_and_last_and_no_late_answer_moves_the_slider(open_page):
    page = open_page(LAB)
    expect_after(page, "−0.5", "+2")
    page.evaluate("""() => {
        const [send, slider] = [WebSocket.prototype.send, document.querySelector("#cart-restitution")];
        Object.assign(window, { sent: 0, seen: new Set() });
        WebSocket.prototype.send = function (text) {
            sent += String(text).includes("type_in-");
            send.call(this, text);
        };
        addEventListener("painted", () => seen.add(slider.value));
        const move = (step) => Object.assign(slider, { value: step / 100 }).dispatchEvent(new Event("input"));
        for (let step = 0; step <= 100; step++) move(step);
    }""")
    expect_after(page, "−2", "+3")
    assert page.evaluate("[sent, [...seen]]") == [2, ["1"]]


def test_a_wrong_value_moves_nothing_and_swallows_no_click(open_page):
    page = open_page(LAB)
    type_value(page, "Mass of cart A", "0,675")
    expect(slider(page, "Mass of cart A")).to_have_attribute("aria-valuetext", "0.675 kg")
    place = button(page, "Keep this trial").bounding_box()
    type_value(page, "Mass of cart B", "heavy")
    slider(page, "Velocity of cart A").press("End")
    expect(page.locator("[data-comparison=momentum] [data-number]").first).to_have_text("+6.75")
    expect_inputs(page, ("0.675", "heavy", "10", "-1", "0.5"))
    assert button(page, "Keep this trial").bounding_box() == place
    button(page, "Keep this trial").click()
    expect(page.locator("#notices")).to_contain_text("not kept")
    expect(box(page, "Mass of cart B")).to_be_focused()
    page.keyboard.press("Escape")
    expect(box(page, "Mass of cart B")).to_have_value("3")
    expect(page.locator("#cart-mass_b-error")).to_be_hidden()

    type_value(page, "Mass of cart B", "400")
    expect(page.locator("#cart-mass_b-error")).to_be_visible()
    box(page, "Mass of cart B").fill("4")
    page.mouse.move(place["x"] + 20, place["y"] + 3)
    page.mouse.down()
    expect(page.locator("#cart-mass_b-error")).to_be_hidden()
    page.mouse.up()
    expect(rows(page).locator("[data-heading='Mass of B (kg)']")).to_have_text("4")


def test_results_are_covered_until_they_have_been_predicted(open_page):
    page = open_page(LAB)
    received = []
    page.get_by_label("Cover the results").check()
    expect_after(page, "?", "?")
    expect_plotted(page, "")
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame))))
    page.reload()
    type_value(page, "Velocity of cart A", "4.37")  # B leaves at −1 + 1.5 × 0.4 × 5.37 = 2.222 m/s.
    button(page, "Keep and show").click()
    expect(page.locator("#notices")).to_contain_text("Write what you think")
    expect(page.get_by_label("Your prediction")).to_be_focused()
    expect(page.locator("[data-step=loss]")).to_have_text("Covered until you have predicted.")
    assert "4.37" in "".join(received) and "2.222" not in "".join(received)

    page.keyboard.insert_text("עגלה B תזוז!")
    button(page, "Keep and show").click()
    expect_after(page, "−0.463", "+2.222")
    assert "2.222" in "".join(received)
    for words in (page.locator("#cart-predicted bdi"), rows(page).locator(".words")):
        expect(words).to_have_text("עגלה B תזוז!")
        expect(words).to_have_css("direction", "rtl")
    expect(page.locator("[data-step=loss] .katex")).to_have_count(2)
    slider(page, "Restitution").press("End")
    expect_after(page, "?", "?")


@pytest.mark.parametrize("section", ["before-we-start", LAB[1:], "what-is-a-collision", "conclusion"])
def test_a_link_opens_its_section(open_page, section):
    page = open_page(f"#{section}", size=PHONE)
    expect(page.locator("[data-step=loss] .katex")).to_have_count(2)
    expect(page.locator(f"#{section} h2")).to_be_in_viewport()


def test_a_link_carries_the_five_values_and_is_followed_once(open_page):
    page = open_page(LAB, permissions=["clipboard-read", "clipboard-write"])
    type_value(page, "Velocity of cart B", "-0.675")
    button(page, "Copy link").click()
    expect(page.locator("#notices")).to_contain_text("The link is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    expect(page.locator("#cart-link-text")).to_have_value(link)
    button(page, "Stick together").click()
    expect(page.locator("#cart-link-text")).to_have_value("")
    button(page, "Copy link").click()
    expect(page.locator("#cart-link-text")).to_have_value(re.compile("mass-a=1&mass-b=3&velocity-a=6"))

    page = open_page(link[link.index("#") :])
    expect_inputs(page, ("2", "3", "4", "-0.675", "0.5"))
    type_value(page, "Mass of cart A", "7")
    page.get_by_role("link", name="Conclusion").click()
    page.go_back()
    settle(page)
    assert page.url.endswith(LAB)
    expect_inputs(page, ("7", "3", "4", "-0.675", "0.5"))


def test_work_and_the_open_tab_outlast_a_reload_a_lost_connection_and_a_restart(open_page, tmp_path):
    def expect_the_work(restitution):
        expect_inputs(page, ("1", "3", "6", "0", restitution))
        expect(page.get_by_label("Your prediction")).to_have_value(prediction)
        expect(page.locator("#cart-real [name=after_b]")).to_have_value("0.62")
        expect(page.locator("#cart-real-result tbody tr").first.locator("td")).to_have_text(["0.55", "0.55"])
        expect(rows(page)).to_have_count(1)

    prediction = "They stick"
    with Server(data=tmp_path) as first:
        page = open_page(first.sign_in, server=first)
        page.get_by_role("tab", name="Cart collisions").click()
        button(page, "Stick together").click()
        measure(page, "0.5 0.25 0.6 left 0.18 0.62")
        expect(page.locator("#cart-real [name=before_b]")).to_be_focused()
        measure(page, "0,5 0.25 0.6 -0.2 0.18 0.62")
        keep(page)
        page.get_by_label("Your prediction").fill(prediction)
        page.get_by_role("button", name="Dark theme").click()
        page.get_by_role("tab", name="Chain reactions").click()
        page.get_by_role("tab", name="Cart collisions").click()
        settle(page)
        page.reload()
        expect_the_work("0")
        expect_plotted(page, "0,1.5,1.5,13.5")
        expect(page.locator("[data-step=loss] .katex")).to_have_count(2)
    expect(page.locator("#offline")).to_be_visible()
    slider(page, "Restitution").press("End")
    page.get_by_label("Your prediction").fill(prediction := "They bounce")
    expect(page.locator("#cart-stale")).to_be_visible()
    button(page, "Remove this trial").click()
    expect(page.locator("#notices")).to_contain_text("no connection")
    with Server(port=first.port, data=tmp_path):
        expect_after(page, "−3", "+3")
        expect_plotted(page, "1,-3,3,0")
        expect(page.locator("#cart-stale")).to_be_hidden()
        expect_the_work("1")
        button(page, "Remove this trial").click()
        expect(rows(page)).to_contain_text("Removed.")
        problems = page.context.problems
        problems[:] = [problem for problem in problems if not re.search("ERR_CONNECTION|not connected", problem)]
        page.close()
