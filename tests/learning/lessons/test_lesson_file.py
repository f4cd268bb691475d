import copy
import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.cli.main import main
from learning.lessons import judging, lessonfile
from learning.lessons.prose import prose
from learning.lessons.search import Search
from model.designs import buildfile
from model.errors import Refusal

DROP = {
    "gravity": 371,
    "ball": {"x": 500, "y": 100, "bounce": 0},
    "parts": [
        {"type": "gate", "x": 500, "y": 300, "angle": 0},
        {"type": "goal", "x": 500, "y": 540},
        {"type": "ramp", "x": 150, "y": 300},
    ],
}
"""The ball's centre falls 200 px to the gate."""
STEP = {
    "title": "Drop it",
    "design": DROP,
    "may_change": ["ball.y", "ramp-1", "ramp-2.angle"],
    "kit": {"ramp": 1},
    "hidden": ["gravity"],
    "questions": [{"ask": "What is g?", "when": "after", "kind": "number", "answer": 3.7, "within": 0.2}],
    "rules": [
        {"measure": "gate-1.time", "at_most": 1},
        {"touches": "gate-1"},
        {"avoids": "floor"},
        {"most_changes": 1},
    ],
}
LESSON = {"format": "chain-lesson", "version": 1, "title": "A lesson", "units": "metres", "steps": [STEP]}


def lesson_with(**changes):
    return json.dumps(LESSON | {"steps": [{"design": {}}, STEP | changes]})


def step_with(**changes):
    return lessonfile.loads(lesson_with(**changes)).steps[1]


def judged(step, **values):
    return judging.verdicts(step, judging.as_pupils(step, step.design.with_values(values)))


def test_only_a_title_and_a_design_are_needed_in_any_encoding():
    text = json.dumps({"title": "Été", "steps": [{"design": {}}, {"carts": {"mass_a": 1}}]}, ensure_ascii=False)
    (lesson,) = {lessonfile.dumps(lessonfile.loads(text.encode(it))) for it in ("utf-8", "utf-8-sig", "utf-16")}
    assert json.loads(lesson)["title"] == "Été"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mayChange": []}, 'Step 2: there is no field "mayChange"'),
        ({"title": 5}, "Step 2.*title"),
        ({"carts": {}}, "Step 2.*either a design or carts"),
        ({"design": DROP | {"gravity": -1}}, "Step 2: Design: gravity"),
        ({"design": "no-such-starter"}, "Step 2: Design is"),
        ({"may_change": ["ramp-7"]}, 'Step 2: may_change: There is no part "ramp-7"'),
        ({"may_change": ["ball.colour"]}, 'Step 2: may_change: Ball: there is no field "colour"'),
        ({"may_change": ["gravity"]}, "Step 2: hidden.*also in may_change"),
        ({"kit": {"rocket": 1}}, 'Step 2: kit: there is no field "rocket"'),
        ({"kit": {"ramp": 1.5}}, "Step 2: kit: ramp is 1.5"),
        ({"hidden": ["ramp-1.length"]}, "Step 2: hidden.*can be seen"),
        ({"rules": [{}]}, "Step 2: Rule 1: It needs one of"),
        ({"rules": [{"measure": "__import__('os')"}]}, "Step 2: Rule 1: measure is"),
        ({"rules": [{"measure": "goal_time", "at_most": "7"}]}, "Step 2: Rule 1: at_most"),
        ({"rules": [{"measure": "fallen", "at_least": 2, "at_most": 1}]}, "Step 2: Rule 1: at_least is more"),
        ({"rules": [{"touches": "wheel-1"}]}, 'Step 2: Rule 1: touches is "wheel-1"'),
        ({"rules": [{"touches": "floor", "avoids": "floor"}]}, "Step 2: Rule 1: avoids does not go with touches"),
        ({"rules": [{"avoids": "floor", "by": "ramp-1"}]}, "Step 2: Rule 1: by is"),
        ({"rules": [{"value": "gravity", "at_most": 400}]}, "Step 2: Rule 1.*give it away"),
        ({"questions": [{"ask": "?", "when": "during"}]}, "Step 2: Question 1: when"),
        ({"questions": [{"ask": "?", "kind": "choice", "choices": ["a"]}]}, "Step 2: Question 1: choices"),
        ({"questions": [{"ask": "?", "kind": "number", "answer": "x"}]}, "Step 2: Question 1: answer"),
        ({"questions": [{"ask": "?", "kind": "number", "answer": math.nan}]}, "Step 2: Question 1: answer"),
        ({"answer": {"values": {"ramp-5.x": 1}}}, "Step 2: answer"),
    ],
)
def test_a_wrong_file_is_refused_naming_the_step_and_the_field(changes, message):
    with pytest.raises(Refusal, match=message):
        lessonfile.loads(lesson_with(**changes))


