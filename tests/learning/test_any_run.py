"""Whatever a pupil builds can be explained, stored, compared and reported."""

import re

import pytest

from learning import tracefile
from learning.comparison import contrast
from learning.experiments import EXPERIMENTS
from learning.guidance import guide
from learning.report import lab_report
from tests.learning.scenes import trace
from tests.model.scenes import random_row, random_scene


@pytest.mark.parametrize("seed", range(40))
def test_any_two_runs(seed):
    first, second = trace(random_scene(seed), seconds=8), trace(random_row(seed), seconds=8)
    for kept, back in zip((first, second), tracefile.loads(tracefile.dumps([first, second])), strict=True):
        assert guide(back.run) == guide(kept.run)
        assert all(0 <= sentence.t <= kept.run.duration for sentence in guide(kept.run).sentences)
        same = contrast(kept.run, back.run)
        assert (same.changes, same.diverges_at) == ([], None)
        assert not any(experiment.met_by(kept.run) for experiment in EXPERIMENTS.values()) or (
            kept.run.goal_time is not None
        )
    assert contrast(first.run, second.run).diverges_at == contrast(second.run, first.run).diverges_at
    assert not re.search(r"\bnan\b|\binf\b|None|−0(\.0+)? ", lab_report([first, second]))
