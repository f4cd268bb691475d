import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.board import FLOOR, WIDTH
from model.parts import Ball, Domino, Pendulum, Ramp, Wheel
from model.simulate import simulate
from tests.model.scenes import PARKED, G, ball_and_pendulum_energy, exact_period, measured_period, scene


def test_the_period_is_that_of_full_gravity_and_the_amplitude_lasts():
    run = simulate(scene(PARKED, Pendulum(x=500, y=50, length=200, angle=60, damping=0)), seconds=120, rate=240)
    angles = run.angles["pendulum-1"]
    assert exact_period(200, 60) == pytest.approx(4.2646, abs=1e-4)
    assert measured_period(run.t, angles) == pytest.approx(exact_period(200, 60), rel=1e-5)
    assert (run.outcome, angles[0]) == ("timeout", pytest.approx(60))
    assert angles[run.t > 115].max() == pytest.approx(60, abs=1e-3)
    assert ball_and_pendulum_energy(run) == pytest.approx(ball_and_pendulum_energy(run)[0], rel=1e-9)


def test_damping_follows_the_damped_oscillator():
    # For a small swing, θ = θ0 exp(-c t / 2) (cos ω t + c / (2 ω) sin ω t) with ω² = g / L - c² / 4.
    run = simulate(scene(PARKED, Pendulum(x=500, y=50, length=200, angle=1, damping=0.5)))
    omega = math.sqrt(G / 200 - 0.5**2 / 4)
    expected = np.exp(-0.25 * run.t) * (np.cos(omega * run.t) + 0.25 / omega * np.sin(omega * run.t))
    assert run.angles["pendulum-1"] == pytest.approx(expected, abs=1e-4)
    assert run.outcome == "settled"
    assert abs(run.angles["pendulum-1"][-1]) < 0.01


@given(st.floats(0.1, 10), st.floats(0, 1))
def test_a_ball_that_strikes_a_bob_head_on_shares_momentum_by_mass(mass, bounce):
    # J = (1 + e) u / (1 + 1 / M); the ball keeps u - J and the bob takes J / M.
    bob = Pendulum(x=500, y=100, length=200, angle=0, mass=mass, damping=0)
    run = simulate(scene(Ball(x=456, y=300, speed=300, bounce=bounce), bob, gravity=0), seconds=0.035, rate=240)
    impulse = (1 + bounce) * 300 / (1 + 1 / mass)
    assert run.events[0].speed_after == pytest.approx(abs(300 - impulse), abs=1e-6)
    assert math.radians(run.angular_speeds["pendulum-1"][-1]) * 200 == pytest.approx(impulse / mass, rel=1e-3)


def test_in_a_glancing_blow_the_cord_takes_the_part_along_it():
    # The bob yields only along its arc: J = (1 + e) u cos φ / (1 + cos² φ / M) for a normal at φ to the level.
    bob = Pendulum(x=500, y=100, length=200, angle=0, mass=2, damping=0)
    ball = Ball(x=400, y=300 - 34 * math.sin(0.5), speed=300, bounce=0.8, friction=0)
    run = simulate(scene(ball, bob, gravity=0), seconds=0.3)
    impulse = 1.8 * 300 * math.cos(0.5) / (1 + math.cos(0.5) ** 2 / 2)
    assert (run.vx[-1], run.vy[-1]) == pytest.approx((300 - impulse * math.cos(0.5), -impulse * math.sin(0.5)))
    assert math.radians(run.angular_speeds["pendulum-1"][-1]) * 200 == pytest.approx(impulse * math.cos(0.5) / 2)


def test_the_cord_is_not_solid():
    run = simulate(scene(Ball(x=400, y=200, speed=300), Pendulum(x=500, y=100, angle=0), gravity=0), seconds=1)
    assert run.events == ()


def test_a_swinging_bob_wakes_a_resting_ball():
    # A bob of the ball's mass hands over its whole speed, √(2 g L (1 - cos θ)).
    bob = Pendulum(x=500, y=FLOOR - 214, length=200, angle=-60, mass=1, radius=14, damping=0)
    run = simulate(scene(Ball(x=528, y=FLOOR - 14, bounce=1, friction=0), bob), seconds=2)
    assert run.events[1].speed_after == pytest.approx(math.sqrt(2 * G * 200 * 0.5), rel=1e-4)


def test_a_heavy_bob_that_pins_the_ball_to_a_wall_comes_to_rest_on_it():
    bob = Pendulum(x=WIDTH - 10, y=FLOOR - 215, length=200, angle=-60, mass=10, radius=14)
    run = simulate(scene(Ball(x=WIDTH - 14, y=FLOOR - 14), bob), rate=240)
    assert run.outcome == "settled"
    assert run.x.max() < WIDTH - 14 + 1e-6
    assert math.dist(bob.bob(run.angles["pendulum-1"][-1]), (run.x[-1], run.y[-1])) == pytest.approx(28, abs=0.02)


def test_parts_other_than_dominoes_do_not_meet_each_other():
    bob = Pendulum(x=500, y=100, length=300, angle=60)
    alone = simulate(scene(PARKED, bob), seconds=5)
    others = Ramp(x=500, y=400), Wheel(x=500, y=400, mode="paddle"), Domino(x=500, y=430), bob.replace(angle=-30)
    crowded = simulate(scene(PARKED, bob, *others), seconds=5)
    assert np.array_equal(crowded.angles["pendulum-1"], alone.angles["pendulum-1"])
    assert not crowded.angles["domino-1"].any()
