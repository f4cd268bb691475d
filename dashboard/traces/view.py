"""Traces in the form in which the browser keeps and draws them."""

from collections.abc import Sequence
from dataclasses import replace

import presets
from dashboard.workbench.playback import drawing, playback
from learning.comparing.changes import changes
from learning.comparing.comparison import Contrast, against_first, outcome_cells
from learning.reports import sketch
from learning.traces import tracefile
from learning.traces.paths import followed
from learning.traces.trace import LONGEST_LABEL, Trace
from learning.words import wording
from model import buildfile
from model.design import Design
from model.run import DEFAULT_RATE, STEPS_PER_SECOND

_MOST_DRAWN = 4_000_000
"""Sample values that one comparison sends to the page. More are thinned there, and only there."""


def suggested_label(design: Design, experiment: str) -> str:
    """What sets a design apart from its starter, where that is short to say."""
    found = changes(presets.load(experiment), design) if experiment in presets.NAMES else []
    label = design.name.strip() or "Run"
    if len(found) == 1 and len(found[0].text) <= LONGEST_LABEL:
        return found[0].text
    ending = f", {wording.counted(len(found), 'change')}" if found else ""
    return label[: LONGEST_LABEL - len(ending)] + ending


def kept_view(trace: Trace) -> dict[str, object]:
    return {"file": tracefile.dumps([trace]), "outcomes": outcome_cells(trace.run)}


def comparison_view(traces: Sequence[Trace]) -> list[dict[str, object]]:
    contrasts = [None, *map(_contrast_view, against_first(traces))]
    share = _MOST_DRAWN / sum(tracefile.numbers_in(trace.run) for trace in traces)
    rate = next(rate for rate in (STEPS_PER_SECOND, 30, 15, 1) if min(rate / DEFAULT_RATE, 1) <= share or rate == 1)
    return [
        {
            "build": buildfile.dumps(trace.run.design, indent=None),
            "things": drawing(trace.run.design)["things"],
            "run": playback(replace(trace.run.thinned(rate), episodes=())),
            "followed": getattr(followed(trace.run), "id", None),
            "style": sketch.style(index),
            "contrast": contrasts[index],
        }
        for index, trace in enumerate(traces)
    ]


def _contrast_view(found: Contrast) -> dict[str, object]:
    return {
        "changes": [change.text for change in found.changes],
        "fair": found.fair_test,
        "verdict": found.verdict,
        "partingText": found.parting_text,
        "parting": found.parting,
        "ballParting": None if found.ball_parting == found.parting else found.ball_parting,
    }
