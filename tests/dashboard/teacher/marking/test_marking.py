"""Marking, moving and the gradebook."""

import pytest

from dashboard.storage import hand_ins, roster
from dashboard.teacher.marking import state
from model.errors import Refusal
from tests.dashboard.driver import Refused
from tests.dashboard.storage.helpers import trial_of
from tests.dashboard.teacher.helpers import ask, column, exported, headings, send, set_filter, teacher_page, work_cell

COMMENT, MARK = NEXT, PREVIOUS = 0, 1


async def stored(world):
    return [(it.comment, it.mark) for it in await world.school.read(hand_ins.of_class, 1)]


async def test_a_pile_is_marked_in_turn_whatever_happens_to_the_list(world):
    for name in ("Al", "Bo", "Cy"):
        await send(world, name, trial_of())
    page = await teacher_page(world)
    await set_filter(page, "marking", "False")
    await work_cell(page, "View", 0)
    await page.enter("viewing", "write", "Well ", COMMENT)
    await page.settled()
    assert 'data-value="Well "' in page.html("viewing")  # or the next word would join this one
    await page.enter("viewing", "write", "7", MARK)
    await send(world, "Di", trial_of())
    await world.school.write("deletion", hand_ins.delete, 2)
    await page.press("viewing", "step", NEXT)
    assert "Al: Trial 1" in page.text("viewing")
    await page.press("viewing", "step", PREVIOUS)
    assert 'data-value="Well"' in page.html("viewing")

    again = await teacher_page(world, **page.greeting_again)
    await again.press("viewing", "step", NEXT)
    await again.enter("viewing", "write", "B", MARK)
    await again.press("viewing", "step", NEXT)
    assert again.notice["text"] == "That was the last one."
    await world.restart()
    assert await stored(world) == [("", "B"), ("Well", "7"), ("", "")]


async def test_a_comment_that_the_disk_refuses_is_kept_and_holds_the_teacher_there(world, monkeypatch):
    def refuse(*_):
        raise Refusal("The disk is full.")

    for name in ("Al", "Bo"):
        await send(world, name, trial_of())
    page = await teacher_page(world)
    await work_cell(page, "View", 0)
    with monkeypatch.context() as full:
        full.setitem(state._SETTERS, "comment", refuse)
        with pytest.raises(Refused, match="disk is full"):
            await page.enter("viewing", "write", "Good", COMMENT)
        with pytest.raises(Refused, match="disk is full"):
            await page.press("viewing", "step", NEXT)
        assert "Bo: " in page.text("viewing") and 'data-value="Good"' in page.html("viewing")
    await page.press("viewing", "step", NEXT)
    assert await stored(world) == [("", ""), ("Good", "")]


async def test_the_gradebook_shows_marks_and_versions_and_follows_a_move(world):
    await send(world, "Bo", trial_of(mass_a=3))
    await ask(world, "<b>Why?")
    for name in ("Bo", "Al"):
        await send(world, name, trial_of("It is light"))
    await world.school.write("pupils", roster.add_pupil, 1, "=Cy")
    page = await teacher_page(world)

    def grades():
        return [text.partition(",")[0] for text in column(page, "1. <b>Why?", "gradebook")]

    assert grades() == ["– Nothing handed in", "To mark Al", "To mark Bo"]
    assert "&lt;b&gt;Why?" in page.html("gradebook") and "<b>" not in page.html("gradebook")
    await work_cell(page, "1. <b>Why?", 1, mount="gradebook")
    await page.enter("viewing", "write", "7,5", MARK)
    await page.enter("viewing", "write", "Say more", COMMENT)
    await page.press("viewing", "step", NEXT)
    assert "Bo: Trial 1" in page.text("viewing")
    await send(world, "Al", trial_of("It has less mass"))
    await page.settled()
    assert column(page, "1. <b>Why?", "gradebook")[1].startswith("7,5 New version")
    await work_cell(page, "1. <b>Why?", 1, mount="gradebook")
    assert "version 2" in page.text("viewing") and "receipt 3 It is light 7,5 Say more" in page.text("viewing")

    await page.press("viewing", "offer_move")
    await page.enter("viewing", "to_pupil", "3")
    await page.enter("viewing", "to_task", "")
    await page.press("viewing", "move")
    await page.press("gradebook", "export")
    assert page.files[-1][0] == "chainlab-My-class-gradebook.csv"
    assert exported(page) == [
        {"pupil": "'=Cy", "No task": "handed in", "1. <b>Why?": ""},
        {"pupil": "Al", "No task": "", "1. <b>Why?": "7.5"},
        {"pupil": "Bo", "No task": "handed in", "1. <b>Why?": "handed in"},
    ]


async def test_the_gradebook_shows_the_latest_tasks_and_exports_them_all(world):
    await world.school.write("pupils", roster.add_pupil, 1, "Al")
    for number in range(12):
        await ask(world, f"Question {number}")
    page = await teacher_page(world)
    assert headings(page, "gradebook")[1:] == [f"{n + 1}. Question {n}" for n in range(2, 12)]
    await page.press("gradebook", "turn_tasks")
    assert headings(page, "gradebook") == ["Pupil", "1. Question 0", "2. Question 1"]
    await page.press("gradebook", "export")
    assert len(exported(page)[0]) == 13
