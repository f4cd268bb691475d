"""A trace as an item of a locker."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import presets
from learning.comparing.changes import changes
from learning.comparing.comparison import Summary
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL, Trace
from model.designs import buildfile
from model.designs.design import Design
from model.language.messages import Message, Plural, joined

_LONGEST_SUGGESTION = LONGEST_LABEL - len(" (100)")
"""A second run of the same name is given a number."""


def item_of(trace: Trace) -> tuple[str, str, dict[str, Any]]:
    """Its name, content and `about`. The fingerprint is the same under any name."""
    content = tracefile.dumps([trace])
    unnamed = json.loads(content)["traces"][0] | {"label": ""}
    about = {
        "prediction": trace.prediction,
        "experiment": trace.experiment,
        "model_version": trace.run.model_version,
        "build": buildfile.dumps(trace.run.design, indent=None),
        "summary": Summary.of(trace.run)._asdict(),
        "numbers": tracefile.numbers_in(trace.run),
        "fingerprint": hashlib.sha256(json.dumps(unnamed).encode()).hexdigest()[:24],
    }
    return trace.label, content, about


def suggested_label(design: Design, experiment: str) -> str:
    """What sets a design apart from its starter, where that is short to say."""
    found = changes(presets.load(experiment), design) if experiment in presets.NAMES else []
    if len(found) == 1 and len(found[0].text) <= _LONGEST_SUGGESTION:
        return found[0].text
    ending = Plural("{count} change", "{count} changes", count=len(found)) if found else ""
    name = design.name.strip()[: _LONGEST_SUGGESTION - len(ending) - len(", ")]
    return joined((name or Message("Run", context="noun"), ending), ", ")


def title_of(kind: str, traces: Sequence[Trace]) -> str:
    """For a file's name."""
    return joined((kind, traces[0].run.design.name if traces[1:] else traces[0].label))
