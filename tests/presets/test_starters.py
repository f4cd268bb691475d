import json
from pathlib import Path

import numpy as np
import pytest

import presets
from model.designs import buildfile
from model.geometry.board import FLOOR, RAMP_THICKNESS
from model.language.reader import Reader
from model.parts import Domino, Ramp
from model.simulate import simulate, starting
from model.what_if.real_table import TableTest, verdict
from tests.model.measurements import energy_that_changed_hands
from tests.model.random_scenes import mirrored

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
    assert set(stopped.ball.x) == {wheel.x}
    assert stopped.ball.y.max() < wheel.y - wheel.radius
    assert reverse.ball.vx[np.flatnonzero(reverse.ball.vx)[0]] < 0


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


@pytest.mark.parametrize("changes", [{}, {"pendulum-1.angle": -45, "pendulum-1.mass": 10}])
def test_the_swing_clears_its_ledge(changes):
    events = run("playground-swing", changes, through_goal=True).events
    assert ("pendulum-1", "ramp-1") not in {(event.by, event.target) for event in events}


def test_the_glide_is_straight_until_a_contact_and_curves_with_gravity():
    result = run("glide-in-space")
    free = result.t < result.events[0].t
    assert (result.outcome, np.ptp(result.ball.vx[free]), np.ptp(result.ball.vy[free])) == ("goal", 0, 0)
    heavy = run("glide-in-space", {"gravity": 500})
    assert heavy.ball.y[60] - result.ball.y[60] == pytest.approx(500 / 2)
    assert heavy.goal_time is None


@each_starter
def test_a_starter_is_short_starts_free_and_fills_the_board(name):
    result = run(name)
    assert (result.notes, *starting(result.design)) == ((), {}, [])
    assert (result.outcome == "timeout") == (name == "newtons-cradle")
    assert 2 < result.duration <= (18 if name.startswith("grand") else 10)
    boxes = np.array(
        [
            piece.box()
            for thing in result.design.things
            for sample in range(0, len(result.t), 30)
            for piece in thing.placed(result.pose(thing, sample))
        ]
    )
    assert np.ptp(boxes[:, ::2]) > 750
    assert np.ptp(boxes[:, 1::2]) > 430


@each_starter
def test_a_starter_is_in_the_present_format(name):
    stored = json.loads(Path(presets.__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    assert stored["version"] == buildfile.VERSION


@each_starter
def test_every_tile_stands_on_something(name):
    design = presets.load(name)
    shelves = [ramp.extent() for ramp in design.parts_of(Ramp) if ramp.angle == 0]
    for tile in design.tiles:
        base = tile.y + tile.base()
        assert base == FLOOR or any(s.left < tile.x < s.right and s.top - RAMP_THICKNESS / 2 == base for s in shelves)


@each_starter
def test_the_energy_account_closes_within_a_thousandth(name):
    result = run(name, energy=True, through_goal=True)
    assert np.abs(result.energy["remainder"]).max() <= 0.001 * energy_that_changed_hands(result) + 1e-6


@each_starter
def test_a_starter_does_the_same_in_a_mirror(name):
    result, image = run(name), simulate(mirrored(presets.load(name)))
    assert (image.outcome, image.fallen) == (result.outcome, result.fallen)
    assert image.duration == pytest.approx(result.duration, abs=0.1)


# The first is broken on purpose. The second needs its pieces of track joined.
@pytest.mark.parametrize("name", sorted(set(presets.NAMES) - {"missing-link", "loop-the-loop"}))
def test_a_starter_survives_small_misplacements(name):
    assert verdict(list(TableTest(presets.load(name), 2).copies(40))).share >= 0.9


def test_a_name_that_chainlab_gave_a_design_is_translated_and_any_other_is_not():
    german = Reader("de")
    for name in ("Marble delivery", "The mystery planet", "My machine"):
        assert presets.shown_name(name) == name != german.say(presets.shown_name(name))
    assert german.say(presets.shown_name("Nothing")) == "Nothing"
