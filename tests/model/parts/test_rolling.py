"""Balls that spin, with I = k m r²."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Ramp
from model.simulate import simulate
from tests.model.scenes import G, ball_on, scene

SHARES = {"solid": 2 / 5, "hollow": 2 / 3, "hoop": 1}
each_kind = pytest.mark.parametrize(("rolling", "k"), SHARES.items())


def down_a_ramp(angle, **fields):
    ramp = Ramp(x=500, y=290, length=600, angle=angle)
    return simulate(scene(ball_on(ramp, -math.copysign(280, angle), **fields), ramp), seconds=1)


@each_kind
@given(st.floats(2, 40), st.floats(0, 0.2), st.floats(6, 40), st.floats(0.1, 10), st.sampled_from([-1, 1]))
def test_it_rolls_down_a_ramp_or_rolling_friction_holds_it(rolling, k, angle, drag, radius, mass, side):
    # a = g (sin θ − c cos θ) / (1 + k), and the rim keeps pace with the centre.
    run = down_a_ramp(side * angle, rolling=rolling, rolling_friction=drag, radius=radius, mass=mass, friction=1)
    slope = math.radians(angle)
    assert run.ball.speed == pytest.approx(
        max(G * (math.sin(slope) - drag * math.cos(slope)), 0) / (1 + k) * run.t, abs=1e-3
    )
    assert np.radians(run.angular_speeds["ball"]) * radius == pytest.approx(side * run.ball.speed, abs=1e-3)
    assert run.notes == ()


@each_kind
@pytest.mark.parametrize("share", [0, 0.5, 0.95])
def test_with_too_little_friction_it_skids_and_the_run_says_so(rolling, k, share):
    # Rolling needs μ ≥ tan θ k / (1 + k). Short of that, a = g (sin θ − μ cos θ) and α r = μ g cos θ / k.
    slope = math.radians(30)
    friction = share * math.tan(slope) * k / (1 + k)
    run = down_a_ramp(30, rolling=rolling, rolling_friction=0, friction=friction)
    assert run.ball.speed == pytest.approx(G * (math.sin(slope) - friction * math.cos(slope)) * run.t, abs=1e-4)
    assert np.radians(run.angular_speeds["ball"]) * 14 == pytest.approx(
        friction * G * math.cos(slope) / k * run.t, abs=1e-4
    )
    assert ["too little friction to roll" in note for note in run.notes] == [True]


@each_kind
def test_a_sliding_ball_ends_rolling_at_a_known_share_of_its_speed(rolling, k):
    # Angular momentum about the floor is conserved: v = u / (1 + k).
    run = simulate(
        scene(Ball(x=50, y=FLOOR - 14, speed=300, friction=0.3, rolling=rolling, rolling_friction=0)), seconds=2
    )
    assert run.ball.vx[-1] == pytest.approx(300 / (1 + k))
    assert run.notes == ()


@each_kind
def test_rolling_friction_stops_it_on_the_level(rolling, k):
    # Friction and the torque c N r together take angular momentum about the floor away at the rate c m g r.
    ball = Ball(x=50, y=FLOOR - 14, speed=200, friction=0.8, rolling=rolling, rolling_friction=0.1)
    run = simulate(scene(ball), rate=240)
    assert run.outcome == "settled"
    assert run.t[np.argmax(run.ball.speed < 1e-6)] == pytest.approx(200 / (0.1 * G), abs=0.01)


@pytest.mark.parametrize("friction", [0.1, 0.2, 0.5, 1])
def test_spinning_in_a_corner_is_not_called_a_skid(friction):
    ramp = Ramp(x=500, y=290, length=600, angle=10)
    stop = Ramp(x=780, y=320, length=80, angle=90)
    assert simulate(scene(ball_on(ramp, -280, rolling="solid", friction=friction), ramp, stop)).notes == ()
