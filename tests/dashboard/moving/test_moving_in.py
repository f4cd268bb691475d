import json

import pytest

from dashboard.moving.state import MovingIn
from dashboard.workbench.state import Workbench
from learning.traces import tracefile
from model.errors import Refusal
from tests.released import assert_holds, of_trace, stored

DESK = stored("read-1.json")["desks"]["chainlab"]
RECORDS = [
    record | {"shelf": shelf} for (shelf, _), record in stored("browser-1.json")["indexedDB"]["chainlab"]["records"]
]


def first(shelf):
    return next(record for record in RECORDS if record["shelf"] == shelf)


async def take(visit, *records):
    for record in records:
        await visit.state(MovingIn).take(json.dumps(record))


async def test_a_desk_that_is_sent_twice_is_taken_once_with_its_recorded_numbers(world):
    shelved = [record for record in RECORDS if record["shelf"] != "open-designs"]
    await take(await world.visit(), *shelved)
    await world.restart()
    await take(visit := await world.visit(), *shelved)
    locker = visit.locker
    assert [len(items) for items in (locker.saves, locker.drafts, locker.trials)] == [1, 1, 3]
    contents = await locker.contents(item.id for item in locker.traces)
    assert_holds([of_trace(tracefile.loads(content)[0]) for content in contents.values()], DESK["traces"])
    assert locker.note("report.")["conclusion"] == first("reports")["conclusion"]


async def test_a_second_browsers_work_replaces_nothing(world):
    visit = await world.visit()
    bench = visit.state(Workbench)
    bench.change(mine := bench.design.replace(gravity=1))
    visit.locker.set_note("report.", {"conclusion": "Mine"})
    await take(visit, first("saves"), first("saves") | {"savedAt": 5}, first("open-designs"), first("reports"))
    assert {item.name for item in visit.locker.saves} == {first("saves")["name"], f"{first('saves')['name']} (2)"}
    assert (bench.design, len(visit.locker.drafts)) == (mine, 1)
    assert visit.locker.note("report.")["conclusion"] == "Mine"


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
        await take(visit := await world.visit(), first(shelf) | change)
    assert visit.locker.traces == visit.locker.saves == []


async def test_a_record_that_is_not_on_the_disk_is_refused(world):
    visit, connection = await world.visit(), world.store.database.connection
    await world.store.do(lambda: connection.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(Refusal, match="disk is full"):
        await take(visit, first("traces"))
