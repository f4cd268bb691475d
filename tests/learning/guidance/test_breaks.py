"""Each link of each starter is broken in turn, and the card must blame that one or none."""

import pytest

import presets
from learning.guidance import guide
from learning.guidance.breaks import cast_of, lost_link, miss_at, reached
from model.runs.chain import furthest, steps_of
from model.simulate import simulate

GRAND = presets.load("grand-machine")


def findings(design, earlier=None):
    said = guide(simulate(design), earlier and reached(simulate(earlier))).sentences
    return {it.topic: it.text for it in said if it.tone == "finding"}


def without(design, name):
    free = [
        it.replace(**{field: "" for field, other in it.references().items() if other == name}) for it in design.parts
    ]
    return design.replace(ball=None if name == "ball" else design.ball, parts=[it for it in free if it.id != name])


@pytest.mark.parametrize(
    "name", ["pass-it-along", "playground-swing", "newtons-cradle", "seesaw-catapult", "bucket-lift", "grand-machine"]
)
def test_the_link_to_a_part_that_is_taken_away_is_the_one_that_is_blamed(name):
    design = presets.load(name)
    whole = reached(simulate(design))
    blamed = 0
    for place, link in enumerate(whole.links):
        run = simulate(without(design, link.target))
        if run.goal_time is not None:
            continue
        end = furthest(steps_of(run))
        if lost := lost_link(run, end, whole):
            blamed += 1
            # A load that is gone can fail the link before, as when a bucket no longer hangs where the ball falls.
            assert lost in whole.links[max(place - 1, 0) : place + 1]
        if miss := miss_at(run, end, cast_of(run)):
            blamed += 1
            later = {name for it in whole.links[place:] for name in (it.target, it.through)}
            assert miss.mover.id in [link.by, *end.parts] and miss.target.id in later
    assert blamed > 0


@pytest.mark.parametrize(
    ("broken", "by", "target"),
    [
        (GRAND.with_values({"block-1.mass": 2}), "Block 1", "Pendulum 1"),
        (GRAND.with_values({"ball-3.mass": 3}), "Ball 3", "Wheel 1"),
        (without(GRAND, "ball-2"), "Domino 8", "Ball 2"),
    ],
)
def test_the_grand_machine_blames_the_lost_link_or_with_no_earlier_run_nothing(broken, by, target):
    told = findings(broken, GRAND)
    assert told["chain"] == f"In an earlier run, {by} set off {target}. This time that did not happen."
    assert by in told.get("miss", by) and "miss" not in findings(broken)


def test_a_spring_with_no_squeeze_was_let_go():
    told = findings(GRAND.with_values({"spring-1.squeeze": 0}))
    assert told["released spring-1"] == "Gate 3 let Spring 1 go, but it did not move." and "idle" not in told
