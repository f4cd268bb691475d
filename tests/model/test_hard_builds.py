"""Builds that are legal and as hard on the stepper as they can be made."""

import math

import numpy as np
import pytest

from model.engine.records import EVENTS
from model.parts import Ball, Gate, Pendulum, Ramp, Wheel
from model.simulate import AT_LIMIT, simulate
from tests.model.overlaps import deepest_overlap
from tests.model.scenes import caged_ball, energy_that_changed_hands, ring_of_wheels, scene, squeezed_ball


def test_a_caged_ball_that_loses_nothing_keeps_its_speed():
    run = simulate(caged_ball(), seconds=20)
    assert run.outcome == "timeout"
    assert run.ball.speed == pytest.approx(300)
    assert deepest_overlap(run)[0] < 0.01


@pytest.mark.parametrize("design", [squeezed_ball(), ring_of_wheels("paddle"), ring_of_wheels("roller")])
def test_a_ball_among_motors_stays_finite_solid_and_accounted_for(design):
    run = simulate(design, seconds=2, energy=True)
    assert np.isfinite(run.ball).all()
    assert deepest_overlap(run)[0] < 0.5
    assert np.abs(run.energy["remainder"]).max() <= 0.001 * energy_that_changed_hands(run)


def crowded_beams():
    bobs = [Pendulum(x=50 + 45 * n, y=100, length=30, radius=8, angle=20, damping=0) for n in range(20)]
    return scene(None, *bobs, *(Gate(x=bob.x + n / 2, y=130) for bob in bobs for n in range(-4, 5)), gravity=2000)


def ball_in_a_thicket():
    """Each of 200 paddles' seven shapes is near each of the balls at once."""
    paddles = [Wheel(x=500, y=300, radius=120, speed=0, mode="paddle", phase=n / 1000) for n in range(190)]
    turns = [math.radians(30 + 60 * n) for n in range(6)]
    balls = [Ball(x=500 + 80 * math.cos(turn), y=300 + 80 * math.sin(turn), radius=35, speed=1500) for turn in turns]
    return scene(None, *paddles, *balls, Ramp(x=500, y=100))


@pytest.mark.parametrize("design", [crowded_beams(), ring_of_wheels("roller"), ball_in_a_thicket()])
def test_a_run_that_reaches_a_bound_stops_and_says_so(design):
    run = simulate(design, seconds=120)
    assert (run.outcome, run.notes[-1]) == ("limit", AT_LIMIT)
    assert run.duration < 120
    assert len(run.events) < EVENTS
    assert all(np.isfinite(track).all() for track in run.tracks.values())
