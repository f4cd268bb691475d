import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.engine.settings import DRIVEN_SPEED_LIMIT
from model.geometry.board import FLOOR
from model.parts import Ball, Block, Domino, Gate, Ramp, Wheel
from model.simulate import simulate
from tests.model.overlaps import deepest_overlap, gaps
from tests.model.random_scenes import random_scene
from tests.model.scenes import PARKED, STEP, G, scene


def dropped_on(wheel, **ball):
    """From 50 px above the top of a roller of radius 55."""
    return scene(Ball(x=wheel.x, y=wheel.y - 55 - 14 - 50, **ball), wheel)


@given(st.floats(-20, 20), st.floats(0, 1))
def test_a_roller_passes_on_its_grips_share_of_the_rim_speed_but_rubs_no_harder_than_it_presses(speed, grip):
    run = simulate(dropped_on(Wheel(x=500, y=300, speed=speed, grip=grip), bounce=0.5), seconds=0.5)
    falling, motor = math.sqrt(2 * G * 50), run.motors["wheel-1"]
    across = np.clip(grip * speed * 55, -1.5 * falling, 1.5 * falling)
    assert run.ball.vx[-1] == pytest.approx(across, abs=1e-6)
    assert (motor.episodes, motor.entry_speed) == (1, pytest.approx(falling))
    assert motor.exit_speed == pytest.approx(math.hypot(falling / 2, across))
    assert motor.change == motor.exit_speed - motor.entry_speed


def test_a_lasting_contact_takes_the_same_share_of_the_slip_every_tenth_of_a_second():
    # The ball rests on top of a large, slow roller, so for a while only grip speeds it up.
    run = simulate(scene(Ball(x=500, y=300 - 134), Wheel(x=500, y=300, radius=120, speed=0.1, grip=0.5)), seconds=0.1)
    assert run.ball.vx[-1] == pytest.approx(12 * 0.5, rel=0.01)


def test_a_wheel_turns_at_its_set_speed_from_its_phase_whatever_it_meets():
    run = simulate(scene(Ball(x=540, y=100), Wheel(x=500, y=300, speed=-3, phase=400, mode="paddle")), seconds=10)
    assert run.motors["wheel-1"].episodes > 0
    assert run.outcome == "timeout"
    assert run.angles["wheel-1"] == pytest.approx(40 - math.degrees(3) * run.t)
    assert run.angular_speeds["wheel-1"] == pytest.approx(math.degrees(-3))


def test_a_wheel_that_is_not_touched_does_nothing_and_measures_nothing():
    ball = Ball(x=500 + 55 + 14.01, y=100)
    beside, alone = simulate(scene(ball, Wheel(x=500, y=300)), seconds=2), simulate(scene(ball), seconds=2)
    assert np.array_equal(beside.ball.y, alone.ball.y)
    motor = beside.motors["wheel-1"]
    assert (motor.episodes, motor.entry_speed, motor.exit_speed, motor.change) == (0, None, None, None)


def test_a_stopped_wheel_grips_as_one_that_barely_turns_and_neither_holds_the_ball():
    stopped, barely, slow = (
        simulate(scene(Ball(x=510, y=100), Wheel(x=500, y=350, speed=speed)), seconds=4) for speed in (0, 0.001, 0.1)
    )
    assert np.abs(stopped.ball.x + 1j * stopped.ball.y - barely.ball.x - 1j * barely.ball.y).max() < 5
    for run in (stopped, barely, slow):
        assert [event.target for event in run.events] == ["wheel-1", "floor"]
        assert run.ball.y[run.t <= run.episodes[-1].end].max() < 350 - 69 * math.cos(math.radians(75))
    assert simulate(scene(PARKED, Wheel(x=500, y=300, speed=0))).outcome == "settled"


@pytest.mark.parametrize(("mode", "matters"), [("roller", False), ("paddle", True)])
def test_phase_matters_only_to_a_paddle(mode, matters):
    first, second = (simulate(dropped_on(Wheel(x=500, y=300, mode=mode, phase=phase)), seconds=2) for phase in (0, 25))
    assert np.array_equal(first.ball.x, second.ball.x) != matters


@pytest.mark.parametrize(("phase", "reached"), [(30, 120), (0, 0.3 * 120)], ids=["an arm", "a gap"])
def test_a_paddle_has_solid_arms_and_open_gaps(phase, reached):
    wheel = Wheel(x=500, y=300, radius=120, speed=0, mode="paddle", phase=phase)
    assert simulate(scene(Ball(x=500, y=100, radius=6), wheel)).events[0].y == pytest.approx(300 - reached)


@pytest.mark.parametrize("bounce", [0, 0.5, 1])
def test_an_arm_strikes_with_the_speed_of_the_point_that_touches(bounce):
    # The face moves square to itself at ω × the distance along the arm, and the ball leaves at (1 + e) times that.
    wheel = Wheel(x=500, y=300, radius=120, speed=4, grip=0, mode="paddle")
    run = simulate(scene(Ball(x=600, y=330, radius=6, bounce=bounce), wheel, gravity=0), seconds=0.2)
    along = math.sqrt(100**2 + 30**2 - (6 + 4) ** 2)
    assert run.events[0].speed_after == pytest.approx((1 + bounce) * 4 * along, rel=1e-6)


def test_each_visible_bounce_is_an_episode_and_a_rest_is_one():
    # The nth hop is 50 e^(2n) px high, and those under 0.25 px do not count.
    run = simulate(dropped_on(Wheel(x=500, y=300, speed=0), bounce=0.5))
    assert [episode.entry_speed for episode in run.episodes] == pytest.approx(
        [math.sqrt(2 * G * 50) / 2**hop for hop in range(4)]
    )
    assert (run.episodes[-1].exit_speed, run.episodes[-1].end) == (0, run.duration)
    assert run.contacts == 1


