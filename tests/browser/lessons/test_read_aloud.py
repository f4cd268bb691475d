"""The browser's speech is replaced by one that writes down what it is asked to say."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, settle

SPEECH = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const speech = {
  getVoices: () => VOICES,
  speak: (it) => spoken.push(it),
  cancel: () => spoken.splice(0).forEach((it) => setTimeout(it.onerror)),
};
Object.defineProperty(window, "speechSynthesis", { value: speech });
"""
REMOTE = {"name": "remote", "lang": "de-DE", "localService": False}
ENGLISH = {"name": "english", "lang": "en-GB", "localService": True, "default": True}
GERMAN = {"name": "german", "lang": "de_DE", "localService": True}


@pytest.fixture
def open_with(open_page):
    return lambda path, *voices, **more: open_page(
        path, init_script=SPEECH.replace("VOICES", json.dumps(voices)), **more
    )


def spoken(page):
    return page.evaluate("spoken.map((it) => it.text)")


def test_it_is_offered_only_with_a_local_voice_of_the_pages_language(open_with):
    page = open_with("", REMOTE, ENGLISH, locale="de-DE")
    expect(page.locator(".read-aloud")).to_have_count(2)
    expect(page.locator(".read-aloud:visible")).to_have_count(0)

    page = open_with("", REMOTE, ENGLISH, GERMAN, locale="de-DE")
    page.locator("#asking .read-aloud").click()
    assert page.evaluate("spoken.map((it) => it.voice.name)[0]") == "german"
    assert spoken(page)[0] == page.locator("#question").inner_text()


def test_it_reads_a_step_and_what_happened_and_stops_when_pressed_again_or_the_step_is_left(open_with):
    page = open_with("#lesson=mystery-planet", ENGLISH)
    expect(page.locator("#question")).to_have_text("You have landed. But where?")
    step, story = page.locator("#asking .read-aloud"), page.locator(".observing .read-aloud")
    step.click()
    [title, text, *question] = spoken(page)
    assert title == "You have landed. But where?" and text.endswith("Press Measure, then Timers, and run it.")
    assert question == ["What would weaker gravity do to the time?", "Make it longer", "Make it shorter", "Nothing"]

    story.click()
    settle(page)
    assert spoken(page) == ["Press Run to see what this design does."]
    expect(step).to_have_attribute("aria-pressed", "false")
    expect(story).to_have_attribute("aria-pressed", "true")
    story.click()
    assert spoken(page) == []

    step.click()
    page.get_by_role("button", name="Leave the lesson").click()
    page.wait_for_function("spoken.length === 0")


def test_it_reads_a_challenges_rules_and_is_clear_of_the_button_that_leaves(open_with):
    page = open_with("#lesson=puzzle-ladder", ENGLISH, size=PHONE)
    expect(page.locator("#question")).to_have_text("Tip the ramp")
    speaker = page.locator("#asking .read-aloud")
    speaker.click()
    assert spoken(page)[-4:-2] == ["Challenge", "Reach the goal."]
    own, leave = speaker.bounding_box(), page.get_by_role("button", name="Leave the lesson").bounding_box()
    assert own["y"] >= leave["y"] + leave["height"]
