import pytest
from playwright.sync_api import expect

import presets
from model.runs.chain import count_steps, steps_of
from model.simulate import simulate
from tests.browser import harness
from tests.browser.evidence_page import open_starter, run_to_end, set_value


def test_the_diagram_grows_with_the_playhead_and_a_link_goes_to_its_moment(open_page):
    steps = steps_of(simulate(presets.load("grand-machine")))
    page = open_starter(open_page, "grand-machine", size=harness.PHONE)
    drawn, lit, count = page.locator(".chain-step"), page.locator(".chain-step.lit"), page.locator("#chain-count")
    page.press("#stage", ".")
    expect(page.locator("#chain-note")).to_have_text("Nothing has set anything off yet.")
    page.locator("#scrubber").fill(str(int(steps[2].t * 60) + 1))
    expect(drawn).to_have_count(3)
    expect(count).to_have_text("2")

    page.press("#scrubber", "End")
    expect(count).to_have_text(str(count_steps(steps)))
    expect(drawn.nth(1)).to_contain_text(f"{len(steps[1].parts)} tiles")
    assert not harness.overflows(page) and harness.serious_accessibility_findings(page) == []
    drawn.nth(1).click()
    expect(page.locator("#readout-time")).to_have_text(f"{steps[1].t:.2f} s")
    expect(page.locator("[data-quantity=t]")).to_have_text(f"{steps[1].t:.4f} s")
    expect(lit).to_have_count(2)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#readout-time")).to_have_text(f"{steps[2].t:.2f} s")
    expect(count).to_have_text("2")
    page.evaluate("location.hash = 'starter=newtons-cradle'")
    expect(page.locator("#machine-name")).to_have_text("Newton's cradle")
    expect(drawn).to_have_count(0)


@pytest.mark.usefixtures("pixels")
def test_a_longer_chain_than_before_is_a_record(open_page):
    page = open_starter(open_page, "newtons-cradle")
    set_value(page, "pendulum-5.x", 900)
    run_to_end(page)
    expect(page.locator("#chain-count")).to_have_text("3")
    page.click("#undo")
    expect(page.locator("#chain-best")).to_have_text("Your best: 3")
    run_to_end(page)
    expect(page.locator("#chain-best")).to_have_text("Your longest yet!")
