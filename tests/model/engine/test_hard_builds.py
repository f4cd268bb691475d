"""Builds that are legal and as hard on the stepper as they can be made."""

import numpy as np
import pytest

from model.engine.records.results import EVENTS
from model.parts import Ball, Block, Curve, Gate, Pendulum, Wheel
from model.pausing import pauses_handled_by
from model.runs.notes import AT_LIMIT
from model.simulate import simulate
from tests.model.measurements import energy_that_changed_hands, stored_energy
from tests.model.overlaps import deepest_overlap
from tests.model.scenes import caged_ball, pile, ring_of_wheels, scene, squeezed_ball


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


def blocks_in_rings():
    """Every corner is near each of 150 curves at once."""
    rings = (Curve(x=500, y=290, radius=100 + n / 500, sweep=360) for n in range(150))
    places = ((440 + 30 * (n % 5), 260 + 20 * (n // 5)) for n in range(20))
    return scene(
        None, *rings, *(Block(x=x, y=y, width=20, height=10, bounce=1, friction=0, speed=900) for x, y in places)
    )


@pytest.mark.parametrize(
    "design", [crowded_beams(), ring_of_wheels("roller"), blocks_in_rings()], ids=["log", "episodes", "work"]
)
def test_a_run_that_reaches_a_bound_stops_and_says_so(design):
    run = simulate(design, seconds=120)
    assert (run.outcome, run.notes[-1]) == ("limit", AT_LIMIT)
    assert run.duration < 120
    assert len(run.events) < EVENTS
    assert all(np.isfinite(track).all() for track in run.tracks.values())


def test_a_crowd_that_loses_nothing_keeps_its_energy_though_its_hits_are_not_timed():
    balls = (Ball(x=50 + 47 * (n % 20), y=100 + 47 * (n // 20), speed=900, direction=37 * n) for n in range(150))
    run = simulate(scene(None, *(ball.replace(bounce=1, friction=0) for ball in balls)), seconds=2, rate=10)
    assert stored_energy(run) == pytest.approx(stored_energy(run)[0], rel=0.01)
    assert deepest_overlap(run)[0] < 0.5


def test_paddles_that_stir_a_crowd_force_nothing_into_anything():
    blocks = (Block(x=50 + 47 * (n % 20), y=100 + 47 * (n // 20), width=30, height=20) for n in range(120))
    paddles = (Wheel(x=100 + 200 * n, y=500, radius=78, mode="paddle", speed=20) for n in range(5))
    run = simulate(scene(None, *blocks, *paddles), seconds=3, rate=20)
    assert run.outcome == "timeout"
    assert deepest_overlap(run)[0] < 0.5


def test_slices_of_work_can_be_watched_and_given_up():
    shares, design = [], pile().replace(seconds=2)
    with pauses_handled_by(shares.append):
        watched = simulate(design)
    assert np.array_equal(watched.angles["block-1"], simulate(design).angles["block-1"])
    assert len(shares) > 3
    assert shares == sorted(shares)

    def give_up(share):
        raise TimeoutError

    with pytest.raises(TimeoutError), pauses_handled_by(give_up):
        simulate(design)
