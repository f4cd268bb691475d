import numpy as np
import pytest

import presets
from model.board import FLOOR, RAMP_THICKNESS
from model.parts import Domino, Ramp
from model.simulate import simulate
from model.tolerance import TableTest, verdict
from tests.model.scenes import energy_that_changed_hands

each_starter = pytest.mark.parametrize("name", presets.NAMES)


def run(name, changes=None, **options):
    return simulate(presets.load(name).with_values(changes or {}), **options)


def touched(result):
    return [event.target for event in result.events if event.kind == "contact"]


def test_marble_delivery_arrives_by_three_ramps_and_misses_when_the_last_is_steeper():
    result = run("marble-delivery")
    assert (result.outcome, touched(result)) == ("goal", ["ramp-1", "ramp-2", "ramp-3"])
    assert run("marble-delivery", {"ramp-3.angle": 30}).goal_time is None


def test_pass_it_along_falls_whole_until_one_spacing_is_wider():
    result = run("pass-it-along")
    assert [event.target for event in result.events if event.kind == "fallen"] == list(result.angles)
    assert run("pass-it-along", {"domino-8.x": 635}).fallen == 7


def test_the_motor_delivers_only_when_it_turns_the_right_way():
    result = run("motor-powered-delivery")
    assert (result.design.ball.speed, result.motors["wheel-1"].rim_speed) == (0, 275)
    assert 1 < result.goal_time < 5
    wheel = result.design.find("wheel-1")
    stopped, reverse = (run("motor-powered-delivery", {"wheel-1.speed": speed}, seconds=20) for speed in (0, -5))
    assert stopped.goal_time is reverse.goal_time is None
    assert set(stopped.x) == {wheel.x}
    assert stopped.y.max() < wheel.y - wheel.radius
    assert reverse.vx[np.flatnonzero(reverse.vx)[0]] < 0


@pytest.mark.parametrize("x", [580, 600, 620])
def test_the_missing_link_needs_one_tile_in_the_gap(x):
    result = run("missing-link")
    assert (result.fallen, len(result.angles)) == (6, 12)
    assert simulate(result.design.with_things(Domino(id="domino-13", x=x, y=520))).fallen == 13


def test_the_swing_sends_the_ball_to_the_goal_unless_it_is_released_too_low():
    result = run("playground-swing")
    assert result.outcome == "goal"
    assert "pendulum-1" in touched(result)
    assert touched(run("playground-swing", {"pendulum-1.angle": -10})) == ["ramp-1"]


def test_the_glide_is_straight_until_a_contact_and_curves_with_gravity():
    result = run("glide-in-space")
    free = result.t < result.events[0].t
    assert (result.outcome, np.ptp(result.vx[free]), np.ptp(result.vy[free])) == ("goal", 0, 0)
    heavy = run("glide-in-space", {"gravity": 500})
    assert heavy.y[60] - result.y[60] == pytest.approx(500 / 2)
    assert heavy.goal_time is None


@each_starter
def test_a_starter_is_short_starts_free_and_fills_the_board(name):
    result = run(name)
    assert (result.outcome != "timeout", 2 < result.duration < 10, result.notes) == (True, True, ())
    boxes = np.array([thing.extent() for thing in result.design.things])
    assert np.ptp(boxes[:, ::2]) > 750
    assert np.ptp(boxes[:, 1::2]) > 430


@each_starter
def test_every_tile_stands_on_something(name):
    design = presets.load(name)
    shelves = [ramp.extent() for ramp in design.parts_of(Ramp) if ramp.angle == 0]
    for tile in design.parts_of(Domino):
        assert tile.y == FLOOR or any(
            s.left < tile.x < s.right and s.top - RAMP_THICKNESS / 2 == tile.y for s in shelves
        )


@each_starter
def test_the_energy_account_closes_within_1_per_cent(name):
    result = run(name, energy=True, through_goal=True)
    assert np.abs(result.energy["remainder"]).max() <= 0.01 * energy_that_changed_hands(result) + 1e-6


@pytest.mark.parametrize("name", sorted(set(presets.NAMES) - {"missing-link"}))
def test_a_starter_survives_small_misplacements(name):
    assert verdict(list(TableTest(presets.load(name), 2).copies(40))).share >= 0.9
