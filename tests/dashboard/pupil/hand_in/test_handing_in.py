"""The pupil's Hand in dialog, and the teacher's replies."""

import asyncio
import math
import re
from dataclasses import replace

import pytest

import presets
from dashboard.analysis.compare.items import item_of
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.trials.items import trial_item
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.notebooks import NotebookList
from dashboard.storage import assignments, hand_in_list, hand_ins, marks, roster
from dashboard.storage.school import ReceiptsOf
from learning.carts.trials import Trial
from learning.traces.trace import LONGEST_CONCLUSION, Trace
from model.carts import Carts
from model.designs import buildfile
from model.simulate import simulate
from tests.dashboard.analysis.results.practical import practical
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in, open_hand_in, receipts
from tests.dashboard.pupil.helpers import (
    PLANET,
    answer,
    go_to_step,
    land,
    measure_gravity,
    open_lesson,
    pupil_of,
    set_shipped,
)
from tests.dashboard.pupils import guest_page, pupil_page
from tests.dashboard.storage.helpers import stored_work
from tests.dashboard.teacher.helpers import ask

MARBLE = presets.load("marble-delivery")
REPLIED = "Your teacher has replied"


async def run(page, prediction="", **values):
    bench = page.session.state(Workbench)
    bench.change(MARBLE.with_values(values))
    bench.prediction = prediction
    await bench.start()
    return page


def stored(world):
    return world.school.read(hand_in_list.of_class, None)


def offered(page):
    """Each title, and whether it is ticked."""
    rows = re.findall(r'data-value="(\w+)"[^>]*/>\s*<span>\s*<strong><bdi>(.*?)</bdi>', page.html("hand-in"))
    return [(title, ticked == "true") for ticked, title in rows]


async def reply(world, number, comment, mark="", answer_id=None):
    (hand_in,) = await world.school.read(hand_in_list.among, [number])
    for field, text in (("comment", comment), ("mark", mark)):
        await world.school.write(["marks", ReceiptsOf(hand_in.pupil_id)], marks.write, number, answer_id, field, text)


def keep_trial(page, label, **inputs):
    trial = Trial.of(Carts(**inputs), id=label, label=label)
    page.session.locker.put("trials", *trial_item(trial), at=page.session.state(NotebookList).cart_lab)


async def test_a_hand_in_has_the_servers_numbers_and_its_assignment(world):
    question, sam = await ask(world, "Will it arrive?", design=MARBLE), await pupil_page(world, "Sam")
    await open_lesson(sam, question)
    await run(sam, "It arrives")
    assert sam.html("hand-in") == ""
    number = await hand_in(sam, "It did")
    (found,) = await stored(world)
    assert (found.id, found.main_item.prediction, found.conclusion) == (number, "It arrives", "It did")
    assert (found.main_item.goal_time, found.assignment_id) == (simulate(MARBLE).goal_time, question)
    assert "1. Will it arrive?" in sam.text("hand-in") and "Your teacher has it." in sam.text("hand-in")


async def test_handing_in_again_before_a_reply_keeps_the_first_conclusion_under_its_receipt(world):
    sam = await run(await pupil_page(world, "Sam"))
    assert [await hand_in(sam, it) for it in ("It is steep", "It is steep", "It is smooth")] == [1, 1, 2]
    assert [(it.id, it.conclusion) for it in await stored(world)] == [(1, "It is steep"), (2, "It is smooth")]
    await sam.show("my-work-body")
    assert re.search("Receipt 2, version 2 .*It is smooth .*Receipt 1 .*It is steep", sam.text("my-work-body"))


async def test_traces_two_runs_and_trials_are_offered_once_each_and_a_damaged_one_holds_up_no_other(world):
    sam = await pupil_page(world, "Sam")
    await open_hand_in(sam)
    with pytest.raises(Refused, match="nothing to hand in yet"):
        await sam.press("hand-in", "send")
    for gravity in (300, 400, 500):
        await run(sam, gravity=gravity)
    locker, at = sam.session.locker, sam.session.state(Workbench).reference
    keep_trial(sam, "Bump")
    await open_hand_in(sam)
    assert offered(sam) == [("The run before", True), ("Your last run", True), ("Carts: Bump", False)]

    renamed = simulate(MARBLE.with_values({"gravity": 400, "name": "Other"}))
    locker.put("traces", *item_of(Trace(replace(renamed, model_version="0"), "Old", "", "marble-delivery")), at=at)
    locker.put("traces", *item_of(Trace(renamed, "Kept", "", "marble-delivery")), at=at)
    locker.put("traces", "Broken", "", {"build": "{"}, at=at)
    await open_hand_in(sam, "carts")
    assert offered(sam) == [("Carts: Bump", True), *((it, False) for it in ("Old", "Kept", "Broken"))]
    assert sam.text("hand-in").count("An older chainlab ran this") == 1
    with pytest.raises(Refused, match=r"Broken.*cannot be handed in, so untick it"):
        await hand_in(sam, "Mine")
    assert await stored(world) == []
    await sam.enter("hand-in", "tick", "false", place=2)
    await sam.press("hand-in", "send")
    (found,) = await stored(world)
    assert (found.conclusion, [it.label for it in found.items]) == ("Mine", ["Old", "Kept", "Marble delivery"])


