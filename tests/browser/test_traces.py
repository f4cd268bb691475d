import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import presets
from learning.comparing.comparison import contrast, outcome_cells
from learning.traces import tracefile
from learning.traces.trace import Trace
from learning.words import wording
from model.design import Design
from model.parts import Pendulum
from model.simulate import simulate
from tests.browser.evidence_page import (
    downloaded,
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
from tests.browser.harness import (
    DESKTOP,
    PHONE,
    SOFTWARE_WEBGL,
    TABLET,
    Server,
    chromium,
    new_context,
    overflows,
    serious_accessibility_findings,
    visit,
)
from tests.browser.workbench_page import Bench
from tests.learning.scenes import AWKWARD_LABELS, every_kind
from tests.released import FOLDER

STORED = FOLDER / "traces-1.json"
BLOCKED_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"


def marble(angle=15):
    return simulate(presets.load("marble-delivery").with_values({"ramp-3.angle": angle}))


def marble_file(names):
    traces = [Trace(marble(5 + index), name, name, "marble-delivery") for index, name in enumerate(names)]
    return tracefile.dumps(traces).encode()


def trail_labels(page):
    return page.evaluate("import('./assets/workbench/layers.js').then(({layers}) => layers.trails.map(t => t.label))")


def test_two_kept_runs_explain_themselves(open_page):
    page = open_starter(open_page, "marble-delivery")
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

    page.select_option("#baseline", index=1)
    expect(page.locator("#contrast-list ul")).to_have_text("Ramp 3 angle, 30° → 15°")

    exported = tracefile.loads(downloaded(page, "#export-traces")[1])
    assert [trace.run.ball.x.tolist() for trace in exported] == [first.ball.x.tolist(), second.ball.x.tolist()]


def test_the_run_before_is_a_ghost_and_can_still_be_kept(open_page):
    page = open_starter(open_page, "marble-delivery")
    page.fill("#prediction", "First guess")
    run_to_end(page)
    expect(page.locator("#legend")).to_be_hidden()
    set_value(page, "ramp-3.angle", 30)
    run_to_end(page)
    page.click("#reset")
    run_to_end(page)
    expect(page.locator("#legend li")).to_have_text(["The run before", "Since then: Ramp 3 angle, 15° → 30°"])
    assert "Run before" in trail_labels(page)

    keep(page)
    page.get_by_role("button", name="Keep the run before too").click()
    expect(page.locator("#traces .predicted")).to_have_text(["Predicted: First guess", ""])

    page.click("#open-starters")
    page.locator(".starter-cards button", has_text="Pass it along").click()
    expect(page.locator("#legend")).to_be_hidden()
    assert trail_labels(page) == [] and rows(page).count() == 2


def test_rename_hide_remove_undo_and_restore(open_page):
    page = open_starter(open_page, "marble-delivery")
    keep_two(page, "ramp-3.angle", 30)
    first, second = rows(page).nth(0), rows(page).nth(1)
    first.locator(".label").fill("Gentle")
    page.keyboard.press("Enter")
    second.get_by_role("checkbox").uncheck()
    expect(page.locator("#legend li")).to_have_text(["1. Gentle"])

    first.locator(".remove").click()
    expect(rows(page)).to_have_count(1)
    page.locator("#notices").get_by_role("button", name="Undo").click()
    expect(page.locator("#legend li")).to_have_text(["1. Gentle"])

    first.locator(".restore").click()
    expect(page.locator("#guidance-state")).to_have_text("Not run yet")
    run_to_end(page)
    expect(page.locator("#readout-goal")).to_contain_text(wording.seconds(marble().goal_time))

    page.reload()
    expect(page.locator("#legend li")).to_have_text(["1. Gentle"])
    assert labels(page) == ["Gentle", "Ramp 3 angle, 15° → 30°"]


def test_traces_outlive_the_server(open_page):
    with Server() as first:
        page = open_starter(open_page, "marble-delivery", server=first)
        keep_two(page, "ramp-3.angle", 30)
        page.goto("about:blank")
    with Server(port=first.port) as second:
        again = visit(page.context, second.url)
        expect(again.locator("#contrast-list ul")).to_have_text("Ramp 3 angle, 15° → 30°")
        again.close()


def test_two_tabs_lose_none_of_each_others_traces(open_page, server):
    page = open_starter(open_page, "marble-delivery")
    other = visit(page.context, server.url)
    wait_for_board(other)
    for tab in (page, other):
        tab.bring_to_front()
        run_to_end(tab)
        keep(tab)
    expect(rows(page)).to_have_count(2)
    expect(rows(other)).to_have_count(2)


def test_an_imported_trace_shows_its_own_numbers_and_is_taken_once(open_page):
    page = open_starter(open_page, "marble-delivery")
    run = marble()
    old = Trace(
        replace(run, tracks={"ball": run.ball._replace(vx=run.t * 0, vy=run.t * 0 + 999)}, model_version="0"), "Old"
    )
    content = tracefile.dumps([old, *tracefile.loads(STORED.read_bytes())]).encode()
    import_file(page, content)
    expect(rows(page).first).to_contain_text("999.0 px/s")
    import_file(page, content)
    expect(page.locator("#notices")).to_contain_text("3 already here")
    assert json.loads(downloaded(page, "#export-traces")[1]) == json.loads(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"t,x\n0,1\n1,2\n", "seems to be a CSV table"), (b'{"format": "chain-traces", "version": 99}', "newer chainlab")],
)
def test_a_wrong_file_changes_nothing(open_page, content, message):
    page = open_starter(open_page, "marble-delivery")
    import_file(page, marble_file(["Mine"]))
    expect(rows(page)).to_have_count(1)
    import_file(page, content, "theirs.json")
    expect(page.locator("#notices")).to_contain_text("theirs.json")
    expect(page.locator("#notices")).to_contain_text(message)
    assert labels(page) == ["Mine"]


