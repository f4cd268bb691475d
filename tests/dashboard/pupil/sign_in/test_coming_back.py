"""Who gets at a pupil's work, and how."""

import asyncio
import json
import re
import shutil
import time
from pathlib import Path

import pytest

from dashboard.pupil.sign_in import throttle
from dashboard.pupil.sign_in.membership import Membership
from dashboard.pupil.sign_in.requests import EntryRequests
from dashboard.pupil.sign_in.state import SignIn
from dashboard.pupil.sign_in.throttle import FREE_MISSES, Throttle
from dashboard.server import features
from dashboard.storage import classes, devices, people, roster, sign_in
from tests.dashboard.driver import PATIENCE, Refused
from tests.dashboard.pupils import give_name, give_pass, joined, pupil_page, shown_pass, stranger

RELEASED = Path(__file__).parents[3] / "fixtures/released"


async def ada(world):
    page = await pupil_page(world, "Ada")
    page.session.locker.set_note("work", "Ada's")
    return page


def work_at(page):
    return page.session.locker.note("work", "") if page.session.identified else None


def was_put_out(page):
    return page.until(lambda: {"cue": "start-again"} in page.cues)


async def test_a_wrong_code_adds_nobody_and_counts_as_a_guess(world):
    page = await stranger(world, "tablet")
    for _ in range(FREE_MISSES):
        with pytest.raises(Refused, match="not the class code"):
            await give_name(page, "Sam", "AAAAAA")
    assert await world.store.read(roster.pupils) == [] and not page.session.identified
    assert page.session.shared(Throttle).wait_for("") > 0


async def test_a_page_has_one_guess_under_way_and_guessing_locks_no_classmate_out(world, monkeypatch):
    monkeypatch.setattr(throttle, "LONGEST_WAIT", 0.01)
    own_pass, code = (await ada(world)).personal_pass, world.school.last_shown.code
    cheat, phone = await stranger(world, "cheat"), await stranger(world, "phone")
    await give_name(cheat, "Ada", code)
    sign_in_state = cheat.session.state(SignIn)
    for _ in range(20):
        answers = await asyncio.gather(*(sign_in_state.give_pass() for _ in range(5)), return_exceptions=True)
        assert sum("not the pass" in str(answer) for answer in answers) == 1
    assert cheat.session.shared(Throttle).wait_for("") == 0.01
    await give_name(phone, "Ada", code)
    await give_pass(phone, own_pass)
    assert work_at(phone) == "Ada's"


async def test_a_reload_and_a_restart_go_on_unasked_and_no_key_is_stored(world):
    keys = (await ada(world)).session.state(Membership).keys
    assert work_at(await stranger(world, "Ada")) == "Ada's"
    await world.restart()
    assert work_at(await stranger(world, "Ada")) == "Ada's"
    stored = world.store.database.path.read_bytes()
    assert keys.device.encode() not in stored and keys.tab.encode() not in stored


async def test_joining_twice_at_one_tab_adds_one_pupil(world):
    keys, code = sign_in.Keys(), world.school.last_shown.code
    for name in ("Sam", "Al"):
        await world.store.write(sign_in.join, keys, code, name, None)
    assert [pupil.name for pupil in await world.store.read(roster.pupils)] == ["Sam"]


async def test_a_new_tab_asks_for_the_pass_and_closes_the_old_one(world):
    first = await ada(world)
    second = await stranger(world, "Ada", "another", arriving=True)
    await was_put_out(first)
    assert work_at(await stranger(world, "Ada")) is None  # the old tab's key, put back by hand
    await second.press("join", "carry_on")
    with pytest.raises(Refused, match="not the pass"):
        await give_pass(second, "otter lamp 1")
    assert work_at(second) is None and first.personal_pass not in str(second.params)
    await give_pass(second, first.personal_pass.upper())
    assert work_at(second) == "Ada's"


@pytest.mark.parametrize("edit", ["holds", "released", "damaged"])
async def test_editing_what_the_device_stores_opens_nothing(world, edit):
    person = (await ada(world)).session.locker.person.id
    edits = {"holds": {"holds": person}, "released": {"released": ["Ada".ljust(24, ".")]}, "damaged": {"code": [1]}}
    page = await stranger(world, "Ada", "another", **edits[edit])
    if page.session.present and page.tokens("join", "carry_on"):
        await page.press("join", "carry_on")
    assert work_at(page) is None


async def test_a_sitting_that_was_left_runs_out(world, monkeypatch):
    (await ada(world)).session.close()
    later = time.time() + devices.SITTING_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert work_at(await stranger(world, "Ada")) is None


async def test_a_sitting_lasts_while_its_page_is_connected(world, monkeypatch):
    monkeypatch.setattr(devices, "TOUCH_EVERY_SECONDS", 0.01)
    page = await ada(world)
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    async with asyncio.timeout(PATIENCE):
        while not await world.store.read(devices.sitter, page.session.state(Membership).keys.tab):
            await asyncio.sleep(0.01)
    assert work_at(await stranger(world, "Ada")) == "Ada's"


async def test_typing_a_classmates_name_gives_only_a_number(world):
    first = await ada(world)
    cheat = await stranger(world, "phone")
    await give_name(cheat, "ada", world.school.last_shown.code)
    assert work_at(cheat) is None
    await cheat.press("join", "join_as_another")
    assert (cheat.session.state(Membership).pupil.name, work_at(cheat)) == ("ada (2)", "")
    assert shown_pass(cheat) != first.personal_pass


