"""Questions that the teacher types, the pupils' strip, and predictions together."""

import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import presets
from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.assignments.state import PupilAssignments
from dashboard.pupil.assignments.views import ClassSpread
from dashboard.pupil.predictions.answers import MOST_BARS, spread_of
from dashboard.server import features
from dashboard.storage import assignments, classes, hand_in_list, roster
from dashboard.teacher.assignments.form import AssignmentForm
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.classroom import Classroom
from learning.lessons.lesson import Question
from model.errors import Refusal
from model.language.reader import ENGLISH
from model.simulate import simulate
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in, send_question
from tests.dashboard.pupil.helpers import answer, open_lesson, pupil_of
from tests.dashboard.pupils import pupil_page

HOW_LONG = Question("How long?", "before", "number", unit="s")
SPEEDS = ["Faster", "Slower", "The same"]


async def teacher_page(world):
    teacher = await world.page(features.TEACHER)
    await teacher.show("class", "assign", "assignment-list", "assignment-controls")
    return teacher


def titles(world, class_id=1):
    return [it.title for it in world.school.classes[class_id].assignments]


async def look(teacher):
    await teacher.session.state(ClassProgress).refresh()
    await teacher.settled()


def in_box(teacher):
    """The text of the question's box, and whether it can be changed."""
    box = re.search(r'<textarea name="question".*?>', teacher.html("assign"))[0]
    return re.search('data-value="(.*?)"', box)[1], "data-entry" in box


async def predict(pupil, typed):
    await pupil.settled()
    await pupil.enter("class-task", "type_number", typed)
    await pupil.press("class-task", "predict_number")


def all_that_reaches(page):
    figure = page.page.view(ClassSpread).figure.pane.object
    return str(page.params) + str([renderer.data_source.data for renderer in figure.renderers])


async def test_what_is_typed_while_a_question_is_being_stored_stays(world):
    form = (await world.session()).state(AssignmentForm)
    form.question = "Wy?"
    for store, typed_on in ((form.assign, "Why?"), (form.correct, "Why not?")):
        sent, storing = form.question, asyncio.create_task(store(1))
        await asyncio.sleep(0)
        form.question = typed_on
        await storing
        world.school.announce("pupils")
        assert (world.school.assignment(1).question.ask, form.question) == (sent, typed_on)


