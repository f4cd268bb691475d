import json

import pytest

from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.browser_import.state import BrowserImport
from learning.traces import tracefile
from model.errors import Refusal
from tests.released import assert_holds, of_trace, stored

DESK = stored("read-1.json")["desks"]["chainlab"]
RECORDS = [
    record | {"shelf": shelf} for (shelf, _), record in stored("browser-1.json")["indexedDB"]["chainlab"]["records"]
]


def first(shelf):
    return next(record for record in RECORDS if record["shelf"] == shelf)


def conclusions(session):
    return [it.conclusion for it in session.locker.notebooks.by_id.values() if it.conclusion]


async def take(session, *records):
    for record in records:
        await session.state(BrowserImport).take(json.dumps(record))


async def test_a_desk_that_is_sent_twice_is_taken_once_with_its_recorded_numbers(world):
    shelved = [record for record in RECORDS if record["shelf"] != "open-designs"]
    await take(await world.session(), *shelved)
    await world.restart()
    await take(session := await world.session(), *shelved)
    locker = session.locker
    assert [len(items) for items in (locker.saves, session.state(RecentWork).listed, locker.trials)] == [1, 1, 3]
    contents = await locker.contents(item.id for item in locker.traces)
    assert_holds([of_trace(tracefile.loads(content)[0]) for content in contents.values()], DESK["traces"])
    assert conclusions(session) == [first("reports")["conclusion"]]


async def test_a_second_browsers_work_replaces_nothing(world):
    session = await world.session()
    bench = session.state(Workbench)
    bench.open(mine := bench.design.replace(gravity=1))
    bench.notebook_list.conclude(bench.reference.notebook, "Mine")
    await take(session, first("saves"), first("saves") | {"savedAt": 5}, first("open-designs"), first("reports"))
    assert {item.name for item in session.locker.saves} == {first("saves")["name"], f"{first('saves')['name']} (2)"}
    assert (bench.design, len(session.state(RecentWork).listed)) == (mine, 2)
    assert conclusions(session) == ["Mine", first("reports")["conclusion"]]


@pytest.mark.parametrize(
    ("shelf", "change"),
    [
        ("traces", {"version": tracefile.VERSION + 1}),
        ("traces", {"trace": {}}),
        ("saves", {"build": "{"}),
        ("saves", {"shelf": "new"}),
    ],
)
async def test_a_newer_or_damaged_record_is_refused_so_that_the_browser_keeps_it(world, shelf, change):
    with pytest.raises(Refusal):
        await take(session := await world.session(), first(shelf) | change)
    assert session.locker.traces == session.locker.saves == []


async def test_a_record_that_is_not_on_the_disk_is_refused(world):
    session, connection = await world.session(), world.store.database.connection
    await world.store.do(lambda: connection.executescript("VACUUM; PRAGMA max_page_count = 1"))
    with pytest.raises(Refusal, match="disk is full"):
        await take(session, first("traces"))
