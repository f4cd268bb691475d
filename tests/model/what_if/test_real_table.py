import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from model.errors import Refusal
from model.geometry.bodies import Motion
from model.parts import Ball, Block, Curve, Domino, Gate, Goal, Lever, Pendulum, Pulley, Ramp, Spring
from model.runs.run import Link
from model.runs.trails import TRAIL_POINTS
from model.simulate import simulate, starting
from model.what_if.real_table import TableTest, verdict, wilson_interval
from tests.model.random_scenes import random_row, random_scene
from tests.model.scenes import PARKED, ball_on, row, scene


def test_the_share_matches_the_chance_worked_out_by_hand():
    # The path is hit by a goal 20 high if the goal is shifted by under 10 of a possible 40 px: one time in four.
    design = scene(Ball(x=100, y=300, speed=200), Goal(x=500, y=300, height=20), gravity=0)
    test = TableTest(design.with_ending(3), 40)
    copies = list(test.copies(1000))
    assert [copy.succeeded for copy in copies] == [abs(test.design_at(n).parts[0].y - 300) < 10 for n in range(1000)]
    result = verdict(copies)
    assert result.share == pytest.approx(0.25, abs=3 * math.sqrt(0.25 * 0.75 / 1000))
    assert result.breaks == {0: 1000 - result.successes}


def test_failures_are_laid_at_the_weak_link():
    # Only the gap after the third tile, 66 px, can open beyond a tile's reach.
    design = scene(PARKED, *row(3, 50, first_lean=20), *row(3, 40, x=378))
    test = TableTest(design, 6)
    result = verdict(list(test.copies(60)))
    assert test.aim == "tiles"
    assert 0 < result.share < 1
    assert {test.stages[at].what.target for at in result.breaks} <= {"domino-3", "domino-4"}


def test_copies_of_a_machine_that_fails_anyway_lack_no_link():
    assert verdict(list(TableTest(presets.load("missing-link"), 0).copies(3))).breaks == {None: 3}


def test_with_neither_goal_nor_dominoes_the_aim_is_the_same_contacts():
    test = TableTest(scene(Ball(x=500, y=100), Ramp(x=500, y=300, length=20, angle=30)), 50)
    result = verdict(list(test.copies(40)))
    assert test.aim == "contacts"
    assert 0 < result.share < 1
    assert test.stages[next(iter(result.breaks))].what.target == "ramp-1"


def test_a_failure_is_counted_at_the_link_that_it_lacks():
    # The ball falls through a short gate, which lets a pendulum fell a tile. Only the gate can be missed.
    gate, tile = Gate(x=100, y=300, length=20, angle=0), Domino(x=700, y=580, height=160)
    bob = Pendulum(x=660, y=160, length=300, angle=-60, radius=40, mass=10, waits_for="gate-1")
    design = scene(Ball(x=100, y=100), gate, bob, tile).with_ending(6)
    test = TableTest(design, 20)
    copies = list(test.copies(40))
    missed = [abs(test.design_at(copy.number).find("gate-1").x - 100) > 10 for copy in copies]
    assert [not copy.succeeded for copy in copies] == missed and 0 < sum(missed) < 40
    assert {test.stages[copy.broke_at].what.target for copy in copies if not copy.succeeded} == {"gate-1"}
    assert [stage.what.target for stage in test.stages if isinstance(stage.what, Link)] == ["pendulum-1", "domino-1"]


def test_where_a_ball_wanders_after_its_work_is_no_stage():
    test = TableTest(presets.load("pass-it-along"), 3)
    start = test.original.chain[0].t
    assert any(event.kind == "contact" and event.t > start for event in test.original.events)
    assert {stage.what.kind for stage in test.stages if stage.what.t > start} == {"fallen"}


SLOPE = Ramp(x=500, y=300, length=300, angle=10)
RESTING = {
    "on a slope": (ball_on(SLOPE, -50, friction=1), SLOPE),
    "in a bowl": (Ball(x=500, y=402), Curve(x=500, y=300, start=0, sweep=180)),
    "in a bucket": (Ball(x=450, y=286), Pulley(x=500, y=100, right_mass=2)),
    "against a plate": (Ball(x=394, y=566), Spring(x=300, y=560, direction=0, width=20)),
    "on a lever": (Ball(x=500, y=282), Lever(x=500, y=300)),
    "a stack on a shelf": (None, SLOPE.replace(angle=0), *(Block(x=500, y=y) for y in (276, 236, 196))),
    "a tile on a shelf": (None, SLOPE.replace(angle=0), Block(x=500, y=264, width=10, height=64)),
}


