"""Marking, moving and the gradebook."""

import re
from datetime import date, timedelta

import pytest

import presets
from dashboard.session.units import UnitsSetting
from dashboard.storage import assignments, classes, hand_in_list, hand_ins, marks, roster
from model.errors import Refusal
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupil.helpers import PLANET, answer, go_to_step, land, measure_gravity, open_lesson, set_shipped
from tests.dashboard.pupils import pupil_page
from tests.dashboard.storage.helpers import trial_of
from tests.dashboard.teacher.helpers import ask, column, exported, headings, send, set_filter, teacher_page, work_cell

COMMENT, MARK = -2, -1
NEXT, PREVIOUS = 0, 1


async def stored(world):
    return [(it.comment, it.mark) for it in await world.school.read(hand_in_list.of_class, 1)]


async def test_a_pile_is_marked_in_turn_whatever_happens_to_the_list(world):
    for name in ("Al", "Bo", "Cy"):
        await send(world, name, trial_of())
    page = await teacher_page(world)
    await set_filter(page, "marking", "to mark")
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
        full.setattr(marks, "write", refuse)
        with pytest.raises(Refused, match="disk is full"):
            await page.enter("viewing", "write", "Good", COMMENT)
        with pytest.raises(Refused, match="disk is full"):
            await page.press("viewing", "step", NEXT)
        assert "Bo: " in page.text("viewing") and 'data-value="Good"' in page.html("viewing")
    await page.press("viewing", "step", NEXT)
    assert await stored(world) == [("", ""), ("Good", "")]


async def test_the_gradebook_shows_marks_and_versions_and_follows_a_move(world):
    await send(world, "Bo", trial_of(mass_a=3))
    question = await ask(world, "<b>Why?")
    for name in ("Bo", "Al"):
        await send(world, name, trial_of("It is light"), question)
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
    assert "Bo: 1. <b>Why?" in page.text("viewing")
    await send(world, "Al", trial_of("It has less mass"), question)
    await page.settled()
    assert column(page, "1. <b>Why?", "gradebook")[1].startswith("7,5 New version")
    await work_cell(page, "1. <b>Why?", 1, mount="gradebook")
    assert "version 2" in page.text("viewing") and "receipt 3 It is light 7,5 Say more" in page.text("viewing")

    await page.press("viewing", "offer_move")
    await page.enter("viewing", "to_pupil", "3")
    await page.enter("viewing", "to_assignment", "")
    await page.press("viewing", "move")
    await page.press("gradebook", "export")
    assert page.files[-1][0] == "chainlab-My-class-gradebook.csv"
    assert exported(page) == [
        {"pupil": "'=Cy", "class": "My class", "Own work": "handed in", "1. <b>Why?": ""},
        {"pupil": "Al", "class": "My class", "Own work": "", "1. <b>Why?": "7.5"},
        {"pupil": "Bo", "class": "My class", "Own work": "handed in", "1. <b>Why?": "handed in"},
    ]


async def test_the_gradebook_shows_the_latest_assignments_and_exports_them_all(world):
    await world.school.write("pupils", roster.add_pupil, 1, "Al")
    for number in range(12):
        await ask(world, f"Question {number}")
    page = await teacher_page(world)
    assert headings(page, "gradebook")[1:] == [f"{n + 1}. Question {n}" for n in range(2, 12)]
    await page.press("gradebook", "turn_columns")
    assert headings(page, "gradebook") == ["Pupil", "1. Question 0", "2. Question 1"]
    await page.press("gradebook", "export")
    assert len(exported(page)[0]) == 14


async def test_two_lessons_marks_have_a_column_each(world):
    sam = await pupil_page(world, "Sam")
    for name in (PLANET, "timing-a-pendulum"):
        await open_lesson(sam, await set_shipped(world, name))
        await hand_in(sam, "Done")
    page, given = await teacher_page(world), {"The mystery planet": "7", "Timing a pendulum": "9"}
    for title, mark in given.items():
        await work_cell(page, title, 0, mount="gradebook")
        await page.enter("viewing", "write", mark, MARK)
    await page.settled()
    assert {it: column(page, it, "gradebook")[0].split()[0] for it in headings(page, "gradebook")[1:]} == given
    await page.press("gradebook", "export")
    assert exported(page)[0].items() >= given.items()


async def test_a_late_hand_in_is_compared_with_its_own_assignments_design_and_is_flagged(world):
    marble, sam = presets.load("marble-delivery"), await pupil_page(world, "Sam")
    first = await ask(world, "First?", design=marble.with_values({"gravity": 300, "ball.radius": 10}))
    second = await ask(world, "Second?", design=marble.with_values({"gravity": 700}))
    for number, days in ((first, 1), (second, 0)):
        await world.school.write("classes", assignments.set_due, number, str(date.today() - timedelta(days)))
    for number in (second, first):
        bench = await open_lesson(sam, number)
        bench.change(bench.design.with_values({"ramp-3.angle": 17}))
        await bench.start()
        await hand_in(sam)
    page = await teacher_page(world)
    assert column(page, "Work") == ["1. First? 1 run", "2. Second? 1 run"]
    assert ["Late" in it for it in column(page, "Sent")] == [True, False]
    await work_cell(page, "View", 0)
    assert re.search("Late .*One change from the starting design Ramp 3 angle, 15° → 17° ", page.text("viewing"))
    await page.press("hand-ins", "export")
    assert [row["late"].lower() for row in exported(page, "hand-ins.csv")] == ["false", "true"]


