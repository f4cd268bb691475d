"""Pasting: what arrives is what was copied, wherever it lands."""

from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from model.designs import buildfile, copying, edits
from model.designs.blueprints import place_fields
from model.designs.design import MOST_PARTS, Design
from model.errors import Refusal
from model.parts import Ball, Block, Domino, Fan, Gate, Goal, Ramp
from model.simulate import simulate
from tests.model.designs.joined_scenes import joined_scene
from tests.model.designs.test_joined_edits import CART, TROLLEY
from tests.model.random_scenes import random_scene

EMPTY = Design(ball=None)
seeds = st.integers(0, 500)
machines = seeds.map(random_scene) | seeds.map(joined_scene)


def pasted(design, source):
    edit = copying.paste(design, source)
    return edit.design, dict(zip((it.id for it in source.things), edit.selected, strict=True))


@settings(max_examples=30)
@given(machines, machines, st.data())
def test_any_selection_arrives_with_its_values_shape_and_joints_and_changes_nothing_else(origin, design, data):
    chosen = data.draw(st.lists(st.sampled_from([it.id for it in origin.things]), min_size=1, unique=True))
    try:
        source = copying.excerpt(origin, chosen)
        after, names = pasted(design, source)
    except Refusal as refusal:
        assert "fixed to other parts" in str(refusal) or "no room" in str(refusal)
        assume(False)
    assert buildfile.loads(buildfile.dumps(after)) == after
    assert [after.find(it.id) for it in design.things] == list(design.things)
    assert len(after.things) == len(design.things) + len(source.things)
    assert {name for name in chosen if not origin.find(name).anchors()} <= names.keys()
    first, its_copy = source.things[0], after.find(names[source.things[0].id])
    shift = {"x": its_copy.x - first.x, "y": its_copy.y - first.y}
    for name, copy in ((name, after.find(it)) for name, it in names.items()):
        old, places = origin.find(name), place_fields(type(copy))
        assert [it.on for it in copy.anchors()] == [it.on and names[it.on] for it in old.anchors()]
        assert list(copy.references().values()) == [names[it] for it in old.references().values() if it in names]
        for field, value in old.values().items():
            if field in places:
                assert getattr(copy, field) - value == pytest.approx(shift[field[0]], abs=1e-8)
            elif isinstance(value, float):
                assert getattr(copy, field) == value


@settings(max_examples=12)
@given(machines)
def test_a_machine_that_is_pasted_on_an_empty_board_runs_the_same(machine):
    after, names = pasted(machine.replace(ball=None, parts=()), machine)
    before, again = (simulate(it, seconds=1) for it in (machine, after))
    assert before.tracks
    for name, track in before.tracks.items():
        assert (list(track.x), list(track.y)) == (list(again.tracks[names[name]].x), list(again.tracks[names[name]].y))


def test_a_wheel_brings_its_cart_and_a_rope_cannot_go_alone():
    assert {it.id for it in copying.excerpt(TROLLEY, ["rear"]).things} == set(CART)
    with pytest.raises(Refusal, match="fixed to other parts"):
        copying.excerpt(TROLLEY, ["rope"])


def test_a_copy_never_waits_for_a_stranger_with_its_gates_id():
    trap = Design(ball=None, parts=[Gate(id="gate-1"), Block(id="block-1", x=300, waits_for="gate-1")])
    after, _ = pasted(Design(parts=[Gate(id="gate-1")]), copying.excerpt(trap, ["block-1"]))
    assert after.find("block-1").waits_for == ""


@pytest.mark.parametrize("part", [Ramp(id="ramp-1", x=500, y=300), Domino(id="domino-1", x=500, y=580), Ball()])
def test_pasting_again_and_again_hides_nothing(part):
    design, source = EMPTY, EMPTY.with_things(part.replace(label="Bob", colour="red"))
    for _ in range(6):
        design, _ = pasted(design, source)
    assert design.things[0] == source.things[0] and {it.appearance.colour for it in design.things} == {"red"}
    assert len({(it.x, it.y) for it in design.things}) == len({it.label for it in design.things}) == 6


def test_a_friends_ball_and_goal_come_only_as_far_as_they_leave_mine_alone():
    friend = Design(gravity=162, air=1.2, seconds=5, ball=Ball(x=300, mass=3), parts=[Goal(id="goal-1", wants="ball")])
    edit = copying.add_machine(Design(), friend)
    assert (edit.design.ball, edit.design.find("ball-2").mass, edit.design.goals[0].wants) == (Ball(), 3, "ball-2")
    assert (edit.design.gravity, edit.design.air, edit.design.seconds) == (Design.gravity, 0, Design.seconds)
    assert "gravity of 162" in edit.notes[1] and "air density of 1.2" in edit.notes[2]
    mine = Design(parts=[Goal(id="goal-1", x=800)])
    edit = copying.add_machine(mine, friend)
    assert edit.design.goals == mine.goals and "goal was left out" in edit.notes[1]
    with pytest.raises(Refusal, match="no parts to add"):
        copying.add_machine(mine, edits.remove(friend, ["ball"]).design)


@pytest.mark.parametrize(("theirs", "mine"), [(0, 0), (2, 1.2)])
def test_a_fan_that_had_air_gets_air(theirs, mine):
    source = Design(ball=None, air=theirs, parts=[Fan(id="fan-1", x=300, y=300)])
    assert copying.paste(EMPTY, source).completed().design.air == mine


def test_what_cannot_fit_is_refused_with_the_reason():
    wall = Design(ball=None, parts=[Domino(id=f"domino-{n}", x=10 + 14 * n, y=580) for n in range(70)])
    with pytest.raises(Refusal, match="dominoes would stand inside each other"):
        copying.paste(wall.with_things(Ramp(id="ramp-1", x=500, y=30)), wall.with_things(Ball(y=14)))
    full = Design(parts=[Gate(id=f"gate-{n}") for n in range(MOST_PARTS)])
    with pytest.raises(Refusal, match="would make 201 parts"):
        copying.paste(full, Design())
    assert copying.paste(full.replace(ball=None), Design()).design.ball


@pytest.mark.parametrize("file", sorted(Path("tests/fixtures/released").glob("build-*.json")), ids=str)
def test_a_released_file_can_be_added_even_to_itself(file):
    friend = buildfile.read(file)
    assert len(copying.add_machine(Design(), friend).design.things) == len(friend.things) + 1
    assert len(copying.add_machine(friend, friend).design.things) == 2 * len(friend.things) - len(friend.goals)