async def test_sending_at_once_from_two_pages_stores_once(world):
    first = await run(await pupil_page(world, "Sam"))
    pages = [first, await pupil_page(world, "Sam")]
    for page in pages:
        await open_hand_in(page)
    await asyncio.gather(*(page.press("hand-in", "send") for page in pages))
    assert [receipts(page) for page in pages] == [[1], [1]] and len(await stored(world)) == 1


async def test_unsent_work_outlasts_reset_and_a_restart_and_a_sent_conclusion_stays_in_its_notebook(world):
    sam = await run(await pupil_page(world, "Sam"), "Fast")
    await open_hand_in(sam)
    await sam.enter("hand-in", "conclude", "Half a thought")
    sam.session.state(Workbench).reset()
    await world.restart()
    sam = await pupil_page(world, "Sam")
    await open_hand_in(sam)
    assert offered(sam) == [("Your last run", True)] and "Half a thought" in sam.html("hand-in")
    await sam.press("hand-in", "send")
    await world.restart()
    sam = await run(await pupil_page(world, "Sam"), gravity=300)
    await open_hand_in(sam)
    assert offered(sam) == [("The run before", True), ("Your last run", True)]
    await sam.press("hand-in", "send")
    sam.session.state(Workbench).open(presets.load("missing-link"), "missing-link")
    await sam.session.state(Workbench).start()
    await open_hand_in(sam)
    await sam.press("hand-in", "send")
    found = [([item.prediction for item in it.items], it.conclusion) for it in await stored(world)]
    assert found == [(["Fast"], "Half a thought"), (["Fast", ""], "Half a thought"), ([""], "")]


@pytest.mark.parametrize("where", ["lesson", "carts"])
@pytest.mark.parametrize("got_through", [False, True])
async def test_send_works_before_a_new_session_has_listed_the_work(world, got_through, where):
    sam = await run(await pupil_page(world, "Sam"))
    keep_trial(sam, "Bump")
    await open_hand_in(sam, where)
    await sam.enter("hand-in", "conclude", "Mine")
    if got_through:
        await sam.press("hand-in", "send")
    await world.restart()
    handing = (await pupil_page(world, "Sam", **sam.greeting_again)).session.state(HandingIn)
    assert handing.candidates is None
    await handing.send()
    assert (handing.sent.id, [len(it.items) for it in await stored(world)]) == (1, [1])


async def test_the_cart_lab_ticks_what_is_new_or_else_what_went_last_time(world):
    sam = await pupil_page(world, "Sam")
    for label, mass in (("One", 2), ("Two", 3)):
        keep_trial(sam, label, mass_a=mass)
        await hand_in(sam, "It bounces", "carts")
    await hand_in(sam, "It bounces, as it is light", "carts")
    assert [[item.label for item in it.items] for it in await stored(world)] == [["One"], ["Two"], ["Two"]]


async def test_a_sending_that_got_through_unseen_gives_its_receipt_to_the_next_session(world, monkeypatch):
    sam = await run(await pupil_page(world, "Sam"))
    await open_hand_in(sam)
    await sam.enter("hand-in", "conclude", "Sent in the dark")
    disk_is_free, write = asyncio.Event(), world.school.write

    async def slow_write(*arguments):
        await disk_is_free.wait()
        return await write(*arguments)

    monkeypatch.setattr(world.school, "write", slow_write)
    sending = asyncio.create_task(sam.session.state(HandingIn).send())
    await asyncio.sleep(0)
    sam.session.leave()
    again = await pupil_page(world, "Sam", **sam.greeting_again)
    await again.show("hand-in")
    await again.settled()
    assert receipts(again) == [] and "Sent in the dark" in again.html("hand-in")
    disk_is_free.set()
    await sending
    await again.settled()
    assert receipts(again) == [1]
    await again.press("hand-in", "send")
    assert [it.conclusion for it in await stored(world)] == ["Sent in the dark"]


