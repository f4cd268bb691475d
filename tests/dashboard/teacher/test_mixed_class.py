"""One class whose teacher and pupils read different languages and units."""

import csv
import re

import pytest

import presets
from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.assignments.views import ClassSpread
from dashboard.session.table_format import TableFormat
from dashboard.session.units import UnitsSetting
from dashboard.storage import hand_in_list, marks
from dashboard.storage.phrases import facts_column, restored
from dashboard.teacher.assignments.form import AssignmentForm
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.hand_ins.filters import HandInFilter
from dashboard.teacher.marking.state import Marking
from learning.lessons import library
from model.language.messages import Message
from model.language.reader import Reader
from model.simulate import simulate
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupil.helpers import PLANET, answer, land, measure_gravity, open_lesson, set_shipped
from tests.dashboard.pupils import pupil_page
from tests.dashboard.storage.helpers import run_of, trial_of
from tests.dashboard.teacher.helpers import ask, column, exported, send, set_filter, teacher_page

GERMAN, SPANISH = ({"page_language": it, "decimal_mark": ","} for it in ("de", "es"))


async def in_units(page, name):
    page.session.state(UnitsSetting).chosen = name
    await page.settled()
    return page


async def reading(world, name, language):
    """A pupil who has joined, and has then loaded the page in this language."""
    (await pupil_page(world, name)).session.close()
    return await pupil_page(world, name, **language)


async def viewed(teacher, number):
    await teacher.session.state(Marking).view(number)
    await teacher.settled()
    return teacher.text("viewing")


async def predict(pupil, typed):
    await pupil.settled()
    await pupil.enter("class-task", "type_number", typed)
    await pupil.press("class-task", "predict_number")


async def test_a_stored_result_and_its_changes_are_read_in_the_teachers_language_and_units(world):
    for gravity in (900, 162):
        number = await send(world, "Al", run_of({"gravity": gravity}, prediction="It goes 1,500 px"))
    await world.restart()
    teacher = await in_units(await teacher_page(world, **GERMAN), "metres")
    text = await viewed(teacher, number)
    assert "Eine Änderung (Bezug: Abgabe 1)" in text and "9 m/s² → 1,62 m/s²" in text and "It goes 1,500 px" in text
    assert "2 Abgaben (1 von 1 Person)" in teacher.text("hand-ins")
    await send(world, "Al", trial_of())
    await teacher.settled()
    await set_filter(teacher, "work", re.findall('value="([^"]*)">Eigene Arbeit', teacher.html("hand-ins"))[-1])
    await teacher.settled()
    assert column(teacher, "Ausgang")[0].startswith("Abgeprallt") and len(column(teacher, "Ausgang")) == 1
    await set_filter(teacher, "work", "every")
    await in_units(teacher, "pixels")
    assert "900 px/s² → 162 px/s²" in teacher.text("viewing")
    await teacher.enter("hand-ins", "detail", "items")
    await teacher.press("hand-ins", "export")
    assert exported(teacher)[1]["compared_with"] == "hand-in 1"


async def test_a_shipped_lesson_done_in_spanish_is_marked_in_german(world):
    form = (await world.session()).state(AssignmentForm)
    form.lesson = PLANET
    assignment, lesson = await form.assign(1), library.load(PLANET)
    ana = await reading(world, "Ana", SPANISH)
    await open_lesson(ana, assignment)
    await land(ana)
    await measure_gravity(ana)
    await hand_in(ana)
    teacher = await in_units(await teacher_page(world, **GERMAN), "metres")
    question = lesson.steps[0].questions[0]
    texts = [lesson.steps[0].title, question.ask, question.shown("Make it longer")]
    assert column(teacher, "Arbeit")[0].startswith(Reader("de").say(lesson.title))
    for is_hidden in (False, True):
        teacher.session.state(Classroom).set_hiding(is_hidden)
        text = await viewed(teacher, 1)
        assert "3,7 m/s²" in text and ("Ana" in text) != is_hidden
        for it in texts:
            assert Reader("de").say(it) in text and it not in text and Reader("es").say(it) not in text
        await teacher.enter("hand-ins", "detail", "items")
        await teacher.press("hand-ins", "export")
        assert teacher.files[-1][0] == "chainlab-Meine-Klasse.zip"
        assert exported(teacher)[0]["prediction"] == Reader("de").say(texts[-1])