def test_stored_records_open_and_newer_ones_are_left_alone(open_page):
    page = open_starter(open_page, "marble-delivery")
    entry = json.loads(STORED.read_bytes())["traces"][0]
    record = {"id": "a", "version": 1, "ranAt": 1, "shown": False, "outcomes": list("abcde"), "trace": entry}
    newer = {"id": "b", "version": tracefile.VERSION + 1, "unknown": True}
    on_shelf = "records => import('./assets/shell/shelf.js').then(({shelf}) => %s)"
    page.evaluate(on_shelf % "Promise.all(records.map(shelf('traces').put))", [record, newer])
    page.reload()
    page.click("#comparison-tab")
    expect(page.locator("#traces-problem")).to_contain_text("newer chainlab")
    page.check("#show-all")
    expect(page.locator("#legend li")).to_have_text(['1. Every kind, "é"'])
    assert page.evaluate(on_shelf % "shelf('traces').get('b')") == newer


def test_blocked_storage_is_reported_and_traces_still_work(open_page):
    page = open_page(init_script=BLOCKED_STORAGE)
    wait_for_board(page)
    keep_two(page, "ramp-3.angle", 30)
    expect(page.locator("#traces-problem")).to_contain_text("storage is blocked")
    assert len(tracefile.loads(downloaded(page, "#export-traces")[1])) == 2


def test_awkward_labels_stay_text_on_the_page_and_in_files(open_page):
    page = open_starter(open_page, "marble-delivery")
    import_file(page, marble_file(AWKWARD_LABELS))
    page.check("#show-all")
    expect(page.locator("#contrast-list > li")).to_have_count(4)
    assert labels(page) == AWKWARD_LABELS
    assert "x" not in page.locator("b").all_text_contents()

    page.check("#traces-semicolons")
    table = zipfile.ZipFile(io.BytesIO(downloaded(page, "#traces-csv")[1])).read("runs.csv").decode("utf-8-sig")
    runs = list(csv.DictReader(io.StringIO(table), delimiter=";"))
    assert [run["label"] for run in runs] == ["'=1+1", "'-5 degrees", *AWKWARD_LABELS[2:]]
    speeds = [wording.speed(float(run["top_speed_px_per_s"].replace(",", "."))) for run in runs]
    expect(page.locator("[data-heading='Top speed']")).to_have_text(speeds)

    page.click("#open-report")
    page.fill("#report [name=conclusion]", "<b>x</b> 斜坡")
    report = page.context.new_page()
    report.set_content(downloaded(page, "#report .primary")[1].decode())
    expect(report.locator(".predictions bdi")).to_have_text(AWKWARD_LABELS)
    expect(report.locator("main")).to_contain_text("<b>x</b> 斜坡")
    report.close()

    names = []
    for row in rows(page).all():
        page.check("#show-all")
        page.uncheck("#show-all")
        row.get_by_role("checkbox").check()
        names.append(downloaded(page, "#traces-csv")[0])
    assert names == [f"chainlab-csv-{stem}.zip" for stem in ("1-1", "5-degrees", "b-x-b", "Zoë-B", "斜坡实验")]


def test_a_conclusion_survives_a_reload(open_page):
    page = open_starter(open_page, "marble-delivery")
    import_file(page, marble_file(["Mine"]))
    page.click("#open-report")
    page.fill("#report [name=conclusion]", "Steeper is not always sooner.")
    downloaded(page, "#report .primary")
    page.reload()
    page.click("#comparison-tab")
    page.click("#open-report")
    expect(page.locator("#report [name=conclusion]")).to_have_value("Steeper is not always sooner.")


