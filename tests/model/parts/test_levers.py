import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import Refusal
from model.parts import Ball, Block, Lever
from model.simulate import simulate
from tests.model.measurements import exact_period, measured_period
from tests.model.scenes import G, scene


def inertia(lever):
    return lever.mass * lever.length**2 * (1 / 12 + (lever.pivot - 0.5) ** 2)


@pytest.mark.parametrize(("extra", "ends_at"), [(0, 0), (0.05, 10), (-0.05, -10)])
@pytest.mark.parametrize("pivot", [0.5, 0.4])
def test_it_stays_level_only_while_the_moments_balance(pivot, extra, ends_at):
    # 3 × 80 on the left balances m × 120 on the right and the rod's own weight at its middle.
    lever = Lever(x=500, y=300, length=400, pivot=pivot, limit=10)
    mass = (3 * 80 - lever.mass * (0.5 - pivot) * 400) / 120 + extra
    weights = Block(x=420, y=286, height=20, mass=3), Block(x=620, y=286, height=20, mass=mass)
    run = simulate(scene(None, lever, *weights))
    assert (run.outcome, run.angles["lever-1"][-1]) == ("settled", pytest.approx(ends_at, abs=0.01))


@pytest.mark.parametrize("pivot", [0, 0.2, 0.45])
def test_without_stops_it_swings_as_a_pendulum_of_the_same_inertia(pivot):
    # The simple pendulum of length I / (m d), with d from the pivot to the middle.
    lever = Lever(x=500, y=200, pivot=pivot, angle=50, limit=180, damping=0)
    run = simulate(scene(None, lever), rate=240)
    length = inertia(lever) / (lever.mass * (0.5 - pivot) * lever.length)
    assert measured_period(run.t, run.angles["lever-1"] - 90) == pytest.approx(exact_period(length, 40), rel=1e-4)


@given(st.floats(0.1, 10), st.floats(0.1, 0.9), st.floats(0, 1), st.floats(0.1, 0.95))
def test_a_blow_gives_it_the_impulse_of_a_hinged_body(mass, pivot, bounce, share):
    # J = (1 + e) u / (1 / m + d² / I), and ω = J d / I.
    lever = Lever(x=500, y=300, pivot=pivot, mass=mass, damping=0)
    arm = share * (1 - pivot) * lever.length
    ball = Ball(x=500 + arm, y=281.9, speed=25, direction=90, bounce=bounce, friction=0)
    run = simulate(scene(ball, lever, gravity=0), seconds=1 / 240)
    impulse = (1 + bounce) * 25 / (1 + arm**2 / inertia(lever))
    assert run.events[0].speed_after == pytest.approx(abs(25 - impulse), abs=1e-4)
    assert math.radians(run.angular_speeds["lever-1"][-1]) == pytest.approx(impulse * arm / inertia(lever), rel=1e-3)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_stop_catches_it_without_a_bounce(side):
    run = simulate(scene(None, Lever(x=500, y=300, pivot=0.5 - side * 0.4, limit=25)), rate=240)
    assert run.outcome == "settled"
    assert np.diff(side * run.angles["lever-1"]).min() > -1e-6
    assert run.angles["lever-1"][-1] == pytest.approx(side * 25, abs=1e-3)


def test_it_throws_a_ball_as_high_as_its_speed_at_the_stop_allows():
    seesaw = Lever(x=500, y=450, length=400, limit=10, damping=0)
    run = simulate(scene(Ball(x=330, y=432, mass=0.2), seesaw, Block(x=660, y=250, mass=2)), seconds=2, rate=240)
    leaving = np.argmin(run.ball.vy)
    assert run.ball.y[leaving] - run.ball.y.min() == pytest.approx(run.ball.vy[leaving] ** 2 / (2 * G), rel=0.02)
    assert run.ball.y.min() < 300


def test_it_cannot_start_past_its_limit():
    with pytest.raises(Refusal, match="from -30 to 30"):
        Lever(x=500, y=300, angle=31)


@pytest.mark.parametrize("pairs", [1, 2])
@pytest.mark.parametrize("extra", [0, 1e-4, 1e-3, -1e-3])
def test_a_lever_stays_level_only_if_it_balances(extra, pairs):
    cube = Block(y=386, width=20, height=20)
    loads = [cube.replace(x=500 + side * (100 - 40 * n)) for n in range(pairs) for side in (-1, 1)]
    loads[1] = loads[1].replace(mass=1 + extra)
    run = simulate(scene(None, Lever(x=500, y=400, limit=10), *loads), seconds=40)
    assert (run.outcome, run.angles["lever-1"][-1]) == ("settled", pytest.approx(10 * np.sign(extra), abs=0.01))