async def test_each_question_is_an_assignment_but_a_correction_or_a_second_press_is_not(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await teacher.enter("assign", "with_design", "true")
    for _ in range(2):
        await send_question(teacher, "Wy does it stop?")
    await teacher.press("assignment-list", "correct")
    await teacher.enter("assign", "question", "Why does it stop?")
    await teacher.press("assign", "correct")
    await send_question(teacher, "And " + "then " * 20)
    assert titles(world) == ["1. Why does it stop?", "2. And" + " then" * 11 + "…"]
    await teacher.press("assignment-list", "set_open", 1)
    await send_question(teacher, "Why does it stop?")
    await sam.settled()
    assert "From your teacher Why does it stop? Open it" in sam.text("class-task")
    await sam.press("class-task", "open")
    assert "Why does it stop?" in sam.text("lesson") and titles(world)[2:] == ["3. Why does it stop?"]

    for _ in range(2):
        await teacher.press("assignment-list", "set_open")
    await sam.settled()
    assert "From your teacher" not in sam.text("class-task") and "has ended this" in sam.text("lesson")


async def test_a_design_needs_no_question_and_a_question_needs_no_design(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    with pytest.raises(Refused, match="Type the question first"):
        await send_question(teacher, " ")
    sam.session.state(Workbench).open(own := presets.load("loop-the-loop"))
    await send_question(teacher, "Why?")
    teacher.session.state(Workbench).open(given := presets.load("missing-link"))
    await teacher.enter("assign", "with_design", "true")
    await send_question(teacher, " ")
    assert titles(world) == ["1. Why?", "2. A starting design"]
    assert [(await open_lesson(sam, number)).design for number in (1, 2)] == [own, given]


async def test_what_is_typed_outlasts_news_and_a_restart(world):
    teacher = await teacher_page(world)
    await teacher.enter("assign", "question", "Half a que")
    await pupil_page(world, "Sam")
    await world.restart()
    assert in_box(await teacher_page(world)) == ("Half a que", True)


@pytest.mark.parametrize("ending", ["saved", "left", "restart", "deleted", "another class"])
async def test_a_correction_gives_back_the_question_that_was_being_typed(world, ending):
    teacher = await teacher_page(world)
    for question in ("Wy?", "How?"):
        await send_question(teacher, question)
    await teacher.enter("assign", "question", "Half a que")
    for place in (0, 1):
        await teacher.press("assignment-list", "correct", place)
    assert in_box(teacher) == ("Wy?", True)
    match ending:
        case "saved":
            await teacher.press("assign", "correct")
        case "left":
            await teacher.press("assign", "stop_correcting")
        case "restart":
            await world.restart()
            teacher = await teacher_page(world)
            await teacher.press("assign", "stop_correcting")
        case "deleted":
            await world.school.write("deletion", assignments.delete, 1)
        case "another class":
            await teacher.session.state(Classroom).show(
                (await world.school.write("classes", classes.add_class, "7B")).id
            )
    await teacher.settled()
    assert in_box(teacher) == ("Half a que", True) and not teacher.tokens("assign", "correct")


async def test_a_strip_that_was_put_away_comes_back_only_with_news(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await send_question(teacher, "Which?", SPEEDS)
    await sam.settled()
    await sam.press("class-task", "hide")
    sam = await pupil_page(world, "Sam")
    assert 'aria-label="From your teacher" hidden' in sam.html("class-task")
    await teacher.press("assignment-controls", "show_spread")
    await sam.until(lambda: 'aria-label="From your teacher" hidden' not in sam.html("class-task"))


@pytest.mark.parametrize(
    ("asking", "problem"),
    [
        (("?" * 1001,), "1001 characters"),
        (("", ("A", "B")), "Type the question"),
        (("Q", ("",)), "from 2 to 6"),
        (("Q", tuple("ABCDEFG")), "from 2 to 6"),
        (("Q", ("A", " A ")), "the same"),
        (("Q", ("A", "B" * 81)), "81 characters"),
        (("Q", None, "x" * 13), "13 characters"),
    ],
)
async def test_a_wrong_question_is_refused(world, asking, problem):
    with pytest.raises(Refused, match=problem):
        await send_question(await teacher_page(world), *asking)
    assert titles(world) == []


async def test_a_correction_never_changes_what_a_pupil_chose(world):
    teacher, sam, al = await teacher_page(world), await pupil_page(world, "Sam"), await pupil_page(world, "Al")
    await send_question(teacher, "Which?", ["Fastr", "Slower"])
    for pupil in (sam, al):
        await pupil.settled()
        await pupil.press("class-task", "predict")
    ids = pupil_of(sam).id, pupil_of(al).id
    al.session.close()

    await teacher.press("assignment-list", "correct")
    for kind, choices in [("choices", "Slower\nFaster"), ("choices", "Faster\nSlower\nOther"), ("words", "")]:
        teacher.session.state(AssignmentForm).param.update(kind=kind, choices=choices)
        with pytest.raises(Refused, match="only the words"):
            await teacher.press("assign", "correct")
    teacher.session.state(AssignmentForm).param.update(kind="choices", choices="Faster\nSlower")
    await teacher.press("assign", "correct")
    for pupil in (sam, await pupil_page(world, "Al")):
        await pupil.settled()
        assert "Sent: Faster" in pupil.text("class-task")
    await (await open_lesson(sam, 1)).start()
    for assignment_id, text in [(1, "Slower"), (1, "Other"), (9, "Faster")]:
        with pytest.raises(Refusal):
            await sam.session.state(PupilAssignments).predict(assignment_id, text)
    await look(teacher)
    assert teacher.session.state(ClassProgress).predictions(world.school.assignment(1)) == dict.fromkeys(ids, 0)

    await teacher.press("assignment-controls", "show_spread")
    await world.school.write("deletion", roster.delete_pupil, ids[1])
    assert world.school.assignment(1).spread == (0,)


async def test_a_long_answer_reaches_the_teacher_whole(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await send_question(teacher, "Why?")
    await open_lesson(sam, 1)
    answer(sam, 0, long := "It rolls on. " * 200 + "So it stops.")
    await hand_in(sam)
    await teacher.show("hand-ins", "viewing")
    await teacher.settled()
    await teacher.press("hand-ins", "view")
    assert long in teacher.text("viewing")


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
    await look(teacher)
    assert "Answered: 2 of 2" in teacher.text("assignment-controls") and "Sent: 7.25 s" in ada.text("class-task")
    assert "7.2" not in all_that_reaches(sam) + teacher.html("projected-spread")

    stale = sam.tokens("class-task", "predict_number")[0]
    await teacher.press("assignment-controls", "show_spread")
    await sam.settled()
    assert "7.2 s : 1 9.6 s : 1" in sam.text("class-spread")
    assert "Result" not in all_that_reaches(sam) and "Ada" not in all_that_reaches(sam)
    with pytest.raises(Refused):
        await sam.send("class-task", token=stale)
    with pytest.raises(Refusal, match="cannot be changed"):
        await sam.session.state(PupilAssignments).predict(1, "3")

    await teacher.enter("projected-spread", "number", "8,125")
    with pytest.raises(Refused, match="could mean"):
        await teacher.press("projected-spread", "show_number")
    await teacher.enter("projected-spread", "number", "8,13")
    assert "8.13" not in all_that_reaches(sam)
    await teacher.press("projected-spread", "show_number")
    await world.restart()
    assert "You predicted: 9.5 s Result: 8.13 s" in (await pupil_page(world, "Sam")).text("class-task")
    assert await world.school.read(hand_in_list.of_class, None) == []


async def test_the_result_is_chosen_or_measured_and_the_class_can_answer_again(world):
    teacher, sam = await teacher_page(world), await pupil_page(world, "Sam")
    await send_question(teacher, "Which?", SPEEDS)
    await sam.settled()
    await sam.press("class-task", "predict", 1)
    await teacher.press("assignment-controls", "show_spread")
    await teacher.press("projected-spread", "show", 2)
    assert "Faster : 0 Slower : 1 The same : 0 Result: The same" in teacher.text("projected-spread")
    await teacher.press("projected-spread", "show", -1)
    await sam.settled()
    assert "Result" not in sam.text("class-task")
    await sam.press("class-task", "predict", 0)

    teacher.session.state(Workbench).open(marble := presets.load("marble-delivery"))
    await send_question(teacher, "How long?", unit="seconds")
    await teacher.press("assignment-controls", "show_spread")
    assert list(teacher.session.state(Assignments).measures(2)) == ["goal_time", "ball.flight_time"]
    await teacher.press("projected-spread", "show_measure")
    assert world.school.assignment(2).result == round(simulate(marble).goal_time, 2)
    teacher.session.state(Workbench).open(marble.with_ending(0.5))
    with pytest.raises(Refusal, match="no value for “Arrival time”"):
        await teacher.session.state(Assignments).show_measure(2, "goal_time")
    await send_question(teacher, "How fast?", unit="m/s")
    assert list(teacher.session.state(Assignments).measures(3)) == ["ball.top_speed"]


@pytest.mark.parametrize(("typed", "unit", "value"), [("2,5", "s", 2.5), ("−3 m/s²", "m/s²", -3), ("１２", "", 12)])
def test_a_number_is_read_as_it_is_typed(typed, unit, value):
    assert Question(kind="number", unit=unit).read(typed, ENGLISH) == value


@pytest.mark.parametrize("typed", ["", "1e400", "1e-300", "nan", "3 kg", "2 or 3"])
def test_what_is_no_usable_number_is_refused(typed):
    with pytest.raises(Refusal):
        HOW_LONG.read(typed, ENGLISH)


def test_one_wild_guess_does_not_flatten_the_chart():
    spread = spread_of(HOW_LONG, [2, 2.5, 2.5, 3, 4, 1e6])
    assert (spread.width, spread.left_out, list(spread.counts.values())) == (0.2, [1e6], [1, 2, 1, 1])


NUMBERS = st.floats(1e-9, 1e12) | st.floats(-1e12, -1e-9) | st.integers(-20, 20).map(float)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(NUMBERS, max_size=40), st.none() | NUMBERS)
def test_every_prediction_is_counted_once_in_its_nearest_bar(values, result):
    spread = spread_of(HOW_LONG, values, result)
    assert sum(spread.counts.values()) + len(spread.left_out) == len(values) and len(spread.counts) <= MOST_BARS
    for value in set(values) - set(spread.left_out):
        assert min(abs(value - middle) for middle in spread.counts) <= spread.width * 0.5001


async def test_hidden_names_are_in_no_earlier_question_and_not_on_the_projector(world):
    await pupil_page(world, "Amara")
    teacher = await teacher_page(world)
    await send_question(teacher, "Is Amara right?", ["Amara is", "No"])
    await teacher.press("assignment-controls", "show_spread")
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.settled()
    assert "right?" in teacher.text("projected-spread") and "Amara" not in teacher.html("projected-spread")
    await send_question(teacher, "Why?")
    await teacher.show("class-answers")
    await teacher.enter("assignment-controls", "watch", "1")
    await look(teacher)
    assert "Is [name] right?" in teacher.text("class-answers")
    assert "right?" in teacher.text("assignment-list") and "Amara" not in str(teacher.params)


async def test_the_questions_boxes_neither_show_nor_lose_a_name_while_names_are_hidden(world):
    await pupil_page(world, "Amara")
    teacher = await teacher_page(world)
    await teacher.enter("assign", "question", "Is Amara right?")
    await teacher.enter("assign", "kind", "choices")
    await teacher.enter("assign", "choices", "Amara is\nNo")
    drawn = teacher.tokens("assign", "question")[0]
    await teacher.enter("class", "hide_names", "true")
    with pytest.raises(Refused):
        await teacher.send("assign", token=drawn, text="Is [name] right?")
    await world.restart()
    teacher = await teacher_page(world)
    await teacher.settled()
    assert in_box(teacher) == ("Is [name] right?", False) and "Amara" not in str(teacher.params)
    await teacher.press("assign", "assign")
    await teacher.press("assignment-list", "correct")
    assert in_box(teacher) == ("Is [name] right?", False) and "Amara" not in str(teacher.params)
    await teacher.press("assign", "correct")
    assert world.school.assignment(1).question == Question("Is Amara right?", "before", "choice", ("Amara is", "No"))

    await teacher.enter("assign", "question", "Does Amara")  # The teacher can finish what they are typing.
    assert in_box(teacher) == ("Does Amara", True)
    for hidden, shown in [("false", ("Does Amara", True)), ("true", ("Does [name]", False))]:
        await teacher.enter("class", "hide_names", hidden)
        assert in_box(teacher) == shown


async def test_no_name_shows_while_a_new_page_has_yet_to_read_the_names(world):
    await pupil_page(world, "Amara")
    (await world.session()).state(Classroom).set_hiding(True)
    classroom = (await world.session()).state(Classroom)
    assert not classroom.is_read and "Amara" not in classroom.masked("Is Amara right?")
