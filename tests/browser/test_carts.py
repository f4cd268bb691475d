import pytest
from playwright.sync_api import expect

from tests.browser.cart_page import LAB, LABELS, START, box, button, expect_after, expect_inputs, slider, type_value
from tests.browser.harness import DESKTOP, PHONE, TABLET, Server, overflows, serious_accessibility_findings

PLOTTED = """() => Bokeh.documents.map((figure) => figure.get_model_by_name("point")?.data)
    .filter((data) => data?.restitution?.length).flatMap((data) => Object.values(data).flat()).join()"""
SMALL_TARGETS = """() => [...document.querySelectorAll("#carts :is(a, button, textarea, input, .check)")]
    .filter((node) => node.type !== "checkbox")
    .filter((node) => node.offsetWidth && Math.min(node.offsetWidth, node.offsetHeight) < 44)
    .map((node) => node.outerHTML)"""


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("size", [PHONE, TABLET, DESKTOP], ids=["phone", "tablet", "desktop"])
def test_the_lab_by_keyboard_at_every_size(open_page, size, theme):
    page = open_page(LAB, size=size, color_scheme=theme)
    expect_after(page, "−0.5", "+2")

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
    expect(page.locator("#cart-trials tbody tr")).to_have_count(1)
    measure(page, "500 0.25 0.6 0.2 0.18 -0.62")
    expect(page.locator("#cart-real-result")).to_be_visible()
    expect(page.locator("[data-step=meet]")).to_contain_text("1.2345678901234567")
    assert not overflows(page)
    assert page.evaluate(SMALL_TARGETS) == []

    type_value(page, "Restitution", "bouncy")
    page.get_by_label("Your prediction").fill("B will stop")
    button(page, "Reset").click()
    expect_inputs(page, START)
    expect_after(page, "−0.5", "+2")
    expect(page.locator("#cart-restitution-error")).to_be_hidden()
    expect(page.get_by_label("Your prediction")).to_have_value("B will stop")
    expect(page.locator("#cart-trials tbody tr")).to_have_count(1)
    expect(page.locator("[data-step=meet]")).not_to_contain_text("1.2345678901234567")
    assert serious_accessibility_findings(page) == []


def measure(page, values):
    for field, text in zip(page.locator("#cart-real input").all(), values.split(), strict=True):
        field.fill(text)
    button(page, "Check my measurements").click()


