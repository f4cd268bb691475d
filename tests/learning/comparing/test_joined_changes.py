"""What goes along with a change is no change of its own."""

import pytest

from learning.comparing.changes import changes
from learning.lessons.answers import answer_of, answered
from learning.results.fairness import other_changes
from model.designs import buildfile, edits
from model.designs.variables import variables_of
from model.parts import Sheave
from tests.learning.scenes import joined
from tests.model.random_scenes import shuffled

BASE = joined()
VARIABLES = variables_of(BASE)


def texts(other, first=BASE):
    return [change.text for change in changes(first, other)]


def values_of(design):
    data = buildfile.to_data(design)
    return {(part["id"], name): value for part in data["parts"] for name, value in part.items()}


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"air": 0}, "Air density, 1.2 kg/m³ → 0 kg/m³"),
        ({"ramp-1.friction": 0.2}, "Ramp 1 friction, same as what touches it → 0.2"),
        ({"push-1.turns": True}, "Push 1 turns with the thing, off → on"),
        ({"rope-1.over": []}, "Rope 1 runs over, Sheave 1 and Sheave 2 → nothing"),
        ({"rope-1.x2": 710, "rope-1.y2": 290}, "The second end of Rope 1 moved 10 px right and 10 px up"),
        ({"coil-1.x": 820}, "The first end of Coil 1 moved 20 px right"),
        ({"rope-1.b": "ball-4", "rope-1.x2": 800, "rope-1.y2": 200}, "Rope 1 second end on, Block 3 → Ball 4"),
        ({"sheave-1.y": 110}, "Sheave 1 moved 10 px down"),
    ],
)
def test_one_change_reads_well(values, text):
    assert texts(BASE.with_values(values)) == [text]
    assert len(texts(shuffled(BASE.with_values(values), 1)[0])) == 1


def test_other_ids_and_another_order_are_no_change():
    assert [text for seed in range(5) for text in texts(shuffled(BASE, seed)[0])] == []


def test_a_car_is_moved_removed_or_added_in_one_change():
    assert texts(edits.move(BASE, ["ball-2"], 30, 0).design) == ["Block 1, Ball 2 and 2 more moved 30 px right"]
    assert texts(edits.remove(BASE, ["ball-2"]).design) == ["Ball 2 and Pin 1 removed"]
    assert texts(edits.add(BASE, "block", [(500, 400)], 2).design) == ["Wheel 1, Cart and 3 more added"]


def test_a_sheave_comes_and_goes_with_its_place_on_a_rope():
    (change,) = changes(BASE, edits.remove(BASE, ["sheave-1"]).design)
    assert (change.text, change.differences[1].after) == ("Sheave 1 removed", ["sheave-2"])
    added = BASE.with_things(Sheave(id="sheave-3", x=500, y=50))
    assert texts(added.with_values({"rope-1.over": ["sheave-1", "sheave-3", "sheave-2"]})) == ["Sheave 3 added"]


@pytest.mark.parametrize("name", [name for name, it in VARIABLES.items() if it.unit in ("px", "°") or not it.target])
def test_setting_a_variable_is_one_fair_change_that_lists_every_value(name):
    variable = VARIABLES[name]
    step = -7 if variable.field in ("y", "angle") else 3
    other = variable.set_in(BASE, variable.value + step).design
    (change,) = changes(BASE, other)
    before, after = values_of(BASE), values_of(other)
    listed = [(it.target, it.field) for it in change.differences if it.target != "design"]
    assert sorted(listed) == sorted(key for key in before if before[key] != after[key])
    assert other_changes(BASE, other, name) == ()


def test_what_is_on_a_wheel_follows_when_the_car_is_turned():
    design = BASE.with_values({"push-1.on": "ball-2", "push-1.y": 560})
    assert texts(edits.set_exactly(design, "block-1", {"block-1.angle": 9}).design, design) == [
        "Block 1 angle, 0° → 9°"
    ]


def test_an_end_that_follows_by_a_hair_does_not_move_the_whole_coil():
    assert texts(edits.move(BASE, ["ball-4"], 0, 0.05).design) == ["Ball 4 moved 0.05 px down"]


def test_a_second_change_does_not_hide_among_what_followed():
    other = edits.set_exactly(BASE, "gear-1", {"gear-1.radius": 60}).design
    assert len(texts(other.with_values({"gear-2.y": 140}))) == 2
    other = edits.move(BASE, ["block-3"], 0, 20).design
    assert len(texts(other.with_values({"rope-1.x2": 705}))) == 2


def test_an_answer_may_tie_a_rope_to_a_new_part_in_place_of_an_old_one():
    added = edits.add(BASE, "block", [(650, 400)]).design
    design = edits.remove(added.with_values({"rope-1.b": "block-4", "air": 0, "ramp-1.bounce": 0}), ["block-3"]).design
    assert answered(BASE, answer_of(BASE, design)) == design
