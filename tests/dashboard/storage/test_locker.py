import random
import time

import pytest

from dashboard.storage import locker as lockers
from dashboard.storage import people
from model.errors import Refusal

KINDS = ("saves", "tables", "traces", "trials", "removed")


async def everything(locker):
    lists = {kind: getattr(locker, kind) for kind in KINDS}
    return lists, await locker.contents(item.id for items in lists.values() for item in items), locker.note("n")


@pytest.mark.parametrize("seed", range(8))
async def test_whatever_is_done_to_a_locker_is_there_after_a_restart(world, seed):
    chance, locker = random.Random(seed), (await world.session()).locker
    for turn in range(150):
        name = f"item-{chance.randrange(6)}"
        match chance.randrange(6):
            case 0:
                locker.put(chance.choice(KINDS[:4]), f"斜 {turn}", f"content {turn}", {"turn": turn}, id=name)
            case 1:
                locker.change(name, name=f"renamed {turn}", about={"shown": [turn]})
            case 2:
                locker.remove(name)
            case 3:
                locker.restore(name)
            case 4:
                locker.set_note("n", {"turn": turn})
            case _ if turn % 3 == 0:
                await world.store.stored()
    before = await everything(locker)
    await world.restart()
    assert await everything((await world.session()).locker) == before


async def test_a_persons_pages_share_a_locker_and_nobody_else_sees_it(world):
    first, second = await world.session(), await world.session()
    guest = await world.session(await world.store.write(people.guest, "key"))
    item = first.locker.put("saves", "Mine", "{}", {})
    assert second.locker.saves == [item] and guest.locker.saves == []
    assert await guest.locker.contents([item.id]) == {}


async def test_a_full_locker_refuses_more_but_first_empties_its_bin(world):
    locker = (await world.session(await world.store.write(people.guest, "key"))).locker
    half = "x" * (people.GUEST_MEGABYTES * 499_000)
    first, second = (locker.put("traces", "", half, {}) for _ in range(2))
    with pytest.raises(Refusal, match=f"room for {people.GUEST_MEGABYTES} MB"):
        locker.check_room(len(half))
    locker.remove(first.id)
    assert [item.id for item in locker.removed] == [first.id]
    locker.check_room(len(half))
    third = locker.put("traces", "", half, {})
    assert (locker.traces, locker.removed) == ([second, third], [])


async def test_what_was_removed_goes_for_good_after_its_time(world):
    locker = (await world.session()).locker
    for days in (lockers.REMOVED_DAYS + 1, lockers.REMOVED_DAYS - 1):
        locker.change(locker.put("saves", str(days), "{}", {}).id, removed_at=time.time() - days * 86400)
    await world.restart()
    assert [item.name for item in (await world.session()).locker.removed] == [str(lockers.REMOVED_DAYS - 1)]
    assert await world.store.read(lambda db: db.execute("SELECT count(*) FROM items").fetchone()[0]) == 1


async def test_work_outlasts_a_full_disk_and_its_page(world):
    session, connection = await world.session(), world.store.database.connection
    await world.store.do(lambda: connection.execute("PRAGMA max_page_count = 1"))
    item = session.locker.put("traces", "Large", "x" * 100_000, {})
    with pytest.raises(Refusal, match="disk is full"):
        await world.store.stored()
    session.close()
    assert await (await world.session()).locker.contents([item.id]) == {item.id: "x" * 100_000}
    await world.store.do(lambda: connection.execute("PRAGMA max_page_count = 100000"))
    await world.store.stored()
    assert world.store.problem == ""
    await world.restart()
    assert (await world.session()).locker.traces == [item]


async def test_a_deleted_persons_open_page_stores_nothing_and_holds_up_nobody(world):
    person = await world.store.write(people.guest, "key")
    gone, owner = await world.session(person), await world.session()
    await world.store.write(lambda db: db.execute("DELETE FROM people WHERE id = ?", [person]))
    gone.locker.put("saves", "Theirs", "{}", {})
    owner.locker.put("saves", "Mine", "{}", {})
    await world.store.stored()
    assert await world.store.read(lambda db: [name for (name,) in db.execute("SELECT name FROM items")]) == ["Mine"]
