import math
from dataclasses import replace

import pytest

from learning.comparison import contrast, outcome_cells
from learning.parting import VISIBLE
from model.design import Design
from model.parts import Goal, Pendulum, Wheel
from model.simulate import simulate
from tests.learning.scenes import everything, glide, row


def compared(first, second, seconds=3):
    return contrast(simulate(first, seconds=seconds), simulate(second, seconds=seconds))


def test_the_same_design_never_parts_and_is_no_test():
    found = compared(everything(), everything())
    assert (found.changes, found.fair_test, found.diverges_at) == ([], False, None)


# With the same launch, gravity alone moves the ball g t² / 2 from the straight path.
@pytest.mark.parametrize("gravity", [10, 100, 500])
def test_paths_part_at_the_first_sample_after_gravity_shows(gravity):
    found = compared(glide(), glide().replace(gravity=gravity))
    assert found.fair_test
    assert 0 <= found.diverges_at - math.sqrt(2 * VISIBLE / gravity) <= 1 / 60
    assert (found.parting.x, found.parting.y) == pytest.approx(
        (100 + 100 * found.diverges_at, 300 + gravity * found.diverges_at**2 / 2)
    )


def test_runs_at_different_rates_are_compared_at_shared_times():
    assert contrast(simulate(everything(), rate=240), simulate(everything(), rate=30)).diverges_at is None


def test_a_run_that_settled_stays_where_it_is():
    resting = glide(speed=0)
    found = compared(resting, resting.with_values({"ball.speed": 1}))
    assert found.diverges_at == pytest.approx(VISIBLE / 1, abs=1.01 / 60)


def test_ending_at_a_goal_is_not_a_difference_in_motion():
    assert compared(glide(Goal(id="g", x=200, y=300)), glide(Goal(id="g", x=350, y=300))).diverges_at is None


def test_an_added_tile_shows_only_once_the_chain_gets_there():
    broken, mended = row(200, 245, 290, 400), row(200, 245, 290, 400, 345)
    found = compared(broken, mended)
    assert found.fair_test and found.ball_parting is None
    falls = {event.target: event.t for event in simulate(mended).events}
    assert falls["domino-1"] < found.diverges_at < falls["domino-5"]


def test_a_reversed_wheel_differs_at_once_and_the_ball_is_told_apart():
    design = glide(Wheel(id="wheel-1", x=500, y=100))
    found = compared(design, design.with_values({"wheel-1.speed": -5}))
    assert (found.parting.target, found.diverges_at, found.ball_parting) == ("wheel-1", 1 / 60, None)


@pytest.mark.parametrize(("mode", "phase", "parts_at"), [("roller", 30, None), ("paddle", 30, 0), ("paddle", 60, None)])
def test_phase_counts_only_where_it_shows(mode, phase, parts_at):
    design = glide(Wheel(id="wheel-1", x=500, y=100, mode=mode))
    assert compared(design, design.with_values({"wheel-1.phase": phase})).diverges_at == parts_at


def test_another_release_angle_differs_from_the_start():
    design = Design(parts=[Pendulum(id="pendulum-1", x=600, y=100)])
    assert compared(design, design.with_values({"pendulum-1.angle": 30})).diverges_at == 0


def test_several_changes_get_a_nudge():
    found = compared(glide(), glide(speed=200).replace(gravity=10))
    assert not found.fair_test and "one at a time" in found.verdict


def test_runs_of_different_model_versions_are_no_fair_test():
    found = contrast(simulate(glide()), replace(simulate(glide(speed=50)), model_version="other"))
    assert not found.fair_test and "versions" in found.verdict


def test_outcomes_of_a_glide_past_a_goal():
    run = simulate(glide(Goal(id="g", x=340, y=300)), seconds=3, through_goal=True)
    assert outcome_cells(run) == ("Reached the goal", "2.00 s", "0", "–", "100.0 px/s")