async def test_a_set_starters_hand_in_has_its_title_and_its_prediction(world):
    page, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await page.show("assign")
    await page.enter("assign", "lesson", "missing-link")
    await page.press("assign", "assign")
    await sam.settled()
    await sam.press("class-task", "open")
    await sam.enter("lesson", "prediction", "It stops halfway")
    await sam.send("board", do="run")
    await hand_in(sam)
    await page.settled()
    assert (column(page, "Work"), column(page, "Prediction")) == (["The missing link 1 run"], ["It stops halfway"])
    await work_cell(page, "The missing link", 0, mount="gradebook")
    assert re.search("Sam.*The missing link.*Prediction It stops halfway", page.text("viewing"))
    assert "Own design" not in page.text("viewing") + page.text("hand-ins")


async def explore(world, name, lesson):
    """Hand in the mystery planet, with a board in its last step that has not been run."""
    page = await pupil_page(world, name)
    bench = await open_lesson(page, lesson)
    await land(page)
    await measure_gravity(page)
    go_to_step(page, 2)
    answer(page, 0, f"{name} says 5")
    bench.change(bench.design.with_values({"ball.speed": 500, "name": f"{name}'s throw"}))
    (table,) = page.session.locker.tables
    page.session.locker.change(table.id, about={**table.about, "design_name": f"{name}'s table"})
    await hand_in(page, f"{name} is on Mars")
    return page


@pytest.mark.usefixtures("pixels")
async def test_a_lesson_is_marked_whole_in_the_teachers_units_and_comments_are_used_again(world):
    lesson = await set_shipped(world, PLANET)
    amara, _ = [await explore(world, name, lesson) for name in ("Amara", "Bettina")]
    page = await teacher_page(world)
    assert page.session.state(UnitsSetting).units.name == "pixels"
    await work_cell(page, "The mystery planet", 0, mount="gradebook")
    in_order = [
        *(
            "The pupil worked in metres",
            "1. You have landed",
            "What would weaker gravity do to the time? Make it longer A prediction",
        ),
        *("Weaker Right at try 1", "2. Measure its gravity", "Amara's table", "length (px)", "50 2.3"),
        *("What is g here? 370 px/s² Right at try 1", "3. Throw the supplies home Not finished"),
        *("The board as it was handed in", "Amara says 5", "Conclusion Amara is on Mars"),
    ]
    assert re.search(".*".join(map(re.escape, in_order)), page.text("viewing")), page.text("viewing")
    assert "m/s" not in page.text("viewing") and page.html("viewing").count("<design-picture") == 3
    assert re.search(r'<div class="picture">\s*<svg', page.html("viewing"))

    typed = {0: "Good, Amara", 1: "1", 4: "Give the unit", 5: "2,5", COMMENT: "Well measured."}
    for place, text in typed.items():
        await page.enter("viewing", "write", text, place)
    assert "add up to 3.5" in page.text("viewing")
    await page.press("viewing", "step", NEXT)
    assert re.findall('<option value="(.*?)">', page.html("viewing")) == ["Give the unit"]
    await page.enter("viewing", "write", "Yes.", COMMENT)
    for _ in range(2):
        await page.press("viewing", "reuse")
    assert await stored(world) == [("Well measured.", ""), ("Yes. Well measured.", "")]
    await amara.shows("hand-in", "What is g here? 3.7 m/s² Mark: 2,5 Give the unit")

    await page.press("viewing", "step", PREVIOUS)
    await page.enter("class", "hide_names", "true")
    await page.settled()
    assert not re.search("Amara|Bettina", str(page.params)) and "[name] is on Mars" in page.text("viewing")
    assert 'readonly data-value="Good, [name]"' in page.html("viewing")
    await page.enter("class", "hide_names", "false")
    assert 'data-value="Good, Amara"' in page.html("viewing")


async def test_a_comment_that_names_a_pupil_of_another_class_is_not_offered_while_names_are_hidden(world):
    for name in ("Al", "Bo"):
        await send(world, name, trial_of())
    await world.school.write("marks", marks.write, 1, None, "comment", "Ask Amara")
    page = await teacher_page(world)
    await world.school.write(
        "pupils", roster.add_pupil, (await world.school.write("classes", classes.add_class, "7B")).id, "Amara"
    )
    await work_cell(page, "View", 0)
    assert "Ask Amara" in page.text("viewing")
    await page.enter("class", "hide_names", "true")
    assert "Amara" not in page.html("viewing")


@pytest.mark.parametrize("delete", [hand_ins.delete, assignments.delete, roster.delete_pupil, classes.delete_class])
async def test_what_is_deleted_while_it_is_being_marked_closes_and_takes_no_mark(world, delete):
    await send(world, "Al", trial_of(), await ask(world, "Why?"))
    page = await teacher_page(world)
    await work_cell(page, "View", 0)
    await page.press("viewing", "offer_move")
    await world.store.write(delete, 1)  # before any page has heard
    await page.enter("viewing", "write", "7", MARK)
    await world.school.write("deletion", delete, 1)
    await page.settled()
    assert page.text("viewing") == "" and column(page, "Pupil") == []
    assert await world.store.read(lambda db: db.execute("SELECT count(*) FROM marks").fetchone()[0]) == 0
