import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.designs import buildfile
from model.errors import Refusal
from model.fields import Choice
from model.language.reader import ENGLISH
from model.parts import PART_TYPES
from model.typed_numbers import parse_number
from tests.model.random_scenes import random_scene

STORED = """{
  "format": "chain-build", "version": 2, "savedAt": "2026-12-31T09:00:00Z",
  "design": {
    "name": "Zoë's 球", "gravity": 400, "ball": {"x": 120, "y": 60},
    "parts": [
      {"id": "ramp-1", "type": "ramp", "x": 230, "y": 180, "length": 300},
      {"type": "ramp", "x": 500, "y": 300},
      {"type": "domino", "x": 500, "y": 580},
      {"type": "wheel", "x": 700, "y": 200},
      {"type": "pendulum", "x": 300, "y": 200},
      {"id": "ramp-2", "type": "goal", "x": 700, "y": 530}
    ]
  }
}"""


def with_parts(*parts):
    return json.dumps({"parts": parts})


def test_a_stored_file_opens_with_the_documented_defaults_and_made_up_ids():
    surface = dict.fromkeys(("friction", "static_friction", "bounce"))
    data = buildfile.to_data(buildfile.loads(STORED))
    assert {(it.pop("label"), it.pop("colour")) for it in (data["ball"], *data["parts"])} == {(None, None)}
    assert data == {
        "name": "Zoë's 球",
        "gravity": 400,
        "air": 0,
        "seconds": 30,
        "through_goal": False,
        "ball": {"x": 120, "y": 60, "radius": 14, "speed": 0, "direction": 0, "bounce": 0.35, "friction": 0.03}
        | {
            "mass": 1,
            "rolling": "none",
            "rolling_friction": 0.01,
            "spin": 0,
            "static_friction": None,
            "waits_for": None,
        },
        "parts": [
            {"id": "ramp-1", "type": "ramp", "x": 230, "y": 180, "length": 300, "angle": 15} | surface,
            {"id": "ramp-3", "type": "ramp", "x": 500, "y": 300, "length": 200, "angle": 15} | surface,
            {"id": "domino-1", "type": "domino", "x": 500, "y": 580, "width": 12, "height": 70, "lean": 0}
            | {"waits_for": None},
            {"id": "wheel-1", "type": "wheel", "x": 700, "y": 200, "radius": 55, "speed": 5, "grip": 0.8}
            | {"mode": "roller", "phase": 0, "waits_for": None},
            {"id": "pendulum-1", "type": "pendulum", "x": 300, "y": 200, "length": 200, "angle": 45, "mass": 2}
            | {"radius": 20, "damping": 0.05, "bounce": 1, "waits_for": None},
            {"id": "ramp-2", "type": "goal", "x": 700, "y": 530, "width": 80, "height": 80, "wants": None},
        ],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_by_notepad_opens_as_any_other(encoding):
    assert buildfile.loads(STORED.replace("\n", "\r\n").encode(encoding)) == buildfile.loads(STORED)


@pytest.mark.parametrize("respell", [str.upper, str.title, " {} ".format, "{}\u00a0\t".format])
def test_types_and_choices_are_read_in_any_case_and_with_stray_spaces(respell):
    for seed in range(12):
        design = random_scene(seed)
        data = buildfile.to_data(design)
        for thing, entry in zip(design.things, [data["ball"], *data["parts"]], strict=True):
            choices = [name for name, field in thing.fields().items() if isinstance(field, Choice)]
            entry.update({name: respell(entry[name]) for name in ("type", *choices) if name in entry})
        assert data != buildfile.to_data(design) and buildfile.loads(json.dumps(data)) == design


def test_a_bare_design_opens():
    assert buildfile.loads(json.dumps(json.loads(STORED)["design"])) == buildfile.loads(STORED)


@given(st.floats(0, 2000), st.floats(-90, 90), st.floats(allow_nan=False, allow_infinity=False))
def test_saving_and_opening_keeps_every_bit(gravity, angle, phase):
    design = buildfile.loads(STORED).with_values({"gravity": gravity, "ramp-1.angle": angle, "wheel-1.phase": phase})
    assert buildfile.loads(buildfile.dumps(design, saved_at=datetime.now(UTC)).encode()) == design


RAMP = {"type": "ramp", "x": 300, "y": 300}
BLOCK, SHEAVE = {"type": "block", "x": 300, "y": 300}, {"type": "sheave", "x": 300, "y": 50}
PIN, ROPE = {"type": "pin", "x": 300, "y": 300}, {"type": "rope", "x": 300, "y": 300, "a": "block-1"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (with_parts(RAMP | {"lenght": 300}), ["Ramp 1", '"lenght"', 'Did you mean "length"']),
        (with_parts(RAMP | {"angle": 91}), ["Ramp 1", "angle", "91", "-90 to 90"]),
        (with_parts(RAMP | {"angle": float("nan")}), ["Ramp 1", "angle", "NaN"]),
        (with_parts(RAMP | {"angle": "15"}), ["angle", '"15"', "a number"]),
        (with_parts(RAMP | {"angle": True}), ["angle", "true"]),
        (with_parts(RAMP | {"angle": 10**400}), ["angle", "-90 to 90"]),
        (with_parts(RAMP | {"x": 50}), ["Ramp 1", "x is 50", "left wall"]),
        (with_parts(RAMP | {"id": "floor"}), ['"floor"', "taken"]),
        (with_parts(RAMP | {"id": 7}), ["id is 7", "text"]),
        (with_parts(RAMP | {"id": "a"}, RAMP | {"id": "a"}), ['"a"', "twice"]),
        (with_parts({"type": "ramp", "x": 300}), ["Ramp 1", "y is missing"]),
        (with_parts({"type": "rocket", "x": 1, "y": 1}), ["Part 1", '"rocket"', "ramp, curve, domino"]),
        (
            with_parts({"type": "wheel", "x": 300, "y": 300, "mode": "cog"}),
            ["Wheel 1", '"cog"', '"roller", "paddle"'],
        ),
        (with_parts({"type": "pendulum", "x": 300, "y": 400, "angle": 90}), ["Pendulum 1", "bottom of its swing"]),
        (with_parts(*[{"type": "domino", "x": x, "y": 580} for x in (300, 311)]), ["Domino 2", "inside Domino 1"]),
        (with_parts(*[RAMP] * 201), ["201", "200"]),
        (json.dumps({"name": "x" * 81}), ["name", "80 characters"]),
        ('{"name": "\\ud800"}', ["name", "text"]),
        ('{"gravity": 1, "gravity": 2}', ['"gravity"', "twice"]),
        ('{"gravity": 1,}', ["not valid JSON", "line 1"]),
        (STORED.replace('"version": 2', '"version": 5'), ["version is 5", "newer"]),
        (
            with_parts({"type": "block", "x": 99, "y": 99, "waits_for": "gate-1"}),
            ["Block 1", '"gate-1"', "id of a gate"],
        ),
        (with_parts({"type": "goal", "x": 99, "y": 99, "wants": "goal-1"}), ["Goal 1", "wants", "a ball or block"]),
        (with_parts({"type": "ball", "id": "ball", "x": 99, "y": 99}), ["id", "taken"]),
        ('{"ball": null, "parts": [{"type": "goal", "x": 99, "y": 99, "wants": "ball"}]}', ["Goal 1", "wants"]),
        (with_parts(RAMP | {"friction": 2}), ["Ramp 1", "friction is 2", "0 to 1, or null"]),
        (with_parts(BLOCK | {"friction": None}), ["Block 1", "friction is null", "0 to 1."]),
        (with_parts(RAMP, PIN | {"a": "ramp-1"}), ["Pin 1", 'a is "ramp-1"', "ball, block, lever or gear"]),
        (with_parts(PIN), ["Pin 1", "b is null", "two different things"]),
        (with_parts(PIN | {"type": "push"}), ["Push 1", "on is null", "pendulum or domino."]),
        (with_parts(BLOCK, SHEAVE, ROPE | {"over": "sheave-1"}), ["Rope 1", 'over is "sheave-1"', "a list"]),
        (with_parts(BLOCK, SHEAVE, ROPE | {"over": ["sheave-1", "sheave-2"]}), ["Rope 1", 'over has "sheave-2"']),
        (
            with_parts(BLOCK, SHEAVE, ROPE | {"over": ["sheave-1", None]}),
            ["Rope 1", "over is a list", "ids of sheaves"],
        ),
        (with_parts(BLOCK, SHEAVE, ROPE | {"over": ["sheave-1"] * 2}), ["Rope 1", "from each end or sheave"]),
        ('{"air": 21}', ["air is 21", "0 to 20 kg/m³"]),
        ('{"seconds": 0}', ["seconds is 0", "above 0 and up to 120"]),
        ('{"through_goal": 1}', ["through_goal is 1", "true or false"]),
        (STORED.replace("chain-build", "other"), ['"other"', '"chain-build"']),
        ('{"name": "Zoë"}'.encode("cp1252"), ["UTF-8"]),
        (with_parts(RAMP, 5), ["Part 2 is 5", "object"]),
        (with_parts({"id": "a", "x": 1, "y": 1}), ['Part "a": type is missing', "ramp, curve, domino"]),
        (with_parts({"type": "ramp", "X": 300, "y": 300}), ["Ramp 1", 'Did you mean "x"']),
        pytest.param(json.dumps(dict.fromkeys(range(10_001))), ["10001 fields"], id="wide"),
        ("[]", ["a list", "object"]),
        pytest.param("[" * 200_000, ["nested"], id="nested"),
        pytest.param("{}" + " " * 1_000_001, ["1 MB"], id="large"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(content, words):
    with pytest.raises(Refusal) as refusal:
        buildfile.loads(content)
    assert all(word in str(refusal.value) for word in words), refusal.value


def test_a_new_kind_of_part_is_read_by_its_declared_fields():
    script = """
from model.parts import PART_TYPES, Ramp
from model.parts.part import quantity

class Belt(Ramp):
    kind, noun = "belt", "Belt"
    pull = quantity(1, 0, 9, "px/s", "Pull", "")

PART_TYPES["belt"] = Belt
from model.designs.buildfile import from_data
for pull in (9, 10):
    print(from_data({"parts": [{"type": "belt", "x": 300, "y": 300, "pull": pull}]}).find("belt-1").pull)
"""
    done = run_python(script)
    assert done.stdout == "9.0\n" and "Belt 1: pull is 10; it must be a number from 0 to 9 px/s." in done.stderr


def test_what_every_command_imports_leaves_pydantic_unloaded():
    imports = "import sys, model.designs.buildfile, model.carts, learning.traces.packing"
    assert run_python(f"{imports}; print('pydantic.fields' in sys.modules)").stdout == "False\n"


def run_python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parents[3])


def test_dominoes_may_touch_and_stand_on_each_other():
    tiles = [{"type": "domino", "x": x, "y": y} for x, y in ((300, 580), (312, 580), (300, 510))]
    assert len(buildfile.loads(with_parts(*tiles)).parts) == 3


KEYS = st.sampled_from(["design", "ball", "parts", "type", "id", "x", "y", "name", "version", "mode", "self", "angle"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from([*PART_TYPES, ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(ANY_JSON | st.dictionaries(KEYS, ANY_JSON, max_size=2).map(lambda odd: {"parts": [RAMP | odd]}))
def test_any_json_is_either_refused_plainly_or_a_design_that_saves(data):
    try:
        design = buildfile.loads(json.dumps(data))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert buildfile.loads(buildfile.dumps(design)) == design


@pytest.mark.parametrize(
    ("typed", "number"),
    [("0,5", 0.5), (" −12,25 ", -12.25), ("0,675", 0.675), ("1.500", 1.5), ("１２", 12), ("1e2", 100)],
)
def test_numbers_are_read_as_people_type_them(typed, number):
    assert parse_number(typed, ENGLISH) == number


@pytest.mark.parametrize("typed", ["1,500", "1.500,5", "", "nan", "1_0", "12 px"])
def test_a_number_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        parse_number(typed, ENGLISH)


@pytest.mark.parametrize("degrees", [1e16, -1e300, 725, -360])
def test_an_angle_is_brought_into_one_turn(degrees):
    (wheel,) = buildfile.loads(with_parts({"type": "wheel", "x": 500, "y": 300, "phase": degrees})).parts
    assert abs(wheel.phase) < 360
    assert (int(degrees) - int(wheel.phase)) % 360 == 0


def test_every_kind_of_part_and_the_ending_come_back_from_a_file():
    for seed in range(40):
        design = random_scene(seed, own_ball=seed % 2).replace(seconds=seed + 0.5, through_goal=seed % 3 == 0)
        assert buildfile.loads(buildfile.dumps(design)) == design
