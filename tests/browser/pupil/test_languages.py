"""Pupils who read different languages take turns at one tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import join, note_pass
from tests.browser.harness import TABLET, Server, wait_until_connected


@pytest.fixture(scope="module")
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


def is_in(language, page):
    expect(page.locator("html")).to_have_attribute("lang", language)
    wait_until_connected(page)


def leave(page):
    page.locator("#pupil-badge").click()
    with page.expect_event("load"):
        page.locator("#member [data-leave]").click()
    is_in("en", page)


def test_a_chosen_language_comes_and_goes_with_its_pupil_and_loses_nothing(server, open_page):
    tablet = open_page(f"?code={server.code}#lesson=mystery-planet", size=TABLET)
    tablet.get_by_label("Your name").fill("Jonas")
    tablet.locator("#join").get_by_label("Language").select_option("de")
    is_in("de", tablet)
    expect(tablet.get_by_label("Dein Name")).to_have_value("Jonas")
    assert tablet.url.endswith("/?lang=de#lesson=mystery-planet")
    tablet.locator("#join-send").click()
    note_pass(tablet, "Jonas")
    leave(tablet)
    join(tablet, "Ada", server.code)
    leave(tablet)

    tablet.get_by_text("Carry on as Jonas").click()
    tablet.locator("#pass-form [name=pass]").fill(tablet.context.passes["Jonas"])
    tablet.keyboard.press("Enter")
    is_in("de", tablet)
    expect(tablet.locator("#pupil-badge")).to_have_text("Jonas")
    expect(tablet.locator("#join")).to_be_hidden()
