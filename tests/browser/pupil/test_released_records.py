"""A browser and a class database, as a release left them after one lesson, on today's page."""

import shutil

import pytest
from playwright.sync_api import expect

from learning.carts import trials
from learning.traces import tracefile
from tests.browser.builder.test_saved_builds import listed
from tests.browser.classroom import carry_on, note_pass, pass_on
from tests.browser.evidence_page import rows
from tests.browser.harness import Server, downloaded, settle
from tests.browser.workbench_page import Bench
from tests.released import FOLDER, assert_holds, of_design, of_trace, of_trial, stored

BROWSER, READ = stored("browser-1.json"), stored("read-1.json")
RESTORE = """async ({localStorage: settings, indexedDB: databases}) => {
    const done = request => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    localStorage.clear();
    Object.assign(localStorage, settings);
    for (const [name, {version, records}] of Object.entries(databases)) {
        await done(indexedDB.deleteDatabase(name));
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
            const store = request.result.createObjectStore('records');
            for (const [key, record] of records) store.put(record, key);
        };
        (await done(request)).close();
    }
}"""
HOLDS_WORK = "(await import('#dashboard/pupil/browser_import/databases.js')).holdsWork('')"


def restored(open_page, server, browser=BROWSER):
    page = open_page(server=server)
    page.route(
        "**/blank", lambda route: route.fulfill(content_type="text/html", body='<link rel="icon" href="data:,">')
    )
    page.goto(server.url + "blank")
    page.evaluate(RESTORE, browser)
    page.goto(server.url)
    return page


def wait_until_moved(page):
    page.wait_for_selector("#run:enabled", state="attached")
    settle(page)
    expect(page.locator("#moving")).to_be_hidden()


def exported_traces(page, count):
    page.click("#comparison-tab")
    expect(rows(page)).to_have_count(count)
    expect(page.locator("#traces-problem")).to_be_empty()
    return downloaded(page, "#export-traces")[1]


def assert_desk_is_whole(bench, desk):
    found = {"open": of_design(bench.design)}
    found["traces"] = [of_trace(trace) for trace in tracefile.loads(exported_traces(bench.page, len(desk["traces"])))]
    found |= {which: [of_design(design) for design in listed(bench, which)] for which in ("recent", "saved")}
    assert_holds(found, desk | {"recent": [desk["open"], *desk["recent"]]})  # What is open is a notebook too.


@pytest.fixture
def classroom(tmp_path):
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / "classes.sqlite")
    with Server("--classroom", data=tmp_path) as running:
        yield running
        assert "Traceback" not in running.output, running.output


def test_both_pupils_of_a_shared_device_find_all_their_work(open_page, classroom):
    page, (first, _) = restored(open_page, classroom), READ["pupils"].values()
    bench = Bench(carry_on(page, first["name"]))
    wait_until_moved(page)
    page.click("#comparison-tab")
    page.check("#show-all")
    page.click("#open-report")
    (report,) = (record for (shelf, _), record in BROWSER["indexedDB"]["chainlab"]["records"] if shelf == "reports")
    expect(page.locator("#report [name=conclusion]")).to_have_value(report["conclusion"])
    bench.keys("Escape")
    assert_desk_is_whole(bench, READ["desks"]["chainlab"])

    page.click("#carts-tab")
    assert_holds([of_trial(trial) for trial in trials.loads(downloaded(page, "#cart-export")[1])], READ["trials"])

    page.click("#open-my-work-from-carts")
    own = [f"Receipt {sent['id']}" for sent in READ["hand_ins"] if sent["pupil_id"] == first["id"]]
    expect(receipts := page.locator("#my-work .receipt summary")).to_have_count(len(own))
    assert sorted(it.partition(" ·")[0] for it in receipts.all_inner_texts()) == own
    bench.keys("Escape")

    pass_on(page)
    expect(page.locator("#join-known .muted").first).to_have_text("My class")
    page.get_by_label("Your name").fill("Pupil B")
    expect(page.locator("#join-desk")).to_be_hidden()  # Nobody else can claim the work of a pupil who is in a class.
    carry_on(page, "Pupil B")
    wait_until_moved(page)
    page.click("#builder-tab")
    (second,) = READ["desks"].keys() - {"chainlab"}
    assert_desk_is_whole(Bench(page), READ["desks"][second])
    page.close()


def test_work_that_a_release_kept_without_a_name_is_found_and_given_to_nobody(open_page, classroom):
    page = restored(open_page, classroom, BROWSER | {"localStorage": {}})
    page.get_by_text("Work left without a name").click()
    expect(rows(page)).to_have_count(0)
    page.get_by_role("button", name="Mine is older work").click()
    note_pass(page, "Join class")
    page.click("#comparison-tab")
    expect(rows(page)).to_have_count(len(READ["desks"]["chainlab"]["traces"]))
    page.close()


def test_on_ones_own_computer_it_moves_in_once_and_is_then_there_in_any_browser(open_page, server):
    desk = READ["desks"]["chainlab"]
    page = restored(open_page, server, BROWSER | {"localStorage": {}})
    wait_until_moved(page)
    assert not page.evaluate(f"async () => {HOLDS_WORK}")
    for shown in (page, open_page()):
        bench = Bench(shown)
        bench.wait_for(lambda design: design.name == desk["open"]["name"])
        assert_desk_is_whole(bench, desk)
