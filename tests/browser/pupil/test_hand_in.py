"""Handing in, questions and predictions together, with a teacher's page and pupils' pages on one server."""

import pytest
from playwright.sync_api import expect

import presets
from tests.browser.classroom import go_to, hand_in, join, sign_in
from tests.browser.harness import Server, overflows, serious_accessibility_findings, settle, wait_until_connected

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def teacher(open_page, server):
    return go_to(sign_in(open_page(), server), "Set")


@pytest.fixture
def pupil(open_page, server):
    return join(open_page(f"?code={server.code}"), "Sam")


def check(page):
    settle(page)
    assert not overflows(page) and serious_accessibility_findings(page) == []
    assert page.locator("img[src=x]").count() == 0


def test_a_question_is_offered_and_overwrites_nothing(pupil, teacher):
    pupil.get_by_role("button", name="My builds").click()
    pupil.locator("#save-name").fill("Sam's own")
    pupil.keyboard.press("Enter")
    expect(pupil.locator("#machine-name")).to_have_text("Sam's own")
    pupil.keyboard.press("Escape")
    teacher.evaluate("location.hash = 'starter=missing-link'")
    expect(teacher.locator("#machine-name")).to_have_text(presets.load("missing-link").name)
    teacher.get_by_role("tab", name="Class", exact=True).click()
    teacher.get_by_label("Question for the class").fill(f"Wy? {MARKUP}")
    expect(teacher.locator("#start-picture svg")).to_be_visible()
    teacher.get_by_label("With my design").check()
    teacher.get_by_role("button", name="Set for My class").dblclick()
    expect(teacher.locator("#watching-tab")).to_be_focused()
    go_to(teacher, "Set").get_by_role("button", name="Correct", exact=True).click()
    expect(teacher.get_by_label("Question for the class")).to_have_value(f"Wy? {MARKUP}")
    teacher.get_by_label("Question for the class").fill(f"Why? {MARKUP}")
    teacher.get_by_role("button", name="Save the correction").click()
    expect(pupil.locator("#class-question")).to_have_text(f"Why? {MARKUP}")
    expect(teacher.locator("#assignment-list tbody tr")).to_have_count(1)
    expect(pupil.locator("#machine-name")).to_have_text("Sam's own")
    pupil.locator("#open-lesson").click()
    expect(pupil.locator("#machine-name")).to_have_text(presets.load("missing-link").name)
    expect(pupil.locator("#lesson")).to_contain_text(f"Why? {MARKUP}")
    expect(pupil.locator("#class-task")).to_be_hidden()
    pupil.locator("#notices").get_by_role("button", name="Go back").click()
    expect(pupil.locator("#machine-name")).to_have_text("Sam's own")
    settle(pupil)
    pupil.reload()
    pupil.locator("#open-my-work").click()
    expect(pupil.locator("#my-assignments h3")).to_have_text(f"1. Why? {MARKUP}")
    check(pupil)
    pupil.keyboard.press("Escape")

    pupil.get_by_role("tab", name="What if?").click()
    make_map = pupil.get_by_role("button", name="Make map")
    expect(make_map).to_be_visible()
    teacher.get_by_role("button", name="Class settings").click()
    teacher.get_by_label("Pupils may use").uncheck()
    expect(pupil.locator("#whatif .whatif-off")).to_be_visible()
    expect(make_map).to_be_hidden()
    teacher.get_by_label("Pupils may use").check()
    expect(make_map).to_be_visible()


def test_unsent_work_outlasts_reset_a_reload_and_a_restart(open_page, tmp_path):
    with Server("--classroom", data=tmp_path) as server:
        page = join(open_page(f"?code={server.code}", server=server), "Sam")
        page.locator("#prediction").fill(f"=1+1 {MARKUP}")
        page.locator("#run").click()
        page.locator("#lesson [data-hand-in]").click()  # a run need not be kept first
        page.locator("#hand-in-conclusion").fill(f"快 {MARKUP}")
        page.keyboard.press("Escape")
        page.locator("#reset").click()
        settle(page)
        page.reload()
        page.locator("#lesson [data-hand-in]").click()
        expect(page.locator("#hand-in-conclusion")).to_have_value(f"快 {MARKUP}")
        settle(page)
    page.wait_for_selector("html:not([data-connection=online])", state="attached")
    page.locator("#hand-in-conclusion").press("End")
    page.keyboard.type(" and more")
    page.locator("#hand-in-send").click()
    expect(page.locator("#notices")).to_contain_text("No receipt")
    expect(page.locator("#receipts li")).to_have_count(0)

    with Server("--classroom", data=tmp_path, port=server.port):
        wait_until_connected(page)
        expect(page.locator("#hand-in-items input")).to_be_checked()
        page.locator("#hand-in-send").dblclick()
        expect(page.locator("#hand-in-done")).to_contain_text("Your receipt is number 1.")
        assert "No receipt" not in page.inner_text("#notices")
        page.locator("#hand-in-send").click()
        settle(page)
        expect(page.locator("#receipts li")).to_have_count(1)
        page.set_viewport_size({"width": 320, "height": 640})
        check(page)
        page.keyboard.press("Escape")
        page.locator("#open-my-work").click()
        expect(page.locator("#my-own-work .given")).to_have_text(f"快 {MARKUP} and more")
        check(page)
        page.context.problems[:] = [it for it in page.context.problems if "ERR_CONNECTION" not in it]
        page.close()


