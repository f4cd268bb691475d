import time

import pytest

from dashboard.builder.workbench.state import Workbench
from dashboard.server import features
from dashboard.storage import guests, people, roster
from tests.dashboard.driver import Refused
from tests.dashboard.pupils import give_name, give_pass, guest_page, joined, pupil_page, shown_pass, stranger

DAY = 24 * 3600


async def busy_guest(world, device="guest"):
    page = await guest_page(world, device)
    page.session.locker.put("saves", "Guest's tower", "{}", {})
    return page


def saves(page):
    return [item.name for item in page.session.locker.saves]


async def count(world):
    return await world.store.read(lambda db: db.execute("SELECT count(guest_hash) FROM people").fetchone()[0])


async def test_a_guest_gets_back_to_their_work_and_nobody_else_does(world):
    page = await busy_guest(world)
    own_pass = shown_pass(page)
    teacher = await world.page(features.TEACHER)
    await teacher.show("class", "roster-dialog")
    assert "tower" not in str(teacher.params) and await world.store.read(roster.pupils) == []
    await world.restart()
    assert saves(await stranger(world, "guest")) == ["Guest's tower"]

    other = await stranger(world, "guest", "next", arriving=True)
    await other.press("join", "carry_on_as_guest")
    with pytest.raises(Refused, match="not the pass"):
        await give_pass(other, "acorn acorn 1")
    await other.press("join", "go_back")
    await other.press("join", "go_on_as_guest")
    assert saves(other) == []

    back = await stranger(world, "guest", "last", arriving=True)
    await back.press("join", "carry_on_as_guest")
    await give_pass(back, own_pass)
    assert saves(back) == ["Guest's tower"]


async def test_a_guest_who_joins_takes_their_work_along(world):
    page = await busy_guest(world)
    await page.press("join", "ask")
    await joined(page, "Di", world.school.last_shown.code)
    assert saves(page) == ["Guest's tower"] and page.session.locker.person.megabytes == people.PUPIL_MEGABYTES
    assert await count(world) == 0


async def test_a_guest_who_is_a_pupil_already_adds_to_that_work(world):
    home = await pupil_page(world, "Di")
    home.session.locker.put("saves", "Di's ramp", "{}", {})
    page = await busy_guest(world)
    await page.press("join", "ask")
    await give_name(page, "Di", world.school.last_shown.code)
    await give_pass(page, home.personal_pass)
    for device, old in (("guest", page), ("Di", home)):
        await old.until(lambda old=old: {"cue": "start-again"} in old.cues)
        assert saves(await stranger(world, device)) == ["Di's ramp", "Guest's tower"]


async def test_a_guest_who_did_nothing_leaves_nothing(world):
    await guest_page(world, "idle")
    (await guest_page(world, "thinker")).session.state(Workbench).prediction = "It rolls"
    await world.store.write(guests.sweep)
    assert await count(world) == 2
    for device in ("idle", "thinker"):
        await stranger(world, device, "next", done=True)
    assert await count(world) == 1


async def test_a_guests_work_goes_when_its_time_is_up(world, monkeypatch):
    await busy_guest(world)
    await pupil_page(world, "Ada")
    await world.restart()
    now = time.time()
    for days, left in ((guests.KEPT_DAYS - 0.1, 1), (guests.KEPT_DAYS + 0.1, 0)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * DAY)
        await world.store.write(guests.sweep)
        assert await count(world) == left
    assert b"tower" not in world.store.database.path.read_bytes()
    assert len(await world.store.read(roster.pupils)) == 1


@pytest.mark.parametrize(("limit", "value"), [("MOST_GUESTS", 1), ("MOST_MEGABYTES", 1e-6)])
async def test_guests_cannot_fill_the_disk_or_keep_a_pupil_out(world, monkeypatch, limit, value):
    monkeypatch.setattr(guests, limit, value)
    await busy_guest(world)
    with pytest.raises(Refused, match="no room for another guest"):
        await guest_page(world, "one more")
    assert (await pupil_page(world, "Ada")).session.identified
