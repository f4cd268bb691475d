import asyncio
import json
import re
from dataclasses import replace

import pytest

import presets
from dashboard.analysis.compare.items import item_of, suggested_label
from dashboard.analysis.compare.state import Comparison
from dashboard.builder.workbench.state import Workbench
from dashboard.session.units import UnitsSetting
from dashboard.storage import people
from learning.exports.evidence import run_data
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL, Trace
from model.errors import Refusal
from model.language.reader import Reader
from model.simulate import simulate
from model.units import METRES
from tests.dashboard.analysis.compare.scenes import MARBLE, imported, labels, marble, marble_file, run
from tests.learning.scenes import glide, trace
from tests.released import FOLDER


async def stored(comparison):
    return (await comparison.reader([entry.id for entry in comparison.entries]))()


@pytest.mark.parametrize("name", presets.NAMES)
async def test_a_kept_run_is_the_one_that_was_played(world, name):
    session = await world.session()
    bench, comparison = session.state(Workbench), session.state(Comparison)
    bench.open(presets.load(name), name)
    await bench.set_ending(10, True)
    bench.prediction = "A guess"
    await bench.start()
    await comparison.keep()
    (kept,) = await stored(comparison)
    again = simulate(presets.load(name), seconds=10, through_goal=True)
    assert (kept.label, kept.prediction, kept.run.events) == (again.design.name, "A guess", again.events)
    assert run_data(kept) == run_data(replace(kept, run=again))


async def test_a_run_is_kept_once_however_it_is_asked_for(world):
    session = await world.session()
    bench, comparison = session.state(Workbench), session.state(Comparison)
    with pytest.raises(Refusal, match="Press Run first"):
        await comparison.keep()
    await run(session)
    await asyncio.gather(comparison.keep(), comparison.keep())
    bench.reset()
    assert not comparison.kept.live
    await run(session)
    assert [comparison.kept.live] == [entry.id for entry in comparison.entries]
    bench.reset()
    await run(session, prediction="Another guess")
    await comparison.keep()
    assert labels(comparison.entries) == ["Marble delivery", "Marble delivery (2)"]


async def test_the_run_before_can_be_kept_after_a_restart_and_takes_its_place_in_time(world):
    session = await world.session()
    await run(session, 15, "First guess")
    await run(session, 30)
    await world.restart()
    session = await world.session()
    comparison = session.state(Comparison)
    await comparison.keep()
    await session.notice.accept()
    first, second = await stored(comparison)
    assert (first.prediction, first.run.events, second.run.events) == (
        "First guess",
        marble().events,
        marble(30).events,
    )


async def test_names_ticks_and_the_base_outlive_the_server(world):
    comparison = await imported(await world.session(), marble_file("ABC"))
    a, b, c = (entry.id for entry in comparison.entries)
    comparison.kept.rename(a, "  Gentle\nslope ")
    comparison.kept.rename(c, " ")
    comparison.tick([b], False)
    comparison.set_base(c)
    await world.restart()
    session = await world.session()
    comparison = session.state(Comparison)
    await session.settled()
    assert labels(comparison.compared) == ["C", "Gentle slope"]
    assert labels(await stored(comparison)) == ["Gentle slope", "B", "C"]


async def test_two_pages_share_their_traces_but_not_their_ticks(world):
    sessions = [await world.session(), await world.session()]
    comparisons = [session.state(Comparison) for session in sessions]
    for session, guess in zip(sessions, "AB", strict=True):
        await run(session, prediction=guess)
        await session.state(Comparison).keep()
    assert [[entry.prediction for entry in it.entries] for it in comparisons] == [["A", "B"]] * 2
    assert [[entry.prediction for entry in it.shown] for it in comparisons] == [["A"], ["B"]]


async def test_an_imported_trace_has_its_own_numbers_and_is_taken_once_under_any_name(world):
    session, played = await world.session(), marble()
    fast = played.ball._replace(vx=played.t * 0, vy=played.t * 0 + 999)
    old = Trace(replace(played, tracks={"ball": fast}, model_version="0"), "Old")
    released = (FOLDER / "traces-1.json").read_bytes()
    content = tracefile.dumps([old, *tracefile.loads(released)]).encode()
    comparison = await imported(session, content)
    assert "999.0 px/s" in comparison.entries[0].outcomes
    assert json.loads(tracefile.dumps(await stored(comparison))) == json.loads(content)
    comparison.kept.rename(comparison.entries[1].id, "Renamed here")
    await imported(session, released, tracefile.dumps([replace(old, label="Renamed there")]).encode())
    assert session.notice.text == "Imported 0 runs. 3 already here."


