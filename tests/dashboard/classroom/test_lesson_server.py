"""A lesson on a real server, through real websockets."""

import asyncio
import base64
import resource
import signal
import sqlite3
import time
from contextlib import closing

import psutil
import pytest

import presets
from dashboard.pupil.throttle import LONGEST_WAIT
from dashboard.store.database import FILE_NAME
from model import buildfile
from model.design import Design
from model.parts import Ball
from model.run import MODEL_VERSION
from model.simulate import simulate
from tests.browser.harness import Server
from tests.dashboard.classroom.lesson import run_of
from tests.dashboard.client import Client, Refused, teacher_cookie

MARBLE = presets.load("marble-delivery")


async def listed(teacher):
    return (await teacher.ask("teacher.overview", class_id=None, every_class=True))["handIns"]


async def test_a_hand_in_reaches_the_teacher_live_with_the_servers_numbers(classroom):
    teacher, pupil = await Client.teacher(classroom), await Client.pupil(classroom, "Live")
    receipt = await pupil.hand_in(prediction="It arrives", conclusion="It did")
    while await teacher.hear("teacher.changed") != "hand-ins":
        pass
    found = (await listed(teacher))[-1]
    assert (found["id"], found["prediction"], found["conclusion"]) == (receipt["number"], "It arrives", "It did")
    assert found["goal_time"] == simulate(MARBLE).goal_time
    with pytest.raises(Refused, match="goal_time"):
        await pupil.hand_in(goal_time=0.1)


async def test_sending_twice_at_once_from_two_sessions_stores_once(classroom):
    pupil, again = await Client.pupil(classroom, "Twice"), await Client.open(classroom.url)
    again.key = pupil.key
    receipts = await asyncio.gather(*(client.hand_in() for client in (pupil, again, pupil, again)))
    assert len({receipt["number"] for receipt in receipts}) == 1
    assert await again.ask("pupil.receipts", key=pupil.key) == receipts[:1]


async def test_a_pupil_reaches_only_their_own_work(classroom):
    first, second = await Client.pupil(classroom, "Twin"), await Client.pupil(classroom, "Twin")
    await first.hand_in(conclusion="Mine")
    assert (second.name, await second.ask("pupil.receipts", key=second.key)) == ("Twin (2)", [])
    await second.hand_in(conclusion="Theirs")
    assert [receipt["conclusion"] for receipt in await first.ask("pupil.receipts", key=first.key)] == ["Mine"]
    stranger = await Client.open(classroom.url)
    for key in ("", "Twin", stranger.key):
        assert await stranger.ask("pupil.standing", keys=[key, None, 1]) == {"known": [], "members": [], "taught": None}
        for attempt in (
            stranger.hand_in(key=key),
            stranger.ask("pupil.receipts", key=key),
            stranger.ask("pupil.open_start", key=key),
        ):
            with pytest.raises(Refused, match="Join it first"):
                await attempt


@pytest.mark.parametrize(
    "changes",
    [{"seconds": 121}, {"seconds": "30"}, {"label": "x" * 81}, {"prediction": "x" * 501}, {"conclusion": "\0"}],
    ids=lambda changes: next(iter(changes)),
)
async def test_bad_work_is_refused_in_words(classroom, changes):
    pupil = await Client.pupil(classroom, "Wrong")
    with pytest.raises(Refused) as refusal:
        await pupil.hand_in(**changes)
    assert "fault is in chainlab" not in str(refusal.value)
    assert await pupil.ask("pupil.receipts", key=pupil.key) == []


async def test_offered_work_is_recognised_whatever_its_name_and_spelling(classroom):
    pupil = await Client.pupil(classroom, "Known")
    receipt = await pupil.hand_in(Design(ball=Ball(direction=5)))
    words = {"prediction": "", "experiment": "marble-delivery", "model_version": MODEL_VERSION}
    same = words | {"design": {"name": "Other", "ball": {"x": 100, "y": 100.0, "direction": 725}}}
    offered = [same, same | {"prediction": "Up"}, same | {"design": {"seconds": 10}}, words | {"design": 3}, None]
    found = await pupil.ask("pupil.recognise", key=pupil.key, offered=offered)
    assert [it["number"] for it in found] == [receipt["number"], None, None, None, None]
    assert [bool(it["fingerprint"]) for it in found] == [True, True, True, False, False]


async def test_the_teacher_switches_what_if_off_for_every_pupils_page(tmp_path):
    def make_map(client):
        return client.ask(
            "whatif.make_map", axes=[{"path": "gravity", "low": 1, "high": 9, "count": 2}], measure="goal_time"
        )

    with Server("--classroom", data=tmp_path) as server:
        teacher, pupil = await Client.teacher(server), await Client.pupil(server, "Sam")
        await make_map(pupil)
        await teacher.ask("teacher.allow_what_if", class_id=1, allowed=False)
        assert await pupil.hear("whatif.allowed") is False
        for client in (pupil, await Client.open(server.url)):
            with pytest.raises(Refused, match="switched this off"):
                await make_map(client)
        await make_map(teacher)
    with Server("--classroom", data=tmp_path) as server:
        teacher, pupil = await Client.teacher(server), await Client.open(server.url)
        assert await pupil.ask("whatif.is_allowed") is False
        await teacher.ask("teacher.add_class", name="Next")  # each class has its own switch
        await make_map(pupil)
        assert "Traceback" not in server.output


