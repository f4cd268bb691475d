import pytest
from playwright.sync_api import expect

from learning.comparing.comparison import contrast, outcome_cells
from learning.traces import tracefile
from learning.traces.trace import Trace
from learning.words import wording
from model.simulate import simulate
from tests.browser.evidence_page import (
    import_file,
    keep,
    keep_two,
    labels,
    open_starter,
    rows,
    run_to_end,
    set_value,
    wait_for_board,
)
from tests.browser.harness import DESKTOP, PHONE, TABLET, downloaded, overflows, serious_accessibility_findings, settle
from tests.browser.workbench_page import Bench
from tests.dashboard.analysis.compare.scenes import MARBLE, marble, marble_file
from tests.learning.scenes import AWKWARD_LABELS, every_kind

TRAILS = "import('#dashboard/builder/board/layers.js').then(({layers}) => layers.trails.map(trail => %s))"
IS_WHOLE = "node => node.scrollWidth <= node.clientWidth + 1 && node.scrollHeight <= node.clientHeight + 1"


def trail_labels(page):
    settle(page)
    return page.evaluate(TRAILS % "trail.label")


def legend(page):
    return page.locator("#legend li:visible")


@pytest.mark.usefixtures("pixels")
def test_two_kept_runs_explain_themselves_and_the_base_is_remembered(open_page):
    page = open_starter(open_page, MARBLE)
    page.fill("#prediction", "It arrives")
    keep_two(page, "ramp-3.angle", 30)
    first, second = marble(), marble(30)
    assert labels(page) == ["Marble delivery", "Ramp 3 angle, 15° → 30°"]
    expect(page.locator("#traces .predicted")).to_have_text(["Predicted: It arrives", ""])
    expect(page.locator("#traces [data-heading]")).to_have_text([*outcome_cells(first), *outcome_cells(second)])
    expect(page.locator("#contrast-list .fair")).to_be_visible()
    expect(page.locator(".logs tbody tr")).to_have_count(len(first.events) + len(second.events))
    expect(page.locator("#marks .parting")).to_have_count(1)
    expect(page.locator("#speed-chart .chart-mark")).to_have_count(1)

    page.click("#contrast-list button")
    expect(page.locator("#readout-time")).to_have_text(wording.seconds(contrast(first, second).diverges_at))
    expect(page.locator("#stage")).to_be_in_viewport()

    exported = tracefile.loads(downloaded(page, "#export-traces")[1])
    assert [trace.run.ball.x.tolist() for trace in exported] == [first.ball.x.tolist(), second.ball.x.tolist()]

    page.select_option("#baseline", index=1)
    expect(page.locator("#contrast-list ul")).to_have_text("Ramp 3 angle, 30° → 15°")
    page.reload()
    expect(page.locator("#contrast-list ul")).to_have_text("Ramp 3 angle, 30° → 15°")
    expect(legend(page)).to_have_text(["1. Ramp 3 angle, 15° → 30°", "2. Marble delivery"])

    rows(page).first.locator(".restore").click()
    expect(page.locator("#guidance-state")).to_have_text("Not run yet")
    run_to_end(page)
    expect(page.locator("#readout-goal")).to_contain_text(wording.seconds(first.goal_time))


def test_the_run_before_is_a_ghost_and_can_still_be_kept(open_page):
    page = open_starter(open_page, MARBLE)
    page.fill("#prediction", "First guess")
    run_to_end(page)
    expect(page.locator("#legend")).to_be_hidden()
    set_value(page, "ramp-3.angle", 30)
    run_to_end(page)
    page.click("#reset")
    run_to_end(page)
    expect(legend(page)).to_have_text(["The run before", "Since then: Ramp 3 angle, 15° → 30°"])
    assert "Run before" in trail_labels(page)

    page.reload()
    expect(legend(page)).to_have_text(["The run before", "Since then: Ramp 3 angle, 15° → 30°"])
    assert "Run before" in trail_labels(page)
    keep(page)
    expect(legend(page).first).to_have_text("1. Ramp 3 angle, 15° → 30°")
    page.get_by_role("button", name="Keep the run before too").click()
    page.click("#open-comparison")
    expect(page.locator("#traces .predicted")).to_have_text(["Predicted: First guess", ""])

    page.click("#open-lessons")
    page.locator("#lessons .cards button", has_text="Pass it along").click()
    expect(page.locator("#legend")).to_be_hidden()
    assert trail_labels(page) == [] and rows(page).count() == 2


