"""Every shipped lesson, and the tricks that must not meet its challenges."""

import re

import pytest

import presets
from learning.lessons import hiding, judging, lessonfile, library
from learning.lessons.answers import answer_of, answered
from learning.lessons.checking import problems
from learning.lessons.lesson import step_on
from learning.lessons.locks import kit_left
from learning.lessons.search import Search
from model.designs import copying, edits
from model.errors import Refusal
from model.parts import Domino, Goal
from model.simulate import simulate

CHALLENGES = {
    f"{name}-{number}": step
    for name in library.NAMES
    for number, step in enumerate(library.load(name).steps, 1)
    if step.rules
}
each_challenge = pytest.mark.parametrize("step", CHALLENGES.values(), ids=CHALLENGES)


def start_and_answer(step):
    start = hiding.masked(step.design, step)
    return start, answered(start, step.answer)


@pytest.mark.parametrize("name", library.NAMES)
def test_it_can_be_taught_found_and_copied(name):
    lesson = library.load(name)
    assert list(problems(lesson)) == [] and lesson.ages and lesson.topics and lesson.note
    assert lessonfile.loads(lessonfile.dumps(lesson)) == lesson


def test_each_starter_is_a_lesson_whose_board_is_not_locked():
    assert all(library.starter_step(it).design == presets.load(it) for it in presets.NAMES)
    assert not any(library.starter_step(it).has_locks for it in presets.NAMES)


@each_challenge
def test_it_is_met_by_its_answer_and_not_at_the_start(step):
    start, answer = start_and_answer(step)
    assert (judging.is_met(step, start), judging.is_met(step, answer)) == (False, True)
    assert answered(start, answer_of(start, answer)) == answer


@each_challenge
def test_moving_a_goal_onto_the_ball_or_adding_one_there_does_not_meet_it(step):
    start, _ = start_and_answer(step)
    mover = next(thing for thing in start.things if thing.tracked)
    for goal in (*(it.id for it in start.parts_of(Goal)), "goal-9"):
        trick = edits.adjust(start.with_things(Goal(id=goal)), goal, {"x": mover.x, "y": mover.y}).design
        assert not judging.is_met(step, trick)


@each_challenge
def test_an_answer_does_not_count_with_a_second_part_of_any_kind_or_one_taken_away(step):
    _, answer = start_and_answer(step)
    left, tricks = kit_left(step, answer), 0
    for thing in {thing.kind: thing for thing in step.design.things}.values():
        for trick in (edits.remove, *[copying.duplicate] * (not left.get(thing.kind))):
            try:
                design = trick(answer, [thing.id]).design
            except Refusal:
                continue
            tricks += 1
            assert not judging.is_met(step, design)
    assert tricks >= 2


def test_the_first_puzzles_have_the_most_answers():
    found = [
        sum(bool(it.answer) for it in Search(step).tries(range(250))) for step in library.load("puzzle-ladder").steps
    ]
    assert found[0] > found[1] > found[2] > max(found[3:])


def test_the_numbers_in_the_lessons_are_true():
    drop, swing, throw = library.load("mystery-planet").steps
    assert simulate(drop.design.replace(gravity=981)).events[0].t == pytest.approx(0.90, abs=0.005)
    assert swing.questions[0].reads[swing.questions[0].answer] == "gravity"
    assert drop.ranges == swing.ranges == throw.ranges == {"gravity": [280, 600]}
    assert throw.answer["values"]["ball.speed"] == pytest.approx((750 * throw.design.gravity) ** 0.5, abs=1)
    stuck, head_on, bounce = library.load("crash-and-stick").steps
    assert stuck.carts.collision().after.momentum == stuck.questions[1].answer
    assert head_on.carts.replace(mass_b=head_on.questions[1].answer).collision().after.a.velocity == 0
    assert bounce.carts.collision().after.a.velocity == 0


def with_tiles(step, *tiles):
    return step.design.with_things(*(Domino(y=580, **tile) for tile in tiles))


@pytest.mark.parametrize("name", ["domino-9", "domino-10"])
def test_one_tall_domino_mends_the_row_but_no_leaning_one_does(name):
    step = library.load("puzzle-ladder").steps[3]
    tall = {"id": name, "x": 555, "height": 140}
    assert simulate(with_tiles(step, tall)).fallen == 9
    assert judging.is_met(step, with_tiles(step, tall))
    for leaning in (with_tiles(step, tall | {"id": it, "lean": 1}) for it in (name, "spare")):
        assert simulate(leaning).fallen == 9 and not judging.is_met(step, leaning)


@each_challenge
def test_no_rule_needs_a_part_of_the_kit_of_which_the_words_say_at_most(step):
    start, _ = start_and_answer(step)
    assert not any("not on the board" in it.reason for it in judging.verdicts(step, start))


@pytest.mark.parametrize("step", [it for it in CHALLENGES.values() if it.challenge], ids=lambda it: it.title)
def test_each_bound_of_a_rule_is_in_the_words_of_its_challenge(step):
    in_other_words = {1: "an ordinary ball", -0.1: "Reverse the motor"}
    said = {float(it) for it in re.findall(r"\d+(?:\.\d+)?", step.challenge)}
    for bound in {rule[end] for rule in step.rules for end in ("at_least", "at_most") if end in rule}:
        assert abs(bound) in said or in_other_words[bound] in step.challenge


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ({"value": "ball-2.mass", "at_most": 2}, True),
        ({"value": "ball.mass", "minus": "ball-2.mass", "at_least": 0}, True),
        ({"avoids": "floor", "by": "ball-2"}, True),
        ({"touches": "floor", "by": "ball-2"}, False),
        ({"touches": "ball-2"}, False),
        ({"measure": "ball-2.top_speed", "at_least": 1}, False),
    ],
)
def test_a_spare_part_that_is_left_out_breaks_no_limit_and_does_nothing(rule, holds):
    step = step_on(presets.load("marble-delivery"), may_change=(), kit={"ball": 1}, rules=(rule,))
    assert judging.is_met(step, step.design) == holds
