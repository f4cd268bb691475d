import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import presets
from dashboard.traces.feature import Traces
from dashboard.traces.view import suggested_label
from dashboard.visit.cores import Cores, Person
from dashboard.visit.errands import Errands
from learning.exports.evidence import run_data
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL
from model import buildfile
from model.errors import Refusal
from model.simulate import simulate
from tests.learning.scenes import glide, trace


@pytest.fixture
def feature():
    told = []
    return Traces(SimpleNamespace(send=told.append, told=told, errands=Errands(Cores(), Person())))


@pytest.mark.parametrize("name", presets.NAMES)
async def test_a_kept_run_is_the_one_that_was_played(feature, name):
    design = presets.load(name)
    played = simulate(design, seconds=10, through_goal=True, rate=240).thinned(60)
    answer = await feature.record(buildfile.dumps(played.design), "A guess", name)
    (kept,) = tracefile.loads(answer["file"])
    assert (kept.label, kept.prediction, kept.run.events) == (design.name, "A guess", played.events)
    assert run_data(kept) == run_data(replace(kept, run=played))


async def test_lent_traces_are_compared_in_the_chosen_order_under_their_latest_labels(feature):
    feature.lend([trace(glide(), "Ada"), trace(glide(speed=50), "Bo")])
    feature.lend([trace(glide(), "Pupil 1"), trace(glide(speed=50), "Pupil 2")])
    assert [entry["label"] for entry in feature.visitor.told[-1]["data"]] == ["Pupil 1", "Pupil 2"]
    assert (await feature.compare([1, 0]))[1]["contrast"]["changes"] == ["Ball launch speed, 50 px/s → 100 px/s"]
    exported = json.loads((await feature.export([0, 1]))["content"])
    assert [entry["label"] for entry in exported["traces"]] == ["Pupil 1", "Pupil 2"]


@pytest.mark.parametrize("chosen", [[], [1], [-1], [True], ["0"], [[0]], "", "{}"])
async def test_a_wrong_choice_is_refused(feature, chosen):
    feature.lend([trace(glide())])
    with pytest.raises(Refusal):
        await feature.compare(chosen)


def test_a_suggested_label_always_fits():
    design = presets.load("marble-delivery").with_values({"name": "n" * 80, "gravity": 1, "ball.speed": 1})
    label = suggested_label(design, "marble-delivery")
    assert len(label) == LONGEST_LABEL and label.endswith(", 2 changes")