def test_double_clicks_count_once_and_what_is_renamed_or_removed_is_not_lost(open_page):
    page = open_starter(open_page, MARBLE)
    import_file(page, marble_file("AB"))
    expect(rows(page)).to_have_count(2)
    run_to_end(page)
    page.dblclick("#keep")
    assert labels(page) == ["A", "B", "Marble delivery"]

    rows(page).first.locator(".label").fill("Gentle")
    page.keyboard.press("Enter")
    rows(page).last.get_by_role("checkbox").uncheck()
    expect(legend(page)).to_have_text(["1. Gentle", "2. B"])
    assert "1. Gentle" in trail_labels(page)
    import_file(page, marble_file("AB"))
    expect(page.locator("#notices")).to_contain_text("Imported 0 runs. 2 already here.")
    import_file(page, b"t,x\n0,1\n1,2\n", "theirs.json")
    expect(page.locator("#notices")).to_contain_text("theirs.json")

    rows(page).first.locator(".remove").dblclick(delay=150)
    assert labels(page) == ["B", "Marble delivery"]
    page.click("#undo-removal")
    expect(legend(page)).to_have_text(["1. Gentle", "2. B"])
    rows(page).first.locator(".remove").press("Enter")
    expect(page.locator("#undo-removal")).to_be_focused()
    page.keyboard.press("Enter")
    expect(rows(page).first.get_by_role("checkbox")).to_be_focused()

    for left in (2, 1):
        rows(page).first.locator(".remove").click()
        expect(rows(page)).to_have_count(left)
    page.click("#removed-traces")
    page.locator("#removed li", has_text="Gentle").get_by_role("button").click()
    assert labels(page) == ["Gentle", "Marble delivery"]


def test_awkward_labels_stay_text_and_the_report_opens_in_a_tab(open_page):
    page = open_starter(open_page, MARBLE)
    import_file(page, marble_file(AWKWARD_LABELS))
    page.check("#show-all")
    expect(page.locator("#contrast-list > li")).to_have_count(4)
    assert labels(page) == AWKWARD_LABELS
    assert "x" not in page.locator("b").all_text_contents()

    page.click("#open-report")
    page.fill("#report [name=author]", "Ada")
    page.fill("#report [name=conclusion]", "<b>x</b> 斜坡")
    name, saved = downloaded(page, "#save-report")
    assert name.endswith(".html") and "&lt;b&gt;x&lt;/b&gt; 斜坡" in saved.decode()
    page.reload()
    page.click("#open-report")
    expect(page.locator("#report [name=author]")).to_have_value("Ada")
    # A pop-up blocker lets a tab through only in the click itself.
    page.evaluate("() => { const plain = open; window.open = () => window.event?.type === 'submit' && plain() }")
    with page.expect_popup() as opening:
        page.dblclick("#print-report")
    expect(opening.value.locator(".predictions bdi")).to_have_text(AWKWARD_LABELS)
    expect(opening.value.locator("main")).to_contain_text("<b>x</b> 斜坡")
    assert len(page.context.pages) == 2


def test_the_next_person_does_not_see_the_last_ones_report(open_page, server):
    page = open_starter(open_page, MARBLE)
    for person in ("Ada", "Bo"):
        import_file(page, marble_file("A"))
        page.click("#open-report")
        for field in ("author", "conclusion"):
            expect(page.locator(f"#report [name={field}]")).to_have_value("")
            page.fill(f"#report [name={field}]", person)
        downloaded(page, "#save-report")
        owner = server.data / "owner.txt"
        owner.write_text(owner.read_text() + person)
        page.reload()