def test_other_files_are_named_for_what_they_are():
    with pytest.raises(Refusal, match="This is a build file"):
        lessonfile.loads(buildfile.dumps(step_with().design))
    with pytest.raises(Refusal, match="This is a lesson"):
        buildfile.loads(lesson_with())
    with pytest.raises(Refusal, match="newer chainlab"):
        lessonfile.loads(json.dumps(LESSON | {"version": 3}))


def places_in(data, path=()):
    entries = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path] * bool(path) + [
        found for key, it in entries if key != "design" for found in places_in(it, (*path, key))
    ]


RICH = copy.deepcopy(LESSON) | {"ages": [9, 12]}
RICH["steps"][0] |= {"answer": {"values": {"ball.y": 200}, "added": [{"type": "ramp", "x": 800, "y": 99}]}}
RICH["steps"][0] |= {"table": {"changes": "ball.y", "measures": "goal_time"}}


@settings(max_examples=300)
@given(
    st.sampled_from(places_in(RICH)),
    st.sampled_from([None, True, -1, 1e308, "", "ball", "a.b.c", [], [[]], {}, {"a": 1}]),
)
def test_any_damage_is_refused_or_gives_a_lesson_that_can_be_judged(place, value):
    data = holder = copy.deepcopy(RICH)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    try:
        (step,) = lessonfile.loads(json.dumps(data)).steps
    except Refusal as refusal:
        assert len(str(refusal)) < 500
    else:
        assert all(verdict.text for verdict in judged(step))


@given(st.floats(80, 200) | st.sampled_from([114.49, 114.5, 114.51]))
def test_a_verdict_is_exact_and_its_reason_agrees_with_it(y):
    verdict = judged(step_with(), **{"ball.y": y})[0]
    time, said = math.sqrt(2 * (300 - y) / 371), float(re.search(r"[\d.]+(?= s)", verdict.reason)[0])
    assert said == pytest.approx(time, abs=0.006)
    assert verdict.holds == (said <= 1) and (verdict.holds == (time <= 1) or abs(time - 1) < 1e-5)


def test_a_hidden_value_counts_as_true_or_as_its_stand_in_and_no_reason_gives_it_away():
    step = step_with()
    for gravity, is_met in ((371, True), (500, True), (2000, False)):
        found = judged(step, **{"gravity": gravity, "ball.y": 150})
        assert all(it.holds for it in found) == is_met and "371" not in str(found)
        assert found[0].reason == "It was 0.9 s."


def test_a_short_time_limit_does_not_avoid_the_floor_and_a_missing_measure_fails():
    step = step_with(design=DROP | {"parts": []}, may_change=[], rules=[{"avoids": "floor"}, {"measure": "goal_time"}])
    assert [it.holds for it in judged(step, seconds=0.1)] == [False, False, True, True]


def test_the_search_finds_the_share_that_the_closed_form_gives():
    """The gate is reached within 1 s from up to 185.5 px above it, and Y can be from 14 to 566."""
    tries = Search(step_with(may_change=["ball.y"], kit={})).tries(range(800))
    assert sum(bool(it.answer) for it in tries) / sum(it.allowed for it in tries) == pytest.approx(
        185.5 / 552, abs=0.05
    )


@given(st.lists(st.sampled_from([*'*$_`[]()<>&"\n!#\\', "img src=x", "javascript:", "a", " ", "- ", "http://b.c"])))
def test_text_never_becomes_markup_that_runs_or_leads_anywhere(pieces):
    tags = re.findall(r"<[^>]*>", prose("".join(pieces)))
    assert all(re.fullmatch(r'</?(p|em|strong|br|ul|ol|li|tex-maths)( tex="[^"]*")?( /)?>', tag) for tag in tags)


def test_the_commands_list_print_and_check(tmp_path, capsys):
    def chainlab(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr().out

    assert len(chainlab("lessons").splitlines()) >= 12
    (tmp_path / "lesson").write_text(chainlab("lessons", "marble-delivery"), encoding="utf-8")
    found = json.loads(chainlab("check", tmp_path / "lesson", "marble-delivery", "--json"))
    assert not found["met"] and [it["holds"] for it in found["rules"]] == [False, True, True]
    (tmp_path / "lesson").write_text(lesson_with())
    (tmp_path / "build").write_text(buildfile.dumps(step_with().design.with_values({"ball.y": 150})))
    assert chainlab("check", tmp_path / "lesson", tmp_path / "build", "--step", 2).startswith("The challenge is met.")
    with pytest.raises(SystemExit, match="2"):
        chainlab("check", tmp_path / "lesson", tmp_path / "build", "--step", 3)
