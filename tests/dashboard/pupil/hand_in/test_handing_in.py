"""The pupil's Hand in dialog, and the teacher's replies."""

import asyncio
import re
from dataclasses import replace

import pytest

import presets
from dashboard.analysis.compare.items import item_of
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.trials.items import trial_item
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.sign_in.membership import Membership
from dashboard.storage import classes, hand_ins, marks, tasks
from dashboard.storage.tasks import Asking
from learning.carts.trials import Trial
from learning.lessons.reference import StepReference
from learning.traces.trace import Trace
from model.carts import Carts
from model.simulate import simulate
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in, open_hand_in, receipts
from tests.dashboard.pupils import guest_page, pupil_page

MARBLE = presets.load("marble-delivery")
REPLIED = "Your teacher has replied"


async def run(page, prediction="", **values):
    bench = page.session.state(Workbench)
    bench.open(MARBLE.with_values(values), StepReference.parse("marble-delivery"))
    bench.prediction = prediction
    await bench.start()
    return page


def stored(world):
    return world.school.read(hand_ins.of_class, None)


def offered(page):
    """Each title, and whether it is ticked."""
    rows = re.findall(r'data-value="(\w+)"[^>]*/>\s*<span>\s*<strong><bdi>(.*?)</bdi>', page.html("hand-in"))
    return [(title, ticked == "true") for ticked, title in rows]


async def reply(world, number, comment, mark=""):
    await world.school.write("marks", marks.set_comment, number, comment)
    await world.school.write("marks", marks.set_mark, number, mark)


async def test_a_hand_in_has_the_servers_numbers_and_its_task(world):
    await world.school.write("classes", tasks.send, 1, Asking("Will it arrive?"))
    sam = await run(await pupil_page(world, "Sam"), "It arrives")
    assert sam.html("hand-in") == ""
    number = await hand_in(sam, "It did")
    (found,) = await stored(world)
    assert (found.id, found.prediction, found.conclusion) == (number, "It arrives", "It did")
    assert (found.goal_time, found.task_id) == (simulate(MARBLE).goal_time, world.school.taught.task.id)
    assert "This answers Will it arrive?" in sam.text("hand-in") and "Your teacher has it." in sam.text("hand-in")


async def test_traces_two_runs_and_trials_are_offered_once_each_and_a_damaged_one_holds_up_no_other(world):
    sam = await pupil_page(world, "Sam")
    await open_hand_in(sam)
    assert "Nothing yet" in sam.text("hand-in")
    with pytest.raises(Refused, match="Tick at least one"):
        await sam.press("hand-in", "send")
    for gravity in (300, 400, 500):
        await run(sam, gravity=gravity)
    locker = sam.session.locker
    locker.put("trials", *trial_item(Trial.of(Carts(), id="t", label="Bump")))
    await open_hand_in(sam)
    assert offered(sam) == [("The run before", True), ("This run", True), ("Carts: Bump", False)]

    renamed = simulate(MARBLE.with_values({"gravity": 400, "name": "Other"}))
    locker.put("traces", *item_of(Trace(replace(renamed, model_version="0"), "Old", "", "marble-delivery")))
    locker.put("traces", *item_of(Trace(renamed, "Kept", "", "marble-delivery")))
    locker.put("traces", "Broken", "", {"build": "{"})
    await open_hand_in(sam, "trial")
    assert offered(sam) == [("Carts: Bump", True), *((it, False) for it in ("Old", "Kept", "Broken", "This run"))]
    assert sam.text("hand-in").count("An older chainlab ran this") == 1
    with pytest.raises(Refused, match="No receipt for “Broken”"):
        await hand_in(sam, "Mine")
    await sam.enter("hand-in", "tick", "false", place=2)
    await sam.press("hand-in", "send")
    found = [(it.label, it.conclusion) for it in await stored(world)]
    assert found == [("Old", "Mine"), ("Kept", "Mine"), ("Marble delivery", "Mine")]


async def test_sending_at_once_from_two_pages_stores_once(world):
    first = await run(await pupil_page(world, "Sam"))
    pages = [first, await run(await pupil_page(world, "Sam"))]
    for page in pages:
        await open_hand_in(page)
    await asyncio.gather(*(page.press("hand-in", "send") for page in pages))
    assert [receipts(page) for page in pages] == [[1], [1]] and len(await stored(world)) == 1


async def test_unsent_work_outlasts_reset_and_a_restart_and_a_sent_conclusion_is_gone(world):
    sam = await run(await pupil_page(world, "Sam"), "Fast")
    await open_hand_in(sam)
    await sam.enter("hand-in", "conclusion", "Half a thought")
    sam.session.state(Workbench).reset()
    await world.restart()
    sam = await pupil_page(world, "Sam")
    await open_hand_in(sam)
    assert offered(sam) == [("Your last run", True)] and "Half a thought" in sam.html("hand-in")
    await sam.press("hand-in", "send")
    await world.restart()
    sam = await run(await pupil_page(world, "Sam"), gravity=300)
    await open_hand_in(sam)
    assert offered(sam) == [("The run before", False), ("This run", True)]
    await sam.press("hand-in", "send")
    assert [(it.prediction, it.conclusion) for it in await stored(world)] == [("Fast", "Half a thought"), ("", "")]


