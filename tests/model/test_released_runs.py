"""The engine against the results of model version 1, as its release recorded them."""

import json
from pathlib import Path

import numpy as np
import pytest

from model import buildfile
from model.run import STEPS_PER_SECOND
from model.simulate import simulate

PINNED = json.loads((Path(__file__).parents[1] / "fixtures/released/runs-model-1.json").read_text(encoding="utf-8"))
ROUNDING = 1e-4
"""Places and speeds are stored to four decimals, and times to six."""


@pytest.mark.parametrize("pinned", PINNED["runs"], ids=lambda pinned: pinned["name"])
def test_a_build_runs_as_it_did_in_the_release(pinned):
    run = simulate(buildfile.loads(json.dumps(pinned["build"])), seconds=pinned["seconds"])
    ending = {name: getattr(run, name) for name in ("outcome", "duration", "goal_time", "fallen")}
    assert ending == pytest.approx({name: pinned[name] for name in ending}, abs=1e-6)
    events = [[getattr(event, name) for name in PINNED["event_columns"]] for event in run.events]
    assert events == [pytest.approx(event, abs=ROUNDING) for event in pinned["events"]]
    sampled = np.rint(run.t * STEPS_PER_SECOND) % (PINNED["ball_every"] * STEPS_PER_SECOND) == 0
    assert np.column_stack([run.x, run.y])[sampled] == pytest.approx(np.array(pinned["ball"]), abs=ROUNDING)
