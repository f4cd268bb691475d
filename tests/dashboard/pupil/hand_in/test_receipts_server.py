"""A receipt is for what is on the disk: on a real server, through real websockets."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import psutil
import pytest

from dashboard.storage.database import FILE_NAME
from tests.browser.harness import Server
from tests.dashboard.client import Client
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in, open_hand_in, receipts
from tests.dashboard.pupils import joined, keys_of


async def pupil_of(server, name, code=None):
    return await joined(await Client.open(server.url, remembers=keys_of(name)), name, code or server.code)


async def run(pupil, prediction):
    await pupil.send("board", do="reset")
    await pupil.enter("lesson", "prediction", prediction)
    await pupil.send("board", do="run")
    return pupil


def on_disk(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return dict(db.execute("SELECT hand_in_id, prediction FROM hand_in_items ORDER BY id"))


async def test_every_receipt_survives_kill_9_and_so_do_code_and_secret(tmp_path):
    given, secrets = {}, set()
    for round_number in range(3):
        with Server("--classroom", data=tmp_path) as server:
            secrets.add((server.code, server.secret))
            pupils = [await pupil_of(server, f"P{round_number}{number}") for number in range(6)]
            enough = len(given) + 20 + round_number

            async def keep_handing_in(pupil, enough=enough, server=server):
                for number in range(250):
                    prediction = f"{pupil.page_id} {number}"
                    given[await hand_in(await run(pupil, prediction))] = prediction
                    if len(given) == enough:
                        server.process.kill()  # while the others' hand-ins are under way

            endings = await asyncio.gather(*map(keep_handing_in, pupils), return_exceptions=True)
            assert len(given) >= enough and all(ending is not None for ending in endings), endings
    assert on_disk(tmp_path).items() >= given.items() and len(secrets) == 1


async def test_a_flood_a_full_disk_and_a_missing_database_give_no_false_receipt():
    with Server("--classroom") as server:
        sam = await run(await pupil_of(server, "Sam"), "First")
        await open_hand_in(sam)
        answers = await asyncio.gather(*(sam.press("hand-in", "send") for _ in range(400)), return_exceptions=True)
        assert None in answers and receipts(sam) == [1] and on_disk(server.data) == {1: "First"}

        await run(sam, "Second")
        with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
            db.execute("VACUUM")  # or its free pages would take the hand-in
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, ((server.data / FILE_NAME).stat().st_size, unlimited[1]))
        with pytest.raises(Refused, match=r"could not store that: its disk is full"):
            await hand_in(sam)
        assert receipts(sam) == [1]
        process.rlimit(resource.RLIMIT_FSIZE, unlimited)
        await sam.press("hand-in", "send")
        assert on_disk(server.data) == {1: "First", 2: "Second"}

        await run(sam, "Third")
        (server.data / FILE_NAME).unlink()
        with pytest.raises(Refused, match="moved or deleted"):
            await hand_in(sam)
        assert receipts(sam) == [2, 1] and "Traceback" not in server.output