async def test_a_listed_pupil_gets_in_by_first_name_and_pass_on_any_device(world):
    await world.school.write("pupils", roster.add_list, 1, ["Zoë Okri", "Zoë Lee"])
    teacher = await world.page(features.TEACHER)
    await teacher.show("roster-dialog")
    await teacher.shows("roster-dialog", "Zoë Lee")
    await teacher.press("roster-dialog", "print_cards")
    card = teacher.text("roster-dialog").partition("Name Zoë Okri Your pass ")[2].partition(" Class code")[0]
    page = await stranger(world, "phone")
    await give_name(page, "zoe", world.school.last_shown.code)
    assert "Okri" not in str(page.params)
    await give_pass(page, card)
    assert page.session.state(Membership).pupil.name == "Zoë Okri"


@pytest.mark.parametrize("typed", ["Will", "Bill", "Bill Quill"])
async def test_a_listed_pupil_gets_in_by_a_short_name_and_their_pass(world, typed):
    pupil, _ = await world.school.write("pupils", roster.add_list, 1, ["William Quill", "Zoë Lee"])
    page = await stranger(world, "phone")
    await give_name(page, typed, world.school.last_shown.code)
    assert "William" not in str(page.params)
    await give_pass(page, (await world.store.read(people.passes_of_pupils, [pupil.id]))[pupil.id])
    assert page.session.state(Membership).pupil == pupil
    assert (await pupil_page(world, "Newcomer")).session.state(Membership).pupil.name == "Newcomer"


async def test_the_teacher_lets_one_device_in_and_turns_another_away(world):
    own_pass = (await ada(world)).personal_pass
    teacher = await world.page(features.TEACHER)
    pages = [await stranger(world, device) for device in ("phone", "cheat", "gone")]
    for page in pages:
        await give_name(page, "Ada", world.school.last_shown.code)
        await page.press("join", "ask_teacher")
    numbers = [page.session.state(SignIn).request.number for page in pages]
    pages[2].session.leave()
    await teacher.settled()
    assert [f"shows {number} " in teacher.text("entry-requests") for number in numbers] == [True, True, False]
    assert "Ada is working on another page" in teacher.text("entry-requests") and work_at(pages[0]) is None
    await teacher.press("entry-requests", "answer", 3)
    await teacher.press("entry-requests", "answer", 0)
    await pages[0].settled()
    await pages[1].settled()
    assert (work_at(pages[0]), shown_pass(pages[0])) == ("Ada's", own_pass)
    assert work_at(pages[1]) is None and "said no" in pages[1].text("join")
    assert teacher.session.shared(EntryRequests).requests == []


async def test_ones_own_device_does_not_ask_until_one_is_done(world):
    page = await ada(world)
    await page.enter("join", "set_own_device", "true")
    await world.restart()
    tomorrow = await stranger(world, "Ada", "tomorrow", arriving=True)
    assert work_at(tomorrow) == "Ada's"
    assert work_at(await stranger(world, "Ada", "next", done=True)) is None
    await was_put_out(tomorrow)


async def test_every_class_is_open_by_its_own_code_whichever_the_teacher_looks_at(world):
    page, first = await ada(world), world.school.last_shown
    await world.school.write("classes", classes.renew_code, first.id)
    second = await world.school.write("classes", classes.add_class, "7B")
    await page.settled()
    assert page.session.state(Membership).pupil.name == "Ada" and work_at(page) == "Ada's"
    phone = await stranger(world, "phone")
    with pytest.raises(Refused, match="not the class code"):
        await give_name(phone, "Ada", first.code)
    await give_name(phone, "Ada", world.school.classes[first.id].code)
    await give_pass(phone, page.personal_pass)
    namesake = await joined(await stranger(world, "laptop"), "Ada", second.code)
    found = [(it.session.state(Membership).pupil, work_at(it)) for it in (phone, namesake)]
    assert [(it.class_id, it.name, work) for it, work in found] == [(first.id, "Ada", "Ada's"), (second.id, "Ada", "")]


async def test_a_device_offers_its_last_pupils_and_with_a_code_only_that_classs(world):
    codes = [world.school.last_shown.code, (await world.school.write("classes", classes.add_class, "7B")).code]
    names = [f"P{number}" for number in range(sign_in.MOST_KNOWN + 1)]
    for number, name in enumerate(names):
        await world.store.write(
            sign_in.join, sign_in.Keys(device="tablet".ljust(24, ".")), codes[number % 2], name, None
        )
    for code, offered in [("", names[1:]), (codes[0], names[::2]), (codes[1], names[1::2])]:
        page = await stranger(world, "tablet", code, code=code)
        await page.settled()
        assert re.findall(r"Carry on as (\w+)", page.text("join")) == offered and work_at(page) is None


async def test_a_released_device_knows_its_pupil_once_and_gives_them_a_pass(world):
    await world.close()
    shutil.copy(RELEASED / "classes-1.sqlite", world.store.database.path)
    world._start()
    key, pupil = next(iter(json.loads((RELEASED / "read-1.json").read_text("utf-8"))["pupils"].items()))
    page = await stranger(world, "tablet", released=["unknown".ljust(24), key])
    assert not page.session.identified
    await page.press("join", "carry_on")
    assert page.session.state(Membership).pupil.name == pupil["name"]
    assert next(cue for cue in page.cues if cue["cue"] == "identified")["released"] == [1]
    own_pass = shown_pass(page)
    later = await stranger(world, "tablet", "later", released=[key], arriving=True)
    await later.press("join", "carry_on")
    assert not later.session.identified
    await give_pass(later, own_pass)
    assert later.session.locker.person.pupil_id == pupil["id"]
    await joined(await stranger(world, "phone"), "New", world.school.last_shown.code)
