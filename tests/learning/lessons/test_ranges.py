"""Hidden values of which each pupil gets their own, and when a law is uncovered."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.lessons import hiding, judging, lessonfile, library
from learning.lessons.locks import lock_text, may_set
from learning.lessons.progress import Record
from model.errors import Refusal
from model.runs.measures import find_measure
from model.units import GRAVITIES

THROW = {
    "design": {"gravity": 400, "ball": {"x": 100, "y": 520, "speed": 300, "direction": -45}, "parts": []},
    "hidden": ["gravity"],
    "ranges": {"gravity": [150, 750]},
}


def lesson_of(*steps):
    return lessonfile.loads(json.dumps({"title": "Own", "steps": [THROW | it for it in steps]}))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=8, alphabet="0123456789abcdef"))
def test_steps_share_a_value_in_the_range_and_the_pupils_design_is_the_same_for_all(seed):
    lesson = lesson_of({}, {"title": "Again"})
    first, second = hiding.drawn(lesson, seed).steps
    assert 150 <= first.design.gravity == second.design.gravity <= 750
    assert hiding.masked(first.design, first) == hiding.masked(lesson.steps[0].design, lesson.steps[0])
    if first.design.gravity != 400:
        assert judging.with_values_of(lesson.steps[0], first.design) == first


def test_the_values_spread_over_the_range_and_work_with_no_seed_keeps_the_boards():
    lesson = lesson_of({})
    values = {hiding.drawn(lesson, str(seed)).steps[0].design.gravity for seed in range(60)}
    assert len(values) > 50 and min(values) < 200 and max(values) > 700
    assert hiding.drawn(lesson, "") == lesson == lessonfile.loads(lessonfile.dumps(lesson))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"hidden": []}, "must be hidden too"),
        ({"ranges": {"gravity": [500, 300]}}, "lower number to a higher"),
        ({"ranges": {"gravity": [500, 600]}}, "inside its range"),
        ({"ranges": {"gravity": [1, 1e9]}}, "(?i)gravity"),
        ({"ranges": {"gravity": [300]}}, "two numbers"),
        ({"ranges": {"gravity": ["a", 3]}}, "number"),
        ({"ranges": [1, 2]}, "ranges"),
    ],
)
def test_a_range_that_cannot_be_used_refuses_the_file(change, why):
    with pytest.raises(Refusal, match=why):
        lesson_of(change)


@pytest.mark.parametrize(("marked", "covered"), [(False, [True, True, False]), (True, [True, False, False])])
def test_a_law_waits_for_the_marked_question_or_else_for_all_that_follow(marked, covered):
    number = {"ask": "g?", "answer": 4, "uncovers": marked}
    lesson = lesson_of({}, {"questions": [number]}, {"questions": [{"ask": "Why?"}]})
    wrong, right = (Record(ran=True, answers={"0": it}, tries={"0": [it]}) for it in "34")
    stages = ([wrong, Record()], [right, Record()], [right, Record(ran=True, answers={"0": "Mass"})])
    assert [hiding.is_covered(lesson, [Record(), *it], 0) for it in stages] == covered


def test_freeing_the_launch_angle_frees_the_direction():
    (step,) = lesson_of({"may_change": ["ball.launch_angle"]}).steps
    assert may_set(step, "ball.direction") and not may_set(step, "ball.speed") and "launch angle" in lock_text(step)


@pytest.mark.parametrize("end", [0, 1])
def test_the_mystery_planet_can_be_done_at_both_ends_of_its_range(end):
    _, swing, throw = (hiding.at_range_ends(step)[end] for step in library.load("mystery-planet").steps)
    g, longest = swing.design.gravity, hiding.masked(swing.design, swing).with_values({"pendulum-1.length": 250})
    period = find_measure(longest, "pendulum-1.period").read(hiding.run_of(longest, swing))
    assert 4 * math.pi**2 * 250 / period**2 == pytest.approx(g, rel=0.01)
    assert judging.is_met(throw, hiding.masked(throw.design, throw).with_values({"ball.speed": math.sqrt(750 * g)}))
    assert min(GRAVITIES.values(), key=lambda it: abs(it - g)) == GRAVITIES["Mars"]
