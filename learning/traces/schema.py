"""The trace file's schema. Whether a trace fits its design is checked as it is built, in `log` and `packing`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from learning.traces.packing import LARGEST_NUMBER
from learning.traces.trace import LONGEST_LABEL, LONGEST_PREDICTION, text_shape
from model.designs.design import LONGEST_SECONDS
from model.formats.migrations import HEADING
from model.formats.schema import Schema, Words, by_tag, list_of, record
from model.formats.wrong_values import whole_number_rule
from model.language.messages import Message
from model.runs.run import STEPS_PER_SECOND, Outcome

_LONGEST_NOTE = 1000
_MOST_ENERGY_COLUMNS = 64
_MOST_SAMPLES = int(LONGEST_SECONDS) * STEPS_PER_SECOND + 1

_ORDINARY = Field(gt=-LARGEST_NUMBER, lt=LARGEST_NUMBER)
_NUMBER = Annotated[float, _ORDINARY, Words(Message("it must be a number of ordinary size."))]
_MEASURE = Annotated[int | float | None, _ORDINARY, Words(Message("it must be a number of ordinary size, or null."))]
_COUNT = Annotated[
    int,
    Field(ge=1, le=_MOST_SAMPLES),
    BeforeValidator(lambda count: int(count) if isinstance(count, float) and count.is_integer() else count),
    Words(whole_number_rule(1, _MOST_SAMPLES)),
]
_ID = Annotated[str, Words(Message("it must be an id in quotes."))]
_ID_OR_NULL = Annotated[str | None, Words(Message("it must be an id in quotes, or null."))]

_HAPPENING = {"t": _NUMBER, "target": _ID, "x": _NUMBER, "y": _NUMBER, "by": _ID_OR_NULL}
_EVENT = by_tag(
    "kind",
    record({"kind": Literal["contact", "goal", "gate"], **_HAPPENING, "speed_before": _NUMBER, "speed_after": _NUMBER}),
    record({"kind": Literal["fallen", "jam"], **_HAPPENING, "speed_before": None, "speed_after": None}),
)
_EPISODE = record(
    {"wheel": _ID, "start": _NUMBER, "end": _NUMBER, "entry_speed": _NUMBER, "exit_speed": _NUMBER, "by": _ID}
)
_LINK = record({"t": _NUMBER, "by": _ID, "target": _ID, "through": _ID_OR_NULL})
_SAMPLES = record(
    {
        "count": _COUNT,
        "tracks": list_of(_ID, Message("Track", context="in a trace file")),
        "parts": list_of(_ID, Message("Turning part")),
        "travel": list_of(_ID, Message("Sliding part")),
        "cords": list_of(_ID, Message("Rope, coil or pulley")),
        "energy": list_of(
            text_shape("energy column", LONGEST_LABEL), Message("Energy column"), most=_MOST_ENERGY_COLUMNS
        ),
        "data": str,
    }
)
_TRACE = record(
    {
        "label": text_shape("label", LONGEST_LABEL),
        "prediction": text_shape("prediction", LONGEST_PREDICTION),
        "experiment": text_shape("experiment", LONGEST_LABEL),
        "model_version": text_shape("model version", LONGEST_LABEL),
        "outcome": Outcome,
        "design": dict,  # as in a build file
        "notes": list_of(text_shape("note", _LONGEST_NOTE), Message("Note", context="in a trace file")),
        "events": list_of(_EVENT, Message("Event", context="in a trace file")),
        "episodes": list_of(_EPISODE, Message("Episode", context="in a trace file")),
        "chain": list_of(_LINK, Message("Link", context="in a trace file")) | None,
        "measures": dict[str, _MEASURE],
        "samples": _SAMPLES,
    }
)
FILE = Schema(record({**HEADING, "traces": list_of(_TRACE, Message("Trace", context="in a trace file"))}))
