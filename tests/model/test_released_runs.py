"""What model version 2 keeps of the results of version 1, as its release recorded them."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

from model import buildfile
from model.run import STEPS_PER_SECOND
from model.simulate import simulate

PINNED = json.loads((Path(__file__).parents[1] / "fixtures/released/runs-model-1.json").read_text(encoding="utf-8"))
ROUNDING = 1e-4
"""Places and speeds are stored to four decimals, and times to six."""
END_OF_A_RAMP = 2
"""px. Version 1 held a ball to a ramp for all of the step in which it left the end, and later bounces magnify that."""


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
