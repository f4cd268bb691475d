import sqlite3
from contextlib import closing

from playwright.sync_api import expect

import presets
from dashboard.storage.database import FILE_NAME
from model.designs import buildfile
from tests.browser.harness import Server, downloaded, overflows, serious_accessibility_findings, visit
from tests.browser.workbench_page import ALL_KINDS, Bench, link_to

BLOCKED = """for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, {get() { throw new DOMException('Denied', 'SecurityError'); }})"""


def move_ball(bench, key):
    ball = bench.design.ball
    bench.click(ball.x, ball.y)
    return bench.after(lambda: bench.keys(key))


def listed(bench, which):
    """The designs in one of the dialog's lists, by opening each."""
    designs, entries = [], bench.page.locator(f"#{which}-builds button.open")
    while True:
        expect(bench.page.locator("#whereabouts")).to_have_count(0)  # or the last opening's lists would be counted
        bench.page.click("#open-builds")
        expect(bench.page.locator("#whereabouts")).to_be_visible()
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


def test_work_needs_no_browser_storage_outlasts_the_server_and_warns_while_the_disk_takes_nothing(open_page, tmp_path):
    with Server(data=tmp_path) as first:
        bench = Bench.opened(
            lambda link, **how: open_page(first.sign_in + link, **how), server=first, init_script=BLOCKED
        )
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            edited = move_ball(bench, "ArrowRight")
            expect(bench.page.locator("#storage-warning")).to_contain_text("not being kept")
            bench.page.click("#theme")
            bench.play()
        expect(bench.page.locator("#storage-warning")).to_be_hidden()
        assert edited.ball.x == ALL_KINDS.ball.x + 10
        bench.reload()
        assert bench.design == edited
        bench.page.close()
    with Server(data=tmp_path) as second:
        page = open_page(second.sign_in, server=second)
        assert Bench(page).design == edited
        page.close()


def test_two_tabs_share_a_board_until_one_opens_a_link_from_which_it_can_go_back(open_page, server):
    one = Bench.opened(open_page)
    move_ball(one, "ArrowRight")
    other = Bench(visit(one.page.context, server.url))
    first = move_ball(one, "ArrowUp")
    other.wait_for(lambda design: design == first)
    shared = move_ball(other, "ArrowRight")
    one.wait_for(lambda design: design == shared)

    def follow_link():
        return other.after(lambda: other.page.goto(server.url + "#starter=glide-in-space"))

    assert follow_link() == presets.load("glide-in-space")
    assert other.after(other.page.locator("#notices").get_by_role("button", name="Go back").click) == shared
    follow_link()
    later = move_ball(other, "ArrowUp")
    for bench, design in ((one, shared), (other, later)):
        bench.reload()
        assert bench.design == design
    assert listed(other, "recent") == [later, shared]


def test_saving_keeps_the_run_asks_before_replacing_and_keeps_the_keyboard_in_the_dialog(open_page):
    bench = Bench.opened(open_page)
    page = bench.page

    def save():
        page.click("#open-builds")
        page.fill("#save-name", "<i>Zoë</i>")
        page.dblclick("#save-form button")

    move_ball(bench, "ArrowLeft")
    page.fill("#prediction", "It rolls")
    bench.play()
    save()
    expect(page.locator("#saved-builds")).to_contain_text("<i>Zoë</i>")
    bench.notice.to_have_text("Saved <i>Zoë</i>")
    bench.settle()
    expect(page.locator("#save-clash")).to_be_hidden()
    bench.keys("Escape")
    assert page.evaluate("bench.run !== null") and page.input_value("#prediction") == "It rolls"
    first = bench.design
    assert bench.after(lambda: page.click("#undo")) == ALL_KINDS.replace(name="<i>Zoë</i>")

    save()
    expect(page.locator("#save-rename")).to_be_focused()
    bench.keys("Enter")
    expect(page.locator("#save-name")).to_be_focused()
    bench.keys("B")
    expect(page.locator("#save-name")).to_have_value("B")
    bench.keys("Escape")
    assert listed(bench, "saved") == [first]
    second = move_ball(bench, "ArrowDown")
    save()
    page.click("#save-replace")
    expect(page.locator("#save-clash")).to_be_hidden()
    expect(page.locator("#save-form button")).to_be_focused()
    bench.keys("Backspace", "Escape")
    expect(page.locator("#builds")).to_be_hidden()
    bench.settle()
    assert bench.design == second
    bench.reload()
    assert listed(bench, "saved") == [second]


