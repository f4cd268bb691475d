"""Guidance and comparisons, for a reader of German or Spanish who has metres."""

import json
import re

import pytest

from learning.comparing.changes import changes
from learning.comparing.comparison import comparison_tables, contrast, outcome_cells
from learning.exports.scaling import for_reader
from learning.guidance import guide
from learning.words import wording
from model.language.reader import Reader
from model.parts import Ball, Ramp
from model.simulate import simulate
from model.units import METRES
from tests.learning.scenes import trace
from tests.model.random_scenes import random_row, random_scene
from tests.model.scenes import scene

GERMAN, SPANISH = (Reader(language, ",", METRES) for language in ("de", "es"))
DROP = scene(Ball(x=500, y=366))
"""It falls 2 m under 5 m/s², which takes 0.894 s."""


@pytest.mark.parametrize("seed", range(12))
def test_any_run_is_told_whole_in_metres(seed):
    designs = random_scene(seed, own_ball=seed % 3), random_row(seed)
    runs = [simulate(design, seconds=4) for design in designs]
    found = contrast(*runs)
    texts = [found.verdict, found.parting_text, *(change.text for change in found.changes)]
    for run in runs:
        told = guide(run)
        texts += [it.text for it in (*told.sentences, *told.marks)]
        texts += [*outcome_cells(run), *(wording.happening(run, event) for event in run.events[:30])]
        texts += [wording.setting_off(run, link) for link in run.chain]
    for reader in (GERMAN, SPANISH):
        for said in map(reader.say, texts):
            assert not re.search(r"px|\d\.\d|[{}]|None|\b(the|at|of|and|balls?|tiles?|Ramp|Block)\b", said)


@pytest.mark.parametrize(
    ("reader", "said"),
    [(GERMAN, "Die Kugel berührte nach 0,89 s den Boden."), (SPANISH, "La bola tocó el suelo a los 0,89 s.")],
)
def test_the_ball_and_the_floor_stand_rightly_in_a_sentence(reader, said):
    assert said in [reader.say(it.text) for it in guide(simulate(DROP)).sentences]


def test_a_move_is_told_in_metres():
    (move,) = changes(DROP, DROP.with_values({"ball.x": 550, "ball.y": 341}))
    assert move.text == "Ball moved 50 px right and 25 px up"
    assert GERMAN.say(move.text) == "Kugel um 0,5 m nach rechts und 0,25 m nach oben verschoben"


def test_the_table_of_changes_has_an_added_part_in_metres_too():
    other = scene(Ball(x=500, y=366, speed=250), Ramp(id="ramp-1", x=200, y=300, length=150, angle=20))
    *_, table = for_reader(comparison_tables([trace(DROP), trace(other)]), Reader(units=METRES))
    (*_, before, after), (*_, part) = table.rows
    assert (before, after) == (0, 2.5)
    assert json.loads(part).items() >= {"x": 2, "y": 3, "length": 1.5, "angle": 20}.items()
