import json
import pickle

import pytest

from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language.reader import Reader, facts_of, from_facts
from model.parts import PART_TYPES, Lever, Ramp
from model.units import METRES
from model.what_if.sweep import Sweep, SweepAxis

IN_METRES, GERMAN, SPANISH = Reader(units=METRES), Reader("de", ",", METRES), Reader("es", ",", METRES)


def refused(make, *arguments, **values):
    with pytest.raises(Refusal) as refusal:
        make(*arguments, **values)
    return str(refusal.value)


def test_a_wrong_value_and_its_range_are_in_the_same_units():
    problem = Sweep(Design(), [SweepAxis("gravity", 3000, 3000, 1)]).cells()[0].problem
    assert problem == "Design: gravity is 3000 px/s²; it must be a number from 0 to 2500 px/s²."
    assert IN_METRES.say(problem) == "Design: gravity is 30 m/s²; it must be a number from 0 to 25 m/s²."
    assert GERMAN.say(problem) == "Aufbau: Fallbeschleunigung ist 30 m/s²; erlaubt ist eine Zahl von 0 bis 25 m/s²."


def test_a_part_off_the_board_is_refused_in_the_readers_units():
    assert IN_METRES.say(refused(Design, parts=[Ramp(id="ramp-1", x=950, angle=0)])) == (
        "Ramp 1: x is 9.5 m, so it reaches 0.5 m past the right wall. "
        "All of it must lie within x 0 to 10 m and y 0 to 5.8 m."
    )


def test_a_limit_names_the_field_as_the_page_does():
    assert SPANISH.say(refused(Lever, id="lever-2", angle=40.5)).startswith("Palanca 2: ángulo es 40,5°; debe estar")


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