def test_each_removed_build_has_its_own_way_back_even_after_a_reload(open_page):
    bench = Bench.opened(open_page, size=(320, 640))
    page, saves = bench.page, bench.page.locator("#saved-builds")
    page.click("#open-builds")
    expect(page.locator("#save-name")).to_be_visible()
    with bench.slow_network():
        for name in ("One", "Two", "Three"):
            page.fill("#save-name", name)
            bench.keys("Enter")
    expect(saves.locator("button.open")).to_contain_text(["Three", "Two", "One"])
    saves.get_by_label("Remove Three").dblclick()
    saves.get_by_label("Remove Two").click()
    expect(saves.get_by_label("Undo removing Two")).to_be_focused()
    bench.keys("Enter")
    expect(saves.locator("button.open")).to_have_count(2)
    expect(saves.get_by_label("Undo removing Three")).to_be_visible()
    assert serious_accessibility_findings(page) == [] and not overflows(page)

    bench.reload()
    page.click("#open-builds")
    page.click("#open-removed")
    expect(page.locator("#removed li")).to_contain_text(["Saved build, removed"])
    assert serious_accessibility_findings(page) == []
    page.get_by_label("Bring back Three").click()
    expect(page.locator("#removed")).to_contain_text("There is nothing here.")
    bench.keys("Escape")
    expect(page.locator("#open-removed")).to_be_focused()
    expect(saves.locator("button.open")).to_contain_text(["Three", "Two", "One"])


def test_a_file_or_a_link_carries_the_design_and_a_bad_one_names_its_fault(open_page, server):
    bench = Bench.opened(open_page)
    page = bench.page
    page.click("#open-builds")
    name, content = downloaded(page, "#export-build")
    assert (name, buildfile.loads(content)) == ("chainlab-All-kinds.json", ALL_KINDS)
    page.click("#share-build")
    expect(page.locator("#build-link")).to_have_value(server.url + link_to(ALL_KINDS))
    bench.keys("Escape")

    page.click("#open-lessons")
    starter = bench.after(page.locator("#lessons").get_by_role("button", name="A glide in space").click)
    assert starter == presets.load("glide-in-space")
    bench.keys("Space")
    page.wait_for_function("clock.time > 0")
    expect(page.locator("#lessons")).to_be_hidden()

    assert bench.after(lambda: import_file(bench, content.decode().encode("utf-16"))) == ALL_KINDS
    assert bench.after(page.locator("#notices").get_by_role("button", name="Go back").click) == starter
    assert bench.after(lambda: page.goto(server.url + link_to(ALL_KINDS))) == ALL_KINDS

    import_file(bench, b'{"parts": [{"type": "ramp", "x": 300, "y": 300, "lenght": 50}]}')
    bench.notice.to_contain_text('Ramp 1: there is no field "lenght"')
    import_file(bench, b"{}" + b" " * 2_000_000)
    bench.notice.to_contain_text("over 1 MB")
    import_file(bench, b"\xff\xd8\xff\xe0" + bytes(2_000_000))
    bench.notice.to_contain_text("wrong kind of file. Choose a build file")
    for fragment, cause in {link_to(ALL_KINDS)[:-20]: "cut short", "#starter=nonsense": "no starter"}.items():
        page.goto(server.url + fragment)
        bench.notice.to_contain_text(cause)
    assert bench.design == ALL_KINDS
