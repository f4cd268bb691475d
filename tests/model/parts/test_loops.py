"""A drawn track that crosses itself. A ball's centre goes round a radius r, 18 px inside the loop's."""

import math
import random

import numpy as np
import pytest

from model.geometry.loops import loop_bends
from model.parts import Ball, Block, DrawnTrack, Pin
from model.simulate import simulate
from tests.model.measurements import stored_energy
from tests.model.overlaps import gaps
from tests.model.parts.test_tracks import ball_on, place_on
from tests.model.random_scenes import mirrored
from tests.model.scenes import G, joined, scene

R = 80
LOOP = DrawnTrack(x=60, y=120, angle=60, sections=f"380 0; 150 -60; 100 0; {math.tau * R:.1f} -360; 450 0")
BOTTOM = place_on(LOOP, 630 / (1080 + math.tau * R), 18)
SLIDING = {"friction": 0, "bounce": 0.35}
ROLLING = {"friction": 1, "bounce": 0.35, "rolling": "solid", "rolling_friction": 0}


def released(height, seconds=3.6, **fields):
    down = (BOTTOM.imag - height - place_on(LOOP, 0, 18).imag) / math.sin(math.radians(60))
    return simulate(scene(ball_on(LOOP, down / (1080 + math.tau * R), **fields), LOOP), seconds=seconds, rate=240)


def until(run, x):
    """The samples before the ball gets this far to the right."""
    assert run.ball.x.max() > x
    return slice(np.argmax(run.ball.x > x))


@pytest.mark.parametrize(("fields", "least"), [(SLIDING, 2.5), (ROLLING, 2.7)])
@pytest.mark.parametrize("share", [0.9, 0.98, 1.02, 1.5])
def test_a_ball_stays_on_all_the_way_round_only_from_high_enough(fields, least, share):
    run = released(share * least * (R - 18), **fields)
    from_middle = abs(run.ball.x + 1j * run.ball.y - BOTTOM + 1j * (R - 18))
    is_in_loop = (run.ball.y < BOTTOM.imag - (R - 18)) & (from_middle < R)
    assert is_in_loop.any() and (from_middle[is_in_loop].min() > R - 18.02) == (share > 1)
    if share > 1:
        assert run.ball.y[is_in_loop].min() == pytest.approx(BOTTOM.imag - 2 * (R - 18), abs=0.05)
        assert run.ball.x.max() > BOTTOM.real + R + 30
    if share > 1 and fields is SLIDING:
        assert np.ptp(stored_energy(run)[until(run, BOTTOM.real + R + 30)]) < 1e-4 * G * R


def test_a_ball_that_cannot_climb_half_way_comes_back_the_way_it_went():
    run = simulate(scene(ball_on(LOOP, 0.255, **SLIDING), LOOP), seconds=8, rate=240)
    furthest = run.ball.x.argmax()
    assert BOTTOM.real + 40 < run.ball.x[furthest] < BOTTOM.real + R - 18
    assert np.sum(np.diff(run.ball.x > BOTTOM.real - R - 30)) >= 2 and np.ptp(stored_energy(run)) < 1e-4 * G * R


@pytest.mark.parametrize("seed", range(12))
def test_a_frictionless_ball_loses_nothing_in_any_loop(seed):
    pick = random.Random(seed).uniform
    rise, fall = pick(0, 30), pick(0, 30)
    bends = np.array([pick(1, 2) for _ in range(1 + seed % 5)])
    arcs = [f"{math.radians(it) * pick(55, 70)} {-it}" for it in (bends * (360 - rise - fall) / bends.sum()).round(1)]
    sections = "; ".join(["380 0", f"250 {-65 - rise:.1f}", "60 0", *arcs, "120 0", f"100 {-fall:.1f}", "150 0"])
    track = DrawnTrack(x=60, y=40, angle=65, sections=sections)
    design = scene(ball_on(track, 0.01, friction=0, bounce=(0, 0.35, 1)[seed % 3]), track)
    run = simulate(design, seconds=3.5, rate=240)
    riding = until(run, place_on(track, 0.97).real)
    assert np.ptp(stored_energy(run)[riding]) < 1e-4 * G * 400
    assert 1000 - simulate(mirrored(design), seconds=3.5, rate=240).ball.x[riding] == pytest.approx(
        run.ball.x[riding], abs=0.01
    )