@pytest.mark.parametrize("name", RESTING)
def test_what_rests_on_a_shifted_part_is_put_down_on_it(name):
    # The engine is the judge: the same things touch at time 0, and it finds nothing inside anything.
    def touching(design):
        return {frozenset((it.by, it.target)) for it in simulate(design, seconds=0.01).events if it.t < 0.008}

    design = scene(*RESTING[name])
    test = TableTest(design.with_ending(0.1), 8)
    copies = [test.design_at(number) for number in range(12)]
    assert len({copy.parts[0].x for copy in copies}) == 12
    for copy in copies:
        assert starting(copy) == ({}, [])
        assert touching(copy) == touching(design) != set()


def test_a_domino_is_stood_on_its_shifted_shelf():
    test = TableTest(scene(None, SLOPE.replace(angle=0), Domino(x=500, y=296)), 8)
    for shelf, tile in (test.design_at(number).parts for number in range(12)):
        surface = shelf.y + (tile.x - shelf.x) * math.tan(math.radians(shelf.angle)) - 4
        assert tile.y == pytest.approx(surface, abs=0.4)


def test_joined_pieces_of_track_are_put_out_as_one():
    def end_of(curve):
        angle = math.radians(curve.start)
        return curve.x + curve.radius * math.cos(angle), curve.y + curve.radius * math.sin(angle)

    level, apart = Ramp(x=400, y=400, angle=0), Ramp(x=620, y=400, angle=0)
    test = TableTest(scene(None, level, apart, Curve(x=300, y=280, radius=120, start=90)), 5)
    copies = [test.design_at(number).parts for number in range(20)]
    for ramp, other, curve in copies:
        assert ramp.ends()[0] == pytest.approx(end_of(curve)) and curve.start - 90 == pytest.approx(ramp.angle)
        assert 0 < math.dist(ramp.ends()[1], level.ends()[1]) <= 5 * math.sqrt(2) + 5
        assert other.x - apart.x != pytest.approx(ramp.x - level.x)
    assert len({ramp.angle for ramp, _, _ in copies}) == 20


def test_bobs_that_touch_are_not_put_inside_each_other():
    test = TableTest(scene(None, *(Pendulum(x=x, y=100, angle=0) for x in range(400, 600, 40))), 3)
    assert all(starting(test.design_at(number)).overlapped == [] for number in range(20))


@given(st.integers(0, 1000), st.floats(0, 50), st.sampled_from([random_scene, random_row]))
def test_every_copy_is_allowed_and_within_the_amount(seed, amount, make):
    design = make(seed).with_ending(0.01)
    assert TableTest(design, 0).design_at(seed) == design
    copy = TableTest(design, amount).design_at(seed)
    for part, moved in zip(design.things, copy.things, strict=True):
        if part.body().motion is not Motion.FREE and not part.is_tile:
            assert max(abs(moved.x - part.x), abs(moved.y - part.y)) <= amount + 1e-9
        if isinstance(part, Ramp):
            tilt = math.radians(math.remainder(moved.angle - part.angle, 180))
            assert abs(tilt) * part.length / 2 <= amount + 1e-9


def test_a_trail_follows_what_the_goal_wants_or_else_what_moves_most():
    still, thrown = Ball(x=100, y=566), Block(x=300, y=300, speed=300)
    assert TableTest(scene(still, thrown), 3).followed.id == "block-1"
    assert TableTest(scene(still, thrown, Goal(x=900, y=100)), 3).followed.id == "ball"
    assert len(next(TableTest(scene(None, Lever(x=500, y=300)), 3).copies()).trail) == 0


def test_copies_depend_on_the_seed_alone_and_trails_are_of_their_runs():
    design = presets.load("marble-delivery")
    test = TableTest(design, 5)
    assert test.design_at(7) == TableTest(design, 5).design_at(7) != TableTest(design, 5, seed=1).design_at(7)
    for copy in test.copies(3):
        run = simulate(test.design_at(copy.number))
        assert len(copy.trail) <= TRAIL_POINTS
        assert copy.trail[[0, -1]] == pytest.approx(np.column_stack((run.ball.x, run.ball.y))[[0, -1]])


@given(st.integers(1, 500), st.data())
def test_wilsons_ends_are_the_shares_from_which_the_result_is_1_96_deviations_away(trials, data):
    successes = data.draw(st.integers(0, trials))
    low, high = wilson_interval(successes, trials)
    assert 0 <= low <= successes / trials <= high <= 1
    for end in (low, high):
        assert abs(successes / trials - end) == pytest.approx(1.96 * math.sqrt(end * (1 - end) / trials), rel=1e-4)


@pytest.mark.parametrize("amount", [-1, 51, math.nan, "3", True])
def test_a_wrong_amount_is_refused(amount):
    with pytest.raises(Refusal, match="from 0 to 50 px"):
        TableTest(scene(Ball()), amount)
