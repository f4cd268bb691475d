"""The teacher's task card, the pupils' strip, and predictions together."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import presets
from dashboard.analysis.what_if.permission import Permission
from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.hand_in.views import ClassSpread
from dashboard.pupil.predictions.answers import MOST_BARS, spread_of
from dashboard.server import features
from dashboard.storage import classes, hand_ins, roster, tasks
from dashboard.storage.tasks import Asking, Task
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.tasks.state import TaskEditor
from model.errors import Refusal
from model.simulate import simulate
from model.units import read_number
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import send_question
from tests.dashboard.pupils import pupil_page
from tests.dashboard.storage.helpers import joined, run_of

SPEEDS = ["Faster", "Slower", "The same"]


async def teacher_page(world):
    teacher = await world.page(features.TEACHER)
    await teacher.show("class", "task")
    return teacher


async def titles(world, class_id=1):
    return [task.title for task in await world.school.read(tasks.of_class, class_id)]


async def predict(pupil, typed):
    await pupil.settled()
    await pupil.enter("class-task", "type_number", typed)
    await pupil.press("class-task", "predict_number")


def all_that_reaches(page):
    figure = page.page.view(ClassSpread).figure.pane.object
    return str(page.params) + str([renderer.data_source.data for renderer in figure.renderers])


def number_task(result=None):
    return Task(1, 1, "How long?", (), "s", True, result, "", None)


async def test_what_is_typed_while_a_question_is_being_stored_stays(world):
    setting = (await world.session()).state(TaskEditor)
    setting.question = "Wy?"
    for store, typed_on in ((setting.send, "Why?"), (lambda: setting.correct(setting.task.id), "Why not?")):
        sent, storing = setting.question, asyncio.create_task(store())
        await asyncio.sleep(0)
        setting.question = typed_on
        await storing
        world.school.announce("pupils")
        assert (setting.task.question, setting.question) == (sent, typed_on)


async def test_each_question_is_a_task_but_a_correction_or_a_repeat_is_not(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await teacher.press("task", "offer_design")
    await send_question(teacher, "Wy does it stop?")
    await teacher.press("task", "send")
    await teacher.enter("task", "question", "Why does it stop?")
    assert teacher.session.state(TaskEditor).seems_a_correction
    await teacher.press("task", "correct")
    await send_question(teacher, "And " + "then " * 20)
    assert await titles(world) == ["1. Why does it stop?", "2. And" + " then" * 11 + "…"]
    await teacher.settled()
    await teacher.press("task", "go_back_to")
    await sam.settled()
    assert "Why does it stop? Open the starting design" in sam.text("class-task")
    assert (
        "Why does it stop?" in sam.text("lesson") and teacher.session.state(TaskEditor).question == "Why does it stop?"
    )

    await teacher.press("task", "withdraw_design")
    await send_question(teacher, " ")
    await sam.settled()
    assert "From your teacher" not in sam.text("class-task") and "Why does it stop?" not in sam.text("lesson")
    assert len(await titles(world)) == 2


async def test_a_design_with_no_question_stays_a_task_only_if_it_was_answered(world):
    def lesson(db):
        for answered in (False, True):
            tasks.set_start(db, 1, presets.load("missing-link"))
            if answered:
                hand_ins.hand_in(db, joined(db, "Sam"), run_of(), None, tasks.current(db, 1).id)
            tasks.set_start(db, 1, None)

    await world.school.write("classes", lesson)
    assert (await titles(world), world.school.taught.task) == (["1. A starting design"], None)


async def test_what_is_typed_outlasts_news_and_a_restart_but_not_a_change_of_class(world):
    teacher = await teacher_page(world)
    await teacher.enter("task", "question", "Half a que")
    await teacher.press("task", "offer_design")
    await pupil_page(world, "Sam")
    await world.restart()
    teacher = await teacher_page(world)
    assert "Half a que" in teacher.html("task")
    await world.school.write("classes", classes.add_class, "7B")
    await teacher.settled()
    assert "Half a que" not in teacher.html("task") and "design-picture" not in teacher.html("task")


async def test_a_strip_that_was_put_away_comes_back_only_with_news(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await send_question(teacher, "Which?", SPEEDS)
    await sam.settled()
    await sam.press("class-task", "hide")
    sam = await pupil_page(world, "Sam")
    await sam.press("class-task", "predict", 1)  # in the lesson card
    assert 'aria-label="From your teacher" hidden' in sam.html("class-task")
    await teacher.press("task", "show_spread")
    await sam.until(lambda: 'aria-label="From your teacher" hidden' not in sam.html("class-task"))


@pytest.mark.parametrize(
    ("asking", "problem"),
    [
        (Asking("?" * 1001), "1001 characters"),
        (Asking("", ("A", "B")), "Type the question"),
        (Asking("Q", ("",)), "from 2 to 6"),
        (Asking("Q", tuple("ABCDEFG")), "from 2 to 6"),
        (Asking("Q", ("A", " A ")), "the same"),
        (Asking("Q", ("A", "B" * 81)), "81 characters"),
        (Asking("Q", unit="x" * 13), "13 characters"),
    ],
)
async def test_a_wrong_question_is_refused(world, asking, problem):
    with pytest.raises(Refusal, match=problem):
        await world.school.write("classes", tasks.send, 1, asking)
    assert await titles(world) == []


async def test_a_correction_never_changes_what_a_pupil_chose(world):
    write = world.school.write
    await write("classes", tasks.send, 1, Asking("Which?", ("Fastr", "Slower")))
    sam = await write("pupils", joined, "Sam")
    await write("predictions", tasks.predict, sam, 1, 0)
    for choices in [("Slower", "Faster"), ("Faster", "Slower", "Other"), ()]:
        with pytest.raises(Refusal, match="only the words"):
            await write("classes", tasks.correct, 1, 1, Asking("Which?", choices))
    await write("classes", tasks.correct, 1, 1, Asking("Which?", ("Faster", "Slower")))
    assert world.school.taught.predictions == {sam: 0}
    for task_id, value, problem in [(1, 2, "no longer one"), (1, 0.5, "no longer one"), (9, 0, "has changed")]:
        with pytest.raises(Refusal, match=problem):
            await write("predictions", tasks.predict, sam, task_id, value)
    await write("deletion", roster.delete_pupil, sam)
    assert world.school.taught.predictions == {}


async def test_numbers_reach_no_page_until_the_teacher_says_and_are_then_fixed(world):
    teacher = await teacher_page(world)
    ada, sam = await pupil_page(world, "Ada"), await pupil_page(world, "Sam")
    await send_question(teacher, "How long?", unit="s")
    with pytest.raises(Refused, match="not a number"):
        await predict(ada, "soon")
    for pupil, typed in [(ada, "1"), (ada, "7,25 s"), (sam, "9.5")]:
        await predict(pupil, typed)
    await sam.show("class-spread")
    await teacher.show("projected-spread")
    await teacher.settled()
    assert "Answered: 2 of 2" in teacher.text("task") and "Sent: 7.25 s" in ada.text("class-task")
    assert "7.2" not in all_that_reaches(sam) + teacher.html("projected-spread")

    stale = sam.tokens("class-task", "predict_number")[0]
    await teacher.press("task", "show_spread")
    await sam.settled()
    assert "7.2 s : 1 9.6 s : 1" in sam.text("class-spread")
    assert "Result" not in all_that_reaches(sam) and "Ada" not in all_that_reaches(sam)
    with pytest.raises(Refused):
        await sam.send("class-task", token=stale)
    with pytest.raises(Refusal, match="cannot be changed"):
        await world.school.write("predictions", tasks.predict, 1, 1, 3)

    await teacher.enter("projected-spread", "number", "8,125")
    with pytest.raises(Refused, match="could mean"):
        await teacher.press("projected-spread", "show_number")
    await teacher.enter("projected-spread", "number", "8,13")
    assert "8.13" not in all_that_reaches(sam)
    await teacher.press("projected-spread", "show_number")
    await world.restart()
    assert "You predicted: 9.5 s Result: 8.13 s" in (await pupil_page(world, "Sam")).text("class-task")
    assert await world.school.read(hand_ins.of_class, None) == []


async def test_the_result_is_chosen_or_measured_and_the_class_can_answer_again(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await send_question(teacher, "Which?", SPEEDS)
    await sam.settled()
    await sam.press("class-task", "predict", 1)
    await teacher.press("task", "show_spread")
    await teacher.press("projected-spread", "show", 2)
    assert "Faster : 0 Slower : 1 The same : 0 Result: The same" in teacher.text("projected-spread")
    await teacher.press("projected-spread", "show", -1)
    await sam.settled()
    assert "Result" not in sam.text("class-task")
    await sam.press("class-task", "predict", 0)

    teacher.session.state(Workbench).open(marble := presets.load("marble-delivery"))
    await send_question(teacher, "How long?", unit="seconds")
    await teacher.press("task", "show_spread")
    assert list(teacher.session.state(TaskEditor).measures()) == ["goal_time"]
    await teacher.press("projected-spread", "show_measure")
    assert world.school.taught.task.result == round(simulate(marble).goal_time, 2)
    teacher.session.state(Workbench).open(marble.with_ending(0.5))
    with pytest.raises(Refusal, match="no value for “Arrival time”"):
        await teacher.session.state(TaskEditor).show_measure(2, "goal_time")
    await send_question(teacher, "How fast?", unit="m/s")
    assert teacher.session.state(TaskEditor).measures() == {}


@pytest.mark.parametrize(("typed", "unit", "value"), [("2,5", "s", 2.5), ("−3 m/s²", "m/s²", -3), ("１２", "", 12)])
def test_a_number_is_read_as_it_is_typed(typed, unit, value):
    assert read_number(typed, unit) == value


@pytest.mark.parametrize("typed", ["", "1e400", "1e-300", "nan", "3 ms", "2 or 3"])
def test_what_is_no_usable_number_is_refused(typed):
    with pytest.raises(Refusal):
        read_number(typed, "s")


def test_one_wild_guess_does_not_flatten_the_chart():
    spread = spread_of(number_task(), [2, 2.5, 2.5, 3, 4, 1e6])
    assert (spread.width, spread.left_out, list(spread.counts.values())) == (0.2, [1e6], [1, 2, 1, 1])


NUMBERS = st.floats(1e-9, 1e12) | st.floats(-1e12, -1e-9) | st.integers(-20, 20).map(float)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(NUMBERS, max_size=40), st.none() | NUMBERS)
def test_every_prediction_is_counted_once_in_its_nearest_bar(values, result):
    spread = spread_of(number_task(result), values)
    assert sum(spread.counts.values()) + len(spread.left_out) == len(values) and len(spread.counts) <= MOST_BARS
    for value in set(values) - set(spread.left_out):
        assert min(abs(value - middle) for middle in spread.counts) <= spread.width * 0.5001


async def test_the_what_if_switch_outlasts_a_restart_and_each_class_has_its_own(world):
    await (await teacher_page(world)).enter("task", "allow_what_if", "false")
    await world.restart()
    permission = (await pupil_page(world, "Sam")).session.state(Permission)
    assert "switched this off" in permission.why_not
    await world.school.write("classes", classes.add_class, "Next")
    assert world.school.taught.what_if


async def test_hidden_names_are_in_no_earlier_question_and_not_on_the_projector(world):
    await pupil_page(world, "Amara")
    teacher = await teacher_page(world)
    await send_question(teacher, "Is Amara right?", ["Amara is", "No"])
    await teacher.press("task", "show_spread")
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.settled()
    assert "right?" in teacher.text("projected-spread") and "Amara" not in teacher.html("projected-spread")
    await send_question(teacher, "Why?")
    await teacher.settled()
    assert "right?" in teacher.text("task") and "Amara" not in teacher.html("task")