def test_thousands_of_episodes_are_all_kept():
    # Between a roller and the floor, 2 px each way at 500 px/s.
    ball = Ball(x=500, y=FLOOR - 14, speed=500, direction=-90, bounce=1, friction=0)
    run = simulate(scene(ball, Wheel(x=500, y=FLOOR - 30 - 55, speed=0), gravity=0), seconds=40)
    assert run.motors["wheel-1"].episodes == 40 * 500 / 4


@given(
    speed=st.sampled_from([-20, -5, 0.5, 5, 20]),
    clearance=st.floats(0, 12),
    radius=st.floats(6, 40),
    bounce=st.sampled_from([0, 0.35, 1]),
    friction=st.sampled_from([0, 0.03, 1]),
    mode=st.sampled_from(["paddle", "paddle", "roller"]),
    base=st.sampled_from([FLOOR, 400]),
)
def test_a_pinch_forces_the_ball_through_nothing_and_to_no_wild_speed(
    speed, clearance, radius, bounce, friction, mode, base
):
    wheel = Wheel(x=500, y=base - 120 - clearance, radius=120, speed=speed, mode=mode)
    ball = Ball(x=500 + math.copysign(125, speed), y=base - 170, radius=radius, bounce=bounce, friction=friction)
    chute = Ramp(x=500 + math.copysign(150, speed), y=base - 105, length=220, angle=-math.copysign(70, speed))
    run = simulate(scene(ball, wheel, chute, Ramp(x=500, y=404, length=990, angle=0)), seconds=8, rate=240)
    assert deepest_overlap(run)[0] < 0.5
    assert run.ball.speed.max() < 1.25 * DRIVEN_SPEED_LIMIT


@pytest.mark.parametrize("speed", [-20, -3, 1, 8, 20])
def test_turning_arms_are_solid_to_a_ball_that_is_not_pinched(speed):
    for x in range(400, 601, 20):
        design = scene(
            Ball(x=x, y=100, radius=6, speed=900, direction=90),
            Wheel(x=500, y=290, radius=120, speed=speed, mode="paddle"),
        )
        assert gaps(simulate(design, seconds=2, rate=240), "ball", "wheel-1").min() > -0.25


@pytest.mark.parametrize("first_seed", [0, 40])
def test_a_crowd_of_paddles_forces_the_ball_through_nothing(first_seed):
    for seed in range(first_seed, first_seed + 40):
        design = random_scene(seed, ("ramp", "wheel", "wheel"), most=20, bounce=[1, 0.9, 0.35][seed % 3])
        paddles = (wheel.replace(mode="paddle") for wheel in design.parts_of(Wheel))
        run = simulate(design.with_things(*paddles), seconds=10, rate=240)
        assert deepest_overlap(run)[0] < 0.5, seed
        assert run.ball.speed.max() < 1.25 * DRIVEN_SPEED_LIMIT, seed


@pytest.mark.parametrize("speed", [0.5, 5, 20])
@pytest.mark.parametrize(
    "victim",
    [
        Ball(x=570, y=FLOOR - 14, friction=0.5),
        Block(x=570, y=FLOOR - 15, height=30),
        Ball(x=570, y=520, waits_for="gate-1"),
    ],
    ids=["a ball", "a block", "a ball that waits"],
)
def test_an_arm_that_would_crush_something_jams(victim, speed):
    wheel = Wheel(x=500, y=FLOOR - 122, radius=120, speed=speed, mode="paddle", phase=20)
    fence = Ramp(x=602 if isinstance(victim, Block) else 588, y=FLOOR - 20, length=40, angle=90)
    stop = Ramp(x=536 if isinstance(victim, Block) else 552, y=FLOOR - 20, length=40, angle=90)
    run = simulate(scene(None, victim, wheel, fence.replace(x=fence.x + 3), stop, Gate(x=100, y=100)), rate=240)
    (jam,) = (event for event in run.events if event.kind == "jam")
    assert (jam.target, jam.by, run.outcome) == ("wheel-1", f"{victim.kind}-1", "settled")
    assert run.angular_speeds["wheel-1"][-1] == 0
    assert deepest_overlap(run)[0] < 0.1


def test_a_jammed_wheel_turns_again_once_it_is_free():
    held = Ball(x=570, y=340, speed=900, direction=90, waits_for="gate-1")
    wheel = Wheel(x=500, y=300, radius=120, speed=2, mode="paddle")
    run = simulate(scene(Ball(x=100, y=50), held, wheel, Gate(x=100, y=300, angle=0)), seconds=2)
    jam, crossing = (next(event for event in run.events if event.kind == kind) for kind in ("jam", "gate"))
    spin = np.radians(run.angular_speeds["wheel-1"])
    assert not spin[(run.t > jam.t + STEP) & (run.t < crossing.t)].any()
    assert spin[run.t > crossing.t + 0.15] == pytest.approx(2)


def test_an_arm_throws_a_heavy_block_and_fells_a_tile_without_slowing():
    wheel = Wheel(x=500, y=FLOOR - 150, radius=120, speed=-6, mode="paddle")
    for load in (Block(x=500, y=FLOOR - 25, height=50, mass=10), Domino(x=500, y=FLOOR, height=50)):
        run = simulate(scene(None, wheel, load), seconds=0.15)
        assert np.radians(run.angular_speeds["wheel-1"]) == pytest.approx(-6)
        assert [(link.by, link.target) for link in run.chain] == [("wheel-1", f"{load.kind}-1")]