def test_a_cart_trial_is_handed_in_answered_and_handed_in_again(pupil, teacher):
    pupil.get_by_role("tab", name="Cart collisions").click()
    pupil.evaluate(
        "location.hash = 'what-are-we-trying-to-do?mass-a=1&mass-b=4&velocity-a=5&velocity-b=0&restitution=0.5'"
    )
    expect(pupil.locator("#cart-mass_b")).to_have_value("4")
    pupil.locator("#cart-keep").click()
    expect(pupil.locator("#cart-trials tbody tr")).to_have_count(1)
    hand_in(pupil, "A came back")
    pupil.keyboard.press("Escape")
    go_to(teacher, "Mark")
    expect(teacher.locator("#hand-ins tbody tr")).to_contain_text("A −1 m/s, B +1.5 m/s")
    teacher.locator("#hand-ins [data-view-hand-in]").click()
    teacher.locator("textarea[name=comment]").fill(f"Why? {MARKUP}")
    teacher.get_by_role("button", name="Open in the cart lab").click()
    expect(teacher.locator("#cart-mass_b")).to_have_value("4")

    pupil.get_by_role("button", name="Your teacher has replied").click()
    expect(pupil.locator("#my-work .reply .comment")).to_have_text(f"Why? {MARKUP}")
    pupil.locator("#my-work").get_by_role("button", name="Hand in again").click()
    expect(pupil.locator("#hand-in .reply .comment")).to_have_text(f"Why? {MARKUP}")
    expect(pupil.locator("#hand-in-conclusion")).to_have_value("A came back")
    expect(pupil.locator("#hand-in-items input")).to_be_checked()
    pupil.locator("#hand-in-conclusion").press("End")
    pupil.keyboard.type(", as B is heavier")
    pupil.locator("#hand-in-send").click()
    expect(pupil.locator("#receipts li")).to_contain_text(["Receipt 2, version 2", "Receipt 1"])
    check(pupil)
    pupil.keyboard.press("Escape")
    pupil.locator("#open-my-work-from-carts").click()
    expect(pupil.locator("#my-own-work .given")).to_have_text(["A came back, as B is heavier", "A came back"])
    expect(pupil.locator("#read-reply")).to_have_count(0)
    check(pupil)


def test_a_class_predicts_and_sees_the_spread_and_then_the_result(open_page, server, pupil, teacher):
    phone = join(open_page(f"?code={server.code}", size=(320, 640), color_scheme="dark"), "Ada")
    teacher.get_by_label("Question for the class").fill("How long will it take?")
    teacher.get_by_label("How pupils answer").select_option(label="Predict a number")
    teacher.get_by_role("textbox", name="Unit").fill("s")
    teacher.keyboard.press("Enter")
    for page, typed in ((pupil, "4,5\n"), (phone, "3 s\n")):
        page.locator("#class-number").press_sequentially(typed)
    expect(pupil.locator("#prediction-sent")).to_contain_text("Sent: 4.5 s")
    expect(teacher.locator("#answered")).to_have_text("Answered: 2 of 2")
    check(phone)
    check(teacher)
    teacher.get_by_role("button", name="Show the spread").click()
    expect(teacher.locator("#projected-spread .bk-Figure")).to_be_visible()
    assert teacher.locator("#projected-spread .bk-Figure").bounding_box()["height"] > 400
    phone.locator("#see-spread").click()
    expect(phone.locator("#class-spread .bk-Figure")).to_be_visible()
    expect(phone.locator("#class-spread .spread-result")).to_be_empty()
    teacher.get_by_label("Result", exact=True).press_sequentially("4,2\n")
    expect(phone.locator("#class-spread .spread-result")).to_have_text("Result: 4.2 s")
    check(phone)
    check(teacher)

    teacher.keyboard.press("Escape")
    go_to(teacher, "Set").get_by_label("Question for the class").fill("Which way?")
    teacher.get_by_label("How pupils answer").select_option(label="Pick from choices")
    teacher.get_by_label("Choices, one on each line").fill(f"{MARKUP}\nשמאלה\n{'W' * 80}")
    teacher.get_by_role("button", name="Set for My class").click()
    expect(phone.locator("#class-spread")).to_be_hidden()
    phone.get_by_role("button", name=MARKUP).click()
    phone.locator("#hide-task").click()
    phone.locator("#open-my-work").click()
    phone.locator("#my-assignments li", has_text="Which way?").get_by_role("button", name="Open").click()
    phone.get_by_role("button", name="שמאלה").click()
    expect(phone.get_by_role("button", pressed=True).filter(has_text="שמאלה")).to_be_visible()
    teacher.get_by_role("button", name="Show the spread").click()
    teacher.locator("#projected-spread").get_by_role("button", name=MARKUP).click()
    expect(pupil.locator("#class-result")).to_have_text(f"Result: {MARKUP}")
    phone.locator("#see-spread").click()
    expect(phone.locator("#class-spread li")).to_have_text([f"{MARKUP}: 0", "שמאלה: 1", f"{'W' * 80}: 0"])
    check(phone)