async def test_predictions_that_are_typed_differently_fall_in_one_bar(world):
    assignment = await ask(world, "How far?", unit="m")
    uta = await in_units(await reading(world, "Uta", GERMAN), "metres")
    sam = await in_units(await pupil_page(world, "Sam"), "metres")
    pia = await in_units(await pupil_page(world, "Pia"), "pixels")
    with pytest.raises(Refused, match="1125"):
        await predict(uta, "1.125")
    for pupil, typed in ((uta, "1,125"), (sam, "1.125"), (pia, "112.5")):
        await predict(pupil, typed)
    teacher = await in_units(await teacher_page(world, **SPANISH), "metres")
    await teacher.session.state(Assignments).show_number(assignment, "1,125")
    assert (world.school.assignment(assignment).spread, world.school.assignment(assignment).result) == (
        (1.125,) * 3,
        1.125,
    )
    for pupil, said, place in ((uta, "Ergebnis: 1,125 m", 1.125), (pia, "Result: 112.5 px", 112.5)):
        await pupil.show("class-spread")
        await pupil.settled()
        bars = pupil.page.view(ClassSpread).figure.pane.object.renderers[0].data_source.data
        assert said in pupil.text("class-task") and bars["count"] == [3]
        assert abs(bars["x"][0] - place) < bars["width"][0] < place / 5


async def test_a_change_of_units_converts_a_prediction_that_was_sent(world):
    await ask(world, "How far?", unit="m")
    sam = await in_units(await pupil_page(world, "Sam"), "metres")
    await predict(sam, "1.5")
    await in_units(sam, "pixels")
    assert 'data-value="150"' in sam.html("class-task") and "Sent: 150 px" in sam.text("class-task")


async def test_correcting_a_question_keeps_its_marked_amounts(world):
    assignment = await ask(world, "Does it clear {50 cm}?", choices=("Yes", "By {1 m}"))
    teacher, pia = await teacher_page(world), await in_units(await pupil_page(world, "Pia"), "pixels")
    assert "Does it clear 50 px? Yes By 100 px" in pia.text("class-task")
    await teacher.show("class", "assign")
    teacher.session.state(AssignmentForm).begin_correcting(assignment)
    await teacher.settled()
    assert 'data-value="Does it clear {50 cm}?"' in teacher.html("assign")


async def test_a_result_is_taken_from_the_teachers_run_in_the_unit_that_was_typed(world):
    teacher = await teacher_page(world, **GERMAN)
    teacher.session.state(Workbench).open(design := presets.load("marble-delivery"))
    for unit, size in (("Sekunden", 1), ("ms", 1000)):
        assignment, state = await ask(world, f"{unit}?", unit=unit), teacher.session.state(Assignments)
        await teacher.session.state(Classroom).refresh()
        await state.show_measure(assignment, "goal_time")
        assert world.school.assignment(assignment).result == pytest.approx(round(simulate(design).goal_time, 2) * size)


async def test_marks_with_a_decimal_comma_are_added_and_sorted_as_numbers(world):
    for mark in ("7,5", "B", "7.25", "10"):
        await world.school.write("marks", marks.write, await send(world, mark * 2, trial_of()), None, "mark", mark)
    teacher = await teacher_page(world, **GERMAN)
    teacher.session.state(HandInFilter).sort_by("Mark")
    await teacher.settled()
    assert column(teacher, "Bewertung") == ["7.25", "7,5", "10", "B"]

    assignment, ana = await set_shipped(world, PLANET), await pupil_page(world, "Ana")
    await open_lesson(ana, assignment)
    answer(ana, 0, "Make it longer")
    await hand_in(ana)
    for it, mark in zip(
        (await world.school.read(hand_in_list.steps_of, [5]))[5][0].answers, ("7,5", "0.25"), strict=True
    ):
        await world.school.write("marks", marks.write, 5, it.id, "mark", mark)
    assert "zusammen 7,75." in await viewed(teacher, 5)


async def test_exported_numbers_have_the_files_decimal_mark_and_its_name_is_in_the_teachers_language(world):
    await ask(world, "How far?", unit="m")
    await predict(await pupil_page(world, "Sam"), "1.120")
    await predict(await reading(world, "Uta", GERMAN), "3,7")
    teacher = await teacher_page(world, **GERMAN)
    for chosen, separator, cells in (("semicolons", ";", ["1,12", "3,7"]), ("commas", ",", ["1.12", "3,7"])):
        teacher.session.state(TableFormat).chosen = chosen
        await teacher.show("class", "gradebook")
        await teacher.press("gradebook", "export_answers")
        name, content = teacher.files[-1]
        rows = csv.DictReader(content.decode("utf-8-sig").splitlines(), delimiter=separator)
        assert [it["answer"] for it in rows] == cells
    assert name == "chainlab-Meine-Klasse-Antworten.csv"


async def test_the_teachers_page_goes_back_to_metres_with_the_class(world):
    teacher = await teacher_page(world)
    for setting, shown in (("pixels", "pixels"), ("", "metres")):
        await teacher.enter("class", "set_units", setting)
        assert teacher.session.reader.units.name == shown


@pytest.mark.parametrize("facts", ["", '{"result":', '{"result":{"":"gone","facts":[]}}', '{"result":7}', b"\xff", 3])
def test_words_without_sound_facts_are_shown_as_they_were_stored(facts):
    german, english = Reader("de"), "Results table"
    assert german.say(restored(english, facts_column({"result": Message(english)}), "result")) == "Messtabelle"
    assert german.say(restored(english, facts, "result")) == english
