"""The model gives the results that were pinned for it, and keeps what it should of those of earlier versions.

If a change is meant, raise MODEL_VERSION, tell users in the changelog, and test what is kept of this version as is done
here for the others. `python -m tests.model.test_released_runs` pins the same builds for the new version.
"""

import json
import math

import numpy as np
import pytest

from model.designs import buildfile
from model.runs.measures import measured
from model.runs.run import MODEL_VERSION, STEPS_PER_SECOND
from model.simulate import simulate
from tests.released import FOLDER, assert_holds, stored

PINNED = stored("runs-model-1.json")
SECOND = stored("runs-model-2.json")
PRESENT = stored("runs-model-3.json")
BETWEEN_COMPUTERS = 1e-3
"""Some fuse a product and a sum, and so round otherwise. Each build stops before chaos has magnified that so far."""
ROUNDING = 1e-4
"""Places and speeds are stored to four decimals, and times to six."""
END_OF_A_RAMP = 2
"""px. Version 1 held a ball to a ramp for all of the step in which it left the end, and later bounces magnify that."""


def result_of(build):
    run = simulate(buildfile.loads(json.dumps(build)))
    moving = [part for part in run.design.things if part.body().mass]
    samples = len(run.t) // 2, -1
    return {
        "outcome": run.outcome,
        "duration": run.duration,
        "events": [list(event) for event in run.events],
        "episodes": [list(episode) for episode in run.episodes],
        "chain": [list(link) for link in run.chain],
        "measures": measured(run),
        "poses": {part.id: [list(run.pose(part, sample)[:4]) for sample in samples] for part in moving},
    }


def pin(builds):
    """It never writes over a file."""
    runs = [{"name": name, "build": build, "result": _rounded(result_of(build))} for name, build in builds.items()]
    lines = ",\n".join(json.dumps(run, separators=(",", ":")) for run in runs)
    with (FOLDER / f"runs-model-{MODEL_VERSION}.json").open("x", encoding="utf-8") as file:
        file.write(f'{{"model_version":"{MODEL_VERSION}","runs":[\n{lines}\n]}}\n')


def _rounded(result):
    return json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 5))


@pytest.mark.parametrize("pinned", PRESENT["runs"], ids=lambda pinned: pinned["name"])
def test_a_run_is_as_it_was_pinned(pinned):
    assert PRESENT["model_version"] == MODEL_VERSION
    assert_holds(result_of(pinned["build"]), pinned["result"], within=BETWEEN_COMPUTERS)


@pytest.mark.parametrize("pinned", SECOND["runs"], ids=lambda pinned: pinned["name"])
def test_a_build_of_version_2_moves_as_it_did(pinned):
    """Links have changed. A pulley's cord is now a rope, so such a run is the same until a bucket is jerked."""
    run = simulate(buildfile.loads(json.dumps(pinned["build"])), rate=240)
    jerks = [(it[1:] < 0) | (np.abs(np.diff(run.travel_speeds[name])) > 20) for name, it in run.extensions.items()]
    if jerked := [run.t[it.argmax()] for it in jerks if it.any()]:
        before = [event for event in pinned["result"]["events"] if event[0] < min(jerked) - 0.01]
        assert_holds([list(event) for event in run.events[: len(before)]], before, within=BETWEEN_COMPUTERS)
        assert run.outcome == pinned["result"]["outcome"]
        return
    was = {name: it for name, it in pinned["result"].items() if name != "chain"}
    was["measures"] = {name: it for name, it in was["measures"].items() if name != "steps"}
    assert_holds(result_of(pinned["build"]), was, within=BETWEEN_COMPUTERS)


def of_group(*groups):
    chosen = [pinned for pinned in PINNED["runs"] if pinned["group"] in groups]
    return pytest.mark.parametrize("pinned", chosen, ids=lambda pinned: pinned["name"])


def run_again(pinned):
    """The run, and how far the ball is from where it was at each stored time."""
    run = simulate(buildfile.loads(json.dumps(pinned["build"])), seconds=pinned["seconds"])
    sampled = np.rint(run.t * STEPS_PER_SECOND) % (PINNED["ball_every"] * STEPS_PER_SECOND) == 0
    places = zip(run.t[sampled], run.ball.x[sampled], run.ball.y[sampled], pinned["ball"], strict=False)
    return run, {t: math.dist((x, y), was) for t, x, y, was in places}


@of_group("starter")
def test_a_released_starter_with_its_change_or_its_answer_ends_as_it_did(pinned):
    run, strays = run_again(pinned)
    assert (run.outcome, run.fallen) == (pinned["outcome"], pinned["fallen"])
    assert run.goal_time == pytest.approx(pinned["goal_time"], abs=0.005)
    for kind in ("contact", "fallen", "goal"):
        own = [event.target for event in run.events if event.kind == kind and event.by in ("ball", None)]
        assert own == [event[2] for event in pinned["events"] if event[1] == kind]
    assert max(strays.values()) < END_OF_A_RAMP


@of_group("ramps")
def test_a_ball_among_ramps_takes_the_path_that_it_took(pinned):
    run, strays = run_again(pinned)
    assert (run.outcome, run.goal_time) == (pinned["outcome"], pytest.approx(pinned["goal_time"], abs=0.03))
    assert max(strays.values()) < END_OF_A_RAMP


@of_group("mixed", "row")
def test_the_ball_of_any_build_flies_as_it_did_until_something_is_touched(pinned):
    run, strays = run_again(pinned)
    first_touch = min([run.duration, *(event.t for event in run.events), *(event[0] for event in pinned["events"])])
    assert max(stray for t, stray in strays.items() if t <= first_touch) < 2 * ROUNDING


if __name__ == "__main__":
    pin({pinned["name"]: pinned["build"] for pinned in PRESENT["runs"]})
