import math
from dataclasses import replace

import pytest

from learning.comparing.comparison import contrast, outcome_cells
from learning.reports.report import lab_report
from learning.traces.paths import VISIBLE
from learning.traces.trace import Trace
from model.designs.design import Design
from model.parts import Ball, Block, Goal, Lever, Pendulum, Pulley, Spring, Wheel
from model.simulate import simulate
from tests.learning.scenes import every_kind, everything, glide, row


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
    assert outcome_cells(run) == ("Reached the goal", "2.00 s", "0", "–", "100.0 px/s", "0")


def test_a_longer_time_limit_spoils_no_fair_test():
    longer = simulate(glide(speed=50), seconds=5, through_goal=True)
    assert contrast(simulate(glide(), seconds=2), longer).fair_test
    assert "when a run stops" in contrast(simulate(glide(speed=50), seconds=2), longer).verdict


# Buckets of 1 and 1.5 move with a = g (m₂ − m₁) / (m₁ + m₂); a sliding block is slowed by a = μ g; the end of a rod
# that is hinged at its other end starts with a = 3 g / 2. Each is a t² / 2 from where it would have been.
@pytest.mark.parametrize(
    ("part", "values", "acceleration"),
    [
        (Pulley(id="p", x=500, y=100, damping=0), {"p.right_mass": 1.5}, 100),
        (Block(id="p", x=100, y=560, speed=200, friction=0), {"p.friction": 0.1}, 50),
        (Lever(id="p", x=300, y=200, damping=0), {"p.pivot": 0}, 750),
    ],
)
def test_any_part_parts_when_it_has_visibly_moved(part, values, acceleration):
    design = Design(ball=None, parts=[part])
    found = compared(design, design.with_values(values))
    assert 0 <= found.diverges_at - math.sqrt(2 * VISIBLE / acceleration) <= 1 / 60
    assert "ball" not in found.parting_text


def test_a_squeezed_spring_differs_from_the_start_at_its_plate():
    design = Design(ball=None, parts=[Spring(id="s", x=500, y=580, length=80)])
    parting = compared(design, design.with_values({"s.squeeze": 30})).parting
    assert (parting.t, parting.x, parting.y) == pytest.approx((0, 500, 580 - 80 + 4 + 30))


def test_a_loose_tile_that_only_stands_elsewhere_is_no_parting():
    design = Design(ball=None, parts=[Block(id="b", x=500, y=548, width=10, height=64)])
    assert compared(design, design.with_values({"b.x": 600})).parting is None


def test_a_ball_that_one_run_lacks_has_no_path_to_compare():
    found = compared(glide(speed=100), glide().replace(ball=None))
    assert (found.diverges_at, found.ball_parting) == (pytest.approx(2 / 60), None)
    assert found.parting_text == "They part at 0.03 s, at Ball."


def test_outcomes_without_a_ball():
    run = replace(simulate(every_kind(), seconds=0.1), outcome="limit")
    assert outcome_cells(run)[0:5:4] == ("Too busy to finish", "–")


def test_time_does_not_run_out_on_a_ball_at_rest():
    """The wheel turns for ever. The ball falls 200 px in 0.89 s and stays; the other falls 300 px in 1.1 s."""
    design = Design(ball=Ball(x=500, y=366, bounce=0), parts=[Wheel(id="wheel-1", x=100, y=100)], seconds=5)
    rested = simulate(design)
    assert (rested.outcome, outcome_cells(rested)[0]) == ("timeout", "Ball at rest")
    assert "Time ran out" not in lab_report([Trace(rested, "Mine")])
    assert outcome_cells(simulate(design, seconds=0.5))[0] == "Time ran out"
    lying = design.with_values({"ball.y": 566}).with_things(Ball(id="ball-2", x=700, y=266))
    assert outcome_cells(simulate(lying, seconds=1))[0] == "Time ran out"
