import pytest
from playwright.sync_api import expect

import presets
from model import buildfile
from tests.browser.evidence_page import downloaded
from tests.browser.harness import Server, visit
from tests.browser.workbench_page import ALL_KINDS, Bench, link_to

BLOCKED = """for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, {get() { throw new DOMException('Denied', 'SecurityError'); }})"""
FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('Full', 'QuotaExceededError'); }"


def move_ball(bench, key):
    """One edit, stored."""
    bench.page.focus("#stage")
    bench.page.evaluate("bench.set({selected: 'ball'})")
    design = bench.after(lambda: bench.keys(key))
    bench.page.evaluate("import('./assets/builds/autosave.js').then(autosave => autosave.saved())")
    return design


def listed(bench, which):
    """The designs in one of the dialog's lists, by opening each."""
    designs, entries = [], bench.page.locator(f"#{which}-builds button.open")
    while True:
        bench.page.click("#open-builds")
        expect(bench.page.locator("#builds")).not_to_have_attribute("aria-busy", "true")
        if len(designs) == entries.count():
            bench.keys("Escape")
            return designs
        entries.nth(len(designs)).click()
        expect(bench.page.locator("#builds")).to_be_hidden()
        designs.append(bench.design)


def import_file(bench, content):
    if not bench.page.is_visible("#builds"):
        bench.page.click("#open-builds")
    with bench.page.expect_file_chooser() as waiting:
        bench.page.click("#import-build")
    waiting.value.set_files({"name": "build.json", "mimeType": "application/json", "buffer": content})


def test_the_design_survives_a_reload_and_a_server_restart(open_page):
    with Server() as first:
        bench = Bench.opened(open_page, server=first)
        edited = move_ball(bench, "ArrowRight")
        bench.reload()
        assert bench.design == edited
        context = bench.page.context
        bench.page.close()
    with Server(port=first.port) as second:
        page = visit(context, second.url)
        assert Bench(page).design == edited
        page.close()


def test_two_tabs_do_not_overwrite_each_other(open_page, server):
    one = Bench.opened(open_page)
    move_ball(one, "ArrowRight")
    other = Bench(visit(one.page.context, server.url))
    designs = [move_ball(one, "ArrowUp"), move_ball(other, "ArrowDown")]
    for bench, design in zip((one, other), designs, strict=True):
        bench.reload()
        assert bench.design == design
    assert set(listed(one, "recent")) == set(designs)


def test_opening_a_link_can_be_undone_and_the_work_before_it_outlives_a_reload(open_page, server):
    bench = Bench.opened(open_page)
    work = move_ball(bench, "ArrowRight")
    linked = Bench(visit(bench.page.context, server.url + "#starter=glide-in-space"))
    linked.wait_for(lambda design: design == presets.load("glide-in-space"))
    assert linked.after(linked.page.locator("#notices button").click) == work
    linked.after(lambda: linked.page.click("#redo"))
    later = move_ball(linked, "ArrowUp")
    linked.reload()
    assert linked.design == later
    assert listed(linked, "recent") == [later, work]


def test_a_named_save_is_overwritten_only_when_asked_and_its_removal_can_be_undone(open_page):
    def save():
        page.click("#open-builds")
        page.fill("#save-name", "<i>Zoë</i>")
        page.click("#save-form button")

    bench = Bench.opened(open_page)
    page = bench.page
    save()
    expect(page.locator("#saved-builds")).to_contain_text("<i>Zoë</i>")
    bench.keys("Escape")
    first = bench.design
    move_ball(bench, "ArrowRight")
    save()
    expect(page.locator("#save-clash")).to_be_visible()
    bench.keys("Escape")
    assert listed(bench, "saved") == [first]
    second = move_ball(bench, "ArrowDown")
    save()
    page.click("#save-replace")
    expect(page.locator("#save-clash")).to_be_hidden()
    bench.settle()
    expect(page.locator("#builds")).not_to_have_attribute("aria-busy", "true")
    page.locator("#saved-builds").get_by_label("Remove").click()
    page.locator("#saved-builds").get_by_text("Undo").click()
    expect(page.locator("#saved-builds button.open")).to_have_count(1)
    bench.reload()
    assert listed(bench, "saved") == [second]


def test_a_file_and_a_link_carry_the_design_to_another_browser(open_page):
    bench = Bench.opened(open_page)
    bench.page.click("#open-builds")
    name, content = downloaded(bench.page, "#export-build")
    assert (name, buildfile.loads(content)) == ("chainlab-All-kinds.json", ALL_KINDS)
    bench.page.click("#share-build")
    expect(bench.page.locator("#build-link")).to_be_visible()

    other = Bench(open_page())
    before = other.design
    assert other.after(lambda: import_file(other, content.decode().encode("utf-16"))) == ALL_KINDS
    assert other.after(lambda: other.page.click("#undo")) == before
    assert other.after(lambda: other.page.goto(bench.page.input_value("#build-link"))) == ALL_KINDS


def test_a_bad_file_or_link_names_its_fault_and_leaves_the_design_alone(open_page, server):
    bench = Bench.opened(open_page)
    import_file(bench, b'{"parts": [{"type": "ramp", "x": 300, "y": 300, "lenght": 50}]}')
    bench.notice.to_contain_text('Ramp 1: there is no field "lenght"')
    import_file(bench, b"{}" + b" " * 2_000_000)
    bench.notice.to_contain_text("over 1 MB")
    import_file(bench, b"\xff\xd8\xff\xe0" + bytes(2_000_000))
    bench.notice.to_contain_text("seems to be a picture")
    for fragment, cause in {link_to(ALL_KINDS)[:-20]: "cut short", "#starter=nonsense": "no starter"}.items():
        bench.page.goto(server.url + fragment)
        bench.notice.to_contain_text(cause)
    assert bench.design == ALL_KINDS


@pytest.mark.parametrize(("script", "cause"), [(BLOCKED, "is blocked"), (FULL, "is full")], ids=["blocked", "full"])
def test_storage_that_fails_is_reported_and_the_app_still_works(open_page, script, cause):
    bench = Bench.opened(open_page, init_script=script)
    expect(bench.page.locator("#storage-warning")).to_contain_text(cause)
    assert move_ball(bench, "ArrowRight").ball.x == ALL_KINDS.ball.x + 10
    bench.page.click("#theme")
    bench.play()
