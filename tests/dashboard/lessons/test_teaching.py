"""A lesson's aims, time, mistakes and mark scheme: who writes them, and who sees them."""

from dataclasses import replace

import pytest

from dashboard.lessons.authoring.state import Writer
from learning.lessons import editing, lessonfile
from learning.lessons.checking import problems
from learning.lessons.lesson import Lesson, Question, step_on
from model.designs.design import Design
from tests.dashboard.driver import Refused
from tests.dashboard.lessons.helpers import doing, run
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.teacher.helpers import teacher_page, work_cell

_ASKED = (Question("Why?", marks=2, scheme="SCHEME: it falls {50 cm}."), Question("And then?"))
_STEP = step_on(
    Design(seconds=1), questions=_ASKED, rules=({"comes_to_rest": True},), marks=1, scheme="SCHEME: at rest."
)
LESSON = Lesson("Falling", (_STEP,), minutes=25, aims=("Watch a fall.",), mistakes=("MISTAKE: heavy is faster.",))


async def test_they_are_written_kept_and_printed_for_the_teacher_alone(world):
    page = await world.page(shown=("lessons-body", "writing-form", "worksheet"))
    await page.press("lessons-body", "write")
    writer = page.session.state(Writer)
    writer.edit(0, editing.add_question)
    writer.edit(0, editing.set_in_question, 0, "ask", page.session.reader, "Why?")
    writer.edit(0, editing.set_marks, 0, "2")
    writer.edit(0, editing.set_scheme, 0, "SCHEME")
    await page.enter("writing-form", "set_minutes", "25")
    await page.enter("writing-form", "set_sentences", "One aim\n\n Another ", 0)
    await page.enter("writing-form", "set_sentences", "MISTAKE", 1)
    with pytest.raises(Refused, match="whole number"):
        await page.enter("writing-form", "set_minutes", "an hour")
    assert (writer.lesson.minutes, writer.lesson.aims) == (25, ("One aim", "Another"))
    assert lessonfile.loads(lessonfile.dumps(writer.lesson)) == writer.lesson
    await page.press("writing-form", "print_guide")
    assert all(it in page.text("worksheet") for it in ("25 minutes", "Another", "MISTAKE", "2 marks SCHEME"))
    await page.press("writing-form", "print")
    assert "Why?" in page.text("worksheet") and not any(it in page.html("worksheet") for it in ("SCHEME", "MISTAKE"))


async def test_the_scheme_is_beside_the_answer_when_marking_and_never_on_the_pupils_page(world):
    page = await doing(world, None, LESSON)
    await run(page)
    await hand_in(page)
    await page.show("lessons-body", "worksheet")
    sent = repr((page.params, page.cues))
    assert "Why?" in sent and "SCHEME" not in sent and "MISTAKE" not in sent
    teacher = await teacher_page(world)
    await work_cell(teacher, "View", 0)
    shown = teacher.text("viewing")
    assert shown.index("1 mark SCHEME: at rest.") < shown.index("Why?") < shown.index("2 marks SCHEME: it falls 0.5 m.")
    assert shown.index("it falls") < shown.index("And then?") and "MISTAKE" in shown and "has 3 marks" in shown


def test_a_formula_that_cannot_be_shown_is_named():
    bad = r"$\href{a}{b}$"
    step = replace(_STEP, scheme=bad, questions=(replace(_ASKED[0], scheme=bad),))
    assert len(list(problems(replace(LESSON, aims=(bad,), mistakes=(bad,), steps=(step,))))) == 4
