import re
from dataclasses import replace

import pytest

import presets
from learning import wording
from learning.findings import broken_link, nearest_to_goal
from learning.guidance import guide
from model.parts import Domino, Goal, Pendulum, Wheel
from model.run import Episode
from model.simulate import simulate
from tests.learning.scenes import glide, row


def said(run, time=None):
    return " ".join(sentence.text for sentence in guide(run).up_to(run.duration if time is None else time))


@pytest.mark.parametrize("name", presets.NAMES)
def test_nothing_is_told_before_it_happens(name):
    run = simulate(presets.load(name))
    for sentence in guide(run).sentences:
        assert 0 <= sentence.t <= run.duration
        assert all(float(time) <= sentence.t + 0.0051 for time in re.findall(r"at ([\d.]+) s\b", sentence.text))
    assert ("reached" in said(run)) == (run.goal_time is not None)
    assert "reached" not in said(run, (run.goal_time or run.duration) - 0.01)
    assert all(mark.t == run.duration for mark in guide(run).marks)


def test_a_gap_out_of_reach_is_measured_from_face_to_face():
    run = simulate(row(200, 245, 290, 400, 445))
    assert "3 of 5 tiles fell. The chain stopped at Domino 3." in said(run)
    assert f"The gap to Domino 4 is {400 - 290 - 12} px, and Domino 3 reaches only 70 px." in said(run)
    assert {mark.text: mark.points[-1][0] for mark in guide(run).marks} == {
        "Last to fall": pytest.approx(290 + 6 + 70 / 2),
        "Still standing": 400,
        "Gap 98 px, reach 70 px": 394,
    }


def test_a_chain_that_falls_to_the_left_breaks_on_the_left():
    link = broken_link(simulate(row(500, 455, 300, 545, lean=-20)))
    assert (link.last.id, link.standing.id, link.gap) == ("domino-2", "domino-3", 455 - 300 - 12)


def test_a_tile_behind_the_chain_is_not_called_a_gap():
    assert "No standing tile was in its way" in said(simulate(row(200, 245, 150)))


def test_a_tile_within_reach_is_not_blamed_on_the_gap():
    design = row(200).with_things(Domino(id="domino-2", x=286, y=580, width=40, height=60))
    assert "Domino 2 was within reach (gap 60 px, reach 70 px)" in said(simulate(design))


def test_a_chain_cut_short_by_the_time_limit_is_not_called_broken():
    run = simulate(row(*range(200, 800, 45)), seconds=1.5)
    assert 0 < run.fallen < 14
    assert "still moving" in said(run) and guide(run).marks == []


def test_a_whole_row_is_a_success():
    assert "All 3 tiles are down" in said(simulate(row(200, 245, 290)))


# The ball runs along y = 300 at 100 px/s. The goal's lower left corner is (460, 240).
def test_the_nearest_approach_to_a_goal():
    run = simulate(glide(Goal(id="goal-1", x=500, y=200)), seconds=6)
    miss = nearest_to_goal(run)
    assert (miss.t, miss.distance) == pytest.approx((3.6, 60), abs=1 / 240)
    assert "Time ran out with the ball outside the goal" in said(run) and "at 3.60 s, 60 px away" in said(run)


def test_a_missed_bob_is_measured_between_the_surfaces():
    run = simulate(glide(Pendulum(id="pendulum-1", x=400, y=50, length=150, angle=0)), seconds=6)
    assert f"never met a bob. It came nearest at 3.00 s, {100 - 14 - 20} px away" in said(run)


@pytest.mark.parametrize(("leaving", "word"), [(260, "faster"), (150, "slower"), (202, "almost unchanged")])
def test_a_wheel_is_explained_from_its_measurements(leaving, word):
    run = simulate(glide(Wheel(id="wheel-1", x=500, y=100)), seconds=2)
    measured = replace(run, episodes=(Episode("wheel-1", 0.5, 1.0, 200, leaving),))
    assert f"{word} (200.0 → {leaving}.0 px/s), heading right" in said(measured, 1) and "whole contact" in said(
        measured, 1
    )
    assert word not in said(measured, 0.99)


def test_without_gravity_nothing_is_invented():
    text = said(simulate(glide(Wheel(id="wheel-1", x=100, y=400), speed=0)))
    assert "did not move" in text and "never touched Wheel 1" in text
    assert not re.search("fell|faster|energy", text)


@pytest.mark.parametrize(("value", "text"), [(0.125, "0.13"), (-0.001, "0.00"), (-2.5, "−2.50"), (1.005, "1.00")])
def test_numbers_round_as_in_the_browser(value, text):
    assert wording.fixed(value, 2) == text
