import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from model.errors import Refusal
from model.parts import Ball, Domino, Goal, Ramp
from model.simulate import simulate
from model.tolerance import TRAIL_POINTS, TableTest, verdict, wilson_interval
from tests.model.scenes import PARKED, random_row, random_scene, row, scene


def test_the_share_matches_the_chance_worked_out_by_hand():
    # The path is hit by a goal 20 high if the goal is shifted by under 10 of a possible 40 px: one time in four.
    design = scene(Ball(x=100, y=300, speed=200), Goal(x=500, y=300, height=20), gravity=0)
    test = TableTest(design, 40, seconds=3)
    copies = list(test.copies(1000))
    assert [copy.succeeded for copy in copies] == [abs(test.design_at(n).parts[0].y - 300) < 10 for n in range(1000)]
    result = verdict(copies)
    assert result.share == pytest.approx(0.25, abs=3 * math.sqrt(0.25 * 0.75 / 1000))
    assert result.breaks == {0: 1000 - result.successes}


def test_failures_are_laid_at_the_weak_link():
    # Only the gap after the third tile, 66 px, can open beyond a tile's reach.
    design = scene(PARKED, *row(3, 40, first_lean=20), *row(3, 40, x=358))
    test = TableTest(design, 6)
    result = verdict(list(test.copies(60)))
    assert test.aim == "dominoes"
    assert 0 < result.share < 1
    assert {test.chain[link].target for link in result.breaks} <= {"domino-3", "domino-4"}


def test_copies_of_a_machine_that_fails_anyway_lack_no_link():
    assert verdict(list(TableTest(presets.load("missing-link"), 0).copies(3))).breaks == {None: 3}


def test_with_neither_goal_nor_dominoes_the_aim_is_the_same_contacts():
    test = TableTest(scene(Ball(x=500, y=100), Ramp(x=500, y=300, length=20, angle=30)), 50)
    result = verdict(list(test.copies(40)))
    assert test.aim == "contacts"
    assert 0 < result.share < 1
    assert test.chain[next(iter(result.breaks))].target == "ramp-1"


@given(st.integers(0, 1000), st.floats(0, 50), st.sampled_from([random_scene, random_row]))
def test_every_copy_is_allowed_and_within_the_amount(seed, amount, make):
    design = make(seed)
    copy = TableTest(design, amount, seconds=0.01).design_at(seed)
    assert copy.ball == design.ball
    for part, moved in zip(design.parts, copy.parts, strict=True):
        assert max(abs(moved.x - part.x), abs(moved.y - part.y)) <= amount + 1e-9
        assert moved.y == part.y or not isinstance(part, Domino)
        if isinstance(part, Ramp):
            tilt = math.radians(math.remainder(moved.angle - part.angle, 180))
            assert abs(tilt) * part.length / 2 <= amount + 1e-9


def test_copies_depend_on_the_seed_alone_and_trails_are_of_their_runs():
    design = presets.load("marble-delivery")
    test = TableTest(design, 5)
    assert test.design_at(7) == TableTest(design, 5).design_at(7) != TableTest(design, 5, seed=1).design_at(7)
    for copy in test.copies(3):
        run = simulate(test.design_at(copy.number))
        assert len(copy.trail) <= TRAIL_POINTS
        assert copy.trail[[0, -1]] == pytest.approx(np.column_stack((run.x, run.y))[[0, -1]])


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
