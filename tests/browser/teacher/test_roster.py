"""The teacher's list of pupils, beside a pupil's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import give_name, give_pass, note_pass, sign_in
from tests.browser.harness import Server, overflows, serious_accessibility_findings

LIST = "Nom;Prénom\r\nLefèvre;Émile\r\nOkri;<b>Ben\r\nCôté;Anaïs\r\n".encode("cp1252")


@pytest.fixture
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


def test_from_a_class_list_to_deleting_a_pupil(open_page, server):
    teacher = sign_in(open_page(init_script="window.print = () => window.printed = true"), server)
    pupil = open_page(f"?code={server.code}")

    def press(name):
        teacher.get_by_role("button", name=name, exact=True).click()

    press("Pupils and passes")
    press("Add a class list")
    with teacher.expect_file_chooser() as chooser:
        teacher.locator("#choose-list").click()
    chooser.value.set_files({"name": "7B.csv", "mimeType": "text/csv", "buffer": LIST})
    expect(teacher.locator("#list-preview bdi")).to_have_text(["Émile Lefèvre", "<b>Ben Okri", "Anaïs Côté"])
    assert serious_accessibility_findings(teacher) == []
    press("Add 3 pupils")
    press("Print pass cards")
    teacher.wait_for_function("window.printed")
    teacher.emulate_media(media="print")
    assert teacher.locator("body").inner_text() == teacher.locator("#pass-cards").inner_text()
    card = teacher.locator("#pass-cards dl", has_text="Émile").locator("[translate]").inner_text()
    teacher.emulate_media(media="screen")

    give_name(pupil, "emile")
    give_pass(pupil, "Émile Lefèvre", card)
    press("Pass of Émile Lefèvre")
    expect(teacher.locator("#pupil-pass")).to_contain_text(card)
    press("Give a new pass")
    teacher.keyboard.press("Escape")
    pupil.get_by_role("button", name="Carry on as Émile").click()
    pupil.get_by_role("button", name="Ask my teacher").click()
    expect(teacher.locator("#entry-requests strong")).to_have_text(pupil.locator("#entry-request strong").inner_text())
    press("Let in as Émile Lefèvre")
    note_pass(pupil, "Émile Lefèvre").locator("#prediction").fill("My guess")

    press("Rename Anaïs Côté")
    teacher.get_by_label("New name").fill("Emil")
    teacher.keyboard.press("Enter")
    press("Merge into Emil")
    teacher.get_by_label("The other entry").select_option(label="Émile Lefèvre")
    press("Merge for good")
    expect(note_pass(pupil, "Emil").locator("#prediction")).to_have_value("My guess")

    teacher.set_viewport_size({"width": 320, "height": 640})
    expect(teacher.locator("#roster-title")).to_have_text("2 pupils in My class")
    assert serious_accessibility_findings(teacher) == [] and not overflows(teacher)
    press("Delete Emil")
    press("Delete for good")
    expect(teacher.locator("#roster-title")).to_be_focused()
    expect(pupil.locator("#join-form")).to_be_visible()
    assert "Emil" not in pupil.content() and "My guess" not in pupil.content()
