import asyncio
import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import presets
from dashboard.analysis.compare.kept import TraceEntry
from dashboard.analysis.compare.state import TOO_MUCH, Comparison, in_files
from dashboard.analysis.report.state import Report
from dashboard.builder.workbench.state import Workbench
from dashboard.session.scheduler import Abandoned
from dashboard.storage import people
from learning.lessons.library import starter_step
from learning.traces import tracefile
from learning.traces.trace import Trace
from learning.words import wording
from model.errors import Refusal
from tests.dashboard.analysis.compare.scenes import MARBLE, imported, labels, marble, marble_file, run
from tests.dashboard.driver import Refused
from tests.learning.scenes import AWKWARD_LABELS, glide, trace

MOUNTS = ("keeping", "comparison", "trace-logs-holder", "report-form")


async def page_with(world, *contents, **browser):
    page = await world.page(**browser)
    await page.show(*MOUNTS)
    await imported(page.session, *contents)
    await page.settled()
    return page


async def test_picking_renaming_editing_and_another_base_send_no_samples_again(world):
    page = await page_with(world, marble_file("ABC"))
    comparison, sent = page.session.state(Comparison), []
    by_id = {overlay["id"]: overlay["run"]["duration"] for overlay in page.board("overlays")}
    assert [by_id[entry.id] for entry in comparison.entries] == [marble(angle).duration for angle in (5, 6, 7)]
    comparison.param.watch(sent.append, "overlays")
    await page.press("comparison", "bring_forward", 1)
    await page.enter("comparison", "rename", "Gentle")
    await page.enter("comparison", "set_base", comparison.entries[2].id)
    await run(page.session, 30)
    await page.settled()
    assert (page.board("picked"), sent) == (comparison.entries[1].id, [])
    assert "1. C 2. Gentle 3. B" in page.text("keeping")
    assert "Ramp 3 angle, 7° → 5°" in page.text("comparison")
    await page.enter("comparison", "tick_all", "false")
    assert (page.board("picked"), page.board("overlays")) == ("", None)


async def test_the_ghost_is_the_run_of_the_machine_before_unless_that_is_shown_already(world):
    session = await world.session()
    bench, comparison = session.state(Workbench), session.state(Comparison)
    await run(session)
    first = bench.attempt.id
    assert comparison.ghost == ""
    await run(session, 30)
    bench.reset()
    await run(session, 30)
    await session.settled()
    assert (comparison.ghost, comparison.before.since) == (first, "Ramp 3 angle, 15° → 30°")
    comparison.before.wanted = False
    assert comparison.ghost == ""
    comparison.before.wanted = True
    await comparison.keep()
    await session.notice.accept()
    await session.settled()
    assert comparison.ghost == ""
    comparison.tick([comparison.entries[0].id], False)
    bench.change(bench.design.with_values({"gravity": 100, "ramp-3.angle": 20}))
    await session.settled()
    assert (comparison.ghost, comparison.before.since) == ("", "2 changes")
    bench.open(presets.load("pass-it-along"), "pass-it-along")
    assert (comparison.ghost, comparison.compared, len(comparison.entries)) == ("", [], 2)


async def test_a_new_page_is_given_the_ghost_that_it_has_not_played(world):
    page = await world.page()
    await run(page.session)
    first, played = page.session.state(Workbench).attempt.id, page.session.state(Workbench).run
    await run(page.session, 30)
    await page.settled()
    assert (page.board("ghost"), page.board("replay")) == (first, None)
    await world.restart()
    page = await world.page()
    await page.settled()
    replay = page.board("replay")
    assert page.board("ghost") == replay["id"] == first
    assert replay["run"]["tracks"][0]["x"][-1] == played.tracks["ball"].x[-1]


@pytest.mark.usefixtures("pixels")
async def test_lent_traces_lose_their_old_names_at_once_and_are_stored_nowhere(world):
    page = await page_with(world, marble_file(["Mine"]))
    comparison, locker = page.session.state(Comparison), page.session.locker
    before = locker.traces, dict(locker._notes)
    comparison.lend([trace(glide(), "Ada"), trace(glide(speed=50), "Bodil")])
    await page.settled()
    report = asyncio.create_task(page.session.state(Report).file())
    await asyncio.sleep(0)
    comparison.lend([trace(glide(), "Pupil 1"), trace(glide(speed=50), "Pupil 2")])
    assert comparison.compared == []
    with pytest.raises(Abandoned):
        await report
    await page.settled()
    await page.enter("comparison", "set_base", comparison.entries[1].id)
    await page.enter("report-form", "write", "The teacher")
    await page.press("comparison", "export")
    await page.settled()
    assert "Ball launch speed, 50 px/s → 100 px/s" in page.text("comparison")
    assert not any("Bodil" in page.html(mount) for mount in MOUNTS)
    assert page.tokens("comparison", "rename") == page.tokens("comparison", "remove") == []
    assert labels(tracefile.loads(page.files[-1][1])) == ["Pupil 1", "Pupil 2"]
    await page.press("comparison", "give_back")
    await page.settled()
    assert (labels(comparison.compared), (locker.traces, locker._notes)) == (["Mine"], before)
    assert page.session.state(Report).draft["author"] == ""


