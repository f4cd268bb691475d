"""One bad write costs only itself."""

import asyncio
import random

import pytest

from dashboard.storage import store as stores
from dashboard.teacher.classroom import Classroom
from model.errors import Refusal

ADD = "INSERT INTO written (word) VALUES (?)"
BAD_WRITES = {
    "wrong SQL": ("INSERT INTO nowhere VALUES (?)", ["private"]),
    "too few values": (ADD, []),
    "a value of no SQL type": (ADD, [{"private"}]),
    "half a character": (ADD, ["private\ud83d"]),
    "too large a number": (ADD, [2**70]),
    "a missing value": (ADD, [None]),
    "one that ends the transaction": ("INSERT OR ROLLBACK INTO written (word) VALUES (?)", [None]),
    "one that fails half way": ("INSERT OR FAIL INTO written (word) VALUES (?), (NULL)", ["private"]),
}


@pytest.fixture
def store(world, caplog):
    table = """CREATE TABLE written (
        word NOT NULL, person REFERENCES people, checked_last REFERENCES people DEFERRABLE INITIALLY DEFERRED)"""
    world.store.database.connection.execute(table)
    yield world.store
    caplog.get_records("call").clear()  # These faults are meant.


async def written(store):
    return await store.read(lambda db: [word for (word,) in db.execute("SELECT word FROM written ORDER BY rowid")])


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("bad", BAD_WRITES.values(), ids=BAD_WRITES)
async def test_a_bad_write_is_logged_and_told_to_the_teacher_and_the_timer_goes_on(world, store, bad, caplog):
    teacher = await world.session()
    classroom = teacher.state(Classroom)
    store.later(1, ADD, ["before"])
    store.later(2, *bad)
    store.later(3, ADD, ["after"])
    await until(lambda: classroom.lost)
    assert await written(store) == ["before", "after"]
    assert classroom.lost == teacher.notice.text == stores.SOMETHING_LOST and teacher.notice.problem
    assert bad[0] in caplog.text and "private" not in caplog.text
    store.later(4, *bad)
    await until(lambda: store.lost == 2)


@pytest.mark.parametrize("seed", range(5))
async def test_the_good_writes_are_made_once_each_in_the_order_of_their_last_asking(world, store, seed):
    chance, expected = random.Random(seed), {}
    for turn in range(80):
        key, is_bad = chance.randrange(40), chance.random() < 0.2
        store.later(key, *(chance.choice([*BAD_WRITES.values()]) if is_bad else (ADD, [turn])))
        expected[key] = None if is_bad else turn
    assert await written(store) == sorted(it for it in expected.values() if it is not None)
    await until(lambda: store.lost == [*expected.values()].count(None))


async def test_only_whoever_asked_for_a_lost_write_is_refused(world, store):
    async def keep(word):
        store.later(word, ADD, [word])
        await asyncio.sleep(0)
        await store.stored()

    good, bad = await asyncio.gather(keep("good"), keep(None), return_exceptions=True)
    assert good is None and isinstance(bad, Refusal) and store.problem == ""


@pytest.mark.parametrize("column", ["person", "checked_last"])
async def test_a_write_for_a_deleted_person_is_no_fault(world, store, column, caplog):
    store.later(1, f"INSERT INTO written (word, {column}) VALUES ('theirs', 999)", [])
    store.later(2, ADD, ["mine"])
    await store.stored()
    assert (await written(store), store.lost, caplog.text) == (["mine"], 0, "")


async def test_a_disk_that_fills_after_a_bad_write_loses_and_repeats_nothing(world, store):
    async def allow(pages):
        await store.do(lambda: store.database.connection.execute(f"PRAGMA max_page_count = {pages}").close())

    await allow(1)
    for key, word in enumerate(["first", None, "x" * 500_000, "last"]):
        store.later(key, ADD, [word])
    with pytest.raises(Refusal, match="disk is full"):
        await store.stored()
    await allow(100_000)
    with pytest.raises(Refusal, match="fault"):
        await store.stored()
    assert [word[:5] for word in await written(store)] == ["first", "xxxxx", "last"]
