import pytest

import presets
from learning.comparison import contrast
from learning.experiments import EXPERIMENTS
from model.simulate import simulate

ONE_CHANGE = {
    "marble-delivery": {"ramp-3.angle": 30},
    "pass-it-along": {"domino-8.x": 635},
    "motor-powered-delivery": {"wheel-1.speed": -5},
    "missing-link": {"domino-7.x": 625},
    "playground-swing": {"pendulum-1.angle": -10},
    "glide-in-space": {"gravity": 500},
}
SOLUTIONS = {
    "marble-delivery": {"ramp-2.angle": -45},
    "pass-it-along": {"domino-10.x": 735},
    "motor-powered-delivery": {"wheel-1.speed": -5, "goal-1.x": 60, "goal-1.y": 530},
    "missing-link": {"domino-7.x": 625},
    "playground-swing": {"pendulum-1.angle": -45, "pendulum-1.mass": 10},
    "glide-in-space": {"gravity": 100, "ball.speed": 700, "ball.direction": -20},
}
SHORT_CUTS = {
    "marble-delivery": {"goal-1.x": 100, "goal-1.y": 60},
    "pass-it-along": {"domino-10.x": 735, "gravity": 600},
    "motor-powered-delivery": {"wheel-1.speed": -5, "goal-1.x": 160, "goal-1.y": 60},
    "missing-link": {"domino-7.x": 625, "domino-8.x": 690},
    "playground-swing": {"pendulum-1.angle": -10, "ball.x": 930},
    "glide-in-space": {"gravity": 100, "goal-1.x": 100, "goal-1.y": 380},
}


def run_of(name, values):
    return simulate(presets.load(name).with_values(values))


def test_every_starter_has_an_experiment():
    assert tuple(EXPERIMENTS) == presets.NAMES


@pytest.mark.parametrize("name", presets.NAMES)
def test_the_change_to_try_is_a_fair_test_with_another_result(name):
    before, after = run_of(name, {}), run_of(name, ONE_CHANGE[name])
    found = contrast(before, after)
    assert found.fair_test and found.diverges_at is not None
    assert (before.goal_time is None, before.fallen) != (after.goal_time is None, after.fallen)


@pytest.mark.parametrize("name", presets.NAMES)
def test_a_challenge_can_be_met_but_not_by_the_starter_or_a_short_cut(name):
    met = [EXPERIMENTS[name].met_by(run_of(name, values)) for values in (SOLUTIONS[name], {}, SHORT_CUTS[name])]
    assert met == [True, False, False]
