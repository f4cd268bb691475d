"""Answers that are checked against the pupil's own graph, readings and earlier answers."""

import json
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.lessons import hiding, lessonfile, progress, tables, working
from learning.lessons.progress import Record
from learning.results.entering import with_typed
from model.errors import Refusal
from model.language.reader import ENGLISH

DROP = {"gravity": 400, "ball": {"x": 500, "y": 80}, "parts": [{"type": "gate", "x": 500, "y": 480, "angle": 0}]}
BENCH = {"columns": [{"symbol": "L", "unit": "cm"}, {"symbol": "T", "unit": "s"}]}
G = {"unit": "m/s²", "own": "4*pi^2/slope", "answer": 9.81}


def lesson_of(*questions, **step):
    step = {"design": DROP, "table": BENCH, "questions": [{"ask": "What?"} | it for it in questions], **step}
    return lessonfile.loads(json.dumps({"title": "Own", "steps": [step]}))


def swings(lesson, g, **plot):
    table = tables.table_for(lesson, 0)
    for place, length in enumerate((25, 50, 100, 200)):
        table = with_typed(table, place, "L", str(length), ENGLISH)
        table = with_typed(table, place, "T", f"{2 * math.pi * math.sqrt(length / 100 / g):.6f}", ENGLISH)
    return replace(table, plot=replace(table.plot, **{"up": "square", "shape": "line"} | plot))


def compared(lesson, *typed, table=None, runs=()):
    record = Record(ran=True, answers={str(place): it for place, it in enumerate(typed)})
    return working.compare(lesson, [record], 0, len(typed) - 1, working.OwnData(table, runs))


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.floats(8, 9.5) | st.floats(10.3, 12))
def test_what_their_graph_gives_is_right_and_the_textbooks_value_is_not(g):
    lesson = lesson_of(G)
    table = swings(lesson, g)
    honest = compared(lesson, f"{g:.1f}", table=table)
    assert honest.is_right and (honest.own, honest.true) == (pytest.approx(g, rel=1e-4), 9.81)
    assert not compared(lesson, "9.8", table=table).is_right


@pytest.mark.parametrize(
    ("plot", "advice"),
    [
        ({"shape": None}, "Fit a line"),
        ({"up": "plain"}, "Choose axes"),
        ({"shape": "power"}, "Choose axes"),
        ({"shape": None, "own_line": (4 * math.pi**2 / 981, 0.0)}, "far from your points"),
    ],
)
def test_a_graph_that_gives_nothing_yet_gets_advice(plot, advice):
    lesson = lesson_of(G)
    with pytest.raises(Refusal, match=advice):
        compared(lesson, "9.81", table=swings(lesson, 8, **plot))


def test_a_line_by_eye_counts_if_it_goes_through_the_points():
    lesson = lesson_of(G)
    assert compared(lesson, "8.1", table=swings(lesson, 8, shape=None, own_line=(4 * math.pi**2 / 810, 0.0))).is_right


@pytest.mark.parametrize(("row", "right", "wrong"), [(None, "0.5", "0.75"), (3, "1", "0.5"), ("mean", "0.9375", "1")])
def test_a_cell_is_read_in_the_questions_unit(row, right, wrong):
    lesson = lesson_of({"unit": "m", "own": "L", **({"row": row} if row else {})})
    assert [compared(lesson, it, table=swings(lesson, 9)).is_right for it in (right, wrong)] == [True, False]
    with pytest.raises(Refusal, match="results table first"):
        compared(lesson, right, table=tables.table_for(lesson, 0))


def test_a_slip_in_a_reading_is_carried_into_the_sum_and_the_true_value_is_that_pupils_own():
    reading = {"unit": "s", "name": "t", "own": "time", "reads": {"time": "gate-1.time"}}
    sum_ = {"unit": "m/s²", "own": "2 * {4 m} / t^2", "answer": "g", "reads": {"g": "gravity"}}
    lesson = hiding.drawn(lesson_of(reading, sum_, hidden=["gravity"], ranges={"gravity": [300, 700]}), "seed")
    step = lesson.steps[0]
    runs, g = [hiding.run_of(hiding.masked(step.design, step), step)], step.design.gravity / 100
    assert compared(lesson, "2", runs=runs).own == pytest.approx(math.sqrt(8 / g), rel=1e-3)
    assert compared(lesson, "2", "2.0", runs=runs) == progress.CheckedAnswer(True, pytest.approx(2), pytest.approx(g))
    with pytest.raises(Refusal, match="Answer this with a number first"):
        compared(lesson, "", "2.0", runs=runs)
    with pytest.raises(Refusal, match="Run it first"):
        compared(lesson, "2")


def test_the_same_answer_is_a_new_try_only_against_new_data_and_its_verdict_is_stored():
    lesson = lesson_of(G)
    step, record = lesson.steps[0], Record(ran=True, answers={"0": "9"})
    for g in (8, 8, 9):
        record = record.checking(step, 0, compared(lesson, "9", table=swings(lesson, g)))
    record = progress.loads(progress.dumps(record))
    assert len(record.tried(0)) == 2 and record.is_right(step, 0)


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ({"own": "slop"}, "own: Nothing is called"),
        ({"own": "__import__('os')"}, "own: "),
        ({"own": "L / T", "unit": "kg"}, "cannot be turned into kg"),
        ({"own": "t", "reads": {"t": "gate-9.time"}}, "nothing called"),
        ({"own": "slope", "when": "before"}, "prediction"),
        ({"own": "slope", "kind": "text"}, "answered with a number"),
        ({"own": "L", "unit": "m", "row": 0}, "row must be"),
        ({"own": "slope", "name": "slope"}, "cannot be a name"),
        ({"own": "me", "name": "me"}, "Nothing is called"),
    ],
)
def test_a_formula_that_could_never_be_worked_out_refuses_the_file(question, why):
    with pytest.raises(Refusal, match=f"Step 1: Question 1: .*{why}"):
        lesson_of(question)
