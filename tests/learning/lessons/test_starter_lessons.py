import pytest

import presets
from learning.comparing.comparison import contrast
from learning.lessons.answers import answered
from learning.lessons.judging import verdicts
from learning.lessons.library import starter_step
from model.simulate import simulate

each_starter = pytest.mark.parametrize("name", presets.NAMES)
ONE_CHANGE = {
    "marble-delivery": {"ramp-3.angle": 30},
    "pass-it-along": {"domino-8.x": 635},
    "motor-powered-delivery": {"wheel-1.speed": -5},
    "missing-link": {"domino-7.x": 625},
    "playground-swing": {"pendulum-1.angle": -10},
    "glide-in-space": {"gravity": 500},
    "twinkle-twinkle": {"bell-4.mass": 10},
    "newtons-cradle": {"pendulum-2.angle": -30},
    "seesaw-catapult": {"weight.mass": 4},
    "rolling-race": {"hollow.mass": 10},
    "loop-the-loop": {"ball.y": 160},
    "bucket-lift": {"ball.mass": 1},
    "grand-machine": {"block-1.mass": 2},
    "hill-climb": {"load.mass": 3},
    "block-and-tackle": {"ball.mass": 1},
    "gear-train": {"gear-4.drum": 90},
    "balloon-ride": {"fan-1.speed": 200},
    "grander-machine": {"ball-5.mass": 4},
}
NEAR_MISSES = [
    ("marble-delivery", {"goal-1.x": 100, "goal-1.y": 60}, "Goal 1 X must stay"),
    ("pass-it-along", {"domino-10.x": 735, "gravity": 600}, "Gravity must stay"),
    ("pass-it-along", {"domino-8.x": 635}, "must be 9. It was 7."),
    ("motor-powered-delivery", {"wheel-1.speed": -5, "goal-1.x": 160, "goal-1.y": 60}, "500 px or more. It was 60 px."),
    ("motor-powered-delivery", {"wheel-1.speed": -5, "goal-1.x": 200, "goal-1.y": 530}, "the floor. It did"),
    ("missing-link", {"domino-7.x": 625, "domino-8.x": 690}, "You made 2 changes"),
    ("playground-swing", {"pendulum-1.angle": -10, "ball.x": 930}, "Ball X must stay"),
    ("playground-swing", {"pendulum-1.angle": -10}, "not reached"),
    ("glide-in-space", {"gravity": 100, "goal-1.x": 100, "goal-1.y": 380}, "Goal 1 X must stay"),
    ("glide-in-space", {"gravity": 100, "ball.speed": 1500}, "anything. It touched"),
    ("newtons-cradle", {"pendulum-5.angle": 45}, "release angle must stay"),
    ("newtons-cradle", {"pendulum-5.mass": 2.5}, "117 px or more. It was"),
    ("seesaw-catapult", {"weight.mass": 5, "weight.speed": 400, "weight.direction": 90}, "launch speed must stay"),
    ("seesaw-catapult", {"weight.mass": 5}, "not reached"),
    ("rolling-race", {"hollow.x": 700}, "X must stay"),
    ("rolling-race", {"hollow.friction": 0}, "0.1 s or more. It was"),
    ("rolling-race", {"hollow.friction": 0, "sliding.friction": 1}, "no value"),
    ("loop-the-loop", {"ball.friction": 0.01}, "Ball friction must stay"),
    ("loop-the-loop", {"ball.y": 110}, "240 px/s to 250 px/s. It was"),
    ("bucket-lift", {"ball.mass": 1, "block-1.mass": 5, "pulley-1.left_mass": 10}, "It was 9 balls"),
    ("bucket-lift", {"ball.mass": 10, "block-1.mass": 5}, "It was 10 balls"),
    ("grand-machine", {"pulley-1.right_mass": 3}, "11 or more. It was"),
    ("grand-machine", {"gravity": 600}, "Gravity must stay"),
    ("hill-climb", {"load.mass": 3, "pin-1.torque": 60_000}, "torque must stay"),
    ("hill-climb", {"load.mass": 3, "ball-1.radius": 24}, "not reached"),
    ("block-and-tackle", {"crate.mass": 10, "ball.mass": 3}, "5 s or more. It arrived"),
    ("gear-train", {"load.mass": 10, "gear-4.drum": 20}, "6 s or less. It arrived"),
    ("balloon-ride", {"fan-1.speed": 200, "ball.x": 800}, "Ball X must stay"),
    ("grander-machine", {"ball-5.mass": 4, "gear-1.torque": 100_000}, "torque must stay"),
]


def design_of(name, values):
    return presets.load(name).with_values(values)


def unmet(name, design):
    return " ".join(f"{it.text} {it.reason}" for it in verdicts(starter_step(name), design) if not it.holds)


@each_starter
def test_the_change_to_try_is_a_fair_test(name):
    before, after = simulate(presets.load(name)), simulate(design_of(name, ONE_CHANGE[name]))
    found = contrast(before, after)
    assert found.fair_test
    assert (found.diverges_at is None) == (name == "rolling-race")
    if name not in ("rolling-race", "newtons-cradle"):
        assert (before.goal_time is None, before.fallen) != (after.goal_time is None, after.fallen)


@each_starter
def test_the_name_the_order_and_the_ending_are_not_changes(name):
    answer = answered(presets.load(name), starter_step(name).answer)
    assert unmet(name, answer.replace(name="Mine", parts=answer.parts[::-1], seconds=0.5, through_goal=True)) == ""


@pytest.mark.parametrize(("name", "values", "reason"), NEAR_MISSES)
def test_a_short_cut_or_a_near_miss_is_told_why(name, values, reason):
    assert reason in unmet(name, design_of(name, values))