async def test_a_wrong_base_or_a_long_name_is_refused(world):
    page = await page_with(world, marble_file("AB"))
    with pytest.raises(Refused, match="no longer here"):
        await page.enter("comparison", "set_base", "another's")
    with pytest.raises(Refused, match="at most 80"):
        await page.enter("comparison", "rename", "n" * 81)


async def test_a_damaged_trace_is_named_and_the_others_still_compare(world):
    session = await world.session()
    comparison = await imported(session, marble_file("AB"))
    damaged = session.locker.put("traces", "Torn", "{", {})
    comparison.tick([damaged.id], True)
    await session.settled()
    assert comparison.problem.startswith("“Torn” cannot be opened.")
    comparison.tick([damaged.id], False)
    await session.settled()
    assert (comparison.problem, labels(comparison.compared)) == ("", ["A", "B"])


@pytest.mark.parametrize("lent", [False, True])
async def test_traces_too_large_for_one_file_are_exported_one_file_a_click(world, monkeypatch, lent):
    traces = [Trace(marble(), label, label) for label in "ABC"]
    files = [tracefile.dumps([it]).encode() for it in traces]
    monkeypatch.setattr(tracefile, "LARGEST_MEGABYTES", 2.5 * len(files[0]) / 1e6)
    page = await page_with(world, *files * (not lent))
    page.session.state(Comparison).lend(traces * lent)
    await page.press("comparison", "export")
    assert len(page.files) == 1 and "These runs fill 2 files." in page.text("comparison")
    assert (TOO_MUCH in page.text("comparison")) != lent
    await page.press("comparison", "export_file", 1)
    assert [labels(tracefile.loads(content)) for _, content in page.files] == [["A", "B"], ["C"]]
    assert page.files[0][0] != page.files[1][0]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 8_000_000), st.integers(0, 10_000_000)), max_size=12))
def test_every_trace_is_in_one_file_that_can_hold_it(amounts):
    entries = [TraceEntry(str(place), "", "", "", (), *amount) for place, amount in enumerate(amounts)]
    files = in_files(entries)
    assert [entry for file in files for entry in file] == entries
    for file in files:
        assert sum(it.numbers for it in file) <= 8_000_000 and sum(it.size for it in file) <= 10_000_000


@pytest.mark.usefixtures("pixels")
async def test_awkward_labels_stay_text_in_tables_and_file_names(world):
    page = await page_with(world, marble_file(AWKWARD_LABELS), decimal_comma=True)
    await page.enter("comparison", "tick_all", "true")
    await page.press("comparison", "download_csv")
    table = zipfile.ZipFile(io.BytesIO(page.files.pop()[1])).read("runs.csv").decode("utf-8-sig")
    runs = list(csv.DictReader(io.StringIO(table), delimiter=";"))
    assert [row["label"] for row in runs] == ["'=1+1", "'-5 degrees", *AWKWARD_LABELS[2:]]
    speeds = [wording.speed(float(row["top_speed_px_per_s"].replace(",", "."))) for row in runs]
    assert speeds == [entry.outcomes[4] for entry in page.session.state(Comparison).entries]
    for place in range(len(AWKWARD_LABELS)):
        await page.enter("comparison", "tick_all", "false")
        await page.enter("comparison", "tick", "true", place)
        await page.press("comparison", "download_csv")
    stems = ("1-1", "5-degrees", "b-x-b", "Zoë-B", "斜坡实验")
    assert [name for name, _ in page.files] == [f"chainlab-csv-{stem}.zip" for stem in stems]


async def test_a_report_has_a_draft_for_each_notebook_and_person(world):
    session = await world.session()
    bench, report = session.state(Workbench), session.state(Report)
    await imported(session, marble_file("A"))
    report.write("author", "Ada")
    report.write("conclusion", "Steeper is not always sooner.")
    with pytest.raises(Refusal, match="at most 10000"):
        report.write("conclusion", "n" * 10_001)
    marbles = bench.reference
    bench.open(glide())
    assert report.draft == {"author": "Ada", "question": "", "conclusion": ""}
    bench.go(marbles)
    await run(session)
    await session.state(Comparison).keep()
    report.write("question", "Ada's own?")

    await world.restart()
    name, html = await (await world.session()).state(Report).file()
    assert name.startswith("chainlab-report-Ada") and "not always sooner" in html and "Ada&#39;s own?" in html

    other = await world.session(await world.store.write(people.guest, "key"))
    await imported(other, marble_file("A"))
    assert other.state(Report).draft == {"author": "", "question": starter_step(MARBLE).title, "conclusion": ""}


async def test_each_notebook_has_its_own_ticks_which_may_be_for_another_notebooks_runs(world):
    session = await world.session()
    bench, comparison, boards = session.state(Workbench), session.state(Comparison), []
    for name in (MARBLE, "pass-it-along"):
        bench.open(presets.load(name), name)
        assert comparison.shown == []
        await bench.start()
        await comparison.keep()
        boards.append(bench.reference)
    first, second = comparison.entries
    comparison.tick([first.id], True)
    await world.restart()
    session = await world.session()
    bench, comparison = session.state(Workbench), session.state(Comparison)
    assert comparison.shown == [first, second]
    bench.go(boards[0])
    assert comparison.shown == [first]
    comparison.tick([first.id], False)
    bench.go(boards[1])
    assert comparison.shown == [second]
    bench.go(boards[0])
    assert comparison.shown == []