async def test_equal_runs_of_two_pupils_in_one_file_are_both_taken(world):
    session = await world.session()
    await imported(session, tracefile.dumps([trace(glide(), "Bo")]).encode())
    for _ in range(2):
        comparison = await imported(session, tracefile.dumps([trace(glide(), "Ada"), trace(glide(), "Bo")]).encode())
        assert labels(comparison.entries) == ["Bo", "Ada"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"t,x\n0,1\n1,2\n", "wrong kind of file"), (b'{"format": "chain-traces", "version": 99}', "newer chainlab")],
)
async def test_one_wrong_file_is_named_and_none_is_taken(world, content, message):
    session = await world.session()
    with pytest.raises(Refusal, match=f"theirs.json: .*{message}"):
        await imported(session, marble_file("A"), content)
    assert session.locker.traces == []


async def test_no_trace_is_dropped_to_make_room(world, monkeypatch):
    session = await world.session()
    comparison = await imported(session, marble_file("AB"))
    await run(session)
    monkeypatch.setattr(tracefile, "MOST_TRACES", 2)
    with pytest.raises(Refusal, match="up to 2 runs"):
        await comparison.keep()
    comparison.kept.remove(comparison.entries[0].id)
    monkeypatch.setattr(people, "OWNER_MEGABYTES", 0.001)
    with pytest.raises(Refusal, match="There is room for"):
        await comparison.keep()
    assert labels(comparison.entries) == ["B"]


async def test_a_run_that_the_disk_refuses_is_not_called_kept_and_can_be_exported(world, monkeypatch):
    session = await world.session()
    comparison = session.state(Comparison)
    await run(session)
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "_flush", lambda: "The disk is full.")
        with pytest.raises(Refusal, match="disk is full"):
            await comparison.keep()
        assert [it.run.events for it in await stored(comparison)] == [marble().events]


def test_a_suggested_label_always_fits():
    design = presets.load(MARBLE).with_values({"name": "n" * 80, "gravity": 1, "ball.speed": 1})
    label = suggested_label(design, MARBLE)
    assert len(label) == LONGEST_LABEL and label.endswith(", 2 changes")


async def test_a_name_that_chainlab_made_follows_the_reader_until_it_is_typed_over(world):
    session = await world.session()
    bench = session.state(Workbench)
    bench.open(presets.load(MARBLE), MARBLE)
    bench.change(bench.design.with_values({"gravity": 162}))
    for guess in "AB":
        bench.reset()
        bench.prediction = guess
        await bench.start()
        await session.state(Comparison).keep()
    session.state(Comparison).kept.rename(session.locker.traces[0].id, "Gravity, 500 px/s² → 162 px/s²")
    await world.restart()
    page = await world.page(shown=["comparison"], page_language="de", decimal_mark=",")
    for units, made in (("pixels", "500 px/s² → 162 px/s² (2)"), ("metres", "5 m/s² → 1,62 m/s² (2)")):
        page.session.state(UnitsSetting).chosen = units
        await page.settled()
        names = re.findall(r'data-text="(.*?)"', page.html("comparison"))
        assert names == ["Gravity, 500 px/s² → 162 px/s²", f"Fallbeschleunigung, {made}"]
    await page.press("comparison", "export")
    assert labels(tracefile.loads(page.files[0][1])) == names


async def test_a_row_that_an_earlier_version_stored_in_words_is_shown_in_metres(world):
    session = await world.session()
    name, content, about = item_of(Trace(marble(), "Speed, 50 px/s → 60 px/s"))
    top_speed = about.pop("summary")["top_speed"]
    session.locker.put("traces", name, content, about | {"outcomes": ["Reached the goal", "1 s", "3", "–", "9 px/s"]})
    comparison = session.state(Comparison)
    await session.settled()
    (entry,), reader = comparison.entries, Reader(units=METRES)
    assert (reader.say(entry.label), reader.say(entry.outcomes[4])) == (name, f"{top_speed / 100:.3f} m/s")