def test_thirty_traces_show_details_for_the_one_brought_forward(open_page):
    page = open_starter(open_page, "marble-delivery")
    import_file(page, marble_file([f"Team {number}" for number in range(1, 31)]))
    page.check("#show-all")
    expect(page.locator("#legend li")).to_have_text(["30 runs shown"])
    assert len(trail_labels(page)) == 30
    expect(page.locator("#marks .parting")).to_have_count(0)
    rows(page).nth(6).locator(".pick").click()
    expect(page.locator("#legend li")).to_have_text(["7. Team 7"])
    expect(page.locator("#marks .parting")).to_have_count(1)
    for button, legend in (
        ("next", "8. Team 8"),
        ("all", "30 runs shown"),
        ("previous", "30. Team 30"),
        ("next", "1. Team 1"),
    ):
        page.click(f"#pick-{button}")
        expect(page.locator("#legend li")).to_have_text([legend])


@pytest.mark.parametrize(("size", "theme"), [(DESKTOP, "light"), (TABLET, "light"), (PHONE, "dark")])
def test_the_comparison_fits_and_is_accessible(open_page, size, theme):
    page = open_starter(open_page, "marble-delivery", size=size, color_scheme=theme)
    page.fill("#prediction", "w" * 200)
    keep_two(page, "ramp-3.angle", 30)
    rows(page).first.locator(".label").fill("W" * 80)
    page.keyboard.press("Enter")
    assert not overflows(page)
    assert serious_accessibility_findings(page) == []


def test_other_runs_are_drawn_in_3d(server, playwright):
    with chromium(playwright, SOFTWARE_WEBGL) as browser:
        page = visit(new_context(browser), server.url)
        wait_for_board(page)
        import_file(page, marble_file(["Shallow"]))
        expect(page.locator("#legend li")).to_have_text(["1. Shallow"])
        inked = """id => {
            const canvas = document.getElementById(id);
            const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            return data.some(Boolean) && canvas.toDataURL();
        }"""
        flat = {name: page.wait_for_function(inked, arg=name).json_value() for name in ("trails", "ghost-parts")}
        page.get_by_role("button", name="3D").click()
        expect(page.locator("#board-3d")).to_be_visible()
        for name, picture in flat.items():
            page.wait_for_function(f"([id, flat]) => ![false, flat].includes(({inked})(id))", arg=[name, picture])
        assert page.context.problems == []


def test_traces_too_large_for_one_file_are_exported_in_two(open_page):
    places = [(40 + 48 * (n % 20), 10 + 55 * (n // 20)) for n in range(200)]
    swings = [Pendulum(id=f"p{n}", x=x, y=y, length=30, angle=5 + n / 10, radius=8) for n, (x, y) in enumerate(places)]
    run = simulate(Design(ball=None, parts=swings, seconds=11))
    page = open_starter(open_page, "marble-delivery")
    for count, label in enumerate(("One", "Two"), 1):
        import_file(page, tracefile.dumps([Trace(run, label)]).encode())
        expect(rows(page)).to_have_count(count)
    expect(page.locator("#traces-problem")).to_contain_text("Show fewer")
    files = []
    page.on("download", lambda file: files.append(file))
    with page.expect_download(lambda file: "Two" in file.suggested_filename):
        page.click("#export-traces")
    assert [trace.label for file in files for trace in tracefile.loads(file.path().read_bytes())] == ["One", "Two"]


def test_ghosts_and_charts_follow_the_selected_part_of_a_machine_without_a_ball(open_page):
    heavier = every_kind().with_values({"pulley-1.right_mass": 2})
    page = Bench.opened(open_page, every_kind()).page
    import_file(page, tracefile.dumps(Trace(simulate(it), "Run") for it in (every_kind(), heavier)).encode())
    expect(page.locator("#contrast-list > li")).to_contain_text("at Pulley 1.")
    page.click("#parts-tab")
    page.click("#parts-list [data-part=pulley-1]")
    # a = g (m₂ − m₁) / (m₁ + m₂), a little lessened by damping, and the 30th sample is at 0.5 s.
    travels = "import('./assets/workbench/layers.js').then(({layers}) => layers.trails.map(t => t.travel?.[30]))"
    assert page.evaluate(travels) == pytest.approx([500 / 11 * 0.125, 500 / 3 * 0.125], rel=0.01)
    page.press("#scrubber", "End")
    inked = """([x, y]) => {
        const at = bench.view.toScreen({x, y});
        return document.getElementById('ghost-parts').getContext('2d').getImageData(at.x, at.y, 1, 1).data[3] > 0;
    }"""
    block = simulate(heavier).tracks["block-1"]
    page.wait_for_function(inked, arg=[block.x[-1], block.y[-1]])