def test_a_ball_that_bounces_on_its_way_still_gets_through():
    start = place_on(LOOP, 0.01, 50)
    run = simulate(scene(Ball(x=start.real, y=start.imag, bounce=0.6, friction=0), LOOP), seconds=3)
    assert (
        run.ball.x.max() > BOTTOM.real + R + 100
        and run.ball.y[until(run, BOTTOM.real + R + 100)].max() < BOTTOM.imag + 0.1
    )


def test_a_block_slides_round():
    block = Block(x=BOTTOM.real - 95, y=BOTTOM.imag + 9, width=16, height=10, speed=600, direction=0, friction=0)
    path = simulate(scene(None, block, LOOP), seconds=1.4).tracks["block-1"]
    assert path.y.min() < BOTTOM.imag - 2 * (R - 18) and path.x.max() > BOTTOM.real + R + 30


def test_a_cart_follows_its_wheels_round():
    x, y = BOTTOM.real - 80, BOTTOM.imag + 6
    wheels = [Ball(x=x + side, y=y, radius=8, friction=0, bounce=0) for side in (-14, 14)]
    pins = [Pin(x=it.x, y=y, a=f"ball-{number}", b="block-1") for number, it in enumerate(wheels, 1)]
    chassis = Block(x=x, y=y - 2, width=34, height=8, speed=600, direction=0)
    path = simulate(joined(chassis, *wheels, *pins, LOOP), seconds=1.3).tracks["block-1"]
    assert path.y.min() < BOTTOM.imag - 2 * (R - 18) and path.x.max() > BOTTOM.real + R + 30


@pytest.mark.parametrize("height", np.linspace(1.1, 2.45, 10))
def test_a_ball_that_drops_off_the_loop_lands_on_the_track_and_bounces_true(height):
    run = released(height * (R - 18), 8, friction=0, bounce=1)
    assert (
        run.ball.y[np.maximum.accumulate(run.ball.x) < 900].max() < BOTTOM.imag + 0.05
        and np.ptp(stored_energy(run)) < 1e-4 * G * R
    )


@pytest.mark.parametrize("across", range(-50, 60, 20))
def test_from_the_air_every_strand_is_solid(across):
    """It is dropped inside the loop, so it must end up on the level that runs under it."""
    run = simulate(scene(Ball(x=BOTTOM.real + across, y=BOTTOM.imag - R + 18, bounce=0.8), LOOP), seconds=1.2, rate=240)
    assert run.ball.y.max() == pytest.approx(BOTTOM.imag - 1, abs=1.05)
    assert gaps(run, "ball", "track-1")[: np.argmax(run.ball.vx != 0)].min() > -0.05


def test_a_ball_thrown_at_the_outside_of_a_loop_bounces_off():
    ball = Ball(x=BOTTOM.real + 200, y=BOTTOM.imag - R, speed=600, direction=180, bounce=1, friction=0)
    assert simulate(scene(ball, LOOP), seconds=0.4).ball.x.min() > BOTTOM.real + R


@pytest.mark.parametrize(
    ("sections", "bends"),
    [
        ("100 -40; 100 0; 400 -360; 100 0; 100 20", (0, 0, -360, 0, 0)),
        ("200 0; 300 290; 200 0", (0, 290, 0)),
        ("300 0; 100 180; 300 0; 100 -180; 300 0", ()),
        ("600 360; 400 360", ()),
        ("600 360; 100 58", ()),
        ("700 270; 400 270", ()),
    ],
)
def test_a_loop_is_told_from_a_zigzag_a_ring_and_a_spiral(sections, bends):
    assert loop_bends(sections) == bends
