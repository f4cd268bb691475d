"""A trace as an item of a locker."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import presets
from learning.comparing.changes import changes
from learning.comparing.comparison import outcome_cells
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL, Trace
from learning.words import wording
from model.designs import buildfile
from model.designs.design import Design
from model.units import PIXELS, Units


def item_of(trace: Trace) -> tuple[str, str, dict[str, Any]]:
    """Its name, content and `about`. The fingerprint is the same under any name."""
    content = tracefile.dumps([trace])
    unnamed = json.loads(content)["traces"][0] | {"label": ""}
    about = {
        "prediction": trace.prediction,
        "experiment": trace.experiment,
        "model_version": trace.run.model_version,
        "build": buildfile.dumps(trace.run.design, indent=None),
        "outcomes": list(outcome_cells(trace.run)),
        "numbers": tracefile.numbers_in(trace.run),
        "fingerprint": hashlib.sha256(json.dumps(unnamed).encode()).hexdigest()[:24],
    }
    return trace.label, content, about


def suggested_label(design: Design, experiment: str, units: Units = PIXELS) -> str:
    """What sets a design apart from its starter, where that is short to say."""
    found = changes(presets.load(experiment), design) if experiment in presets.NAMES else []
    label = design.name.strip() or "Run"
    if len(found) == 1 and len(text := units.restated(found[0].text)) <= LONGEST_LABEL:
        return text
    ending = f", {wording.counted(len(found), 'change')}" if found else ""
    return label[: LONGEST_LABEL - len(ending)] + ending


def title_of(kind: str, traces: Sequence[Trace]) -> str:
    """For a file's name."""
    return f"{kind} {traces[0].run.design.name if traces[1:] else traces[0].label}"
