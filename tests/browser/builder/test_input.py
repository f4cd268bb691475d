"""What a pupil does on the board arrives, whatever has the focus, however slow the network or small the screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

import presets
from model.simulate import simulate
from tests.browser import harness
from tests.browser.workbench_page import ALL_KINDS, Bench

WHEEL, RAMP = (560, 330), (300, 260)
LOOK_AT = """nodes => nodes.filter(node => node.offsetWidth).map(node => ({
    ...node.getBoundingClientRect().toJSON(),
    text: node.textContent,
    size: parseFloat(getComputedStyle(node).fontSize),
    cut: node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1,
}))"""


def wait_until_playing(page):
    page.wait_for_function("clock.playing && clock.time > 0")


def test_space_runs_and_ctrl_z_undoes_wherever_a_click_left_the_focus(open_page):
    bench = Bench.opened(open_page)
    page = bench.page
    bench.after(lambda: bench.drag(bench.at(*WHEEL), bench.at(600, 300)))
    moved = bench.after(lambda: bench.drag(bench.at(*RAMP), bench.at(320, 240)))
    for left_on in ("#parts-tab", "#parts-list input >> nth=0", "#measurements-tab", "#theme", "#more", "#snap"):
        page.click(left_on)
        undone = bench.after(lambda: bench.keys("Control+z"))
        assert bench.after(lambda: bench.keys("Control+y")) == moved != undone
    page.click("#prediction")
    bench.keys("Space", "Control+z")
    bench.settle()
    assert (bench.design, page.evaluate("bench.run")) == (moved, None)

    bench.after(lambda: page.click("#undo"))
    bench.keys("Space")
    wait_until_playing(page)
    assert bench.design == undone

    page.click("#redo")
    bench.keys("Shift+Tab")
    bench.settle()
    assert bench.after(lambda: bench.keys("Space")) == undone
    assert page.evaluate("bench.run") is None

    page.click("#open-lessons")
    page.locator("#lessons").get_by_role("button", name="Pass it along").click()
    bench.notice.to_contain_text("Opened “Pass it along”")
    bench.keys("Space")
    wait_until_playing(page)
    page.click("#open-lessons")
    bench.keys("Escape", "Space")
    page.wait_for_function("!clock.playing")
    expect(page.locator("#lessons")).to_be_hidden()


def test_keys_in_a_widget_or_behind_a_dialog_are_not_the_boards(open_page):
    bench = Bench.opened(open_page)
    page = bench.page
    moved = bench.after(lambda: bench.drag(bench.at(*WHEEL), bench.at(600, 300)))
    page.mouse.dblclick(*bench.at(*RAMP))
    expect(page.locator("#editor-title")).to_have_text("Ramp 1")
    page.evaluate("""() => {
        const widget = document.querySelector('#viewer').appendChild(document.createElement('div'));
        widget.attachShadow({mode: 'open'}).append(Object.assign(document.createElement('input'), {id: 'inner'}));
    }""")
    page.click("#inner")
    bench.keys("a", "b", "Backspace", "Space", "ArrowLeft", "0")
    expect(page.locator("#inner")).to_have_value("a0 ")
    bench.keys("Control+z")
    bench.tool("keys")
    page.evaluate("document.activeElement.blur()")
    bench.keys("Backspace", "Control+z")
    bench.settle()
    assert (bench.design, page.evaluate("bench.run")) == (moved, None)


@pytest.mark.usefixtures("pixels")
def test_on_a_slow_network_all_that_was_done_is_done_in_order(open_page):
    bench = Bench.opened(open_page)
    page, home = bench.page, bench.at(0, 0)

    def played_from():
        wait_until_playing(page)
        return page.evaluate("[bench.run.tracks[0].x[0], bench.run.tracks[0].y[0]]")

    with bench.slow_network():
        bench.drag(bench.at(150, 130), bench.at(400, 100))
        bench.drag(bench.at(400, 100), bench.at(450, 60))
        bench.keys("ArrowRight", "ArrowRight")
        page.click("#run")
    assert (played_from(), bench.at(0, 0)) == ([470, 60], home)

    page.click("#scrubber")
    page.click("#values")
    bench.field("ball.x").fill("200")
    with bench.slow_network():
        bench.apply()
        page.focus("#stage")
        bench.keys("ArrowRight")
        page.click("#run")
    page.wait_for_function("bench.scene.things[0].x === 210")
    assert played_from() == [210, 60]
    page.click("#editor-close")

    page.click("#reset")
    with bench.slow_network():
        page.click("#run")
        page.click("#reset")
    bench.settle()
    assert page.evaluate("[bench.run, clock.playing]") == [None, False]

    page.evaluate("clock.watch(['playing'], ({playing}) => window.hasPlayed ||= playing)")
    with bench.slow_network():
        page.click("#run")
        bench.drag(bench.at(*WHEEL), bench.at(600, 330), release=False)
    page.wait_for_function("bench.run")
    assert bench.after(page.mouse.up).find("wheel-1").x == 600
    assert page.evaluate("[bench.run, hasPlayed]") == [None, False]

    with bench.slow_network():
        for kind, x in (("Wheel", 420), ("Ball", 620)):
            bench.choose(kind)
            page.mouse.click(*bench.at(x, 120))
            bench.drag(bench.at(x, 120), bench.at(x + 30, 470))
        bench.keys("Delete")
        page.mouse.click(*bench.at(*RAMP))
    bench.settle()
    added = {thing.id: (thing.x, thing.y) for thing in bench.design.things[len(ALL_KINDS.things) :]}
    assert (added, page.evaluate("bench.selection")) == ({"wheel-2": (450, 470)}, ["ramp-1"])


def test_playback_goes_on_through_a_reconnection_and_a_reload_brings_the_run_back(open_page):
    bench = Bench.opened(open_page, presets.load("grand-machine"))
    page = bench.page

    def lose_connection():
        page.evaluate("""() => {
            const {send} = WebSocket.prototype;
            WebSocket.prototype.send = function () {
                [WebSocket.prototype.send, this.send] = [send, () => {}];
                this.close();
            };
            import('#dashboard/ui/connection/outbox.js').then(({settled}) => settled());
        }""")
        page.wait_for_selector("html[data-connection=offline]", state="attached")

    page.fill("#prediction", "All of it falls")
    page.select_option("#pace", "0.25")
    bench.click(*bench.page.evaluate("[bench.things[0].x, bench.things[0].y]"))
    bench.play()
    page.wait_for_function("bench.story")
    page.evaluate("""() => {
        window.changes = 0;
        bench.watch(['run', 'story', 'selection'], () => changes++);
        clock.watch(['playing'], () => changes += clock.time < clock.duration);
        changes = 0;
    }""")
    lose_connection()
    harness.wait_until_connected(page)
    board = page.evaluate_handle(
        "import('#dashboard/ui/connection/components.js').then(({modelOf}) => modelOf('board'))"
    )
    page.wait_for_function("board => board.story.byteLength", arg=board)
    bench.settle()
    assert page.evaluate("changes") == 0

    bench.reload()
    page.wait_for_function("bench.run && bench.story")
    expect(page.locator("#prediction")).to_have_value("All of it falls")
    expect(page.locator("#prediction")).not_to_be_editable()

    lose_connection()
    page.click("#reset")
    harness.wait_until_connected(page)
    expect(page.locator("#prediction")).to_be_editable()
    assert page.evaluate("bench.run") is None


@pytest.mark.parametrize("width", [390, 320])
def test_on_a_phone_a_finger_takes_the_part_under_it_and_all_can_be_read(open_page, width):
    design = presets.load("pass-it-along")
    bench = Bench.opened(open_page, design, size=(width, 800), has_touch=True, is_mobile=True)
    page = bench.page

    def middle(number):
        tile = design.find(f"domino-{number}")
        return bench.at(tile.x, tile.y - tile.height / 2)

    for number in (3, 4, 5, 6):
        bench.touch([middle(number)])
        assert page.evaluate("bench.selection") == [f"domino-{number}"]
    expect(page.locator("#editor")).to_be_hidden()
    x, y = middle(7)
    raised = bench.after(lambda: bench.touch([(x, y), (x, y - 20), (x, y - 40)]))
    assert [new.id for old, new in zip(design.things, raised.things, strict=True) if new != old] == ["domino-7"]
    bench.after(lambda: page.tap("#undo"))
    bench.tool("tool-scale")
    bench.settle()
    x, y = bench.handle("scale", "1,0")
    widened = bench.after(lambda: bench.touch([(x, y), (x + 9, y), (x + 2, y)]))
    assert widened.find("domino-7").width > design.find("domino-7").width
    bench.after(lambda: page.tap("#undo"))

    labels = page.locator(".tool span").evaluate_all(LOOK_AT)
    assert min(label["size"] for label in labels) >= 11.5 and not harness.overflows(page)
    for one, other in combinations(labels, 2):
        assert one["top"] != other["top"] or one["right"] + 3 <= other["left"], (one["text"], other["text"])
    assert min(tool["width"] for tool in page.locator(".tool").evaluate_all(LOOK_AT)) >= 44

    assert not page.locator(".masthead [role=tablist]").evaluate_all(LOOK_AT)[0]["cut"]

    bench.play()
    page.press("#scrubber", "End")
    page.locator("#log").scroll_into_view_if_needed()
    expect(page.locator("#log")).to_contain_text(f"{simulate(design).events[-1].t:.3f}")
    cells = page.locator("#log :is(th, td)").evaluate_all(LOOK_AT)
    assert [cell["text"] for cell in cells if cell["cut"]] == []
    assert page.locator("#log").evaluate("it => it.scrollWidth <= it.clientWidth")
    (card,), (table,) = (page.locator(selector).evaluate_all(LOOK_AT) for selector in (".drawer", "#exact"))
    assert card["left"] < table["left"] and table["right"] < card["right"] and table["bottom"] < card["bottom"]