@pytest.mark.parametrize("got_through", [False, True])
async def test_send_works_before_a_new_session_has_listed_the_work(world, got_through):
    sam = await run(await pupil_page(world, "Sam"))
    await open_hand_in(sam)
    if got_through:
        handing = sam.session.state(HandingIn)
        ticked = handing.ticked
        await handing.send()
        handing.param.update(ticked=ticked, sending=ticked)
    await world.restart()
    handing = (await pupil_page(world, "Sam", page=sam.page_id)).session.state(HandingIn)
    assert handing.candidates is None
    await handing.send()
    assert (handing.sent, handing.ticked, len(await stored(world))) == (1, [], 1)


async def test_a_sending_that_got_through_unseen_takes_its_conclusion_with_it(world, monkeypatch):
    sam = await run(await pupil_page(world, "Sam"))
    await open_hand_in(sam)
    await sam.enter("hand-in", "conclusion", "Sent in the dark")
    disk_is_free, write = asyncio.Event(), world.school.write

    async def slow_write(*arguments):
        await disk_is_free.wait()
        return await write(*arguments)

    monkeypatch.setattr(world.school, "write", slow_write)
    sending = asyncio.create_task(sam.session.state(HandingIn).send())
    await asyncio.sleep(0)
    sam.session.leave()
    again = await pupil_page(world, "Sam", page=sam.page_id)
    await again.show("hand-in")
    await again.settled()
    assert receipts(again) == [] and "Sent in the dark" in again.html("hand-in")
    disk_is_free.set()
    await sending
    await again.settled()
    assert (receipts(again), offered(again)) == ([1], [("This run", False)])
    assert again.session.state(HandingIn).conclusion == ""


async def test_a_refused_hand_in_has_no_receipt_and_loses_nothing(world):
    sam = await run(await pupil_page(world, "Sam"))
    with pytest.raises(Refused, match=r"No receipt for “This run”.*4001 characters.*safe to send it again"):
        await hand_in(sam, "x" * 4001)
    assert (receipts(sam), offered(sam), await stored(world)) == ([], [("This run", True)], [])
    assert "x" * 4001 in sam.html("hand-in")


async def test_a_pupil_sees_only_their_own_and_a_guest_is_invited(world):
    await world.school.write("classes", tasks.send, 1, Asking("For members"))
    ada, sam = await run(await pupil_page(world, "Ada")), await run(await pupil_page(world, "Sam"))
    await reply(world, await hand_in(ada, "Mine"), "For Ada")
    await hand_in(sam, "Theirs")
    assert receipts(sam) == [2] and not re.search("Mine|For Ada|replied", str(sam.params))
    guest = await run(await guest_page(world))
    await open_hand_in(guest)
    assert guest.session.state(Membership).asking
    with pytest.raises(Refused):
        await guest.press("hand-in", "send")
    assert "For members" not in str(guest.params)


async def test_a_pupil_of_a_class_that_is_no_longer_taught_cannot_hand_in(world):
    sam = await run(await pupil_page(world, "Sam"))
    await open_hand_in(sam)
    await world.store.write(classes.add_class, "Next")  # before any page has heard
    with pytest.raises(Refused, match="Join it first"):
        await sam.press("hand-in", "send")


async def test_a_reply_is_told_live_or_on_return_and_both_versions_stay(world):
    await world.school.write("classes", tasks.send, 1, Asking("First?"))
    sam = await run(await pupil_page(world, "Sam"))
    number = await hand_in(sam, "Because")
    await sam.send("frame", do="shown", mounts=[], used=[])
    await reply(world, number, "Say why")
    await sam.until(lambda: REPLIED in sam.text("class-task"))

    await world.restart()
    await reply(world, number, "Say <b>why</b>", "6/10")
    await world.school.write("classes", tasks.send, 1, Asking("Second?"))
    sam = await pupil_page(world, "Sam")
    assert REPLIED in sam.text("class-task")
    await open_hand_in(sam)
    await sam.settled()
    assert "Mark: 6/10 Say <b>why</b> Hand in again" in sam.text("hand-in") and REPLIED not in sam.text("class-task")
    await sam.press("hand-in", "revise")
    assert sam.session.state(HandingIn).conclusion == "Because"
    await sam.enter("hand-in", "conclusion", "Because it is steep")
    await sam.press("hand-in", "send")
    found = [(it.task_id, it.version, it.conclusion, it.mark) for it in await stored(world)]
    assert found == [(1, 1, "Because", "6/10"), (1, 2, "Because it is steep", "")]
    assert receipts(sam) == [2, 1] and "Version 2" in sam.text("hand-in")
    await world.restart()
    assert REPLIED not in (await pupil_page(world, "Sam")).text("class-task")


async def test_a_question_sent_meanwhile_does_not_take_work_written_for_the_last(world):
    await world.school.write("classes", tasks.send, 1, Asking("First?"))
    sam = await run(await pupil_page(world, "Sam"))
    await open_hand_in(sam)
    await world.school.write("classes", tasks.send, 1, Asking("Second?"))
    await sam.press("hand-in", "send")
    await open_hand_in(sam)
    assert offered(sam) == [("This run", False)] and "for another task" in sam.text("hand-in")
    await sam.enter("hand-in", "tick", "true")
    await sam.press("hand-in", "send")
    assert [it.task_id for it in await stored(world)] == [1, 2]


async def test_a_deleted_hand_in_loses_its_receipt(world):
    sam = await run(await pupil_page(world, "Sam"))
    await world.school.write("deletion", hand_ins.delete, await hand_in(sam))
    await sam.until(lambda: not receipts(sam))
    assert "Receipt" not in sam.text("hand-in")
