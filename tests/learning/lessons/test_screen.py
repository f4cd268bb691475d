import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.lessons import editing, lessonfile, screen
from learning.lessons.finding import suits
from learning.lessons.lesson import Lesson, LessonStep
from learning.lessons.paper import paper_for
from model.errors import Refusal
from model.language.reader import ENGLISH
from model.units import METRES

FRAME = {"left": 300, "top": 40, "right": 700, "bottom": 340}


def step_with(**fields):
    return lessonfile.loads(json.dumps({"title": "A lesson", "steps": [{"design": {}} | fields]})).steps[0]


def test_a_step_that_says_nothing_puts_nothing_away():
    assert screen.put_away(step_with()) == []


def test_no_two_things_have_one_name():
    away = screen.put_away(step_with(tools=[], instruments=[], tabs=[]))
    assert len(set(away)) == len(away) and {*screen.TOOLS, *screen.INSTRUMENTS, *screen.TABS} < set(away)


def test_what_a_tool_needs_comes_with_it():
    away = set(screen.put_away(step_with(tools=["rotate"], instruments=[], switched_on=["forces"])))
    assert away >= {"add", "moving", "sizing", "ruler"}
    assert not away & {"rotate", "turning", "undo", "snap", "forces", "measure", *screen.TABS}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"tools": ["hammer"]}, "hammer"),
        ({"tabs": "parts"}, "tabs"),
        ({"switched_on": ["add"]}, "add"),
        ({"frame": FRAME | {"right": 200}}, "frame: A frame must be at least 60 px"),
        ({"frame": FRAME | {"bottom": 601}}, "bottom"),
        ({"frame": {"left": 0}}, "top"),
    ],
)
def test_a_wrong_screen_is_refused_by_name(fields, words):
    with pytest.raises(Refusal, match=f"Step 1.*{words}"):
        step_with(**fields)


TICKS = [(field, name, ticked) for field, it in screen.LISTS.items() for name in it for ticked in ("true", "false")]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(TICKS), max_size=12))
def test_each_tick_holds_and_the_file_keeps_them_all(ticks):
    step = step_with(frame=FRAME, tabs=[])
    for field, name, ticked in ticks:
        step = editing.set_shown(step, field, name, ticked)
        assert (name in screen.shown(step, field)) == (ticked == "true")
        assert not set(step.switched_on) & set(screen.put_away(step))
    assert lessonfile.loads(lessonfile.dumps(Lesson("A lesson", (step,)))).steps == (step,)


def test_a_frame_is_the_part_of_the_view_that_lies_on_the_board():
    assert editing.set_frame(step_with(), "-80 40 700 9000").frame == FRAME | {"left": 0, "bottom": 600}
    assert editing.set_frame(step_with(frame=FRAME)).frame is None
    for sides, words in (("-9 -9 1009 609", "whole board"), ("990 0 2000 90", "at least"), ("NaN 0 1 1", "cannot")):
        with pytest.raises(Refusal, match=words):
            editing.set_frame(step_with(), sides)


def test_a_lesson_is_found_by_all_its_words_whatever_their_accents_but_not_by_its_note():
    lesson = Lesson("Hooke’s law", (LessonStep(title="Un péndulo"),), ages=(11, 14), topics=("Forces",), note="Mars")
    assert suits(lesson, ENGLISH, 14, "Forces", " PENDULO hooke's forc")
    for wanted in ({"age": 15}, {"topic": "Energy"}, {"words": "hooke energy"}, {"words": "Mars"}, {"words": "aw"}):
        assert not suits(lesson, ENGLISH, **wanted)


def test_a_worksheet_has_a_shared_table_once_with_all_its_columns_and_its_graph_where_that_is_chosen():
    typed = [{"symbol": "L", "label": "Length", "unit": "m"}, {"symbol": "T", "label": "Period", "unit": "s"}]
    squared = {"columns": [{"symbol": "S", "label": "Squared", "formula": "T^2"}], "graph": {"across": "L", "up": "S"}}
    layouts = ({"columns": typed}, {"continues": True} | squared, {"continues": True})
    lesson = lessonfile.from_data({"title": "A lesson", "steps": [{"design": {}, "table": it} for it in layouts]})
    assert [paper_for(lesson, number, METRES) for number in range(3)] == [
        (["Length (m)", "Period (s)", "Squared (s²)"], False),
        ([], True),
        ([], False),
    ]