async def test_a_refused_hand_in_has_no_receipt_and_loses_nothing(world, monkeypatch):
    sam = await run(await pupil_page(world, "Sam"))
    monkeypatch.setattr(hand_ins, "MOST_HAND_INS", 0)
    with pytest.raises(Refused, match="this would be more"):
        await hand_in(sam, "x" * LONGEST_CONCLUSION)
    with pytest.raises(Refused, match=f"{LONGEST_CONCLUSION + 1} characters"):
        await sam.enter("hand-in", "conclude", "y" * (LONGEST_CONCLUSION + 1))
    assert (receipts(sam), offered(sam), await stored(world)) == ([], [("Your last run", True)], [])
    assert "x" * LONGEST_CONCLUSION in sam.html("hand-in") and "Your teacher has it" not in sam.text("hand-in")


async def test_a_pupil_sees_only_their_own_and_a_guest_is_invited(world):
    await ask(world, "For members")
    ada, sam = await run(await pupil_page(world, "Ada")), await run(await pupil_page(world, "Sam"))
    await reply(world, await hand_in(ada, "Mine"), "For Ada")
    await hand_in(sam, "Theirs")
    await sam.show("my-work-body")
    assert receipts(sam) == [2] and not re.search("Mine|For Ada|has replied", str(sam.params))
    guest = await run(await guest_page(world))
    await open_hand_in(guest)
    assert guest.session.state(Membership).asking
    with pytest.raises(Refused, match="Join your class first"):
        await guest.press("hand-in", "send")
    assert "For members" not in str(guest.params)


@pytest.mark.parametrize(
    ("topic", "change", "cause", "shown"),
    [
        ("classes", lambda db: assignments.set_open(db, 1, False), "has ended this", "has ended this"),
        ("deletion", lambda db: assignments.delete(db, 1), "assignment has been deleted", "no longer here"),
        ("deletion", lambda db: roster.delete_pupil(db, 1), "pupil has been deleted", None),
    ],
)
async def test_what_the_teacher_ends_or_deletes_under_an_open_dialog_gets_no_receipt(
    world, topic, change, cause, shown
):
    question, sam = await ask(world, "Why?", design=MARBLE), await pupil_page(world, "Sam")
    await open_lesson(sam, question)
    await open_hand_in(await run(sam))
    await world.store.write(change)  # before any page has heard
    with pytest.raises(Refused, match=cause):
        await sam.press("hand-in", "send")
    await world.school.write(topic, change)
    await sam.until(lambda: shown in sam.text("hand-in") if shown else {"cue": "start-again"} in sam.cues)
    assert await stored(world) == [] and not (shown and "hand-in-send" in sam.html("hand-in"))


async def test_a_reply_is_told_live_or_on_return_and_both_versions_stay(world):
    question, sam = await ask(world, "First?"), await pupil_page(world, "Sam")
    await open_lesson(sam, question)
    answer(sam, 0, "It rolls")
    number = await hand_in(sam, "Because")
    await sam.send("frame", do="shown", mounts=[], used=[])
    await reply(world, number, "Say why")
    await sam.until(lambda: REPLIED in sam.text("class-task"))

    await world.restart()
    await reply(world, number, "Say <b>why</b>", "6/10")
    await reply(world, number, "Where to?", "1", answer_id=1)
    await ask(world, "Second?")
    sam = await pupil_page(world, "Sam")
    assert REPLIED in sam.text("class-task")
    await open_hand_in(sam)
    await sam.settled()
    assert "Mark: 6/10 Say <b>why</b> First? It rolls Mark: 1 Where to?" in sam.text("hand-in")
    assert 'data-value="Because"' in sam.html("hand-in") and "Hand in again" in sam.text("hand-in")
    assert REPLIED not in sam.text("class-task")
    await hand_in(sam, "Because it is steep")
    found = [(it.assignment_id, it.version, it.conclusion, it.mark) for it in await stored(world)]
    assert found == [(1, 1, "Because", "6/10"), (1, 2, "Because it is steep", "")]
    assert receipts(sam) == [2, 1] and "Receipt 2, version 2" in sam.text("hand-in")
    await world.restart()
    assert REPLIED not in (await pupil_page(world, "Sam")).text("class-task")


async def test_a_question_sent_meanwhile_does_not_take_work_written_for_the_last(world):
    first, sam = await ask(world, "First?"), await pupil_page(world, "Sam")
    await open_lesson(sam, first)
    await open_hand_in(await run(sam))
    await ask(world, "Second?")
    await sam.settled()
    await sam.press("hand-in", "send")
    assert [it.assignment_id for it in await stored(world)] == [first]


