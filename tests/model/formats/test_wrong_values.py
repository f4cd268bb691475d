import json
import pickle

import pytest

from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language.reader import Reader, facts_of, from_facts
from model.parts import PART_TYPES, Lever, Ramp, Spring
from model.units import METRES
from model.what_if.sweep import Sweep, SweepAxis

IN_METRES, GERMAN, SPANISH = Reader(units=METRES), Reader("de", ",", METRES), Reader("es", ",", METRES)


def refused(make, *arguments, **values):
    with pytest.raises(Refusal) as refusal:
        make(*arguments, **values)
    return str(refusal.value)


def test_a_wrong_value_and_its_range_are_in_the_same_units():
    problem = Sweep(Design(), [SweepAxis("gravity", 3000, 3000, 1)]).cells()[0].problem
    assert problem == "Design: gravity is 3000; it must be a number from 0 to 2500 px/s²."
    assert IN_METRES.say(problem) == "Design: gravity is 30 m/s²; it must be a number from 0 to 25 m/s²."
    assert GERMAN.say(problem) == "Aufbau: Fallbeschleunigung ist 30 m/s²; erlaubt ist eine Zahl von 0 bis 25 m/s²."


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("ramp-1.angle", -100, "Ramp 1: angle is -100; it must be a number from -90 to 90°."),
        ("ball.mass", 0, "Ball: mass is 0; it must be a number from 0.01 to 10 balls."),
        ("lever-1.angle", -40, "Lever 1: angle is -40°; it must be from -30 to 30°."),
        ("ramp-1.x", 10, "Ramp 1: x is 10 px, so it reaches 183.2 px past the left wall."),  # 200 cos 15° − 10
    ],
)
def test_a_sweeps_problem_for_json_and_csv_has_its_numbers_as_a_build_file_does(path, value, problem):
    design = Design(parts=[Ramp(id="ramp-1", x=500, y=200, length=400), Lever(id="lever-1", x=500, y=400)])
    assert Sweep(design, [SweepAxis(path, value, value, 1)]).cells()[0].problem.startswith(problem)


def test_a_part_off_the_board_is_refused_in_the_readers_units():
    assert IN_METRES.say(refused(Design, parts=[Ramp(id="ramp-1", x=950, angle=0)])) == (
        "Ramp 1: x is 9.5 m, so it reaches 0.5 m past the right wall. "
        "All of it must lie within x 0 to 10 m and y 0 to 5.8 m."
    )


def test_a_limit_names_the_field_as_the_page_does():
    assert SPANISH.say(refused(Lever, id="lever-2", angle=40.5)).startswith("Palanca 2: ángulo es 40,5°; debe estar")


def test_a_limit_that_is_worked_out_has_no_endless_digits():
    assert "from 0 to 0.266667 m." in IN_METRES.say(refused(Spring, id="spring-1", length=100 / 3, squeeze=75))


@pytest.mark.parametrize(
    ("values", "found"),
    [
        ({"length": 1234.5}, "Rampe 1: length ist 12,345 m (in der Datei 1234.5); erlaubt ist eine Zahl von 0,2 bis"),
        ({"x": 990}, "Rampe 1: x ist 9,9 m (in der Datei 990), also ragt"),
        ({"angle": -91}, "Rampe 1: angle ist -91°;"),
        ({"length": "2 m"}, 'Rampe 1: length ist "2 m";'),
    ],
)
def test_the_author_of_a_file_is_given_its_own_field_and_number(values, found):
    problem = refused(buildfile.loads, json.dumps({"parts": [{"type": "ramp", "x": 300, "y": 300} | values]}))
    for kept in (problem, pickle.loads(pickle.dumps(problem)), from_facts(json.loads(json.dumps(facts_of(problem))))):
        assert GERMAN.say(kept).startswith(found)


def test_each_kind_of_part_has_its_own_names_in_each_language():
    for reader in (IN_METRES, GERMAN, SPANISH):
        assert len({reader.say(kind.noun) for kind in PART_TYPES.values()}) == len(PART_TYPES)
        assert len({reader.say(kind.counted.format(count=2)) for kind in PART_TYPES.values()}) == len(PART_TYPES)
    assert GERMAN.say(Ramp(id="Ball").label) == 'Rampe "Ball"'