def test_everything_follows_a_drag_before_it_ends(open_page):
    page = open_page(LAB)
    for part in (".cart-inputs", ".cart-schematic", ".cart-comparisons"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.wait_for_function(f"({PLOTTED})() === '0.5,-0.5,2,0.5,11.25'")
    expect(page.locator("[data-plot=loss]")).to_be_in_viewport()
    place = slider(page, "Restitution").bounding_box()
    page.mouse.move(place["x"] + place["width"] / 2, place["y"] + 22)
    page.mouse.down()
    page.mouse.move(place["x"] - 10, place["y"] + 22, steps=40)
    expect_after(page, "+1", "+1")
    expect(page.locator("#cart-headline")).to_have_text("The carts stick together and move right.")
    expect(page.locator("[data-step=impulse] annotation")).to_contain_text("(1 + 0)(4 - (-1))")
    page.wait_for_function(f"({PLOTTED})() === '0,1,1,0,15'")
    assert slider(page, "Restitution").bounding_box() == place


def test_a_burst_of_changes_sends_only_its_first_and_last(open_page):
    page = open_page(LAB)
    expect_after(page, "−0.5", "+2")
    sent = page.evaluate("""() => new Promise((resolve) => {
        const [send, sent] = [WebSocket.prototype.send, []];
        WebSocket.prototype.send = function (text) {
            if (String(text).includes("carts.collide")) sent.push(text);
            send.call(this, text);
        };
        const slider = document.querySelector("#cart-restitution");
        for (let step = 0; step <= 100; step++) {
            slider.value = step / 100;
            slider.dispatchEvent(new Event("input"));
        }
        import("./assets/carts/state.js").then(({ settled }) => settled()).then(() => resolve(sent.length));
    })""")
    assert sent == 2
    expect_after(page, "−2", "+3")


def test_a_typed_value_is_used_as_it_is_while_others_change(open_page):
    page = open_page(LAB)
    type_value(page, "Mass of cart A", "0,675")
    type_value(page, "Mass of cart B", "heavy")
    slider(page, "Velocity of cart A").press("End")
    expect(page.locator("[data-comparison=momentum] [data-number]").first).to_have_text("+6.75")
    expect(slider(page, "Mass of cart A")).to_have_attribute("aria-valuetext", "0.675 kg")
    expect_inputs(page, ("0.675", "heavy", "10", "-1", "0.5"))
    button(page, "Keep this trial").click()
    expect(page.locator("#notices")).to_contain_text("not kept")
    expect(box(page, "Mass of cart B")).to_be_focused()
    page.keyboard.press("Escape")
    expect(box(page, "Mass of cart B")).to_have_value("3")


def test_cases_and_carts_that_never_meet(open_page):
    page = open_page(LAB)
    button(page, "Head-on to a standstill").click()
    expect(page.locator(".cart-scene[data-moment=after] p")).to_have_text(["A is stopped", "B is stopped"])
    expect(page.locator(".cart-scene[data-moment=after] .arrow:not([d=''])")).to_have_count(0)
    button(page, "Equal masses swap").click()
    expect_after(page, "−1", "+4")
    expect(button(page, "Equal masses swap")).to_have_attribute("aria-pressed", "true")
    slider(page, "Velocity of cart B").press("End")
    expect(page.locator("#cart-headline")).to_contain_text("never meet: B is in front and faster")
    expect(page.locator("[data-step=impulse]")).to_contain_text("no push")


def test_inputs_outlast_theme_tab_and_section_but_not_a_reload(open_page):
    page = open_page(LAB)
    button(page, "Stick together").click()
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("tab", name="Chain reactions").click()
    page.get_by_role("tab", name="Cart collisions").click()
    page.get_by_role("link", name="Conclusion").click()
    expect_inputs(page, ("1", "3", "6", "0", "0"))
    page.reload()
    expect_after(page, "−0.5", "+2")


@pytest.mark.parametrize("section", ["before-we-start", LAB[1:], "what-is-a-collision", "conclusion"])
def test_a_link_opens_its_section(open_page, section):
    page = open_page(f"#{section}", size=PHONE)
    expect(page.locator("[data-step=loss] .katex")).to_have_count(2)
    expect(page.locator(f"#{section} h2")).to_be_in_viewport()


def test_a_link_carries_the_five_values(open_page):
    page = open_page(LAB, permissions=["clipboard-read", "clipboard-write"])
    type_value(page, "Velocity of cart B", "-0.675")
    button(page, "Copy link").click()
    expect(page.locator("#notices")).to_contain_text("The link is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    page = open_page(link[link.index("#") :])
    expect_inputs(page, ("2", "3", "4", "-0.675", "0.5"))

    page.evaluate(f"location.hash = '{LAB}?mass-a=<b>x</b>&restitution=1'")
    expect(page.locator("#cart-mass_a-error")).to_contain_text('"<b>x</b>" is not a number')
    expect_after(page, "−2", "+3")
    page.evaluate(f"location.hash = '{LAB}?mas-a=1'")
    expect(page.locator("#notices")).to_contain_text("mas-a")
    expect_after(page, "−2", "+3")


def test_a_real_collision(open_page):
    page = open_page(LAB)
    measure(page, "0,5 0.25 0.6 -0.2 0.18 0.62")
    expect(page.locator("#cart-real-result tbody tr").first.locator("td")).to_have_text(["0.55", "0.55"])
    measure(page, "500g 0.5 50cm/s 0 –0.01 0.5")
    expect(page.locator("#cart-real-findings")).to_contain_text("uses 1")
    expect(page.locator("#cart-real .finding h4")).to_have_text(["Momentum was kept."])
    measure(page, "0.5 250 0.6 -0.2 0.18 0.62")
    expect(page.locator("#cart-real-findings")).to_contain_text("cart B's mass was in grams")
    measure(page, "0.5 0.25 0.6 left 0.18 0.62")
    expect(page.locator("#cart-real [name=before_b]")).to_be_focused()
    expect(page.locator("#cart-real-findings")).to_contain_text("earlier numbers")


def test_results_say_that_they_are_behind_while_offline_then_catch_up(open_page):
    with Server() as first:
        page = open_page(LAB, server=first)
        button(page, "Keep this trial").click()
        expect(page.locator("#cart-trials tbody tr")).to_have_count(1)
        page.wait_for_function(f"({PLOTTED})().split(',').length === 5")
        expect(page.locator("[data-step=loss] .katex")).to_have_count(2)
    expect(page.locator("#offline")).to_be_visible()
    slider(page, "Restitution").press("End")
    expect(page.locator("#cart-stale")).to_contain_text("earlier values")
    with Server(port=first.port):
        expect_after(page, "−2", "+3")
        expect(page.locator("#cart-stale")).to_be_hidden()
        expect(page.locator("#cart-trials tbody tr")).to_have_count(1)
        problems = page.context.problems
        problems[:] = [problem for problem in problems if "ERR_CONNECTION" not in problem]
        page.close()