async def test_a_damaged_hand_in_costs_only_itself_and_can_be_deleted(classroom):
    teacher, pupil = await Client.teacher(classroom), await Client.pupil(classroom, "Unlucky")
    bad, good = [(await pupil.hand_in(prediction=said))["number"] for said in ("One", "Two")]
    with closing(sqlite3.connect(classroom.data / FILE_NAME)) as db, db:
        db.execute("UPDATE hand_ins SET record = '{', picture = '{\"trail\": [NaN]}' WHERE id = ?", [bad])
    ids, unread = [bad, good], [f"Hand-in {bad} from Unlucky cannot be read, so it is left out."]
    assert ["damaged" in found for found in await teacher.ask("teacher.pictures", ids=ids)] == [True, False]
    assert (await teacher.ask("teacher.csv", ids=ids, named=True, semicolons=False))["unread"] == unread
    assert await teacher.ask("teacher.compare", ids=ids, named=True) == {"ids": [good], "unread": unread}
    assert "Unlucky" not in str(await teacher.ask("teacher.compare", ids=ids, named=False))
    await teacher.ask("teacher.delete_hand_in", hand_in=bad)
    assert [receipt["number"] for receipt in await pupil.ask("pupil.receipts", key=pupil.key)] == [good]


async def test_a_flood_of_requests_is_refused_and_passes(classroom):
    pupil = await Client.pupil(classroom, "Flood")
    answers = await asyncio.gather(*(pupil.hand_in(seconds=5) for _ in range(400)), return_exceptions=True)
    assert {str(answer) for answer in answers if isinstance(answer, Exception)} == {
        "That is too much at once. Wait a moment."
    }
    assert len(await pupil.ask("pupil.receipts", key=pupil.key)) == 1


async def test_wrong_codes_are_slowed_and_the_class_still_gets_in():
    with Server("--classroom") as server:
        guessers = [await Client.open(server.url) for _ in range(12)]

        def guess(client):
            return client.ask("pupil.join", code="AAAAAA", name="X", key=client.key)

        await asyncio.gather(*map(guess, guessers), return_exceptions=True)
        began = time.monotonic()
        answers = await asyncio.gather(*(guess(guessers[0]) for _ in range(20)), return_exceptions=True)
        assert time.monotonic() - began >= LONGEST_WAIT * 0.9
        assert sum("not the class code" in str(answer) for answer in answers) == 1
        pupils = await asyncio.gather(*(Client.pupil(server, f"P{number}") for number in range(30)))
        assert len({pupil.name for pupil in pupils}) == 30


async def test_every_receipt_survives_kill_9_and_so_do_code_and_secret(tmp_path):
    receipts, pupils, cookie, code = {}, [], None, None
    for round_number in range(3):
        with Server("--classroom", data=tmp_path) as server:
            cookie, code = cookie or await teacher_cookie(server), code or server.code
            teacher = await Client.open(f"{server.url}teacher", cookie)
            assert {found["id"]: found["prediction"] for found in await listed(teacher)}.items() >= receipts.items()
            assert (await teacher.ask("teacher.csv", ids=list(receipts), named=True, semicolons=False))["content"]
            pupils = [await Client.pupil(server, f"P{number}", code) for number in range(6)]
            enough = len(receipts) + 20 + round_number

            async def keep_handing_in(pupil, enough=enough, server=server):
                for number in range(250):
                    prediction = f"{pupil.key} {number}"
                    receipts[(await pupil.hand_in(prediction=prediction))["number"]] = prediction
                    if len(receipts) == enough:
                        server.process.kill()  # while the others' hand-ins are under way

            endings = await asyncio.gather(*map(keep_handing_in, pupils), return_exceptions=True)
            assert len(receipts) >= enough and all(ending is not None for ending in endings)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert dict(db.execute("SELECT id, prediction FROM hand_ins")).items() >= receipts.items()


async def test_ctrl_c_in_mid_lesson_stops_it_quietly():
    with Server("--classroom") as server:
        pupil, _teacher = await Client.pupil(server, "Sam"), await Client.teacher(server)
        await pupil.ask("builds.open_starter", starter="pass-it-along")
        axes = [{"path": path, "low": 30, "high": 110, "count": 100} for path in ("gravity", "domino-7.height")]
        under_way = asyncio.gather(pupil.ask("whatif.make_map", axes=axes, measure="goal_time"), return_exceptions=True)
        await pupil.hear("whatif.cells")
        before = server.output
        server.process.send_signal(signal.SIGINT)
        await under_way
        assert (server.process.wait(60), server.output) == (0, before)


async def test_a_disk_that_takes_no_more_gives_an_error_and_no_receipt():
    with Server("--classroom") as server:
        pupil, teacher = await Client.pupil(server, "Sam"), await Client.teacher(server)
        first = await pupil.hand_in()
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, ((server.data / FILE_NAME).stat().st_size, unlimited[1]))
        with pytest.raises(Refused, match="could not store that: its disk is full"):
            await pupil.hand_in(prediction="Second")
        assert await pupil.ask("pupil.receipts", key=pupil.key) == [first] and len(await listed(teacher)) == 1
        process.rlimit(resource.RLIMIT_FSIZE, unlimited)
        assert (await pupil.hand_in(prediction="Second"))["number"] != first["number"]


async def test_a_database_that_was_taken_away_gives_an_error_and_no_receipt():
    with Server("--classroom") as server:
        pupil = await Client.pupil(server, "Sam")
        (server.data / FILE_NAME).unlink()
        with pytest.raises(Refused, match="moved or deleted"):
            await pupil.hand_in()


async def test_files_can_be_imported_and_opened_without_a_classroom():
    with Server() as server:
        teacher = await Client.teacher(server)
        content = base64.b64encode(run_of({"gravity": 400}).record.encode()).decode()
        assert await teacher.ask("teacher.import_file", class_id=1, name="Sam", content=content) == {
            "added": 1,
            "known": 0,
        }
        (found,) = await listed(teacher)
        await teacher.ask("teacher.open", hand_in=found["id"])
        assert buildfile.loads((await teacher.hear("workbench.scene"))["build"]).gravity == 400