async def test_own_work_goes_with_the_assignment_that_is_chosen_last_and_with_no_other(world):
    wrong, right = await ask(world, "First?"), await ask(world, "Second?")
    sam = await run(await pupil_page(world, "Sam"), "Fast")
    await open_hand_in(sam)
    await sam.enter("hand-in", "conclude", "It was")
    for chosen in (wrong, right):
        await sam.enter("hand-in", "choose", str(world.school.assignment(chosen).reference))
    await sam.press("hand-in", "send")
    (found,) = await stored(world)
    assert (found.assignment_id, found.conclusion, [it.prediction for it in found.items]) == (right, "It was", ["Fast"])
    await open_lesson(sam, wrong)
    await open_hand_in(sam)
    with pytest.raises(Refused, match="nothing to hand in"):
        await sam.press("hand-in", "send")


async def test_choosing_cannot_reach_what_is_not_set_for_the_pupil(world):
    al, sam = await pupil_page(world, "Al"), await run(await pupil_page(world, "Sam"))
    for_al = await set_shipped(world, PLANET, pupils=[pupil_of(al).id])
    await ask(world, "For all?")
    await open_hand_in(sam)
    for forged in (f"set:{for_al}", "set:99", "set:x", "own:1", "nonsense"):
        with pytest.raises(Refused):
            await sam.enter("hand-in", "choose", forged)
    await sam.press("hand-in", "send")
    assert [it.assignment_id for it in await stored(world)] == [None]


async def test_no_table_of_another_notebook_is_ticked(world):
    sam = await practical(await pupil_page(world, "Sam"), "1")
    sam.session.state(ResultsTables).close()
    await practical(sam, "1", name="spring")
    pendulum, spring = (it.name for it in sam.session.locker.tables)
    await open_hand_in(sam, "results")
    assert offered(sam) == [(spring, True), (pendulum, False)]
    await sam.press("hand-in", "send")
    await (await open_lesson(sam, "marble-delivery")).start()
    await open_hand_in(sam)
    assert offered(sam) == [("Your last run", True), (pendulum, False), (spring, False)]
    await sam.press("hand-in", "send")
    assert [[item.label for item in it.items] for it in await stored(world)] == [[spring], [MARBLE.name]]


async def test_a_hidden_step_offers_its_own_run_and_only_the_teacher_gets_the_true_one(world):
    lesson, sam = await set_shipped(world, PLANET), await run(await pupil_page(world, "Sam"), "On Earth")
    bench = await open_lesson(sam, lesson)
    await land(sam)
    await open_hand_in(sam)
    assert offered(sam) == [("Your last run", True)] and "You predicted: Make it longer" in sam.text("hand-in")
    await measure_gravity(sam)
    go_to_step(sam, 2)
    answer(sam, 0, "5")
    await bench.start()
    number = await hand_in(sam, "Mars")
    assert "You predicted: 5 m/s Step 3" in sam.text("hand-in")

    (found,) = await stored(world)
    assert [(it.step, it.kind) for it in found.items] == [(0, "run"), (1, "table"), (2, "run")]
    drop, throw = [(await world.school.read(stored_work, it)).run for it in found.items[::2]]
    assert (await world.school.read(stored_work, found.items[1])).usual_design.gravity == 371
    boards = (await world.school.read(hand_in_list.steps_of, [number], boards=True))[number]
    assert {drop.design.gravity, throw.design.gravity, *(buildfile.loads(it.copy.build).gravity for it in boards)} == {
        371
    }
    assert math.isclose(drop.ball.y[30] - drop.ball.y[0], 371 * drop.t[30] ** 2 / 2, rel_tol=1e-3)
    assert throw.ball.y == pytest.approx(bench.run.ball.y, abs=0.01)
    assert [(it.against, it.changes) for it in found.items[::2]] == [("the starting design", [])] * 2

    for answer_id in (None, *(it.id for step in boards for it in step.answers)):
        await reply(world, number, "Good", "1", answer_id)
    await sam.show("my-work-body")
    await sam.settled()
    assert all("What is g here? 3.7 m/s² Mark: 1 Good" in sam.text(it) for it in ("hand-in", "my-work-body"))
    seen = "".join(map(sam.html, ("hand-in", "my-work-body", "class-task", "lesson")))
    assert not re.search(r"(?<![\w.])(371|3[.,]71)\b", seen)


async def test_a_deleted_hand_in_loses_its_receipt(world):
    sam = await run(await pupil_page(world, "Sam"))
    await world.school.write("deletion", hand_ins.delete, await hand_in(sam))
    await sam.until(lambda: not receipts(sam))
    assert not re.search("(?i)receipt|teacher has it", sam.text("hand-in"))
