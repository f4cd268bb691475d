import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.parts import Ball, Curve
from model.simulate import simulate
from tests.model.measurements import exact_period, measured_period, stored_energy
from tests.model.overlaps import deepest_overlap, gaps
from tests.model.scenes import G, ball_on, ramp_between, scene

BOWL = Curve(x=500, y=250, radius=218, sweep=180)
"""A ball of radius 14 goes round it 200 from its centre."""


@pytest.mark.parametrize("bounce", [0, 0.35, 1])
@pytest.mark.parametrize(("rolling", "k", "friction"), [("none", 0, 0), ("solid", 2 / 5, 1)])
def test_a_bowl_has_a_pendulums_period_and_loses_nothing(rolling, k, friction, bounce):
    # Rolling adds inertia and no weight, as a cord longer by 1 + k would.
    ball = Ball(
        x=500 + 100 * math.sqrt(3), y=350, bounce=bounce, friction=friction, rolling=rolling, rolling_friction=0
    )
    run = simulate(scene(ball, BOWL), rate=240)
    assert measured_period(run.t, run.ball.x - 500) == pytest.approx(exact_period(200 * (1 + k), 60), rel=1e-4)
    assert np.ptp(stored_energy(run)) < 1e-5 * G * 100
    assert np.abs(gaps(run, "ball", "curve-1")).max() < 0.02


@given(st.floats(60, 200), st.sampled_from([0.98, 1.02]), st.sampled_from([0, 180]))
def test_a_loop_needs_the_square_of_the_speed_at_its_top_to_be_g_r(radius, share, direction):
    # From the bottom that takes v² = 5 g R.
    ball = Ball(x=500, y=290 + radius, speed=math.sqrt(share * 5 * G * radius), direction=direction, friction=0)
    run = simulate(scene(ball, Curve(x=500, y=290, radius=radius + 18, sweep=360)), seconds=2.5, rate=240)
    assert (np.hypot(run.ball.x - 500, run.ball.y - 290).min() > radius - 0.02) == (share > 1)


def test_from_outside_a_ball_leaves_it_where_the_push_falls_to_zero():
    # From the top without friction: cos θ = 2/3.
    dome = Curve(x=500, y=350, radius=182, start=180, sweep=180)
    run = simulate(scene(Ball(x=500, y=150, speed=5, friction=0), dome), seconds=3.4, rate=240)
    leaving = np.flatnonzero(np.abs(np.diff(run.ball.vx)) > 1e-9)[-1]
    assert (350 - run.ball.y[leaving]) / 200 == pytest.approx(2 / 3, abs=0.01)


@given(st.floats(20, 70), st.floats(60, 200), st.sampled_from([0, 0.35, 1]))
def test_its_joins_with_ramps_and_curves_in_line_are_not_felt(slope, radius, bounce):
    # A half pipe: a ramp, two curves and a ramp. The ball must keep its energy through every pass.
    turn = math.radians(slope)
    across, y = radius * math.sin(turn), 500 - radius * (1 - math.cos(turn))
    top = across + 250 * math.cos(turn), y - 250 * math.sin(turn)
    left, right = (ramp_between(500 + side * top[0], top[1], 500 + side * across, y) for side in (-1, 1))
    bends = (Curve(x=500, y=500 - radius, radius=radius, start=start, sweep=slope) for start in (90 - slope, 90))
    run = simulate(scene(ball_on(left, -100, bounce=bounce, friction=0), left, right, *bends), seconds=10)
    assert run.contacts == 4
    assert np.ptp(stored_energy(run)) < 1e-4 * G * np.ptp(run.ball.y)


def test_a_ramp_that_runs_onto_the_outside_of_a_curve_is_not_felt():
    ramp, brow = ramp_between(100, 200, 400, 200), Curve(x=400, y=500, radius=300, start=270, sweep=60)
    run = simulate(scene(ball_on(ramp, -100, speed=200, friction=0), ramp, brow), seconds=1.8, rate=240)
    assert run.ball.x[-1] > 500
    assert np.ptp(stored_energy(run)) < 1e-4 * 200**2 / 2


@given(st.floats(0, 360), st.floats(-25, 25), st.sampled_from([60, 140]))
def test_the_smallest_ball_at_top_speed_passes_through_it_from_neither_side(place, aim, distance):
    x, y = 500 + distance * math.cos(math.radians(place)), 290 + distance * math.sin(math.radians(place))
    ball = Ball(x=x, y=y, radius=6, speed=1500, direction=place + aim + (180 if distance > 100 else 0), bounce=1)
    run = simulate(scene(ball, Curve(x=500, y=290, radius=100, sweep=360), gravity=0), seconds=0.5, rate=240)
    assert set(np.hypot(run.ball.x - 500, run.ball.y - 290) > 100) == {distance > 100}
    assert deepest_overlap(run)[0] < 0.05


@pytest.mark.parametrize("bounce", [0, 0.35, 1])
@pytest.mark.parametrize("radius", [22, 25, 25.9, 26])
@pytest.mark.parametrize(("sweep", "y"), [(360, 290), (180, 200)], ids=["ring", "cup"])
def test_a_ball_that_barely_fits_inside_it_does_not_sink_in(sweep, y, radius, bounce):
    ball = Ball(x=500, y=y, radius=radius, speed=1500, direction=90, bounce=bounce, friction=0)
    run = simulate(scene(ball, Curve(x=500, y=290, radius=30, sweep=sweep)), seconds=0.3, rate=240)
    assert run.outcome != "limit"
    assert deepest_overlap(run)[0] < 0.5
