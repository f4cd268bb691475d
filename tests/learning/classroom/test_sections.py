"""One section of the class machine: its steps, its ends, and how long a class must watch it."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import presets
from learning.classroom.sections import HURRY_SECONDS, LAST_LULL, LONGEST_LULL, pace_of, run_of, section_of
from learning.lessons import library, locks
from learning.lessons.answers import answered
from learning.lessons.checking import problems
from learning.lessons.lesson import Lesson, step_on
from model.designs import edits
from model.designs.design import Design
from model.parts import Ball, Goal, Pendulum
from model.runs.measures import find_measure
from model.runs.run import Event
from model.simulate import simulate

STEP = library.load("class-machine").steps[0]
SWINGING = Design(seconds=120, ball=None, parts=[Pendulum(id="pendulum-1", x=500, y=100, angle=40, damping=0)])


def tried(design, step=STEP):
    return section_of(step, run_of(step, design))


def test_its_steps_are_those_that_the_team_was_shown():
    design = presets.load("grand-machine")
    section = tried(design)
    assert len(section.step_times) == find_measure(design, "steps").read(simulate(design)) == 11
    assert section.step_times == sorted(section.step_times) and section.step_times[-1] <= section.goal_time


def test_the_hand_takes_the_ball_that_a_broken_row_never_set_off():
    section = tried(answered(STEP.design, STEP.answer).with_values({"domino-2.x": 275, "domino-3.x": 365}))
    assert section.goal_time is None and "The chain stopped at Domino 2." in section.findings[-1]
    assert section.carried == "ball-2" and section.end == pytest.approx((435, 166), abs=0.5)
    assert (section.start, section.goal, section.broken_rule) == ((30, 60), (950, 440), "")


def test_a_fan_from_the_kit_brings_its_air():
    fan = edits.add(STEP.design, "fan", [(500, 300)]).completed(partial(locks.may_set, STEP)).design
    assert fan.air > 0 and tried(fan).broken_rule == ""


def test_two_minutes_of_nothing_are_watched_for_four_seconds():
    assert tried(SWINGING).pace[-1] == (LAST_LULL + HURRY_SECONDS, STEP.design.seconds)
    assert tried(SWINGING, step_on(SWINGING)).pace[-1] == (LAST_LULL + HURRY_SECONDS, 120)


def test_an_empty_board_is_a_section_that_needs_a_hand():
    section = tried(Design(ball=None))
    assert (section.goal_time, section.carried, section.step_times) == (None, None, [])
    assert section.start[0] < section.goal[0] and section.broken_rule


@pytest.fixture(scope="module")
def long_run():
    return simulate(SWINGING, rate=1)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 120), max_size=12))
def test_whatever_happens_is_watched_in_real_time_and_no_lull_is_long(long_run, times):
    events = tuple(Event(t, "fallen", "domino-1", 0, 0, None, None, None) for t in sorted(times))
    pace = pace_of(replace(long_run, events=events))
    assert pace[0] == (0, 0) and pace[-1][1] == 120
    assert pace[-1][0] <= (len(times) + 1) * (LONGEST_LULL + HURRY_SECONDS)
    for (shown, begin), (later, end) in pairwise(pace):
        assert 0 <= later - shown <= end - begin + 1e-9
        assert later - shown == pytest.approx(end - begin) or not any(begin < t < end for t in times)


def test_a_lesson_has_one_section_and_that_has_a_ball_and_a_goal():
    whole = step_on(Design(ball=Ball(x=50, y=50), parts=[Goal(id="goal-1", x=900, y=500)]), section=True)
    assert list(problems(Lesson("Ours", (step_on(Design()), whole)))) == []
    assert Lesson("Ours", (step_on(Design()), whole)).section_step == 1
    assert "Only one step" in next(problems(Lesson("Ours", (whole, whole))))
    for design in (Design(), whole.design.replace(ball=None)):
        assert "A section needs" in next(problems(Lesson("Ours", (step_on(design, section=True),))))
