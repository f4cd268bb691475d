from dataclasses import replace

import pytest

import presets
from learning.comparing.comparison import contrast
from learning.starters.experiments import EXPERIMENTS
from model.parts import Pendulum, Ramp, Wheel
from model.simulate import simulate

each_starter = pytest.mark.parametrize("name", presets.NAMES)
ONE_CHANGE = {
    "marble-delivery": {"ramp-3.angle": 30},
    "pass-it-along": {"domino-8.x": 635},
    "motor-powered-delivery": {"wheel-1.speed": -5},
    "missing-link": {"domino-7.x": 625},
    "playground-swing": {"pendulum-1.angle": -10},
    "glide-in-space": {"gravity": 500},
    "newtons-cradle": {"pendulum-2.angle": -30},
    "seesaw-catapult": {"weight.mass": 4},
    "rolling-race": {"hollow.mass": 10},
    "loop-the-loop": {"ball.y": 160},
    "bucket-lift": {"ball.mass": 1},
    "grand-machine": {"block-1.mass": 2},
}
ANSWERS = {
    "marble-delivery": {"ramp-2.angle": -45},
    "pass-it-along": {"domino-10.x": 735},
    "motor-powered-delivery": {"wheel-1.speed": -5, "goal-1.x": 60, "goal-1.y": 530},
    "missing-link": {"domino-7.x": 625},
    "playground-swing": {"pendulum-1.angle": -45, "pendulum-1.mass": 10},
    "glide-in-space": {"gravity": 100, "ball.speed": 700, "ball.direction": -20},
    "newtons-cradle": {"pendulum-5.mass": 1},
    "seesaw-catapult": {"weight.mass": 5, "weight.x": 120},
    "rolling-race": {"hollow.friction": 0, "sliding.friction": 0.05},
    "loop-the-loop": {"ball.y": 100},
    "bucket-lift": {"ball.mass": 1, "block-1.mass": 5, "pulley-1.left_mass": 5.5},
    "grand-machine": {"block-1.mass": 0.6, "ball-4.mass": 0.3},
}
NEAR_MISSES = [
    ("marble-delivery", {"goal-1.x": 100, "goal-1.y": 60}, "only the ramps' angles"),
    ("pass-it-along", {"domino-10.x": 735, "gravity": 600}, "Only move things"),
    ("pass-it-along", {"domino-8.x": 635}, "is not 9"),
    ("motor-powered-delivery", {"wheel-1.speed": -5, "goal-1.x": 160, "goal-1.y": 60}, "500 px or more"),
    ("motor-powered-delivery", {"wheel-1.speed": -5, "goal-1.x": 200, "goal-1.y": 530}, "floor first"),
    ("missing-link", {"domino-7.x": 625, "domino-8.x": 690}, "just one change"),
    ("playground-swing", {"pendulum-1.angle": -10, "ball.x": 930}, "only the pendulum"),
    ("playground-swing", {"pendulum-1.angle": -10}, "not reached"),
    ("glide-in-space", {"gravity": 100, "goal-1.x": 100, "goal-1.y": 380}, "only gravity"),
    ("glide-in-space", {"gravity": 100, "ball.speed": 1500}, "touched something"),
    ("newtons-cradle", {"pendulum-5.angle": 45}, "only the bobs' masses"),
    ("newtons-cradle", {"pendulum-5.mass": 2.5}, "did not swing out"),
    ("seesaw-catapult", {"weight.mass": 5, "weight.speed": 400, "weight.direction": 90}, "only the weight's"),
    ("seesaw-catapult", {"weight.mass": 5}, "not reached"),
    ("rolling-race", {"hollow.x": 700}, "only the balls' Friction"),
    ("rolling-race", {"hollow.friction": 0}, "did not win"),
    ("rolling-race", {"hollow.friction": 0, "sliding.friction": 1}, "Not all three"),
    ("loop-the-loop", {"ball.friction": 0.01}, "only the ball's Y"),
    ("loop-the-loop", {"ball.y": 110}, "240 to 250"),
    ("bucket-lift", {"ball.mass": 1, "block-1.mass": 5, "pulley-1.left_mass": 10}, "rose before"),
    ("bucket-lift", {"ball.mass": 10, "block-1.mass": 5}, "ball's mass of 1"),
    ("grand-machine", {"pulley-1.right_mass": 3}, "fewer than 11 steps"),
    ("grand-machine", {"gravity": 600}, "only masses"),
]


def design_of(name, values):
    return presets.load(name).with_values(values)


def unmet(name, design):
    return EXPERIMENTS[name].task.unmet(simulate(design))


def test_every_starter_has_an_experiment():
    assert tuple(EXPERIMENTS) == presets.NAMES


@each_starter
def test_the_change_to_try_is_a_fair_test(name):
    before, after = simulate(presets.load(name)), simulate(design_of(name, ONE_CHANGE[name]))
    found = contrast(before, after)
    assert found.fair_test
    assert (found.diverges_at is None) == (name == "rolling-race")
    if name not in ("rolling-race", "newtons-cradle"):
        assert (before.goal_time is None, before.fallen) != (after.goal_time is None, after.fallen)


@each_starter
def test_a_challenge_is_met_by_its_answer_and_not_by_the_starter(name):
    met = [EXPERIMENTS[name].task.unmet(simulate(design_of(name, values))) is None for values in (ANSWERS[name], {})]
    assert met == [True, False]


@each_starter
def test_the_name_the_order_and_the_ending_are_not_changes(name):
    answer = design_of(name, ANSWERS[name])
    assert unmet(name, answer.replace(name="Mine", parts=answer.parts[::-1], seconds=25, through_goal=True)) is None


@pytest.mark.parametrize(("time", "met"), [(6.994, True), (6.996, False)])
def test_a_challenge_is_judged_by_the_digits_on_the_card(time, met):
    run = simulate(design_of("marble-delivery", ANSWERS["marble-delivery"]))
    events = tuple(event._replace(t=time) if event.kind == "goal" else event for event in run.events)
    assert (EXPERIMENTS["marble-delivery"].task.unmet(replace(run, events=events)) is None) == met


@pytest.mark.parametrize(("name", "values", "reason"), NEAR_MISSES)
def test_a_short_cut_or_a_near_miss_is_told_why(name, values, reason):
    assert reason in unmet(name, design_of(name, values))


@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("playground-swing", Pendulum(id="pendulum-2", x=700, y=40, length=300, angle=0, mass=0.5)),
        ("motor-powered-delivery", Wheel(id="wheel-2", x=600, y=330, radius=30, speed=-1)),
    ],
)
def test_a_second_part_does_not_stand_in_for_the_first(name, extra):
    assert "Change only" in unmet(name, presets.load(name).with_things(extra))


@each_starter
def test_an_answer_does_not_count_with_a_part_added_or_any_taken_away(name):
    answer = design_of(name, ANSWERS[name])
    others = [answer.with_things(Ramp(id="ramp-99", x=980, y=10, length=20)), answer.replace(ball=None, parts=())]
    awaited = {target for thing in answer.things for target in thing.references().values()}
    spare = (part for part in answer.parts if part.id not in awaited)
    others += [answer.replace(parts=[it for it in answer.parts if it is not part]) for part in spare]
    first_rule = EXPERIMENTS[name].task.rules[0].otherwise
    assert {EXPERIMENTS[name].task.unmet(simulate(design, seconds=0.1)) for design in others} == {first_rule}
