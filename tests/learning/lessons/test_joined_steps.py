"""Rules and random tries in steps with joining parts, air and unset values."""

import pytest

from learning.lessons import judging, locks, rules
from learning.lessons.lesson import step_on
from learning.lessons.search import Search
from model.designs.design import Design
from model.parts import Ball, Block, DrawnTrack, Ramp
from tests.learning.scenes import joined

FALLING = Design(ball=Ball(x=500, y=300), seconds=1.5)


@pytest.mark.parametrize("kind", ["rope", "pin", "glue", "coil"])
def test_the_tries_find_a_way_to_hold_a_ball_up(kind):
    step = step_on(FALLING, may_change=(), kit={kind: 1}, rules=({"avoids": "floor"},))
    assert not judging.is_met(step, FALLING)
    found = [it.answer for it in Search(step).tries(range(20)) if it.answer]
    assert found and all("ball" in it.find(f"{kind}-1").references().values() for it in found)


def test_the_air_is_tried_only_where_it_is_freed_by_name():
    design, keep_up = FALLING.with_values({"ball.mass": 0.01}), ({"avoids": "floor"},)
    named = Search(step_on(design, may_change=("air",), rules=keep_up)).tries(range(10))
    free = Search(step_on(design, rules=({"most_changes": 4},))).tries(range(30))
    assert any(it.answer for it in named) and {it.answer.air for it in free if it.answer} == {0}


def test_a_rule_reads_an_unset_value_as_it_is_in_effect():
    design = Design(ball=None, parts=[Ramp(id="ramp-1", x=300, y=300), Block(id="block-1", x=600, y=560)])
    step = step_on(design, rules=({"value": "ramp-1.friction", "at_most": 0.2},))
    assert judging.verdicts(step, design)[0][1:] == (False, "It was 0.5.")
    assert judging.is_met(step, design.with_values({"ramp-1.friction": 0.2}))


def test_only_what_can_be_touched_is_offered_to_touch():
    offered = rules.targets(step_on(joined(), may_change=()))
    assert "gear-1" in offered and not offered.keys() & {"rope-1", "pin-1", "fan-1", "push-1"}


def test_a_kit_may_hold_a_drawn_track_and_a_lock_holds_its_shape():
    step = step_on(FALLING, may_change=(), kit={"track": 1}, rules=({"avoids": "floor"},))
    assert any(it.allowed for it in Search(step).tries(range(10)))
    given = FALLING.with_things(DrawnTrack(id="track-1", x=300, y=300))
    reshaped = given.with_values({"track-1.sections": "200 -20"})
    assert "must stay as it is" in locks.broken_lock(step_on(given, may_change=("track-1.angle",)), reshaped)
    assert not locks.broken_lock(step_on(given, may_change=("track-1",)), reshaped)
