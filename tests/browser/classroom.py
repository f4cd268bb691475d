"""What a teacher and a pupil do, for the browser tests of a class."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.harness import wait_until_connected


def sign_in(page, server):
    """From a pupil's page to the teacher's."""
    page.goto(f"{page.url.rpartition('/')[0]}/teacher")
    page.get_by_label("Teacher's secret").fill(server.secret)
    page.keyboard.press("Enter")
    wait_until_connected(page)
    page.context.problems.remove(next(problem for problem in page.context.problems if "403" in problem))
    page.get_by_role("tab", name="Class", exact=True).click()
    expect(page.locator("#shown-class option").first).to_be_attached()
    return page


def go_to(teacher, *tabs):
    """Under Class, such as "Mark" and then "Gradebook"."""
    for name in tabs:
        teacher.locator("#class").get_by_role("tab", name=name, exact=True).click()
    return teacher


def give_name(page, name, code=None, choice=None):
    dialog = page.locator("#join")
    expect(dialog).to_be_visible()
    if code:
        dialog.get_by_label("Class code").fill(code)
    dialog.get_by_label("Your name").fill(name)
    if choice:
        dialog.get_by_label(choice).check()
    dialog.get_by_role("button", name="Join", exact=True).click()


def join(page, name, code=None, choice=None):
    """As a new pupil, whose pass is then in `page.context.passes` under their name."""
    give_name(page, name, code, choice)
    expect(page.locator("#pass-noted, #join-as-another")).to_be_visible()
    if page.locator("#join-as-another").is_visible():
        page.locator("#join-as-another").click()
    return note_pass(page, name)


def go_on_as_guest(page):
    page.get_by_role("button", name="Go on without joining").click()
    return note_pass(page, "Join class")


def note_pass(page, name):
    shown = page.locator("#member .pass strong").inner_text()
    page.context.passes = {name: shown} | getattr(page.context, "passes", {})
    page.locator("#pass-noted").click()
    expect(page.locator("#member")).to_be_hidden()
    return _arrived(page, name)


def give_pass(page, name, personal_pass):
    page.locator("#join").get_by_label("Your pass").fill(personal_pass)
    page.locator("#pass-send").click()
    return _arrived(page, name)


def carry_on(page, name):
    """Come back, as a pupil who has worked on this device. One from before passes is given theirs."""
    page.locator("#join-known").get_by_text(f"Carry on as {name}", exact=True).click()
    known = getattr(page.context, "passes", {}).get(name)
    return give_pass(page, name, known) if known else note_pass(page, name)


def pass_on(page):
    page.locator("#pupil-badge").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="I'm done").click()
    wait_until_connected(page)


def _arrived(page, name):
    expect(page.locator("#pupil-badge")).to_be_visible()
    expect(page.locator("#pupil-badge")).to_contain_text(name)
    expect(page.locator("#join")).to_be_hidden()
    page.wait_for_selector("#run:enabled", state="attached")
    return page


def run_and_keep(page, prediction=""):
    page.locator("#prediction").fill(prediction)
    page.locator("#run").click()
    page.locator("#keep").click()
    expect(page.locator("#keep")).to_have_text("Kept")


def hand_in(page, conclusion=""):
    page.locator("[data-hand-in]:visible").first.click()
    page.locator("#hand-in-conclusion").fill(conclusion)
    page.locator("#hand-in-send").click()
    expect(page.locator("#hand-in-done")).to_contain_text("Your teacher has")


def meanwhile(coroutine):
    """Playwright holds this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
