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

_ROOM_TO_NUMBER = LONGEST_LABEL - len(" (100)")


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
    if len(found) == 1 and len(found[0].text) <= _ROOM_TO_NUMBER:
        return found[0].text
    ending = Plural("{count} change", "{count} changes", count=len(found)) if found else ""
    name = presets.shown_name(design.name.strip()[: LONGEST_LABEL - len(ending and f", {ending}")])
    return joined((name or Message("Run", context="noun"), ending), ", ")


def numbered(label: str, number: int) -> str:
    """For a second run of the same name."""
    return joined((label if len(label) <= _ROOM_TO_NUMBER else label[:_ROOM_TO_NUMBER], f"({number})"))


def title_of(kind: str, traces: Sequence[Trace]) -> str:
    """For a file's name."""
    return joined((kind, presets.shown_name(traces[0].run.design.name) if traces[1:] else traces[0].label))
