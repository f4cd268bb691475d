import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Pulley
from model.simulate import simulate
from tests.model.scenes import G, scene


@given(st.floats(0.1, 10), st.floats(0.1, 10))
def test_it_speeds_up_as_atwoods_machine(left, right):
    # a = g (m₂ − m₁) / (m₁ + m₂)
    run = simulate(scene(None, Pulley(x=500, y=100, left_mass=left, right_mass=right, damping=0)), seconds=0.5)
    assert run.travel["pulley-1"] == pytest.approx(G * (right - left) / (left + right) * run.t**2 / 2, abs=1e-4)


@given(st.floats(0.1, 10), st.floats(0.1, 10), st.floats(0.1, 10), st.sampled_from([-1, 1]))
def test_a_ball_in_a_bucket_adds_its_mass_to_that_side(loaded, other, mass, side):
    masses = dict(zip(("left_mass", "right_mass")[::side], (other, loaded), strict=True))
    ball = Ball(x=500 + side * 50, y=300 - 14, mass=mass)
    run = simulate(scene(ball, Pulley(x=500, y=100, damping=0, **masses)), seconds=0.5)
    sinking = G * (loaded + mass - other) / (loaded + mass + other) * run.t**2 / 2
    assert side * run.travel["pulley-1"] == pytest.approx(sinking, abs=0.01)
    assert run.ball.y - run.ball.y[0] == pytest.approx(sinking, abs=0.01)


@pytest.mark.parametrize(
    ("y", "travel"), [(100, 200 - 50 - 40), (330, FLOOR - 6 - 530)], ids=["under the wheel", "on the floor"]
)
def test_a_bucket_stops(y, travel):
    run = simulate(scene(None, Pulley(x=500, y=y, right_mass=2)))
    assert (run.outcome, run.travel["pulley-1"][-1]) == ("settled", pytest.approx(travel, abs=0.02))


def test_a_ball_that_is_caught_shares_its_momentum_with_both_buckets():
    ball = Ball(x=550, y=200, speed=300, direction=90, bounce=0)
    run = simulate(scene(ball, Pulley(x=500, y=100, left_mass=2, right_mass=3, damping=0), gravity=0), seconds=0.5)
    assert run.travel_speeds["pulley-1"][-1] == pytest.approx(300 / (1 + 2 + 3))


def test_the_light_bucket_flies_on_when_the_heavy_one_lands():
    # They have v² = 2 a h after the drop of 44, and it rises v² / 2g further.
    run = simulate(scene(None, Pulley(x=500, y=130, left=400, right=400, right_mass=3, damping=0)), rate=240)
    assert -run.extensions["pulley-1"].min() == pytest.approx(44 * (3 - 1) / (3 + 1), abs=0.02)
    assert (run.outcome, run.tensions["pulley-1"][-1]) == ("settled", pytest.approx(G))
