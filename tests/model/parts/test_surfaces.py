import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.geometry.pieces import offset
from model.parts import Ball, Block, Curve, Lever, Push, Ramp
from model.simulate import simulate
from tests.model.scenes import G, ball_on, joined


def on_slope(angle, ramp=None, **block):
    x, y = offset((500, 300), angle, -150, -4 - 5)
    slope = Ramp(x=500, y=300, length=500, angle=angle, **ramp or {})
    return simulate(joined(Block(x=x, y=y, height=10, angle=angle, **block), slope), seconds=0.5).tracks["block-1"]


@given(st.floats(0, 1), st.floats(0.05, 0.5), st.booleans())
def test_a_block_holds_up_to_its_static_friction_and_then_slides_with_the_other(sliding, more, on_the_ramp):
    steepest = math.degrees(math.atan(sliding + more))
    own = {"friction": sliding, "static_friction": sliding + more}
    surfaces = {"ramp": own, "friction": 1, "static_friction": 1.5} if on_the_ramp else own
    assert on_slope(steepest - 0.05, **surfaces).speed.max() < 1e-4
    turn = math.radians(steepest + 0.05)
    gained = G * (math.sin(turn) - sliding * math.cos(turn)) * 0.5
    assert on_slope(steepest + 0.05, **surfaces).speed[-1] == pytest.approx(gained, rel=1e-4)


def test_a_block_that_has_stopped_sticks_again():
    block = Block(x=200, y=FLOOR - 20, speed=50, friction=0.3, static_friction=0.6)
    run = simulate(joined(block, Push(x=200, y=FLOOR - 20, on="block-1", force=0.5 * G, direction=180, seconds=3)))
    assert run.tracks["block-1"].x[-1] == pytest.approx(200 + 50**2 / (2 * 0.8 * G), abs=0.01)


def test_a_static_friction_below_the_sliding_one_counts_as_that():
    assert on_slope(20, friction=0.5, static_friction=0.1).speed.max() < 1e-4


def ladder(angle, friction):
    """200 long and 4 thick, `angle` from level, on a rough shelf and against a smooth wall whose face is at x = 304."""
    turn = math.radians(angle)
    x, y = 304 + 100 * math.cos(turn) + 2 * math.sin(turn), 496 - 100 * math.sin(turn) - 2 * math.cos(turn)
    wall, shelf = (
        Ramp(x=300, y=300, length=380, angle=90, friction=0),
        Ramp(x=500, y=500, length=400, angle=0, friction=friction),
    )
    return joined(Block(x=x, y=y, width=200, height=4, angle=angle, friction=1), wall, shelf)


@pytest.mark.parametrize(("share", "stands"), [(1.02, True), (0.98, False)])
def test_a_ladder_on_a_rough_shelf_against_a_smooth_wall(share, stands):
    needed = (100 * math.cos(math.pi / 3) - 2 * math.sin(math.pi / 3)) / (200 * math.sin(math.pi / 3))
    run = simulate(ladder(60, share * needed), seconds=5)
    assert (np.ptp(run.tracks["block-1"].y) < 0.01) == stands


@pytest.mark.parametrize(
    "part",
    [Ramp(x=500, y=300, angle=0), Curve(x=500, y=180, start=45), Lever(x=500, y=300)],
    ids=lambda part: part.kind,
)
@pytest.mark.parametrize(("own", "counts"), [(None, 0.8), (0.5, 0.5), (1, 0.8)])
def test_the_lower_bounce_counts(part, own, counts):
    landing = simulate(joined(Ball(x=500, y=200, bounce=0.8), part.replace(bounce=own)), seconds=1).events[0]
    assert landing.speed_after == pytest.approx(counts * landing.speed_before)


def test_a_disc_rolls_down_at_two_thirds():
    ramp = Ramp(x=500, y=300, length=800, angle=20)
    run = simulate(joined(ball_on(ramp, -350, rolling="disc", friction=1, rolling_friction=0), ramp), seconds=1)
    assert run.tracks["ball-1"].speed == pytest.approx(2 / 3 * G * math.sin(math.radians(20)) * run.t, abs=1e-6)


def test_a_hoop_that_starts_rolling_climbs_twice_as_high_as_it_would_slide():
    ramp = Ramp(x=500, y=300, length=800, angle=20)
    rolling = {"rolling": "hoop", "friction": 1, "rolling_friction": 0, "spin": -200 / 14}
    run = simulate(joined(ball_on(ramp, 350, speed=200, direction=200, **rolling), ramp), seconds=3, rate=240)
    assert run.tracks["ball-1"].y[0] - run.tracks["ball-1"].y.min() == pytest.approx(200**2 / G, abs=1e-3)


def test_backspin_brings_a_ball_back():
    # Angular momentum about the floor is conserved: v = (v₀ + k r ω₀) / (1 + k).
    ball = Ball(x=500, y=FLOOR - 14, speed=100, spin=-30, rolling="solid", friction=0.5, rolling_friction=0)
    assert simulate(joined(ball), seconds=2).tracks["ball-1"].vx[-1] == pytest.approx((100 - 0.4 * 14 * 30) / 1.4)
