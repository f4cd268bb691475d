"""Each link of each starter is broken in turn, and the card must blame that one or none."""

import pytest

import presets
from learning.guidance import guide
from learning.guidance.breaks import _is_walled_off, cast_of, furthest_yet, lost_link, miss_at, reached
from learning.guidance.nearness import Miss
from model.designs import edits
from model.parts import Ball, Block, Ramp, Rope
from model.runs.chain import furthest, steps_of
from model.simulate import simulate
from tests.model.scenes import scene

GRAND, GRANDER = presets.load("grand-machine"), presets.load("grander-machine")


def findings(design, earlier=None):
    said = guide(simulate(design), earlier and reached(simulate(earlier))).sentences
    return {it.topic: it.text for it in said if it.tone == "finding"}


def without(design, name):
    return edits.remove(design, [name]).design


@pytest.mark.parametrize(
    "name",
    [
        *("pass-it-along", "playground-swing", "newtons-cradle", "seesaw-catapult", "bucket-lift", "grand-machine"),
        *("gear-train", "grander-machine"),
    ],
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


@pytest.mark.parametrize(
    ("broken", "by", "target", "missed"),
    [
        (without(GRANDER, "rope-1"), "Ball 2", "Block 1", None),
        (GRANDER.with_values({"rope-1.slack": 600}), "Ball 2", "Block 1", None),
        (GRANDER.with_values({"gate-1.x": 620}), "Ball 3", "Gear 1", "Gate 1"),
        (GRANDER.with_values({"gear-1.radius": 20}), "Gear 1", "Gear 2", "Gear 2"),
        (GRANDER.with_values({"gate-2.x": 700, "gate-2.y": 400}), "Ball 5", "Push 1", "Gate 2"),
        (GRANDER.with_values({"coil-1.stiffness": 300}), "Block 5", "Big balloon", "Gate 3"),
        (GRANDER.with_values({"gate-4.x": 200}), "Big balloon", "Fan 1", "Gate 4"),
    ],
)
def test_the_grander_machine_blames_the_lost_link_and_measures_no_gap_along_a_rope(broken, by, target, missed):
    told = findings(broken, GRANDER)
    assert told["chain"] == f"In an earlier run, {by} set off {target}. This time that did not happen."
    assert not any(topic.startswith("motor") for topic in told)
    assert missed in told["miss"] if missed else "miss" not in told


def test_a_truck_that_has_lost_its_motor_blames_the_pin():
    truck = presets.load("hill-climb")
    assert "In an earlier run, Motor set off" in findings(truck.with_values({"pin-1.torque": 0}), truck)["chain"]


def test_a_spring_with_no_squeeze_was_let_go():
    told = findings(GRAND.with_values({"spring-1.squeeze": 0}))
    assert told["released spring-1"] == "Gate 3 let Spring 1 go, but it did not move." and "idle" not in told


@pytest.mark.parametrize("broken", [GRAND.with_values({"spring-1.squeeze": 0}), without(GRAND, "spring-1")])
def test_a_spring_that_should_have_sent_the_ball_on_is_blamed_and_not_the_gate_after_it(broken):
    told = findings(broken, GRAND)
    assert told["chain"] == "In an earlier run, Ball 4 set off Spring 1. This time that did not happen."
    assert "Gate 4" not in told.get("miss", "")


def test_a_board_that_is_rebuilt_into_another_machine_forgets_the_first():
    other, whole = scene(Ball(x=100, y=566, speed=100, friction=0.3), Block(x=800, y=560)), reached(simulate(GRAND))
    assert findings(other, GRAND) == findings(other)
    assert furthest_yet(simulate(other), whole).design == other
    assert furthest_yet(simulate(without(GRAND, "ball-2")), whole) is whole


def test_what_stands_in_place_of_a_lost_part_is_still_measured():
    balls = Ball(x=100, y=566, speed=300), Ball(x=300, y=566)
    swapped = scene(*balls, Block(x=500, y=560, mass=10))
    assert findings(swapped, scene(*balls, Ball(x=500, y=566)))["miss"] == findings(swapped)["miss"]


def test_what_is_on_its_way_when_time_runs_out_has_not_missed():
    told = findings(GRAND.replace(seconds=5), GRAND)
    assert told["chain"] == "Time ran out while the chain was still going." and "miss" not in told


def test_a_rope_across_a_gap_is_no_wall():
    across = Miss._make([None] * len(Miss._fields))._replace(points=((100, 300), (200, 300)))
    assert not _is_walled_off(scene(None, Rope(x=150, y=100, x2=150, y2=500)), across)
    assert _is_walled_off(scene(None, Ramp(x=150, y=300, angle=80)), across)
