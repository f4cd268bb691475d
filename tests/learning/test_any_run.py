"""Whatever a pupil builds can be explained, stored, compared and reported."""

import json
import re

import pytest

from learning.comparing.comparison import contrast
from learning.exports.evidence import run_data
from learning.guidance import guide
from learning.reports.report import lab_report
from learning.traces import tracefile
from tests.learning.scenes import trace
from tests.model.random_scenes import random_row, random_scene


@pytest.mark.parametrize("seed", range(40))
def test_any_two_runs(seed):
    first, second = (
        trace(random_scene(seed, own_ball=seed % 3), seconds=8),
        trace(random_row(seed) if seed % 2 else random_scene(-seed - 1), seconds=8),
    )
    for kept, back in zip((first, second), tracefile.loads(tracefile.dumps([first, second])), strict=True):
        assert guide(back.run) == guide(kept.run)
        assert all(0 <= sentence.t <= kept.run.duration for sentence in guide(kept.run).sentences)
        assert json.dumps(run_data(back), allow_nan=False) == json.dumps(run_data(kept))
        same = contrast(kept.run, back.run)
        assert (same.changes, same.diverges_at) == ([], None)
    assert contrast(first.run, second.run).diverges_at == contrast(second.run, first.run).diverges_at
    assert not re.search(r"\bnan\b|\binf\b|None|−0(\.0+)? ", lab_report([first, second]))