def test_thirty_traces_show_details_for_the_one_brought_forward(open_page):
    page = open_starter(open_page, MARBLE)
    import_file(page, marble_file([f"Team {number}" for number in range(1, 31)]))
    page.check("#show-all")
    expect(legend(page)).to_have_text(["30 runs shown"])
    assert len(trail_labels(page)) == 30
    expect(page.locator("#marks .parting")).to_have_count(0)
    rows(page).nth(6).locator(".pick").click()
    expect(legend(page)).to_have_text(["7. Team 7"])
    expect(page.locator("#marks .parting")).to_have_count(1)
    for button, named in (
        ("next", "8. Team 8"),
        ("all", "30 runs shown"),
        ("previous", "30. Team 30"),
        ("next", "1. Team 1"),
    ):
        page.click(f"#pick-{button}")
        expect(legend(page)).to_have_text([named])


def test_names_are_whole_and_in_order_and_the_comparison_fits_and_is_accessible(open_page):
    page = open_starter(open_page, MARBLE)
    names = ["W" * 79 + "1", "W" * 79 + "2", "מדרון תלול!"]
    import_file(page, marble_file(names))
    expect(legend(page)).to_have_text([f"{number}. {name}" for number, name in enumerate(names, 1)])
    for name in (page.locator(".label").last, page.locator("#legend bdi").last, page.locator(".predicted bdi").last):
        expect(name).to_have_css("direction", "rtl")
    for (width, height), theme in ((DESKTOP, "light"), (TABLET, None), (PHONE, "dark"), ((320, 640), None)):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=theme)
        settle(page)
        shown = page.locator("#traces .label, #legend span, #comparison .trace-title span")
        assert shown.evaluate_all(f"nodes => nodes.map({IS_WHOLE})") == [True] * 12
        assert not overflows(page)
        if theme:
            assert serious_accessibility_findings(page) == []


def test_other_runs_are_drawn_in_3d(open_page, webgl_browser):
    page = open_page(browser=webgl_browser)
    wait_for_board(page)
    import_file(page, marble_file(["Shallow"]))
    expect(legend(page)).to_have_text(["1. Shallow"])
    inked = """id => {
        const canvas = document.getElementById(id);
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.some(Boolean) && canvas.toDataURL();
    }"""
    flat = {name: page.wait_for_function(inked, arg=name).json_value() for name in ("trails", "ghost-parts")}
    Bench(page).show_3d()
    for name, picture in flat.items():
        page.wait_for_function(f"([id, flat]) => ![false, flat].includes(({inked})(id))", arg=[name, picture])


def test_ghosts_and_charts_follow_the_selected_part_of_a_machine_without_a_ball(open_page):
    heavier = every_kind().with_values({"pulley-1.right_mass": 2})
    page = Bench.opened(open_page, every_kind()).page
    import_file(page, tracefile.dumps(Trace(simulate(it), "Run") for it in (every_kind(), heavier)).encode())
    expect(page.locator("#contrast-list > li")).to_contain_text("at Pulley 1.")
    page.click("#parts-tab")
    page.click("#parts-list [data-part=pulley-1]")
    settle(page)
    # a = g (m₂ − m₁) / (m₁ + m₂), a little lessened by damping, and the 30th sample is at 0.5 s.
    travels = page.evaluate(TRAILS % "trail.travel?.[30]")
    assert travels == pytest.approx([500 / 11 * 0.125, 500 / 3 * 0.125], rel=0.01)
    page.press("#scrubber", "End")
    inked = """([x, y]) => {
        const at = bench.view.toScreen({x, y});
        return document.getElementById('ghost-parts').getContext('2d').getImageData(at.x, at.y, 1, 1).data[3] > 0;
    }"""
    block = simulate(heavier).tracks["block-1"]
    page.wait_for_function(inked, arg=[block.x[-1], block.y[-1]])
