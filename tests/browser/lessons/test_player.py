import csv
import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

import presets
from learning.guidance import guide
from learning.lessons.library import starter_step
from model.simulate import simulate
from tests.browser.evidence_page import open_starter, run_to_end, set_value
from tests.browser.harness import downloaded
from tests.browser.workbench_page import Bench


def shown_sentences(run, time):
    return [sentence.text for sentence in guide(run).up_to(time)]


@pytest.mark.usefixtures("pixels")
def test_each_starter_asks_its_own_question_and_takes_no_prediction_from_the_last(open_page):
    page = open_starter(open_page, "newtons-cradle")
    for name in ("marble-delivery", "missing-link", "playground-swing", "rolling-race", "grand-machine"):
        page.evaluate("name => location.hash = `starter=${name}`", name)
        expect(page.locator("#question")).to_have_text(starter_step(name).title)
        expect(page.locator("#guidance-state")).to_have_text("Not run yet")
        expect(page.locator("#prediction")).to_have_value("")
        page.fill("#prediction", name)
        run_to_end(page)
        run = simulate(presets.load(name))
        expect(page.locator("#guidance li")).to_have_text(shown_sentences(run, run.duration))
        expect(page.locator("#height-chart")).to_be_in_viewport(ratio=1)


@pytest.mark.usefixtures("pixels")
def test_guidance_and_marks_stop_at_the_playhead(open_page):
    page = open_starter(open_page, "missing-link")
    run_to_end(page)
    marks = page.locator("#marks .finding:not([hidden])")
    expect(marks).to_have_text(["Last to fall", "Still standing", "Gap 88 px, reach 70 px"])
    page.locator("#scrubber").fill("360")
    expect(page.locator("#guidance-state")).to_have_text("Paused at 6.00 s")
    expect(page.locator("#guidance li")).to_have_text(shown_sentences(simulate(presets.load("missing-link")), 6))
    expect(marks).to_have_count(0)


@pytest.mark.usefixtures("pixels")
def test_a_challenge_is_met_by_the_record_and_not_by_the_design(open_page):
    page = open_starter(open_page, "missing-link")
    set_value(page, "domino-7.x", 625)
    state = page.locator("#challenge-state")
    expect(state).to_have_text("Challenge")
    run_to_end(page)
    expect(state).to_have_text("Challenge met!")
    page.press("#scrubber", "Home")
    expect(state).to_have_text("Challenge")
    set_value(page, "domino-7.x", 649)
    run_to_end(page)
    tried = simulate(presets.load("missing-link").with_values({"domino-7.x": 649}))
    expect(page.locator("#rules li").first).to_contain_text(f"{tried.fallen} of 12 fell.")
    expect(page.locator("#rules .tick")).to_have_text(["Not met.", "Met.", "Met.", "Met."])


def test_a_prediction_is_fixed_by_run_and_stays_with_that_run(open_page):
    page = open_starter(open_page, "marble-delivery")
    page.type("#prediction", "It gets stuck")
    page.press("#prediction", "Enter")
    expect(page.locator("#prediction")).not_to_be_editable()
    expect(page.locator("#guidance")).to_contain_text("starts at rest")
    expect(page.locator("#guidance")).not_to_contain_text("stuck")
    table = zipfile.ZipFile(io.BytesIO(downloaded(page, "#download-csv")[1])).read("runs.csv").decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(table)))["prediction"] == "It gets stuck"

    set_value(page, "ramp-3.angle", 20)
    expect(page.locator("#prediction")).to_have_value("")
    page.fill("#prediction", "Sooner")
    set_value(page, "ramp-3.angle", 21)
    expect(page.locator("#prediction")).to_have_value("Sooner")


def test_a_blank_board_has_no_question_or_prediction_and_its_way_back_goes_with_the_first_edit(open_page):
    page = open_starter(open_page, "marble-delivery")
    page.fill("#prediction", "Never run")
    page.click("#open-lessons")
    page.get_by_role("button", name=re.compile("Blank board")).click()
    expect(page.locator("#question")).to_have_text("What will your machine do?")
    expect(page.locator("#challenge")).to_be_hidden()
    expect(page.locator("#prediction")).to_have_value("")
    offer = page.locator("#notices").get_by_role("button", name="Go back")
    expect(offer).to_be_visible()
    bench = Bench(page)
    bench.after(lambda: bench.keys("n", "ArrowRight"))
    assert offer.count() == 0
