import csv
import json

from playwright.sync_api import expect

from tests.browser.cart_page import LAB, box, button, expect_inputs
from tests.released import FOLDER

STORED = FOLDER / "cart-trials-1.json"
SHELF = "import('./assets/shell/shelf.js').then(({ shelf }) => shelf('cart-trials'))"


def rows(page):
    return page.locator("#cart-trials tbody tr")


def keep(page, prediction=""):
    count = rows(page).count()
    page.get_by_label("Your prediction").fill(prediction)
    button(page, "Keep this trial").click()
    expect(rows(page)).to_have_count(count + 1)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def import_file(page, file):
    with page.expect_file_chooser() as chooser:
        button(page, "Import trials").click()
    chooser.value.set_files(file)


def test_trials_are_kept_compared_and_exported(open_page):
    page = open_page(LAB)
    keep(page, '<b>x</b> Zoë, "B" 小车')
    expect(page.get_by_label("Your prediction")).to_have_value("")
    box(page, "Restitution").fill("1")  # no Enter: leaving the box must be enough
    keep(page, "=1+1")
    rows(page).last.get_by_role("textbox").fill("-5 degrees")
    with downloaded(page, "Download CSV").open(encoding="utf-8-sig", newline="") as file:
        exported = [(row["label"], row["prediction"], row["velocity_a_after_m_per_s"]) for row in csv.DictReader(file)]
    assert exported == [("Trial 1", '<b>x</b> Zoë, "B" 小车', "-0.5"), ("'-5 degrees", "'=1+1", "-2")]

    page.reload()
    expect(rows(page).locator(".words")).to_have_text(['<b>x</b> Zoë, "B" 小车', "=1+1"])
    expect(rows(page).last.get_by_role("textbox")).to_have_value("-5 degrees")
    expect(rows(page).locator("u")).to_have_text(["1 (changed)"])
    button(page, "Put these values in the lab").last.click()
    expect_inputs(page, ("2", "3", "4", "-1", "1"))
    page.locator("#carts").get_by_label("semicolons").check()
    assert ";0,5;true;-0,5;2;" in downloaded(page, "Download CSV").read_text(encoding="utf-8-sig")

    button(page, "Remove this trial").first.click()
    expect(rows(page)).to_have_count(1)
    page.locator("#notices").get_by_role("button", name="Undo").click()
    expect(rows(page).locator(".words")).to_have_text(['<b>x</b> Zoë, "B" 小车', "=1+1"])


def test_a_file_of_trials_opens_elsewhere_without_duplicates(open_page, tmp_path):
    page = open_page(LAB)
    import_file(page, STORED)
    expect(rows(page).first.locator(".result")).to_have_text(["−1", "+1.5", "+5", "7.5"])
    keep(page)
    exported = downloaded(page, "Export trials")
    assert json.loads(exported.read_bytes())["trials"][:3] == json.loads(STORED.read_bytes())["trials"]

    page = open_page(LAB)
    import_file(page, STORED)
    expect(rows(page)).to_have_count(3)
    import_file(page, exported)
    expect(page.locator("#notices")).to_contain_text("Trials added: 1. Already here: 3.")
    newer = tmp_path / "newer.json"
    newer.write_text('{"format": "cart-trials", "version": 2}')
    import_file(page, newer)
    expect(page.locator("#notices")).to_contain_text("newer chainlab")
    expect(rows(page)).to_have_count(4)


def test_a_newer_stored_trial_is_left_untouched_and_hides_no_other(open_page):
    page = open_page(LAB)
    newer = {"id": "n", "keptAt": 1, "record": {"format": "cart-trial", "version": 2}}
    page.evaluate(f"(entry) => {SHELF}.then((trials) => trials.put(entry))", newer)
    page.reload()
    expect(rows(page)).to_contain_text("newer chainlab")
    keep(page)
    assert len(json.loads(downloaded(page, "Export trials").read_bytes())["trials"]) == 1
    assert page.evaluate(f"{SHELF}.then((trials) => trials.get('n'))") == newer


def test_a_full_shelf_refuses_another_trial_and_keeps_the_prediction(open_page, tmp_path):
    content = json.loads(STORED.read_bytes())
    content["trials"] = [content["trials"][0] | {"id": str(number)} for number in range(200)]
    (tmp_path / "full.json").write_text(json.dumps(content))
    page = open_page(LAB)
    import_file(page, tmp_path / "full.json")
    expect(rows(page)).to_have_count(200)
    page.get_by_label("Your prediction").fill("One more")
    button(page, "Keep this trial").click()
    expect(page.locator("#notices")).to_contain_text("room for 200")
    expect(page.get_by_label("Your prediction")).to_have_value("One more")


def test_with_storage_blocked_a_trial_can_still_be_exported(open_page):
    page = open_page(LAB, init_script="indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    keep(page, "Still here")
    expect(page.locator("#cart-trials .error")).to_contain_text("storage is blocked")
    assert json.loads(downloaded(page, "Export trials").read_bytes())["trials"][0]["prediction"] == "Still here"
