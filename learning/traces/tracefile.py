"""The trace file: recorded runs as JSON, with their samples packed exactly. Reading one never simulates."""

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from learning.traces import packing, schema
from learning.traces.log import LogReader
from learning.traces.trace import Trace
from model.designs import buildfile
from model.errors import Refusal, quote
from model.formats import kinds
from model.formats.migrations import Steps, migrate
from model.formats.wrong_values import THE_FILE
from model.language.messages import Message
from model.parts.ball import OWN_BALL
from model.pausing import paced
from model.runs.chain import has_chain
from model.runs.measures import measures_of
from model.runs.notes import possible_notes
from model.runs.run import DEFAULT_RATE, Run, in_tables

FORMAT = kinds.TRACES
VERSION = 3
LARGEST_MEGABYTES = 10
MOST_TRACES = 100
MOST_NUMBERS = 8_000_000
"""Samples times columns, over a whole file. It bounds the memory that a small file can unpack to."""
TOO_LARGE = "size"
"""The `field` of a Refusal that fewer traces at a time would avoid."""

_BYTES_A_NUMBER = 11
"""As base64, if it does not compress at all."""
_LOWER_RATES = (30, 20, 15, 10, 5, 2, 1)


def _each(items: Any, change: Callable[[dict[str, Any]], dict[str, Any]]) -> Any:
    """What has the wrong shape is left for the schema to name."""
    return [change(it) if isinstance(it, dict) else it for it in items] if isinstance(items, list) else items


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """The ending moves into the design, all that is logged is by the ball, and there is no chain."""

    def by_the_ball(item: dict[str, Any]) -> dict[str, Any]:
        return item | {"by": None if item.get("kind") == "fallen" else OWN_BALL}

    def entry(old: dict[str, Any]) -> dict[str, Any]:
        new: dict[str, Any] = old | {"chain": None, "measures": {}}
        ending = {name: new.pop(name, None) for name in ("seconds", "through_goal")}
        added = {"design": ending, "samples": {"tracks": [OWN_BALL], "travel": []}}
        new |= {key: old[key] | more for key, more in added.items() if isinstance(old.get(key), dict)}
        return new | {key: _each(old[key], by_the_ball) for key in ("events", "episodes") if key in old}

    return data | {"traces": _each(data.get("traces"), entry)}


def _from_version_2(data: dict[str, Any]) -> dict[str, Any]:
    """No tension or extension was recorded. A design's newer fields take their defaults, which change nothing."""

    def entry(old: dict[str, Any]) -> dict[str, Any]:
        return old | {"samples": old["samples"] | {"cords": []}} if isinstance(old.get("samples"), dict) else old

    return data | {"traces": _each(data.get("traces"), entry)}


MIGRATIONS: Steps = {1: _from_version_1, 2: _from_version_2}


def dumps(traces: Iterable[Trace]) -> str:
    """A trace file. It refuses to write what `loads` would refuse as too large."""
    traces = list(traces)
    _check_amount(len(traces), (numbers_in(trace.run) for trace in traces))
    entries = [_described(trace) | {"samples": packing.packed(trace.run)} for trace in paced(traces)]
    text = _as_json({"format": FORMAT, "version": VERSION, "traces": entries})
    _check_bytes(len(text.encode()))
    return text


def loads(content: bytes | str) -> list[Trace]:
    """The traces in a file, or a Refusal that names what is wrong with it."""
    kinds.refuse_other_kinds(content, FORMAT)
    _check_bytes(len(content))
    data = migrate(buildfile.parse_json(content), FORMAT, VERSION, MIGRATIONS)
    entries = schema.FILE.read(data, THE_FILE)["traces"]
    _check_amount(len(entries), (math.prod(packing.declared_shape(entry["samples"])) for entry in entries))
    traces = []
    for number, entry in enumerate(paced(entries), 1):
        try:
            traces.append(_trace(entry))
        except Refusal as refusal:
            raise Refusal("Trace {number}: {problem}", number=number, problem=str(refusal)) from None
    return traces


def numbers_in(run: Run) -> int:
    return len(run.t) * len(packing.columns_of(run))


def fitted(trace: Trace) -> Trace:
    """A new trace, thinned if need be to half a file, so that any two can be compared. Its log stays whole."""
    run, whole = trace.run, LARGEST_MEGABYTES * 1_000_000
    # Samples that stand still take no room.
    size = _BYTES_A_NUMBER * sum(int(np.count_nonzero(np.diff(it))) for it in in_tables(packing.columns_of(run)))
    room = max(0.48 * whole - len(_as_json(_described(trace)).encode()), 0.1 * whole)
    share = min(room / max(size, 1), 0.49 * MOST_NUMBERS / numbers_in(run))
    if share >= 1:
        return trace
    rate = next((rate for rate in _LOWER_RATES if rate <= share * DEFAULT_RATE), _LOWER_RATES[-1])
    return replace(
        trace, run=replace(run.thinned(rate), notes=(*run.notes, _thinned_note(rate))), measured_whole=trace.measures
    )


def _thinned_note(rate: int) -> str:
    return Message(
        "This run is so large that it was kept with fewer samples a second: {first}, in place of {second}.",
        first=rate,
        second=DEFAULT_RATE,
    )


def _with_phrases(run: Run) -> Run:
    """A file holds only a note's English. One that this run can have is made again, so that it suits any reader."""
    if not run.notes:
        return run
    phrases = {note: note for note in (*possible_notes(run), *map(_thinned_note, _LOWER_RATES))}
    return replace(run, notes=tuple(phrases.get(note, note) for note in run.notes))


def _as_json(content: object) -> str:
    try:
        return json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    except ValueError:
        raise Refusal(packing.UNSTORABLE) from None


def _described(trace: Trace) -> dict[str, Any]:
    run = trace.run
    return {
        "label": trace.label,
        "prediction": trace.prediction,
        "experiment": trace.experiment,
        "model_version": run.model_version,
        "outcome": run.outcome,
        "design": buildfile.to_data(run.design),
        "notes": run.notes,
        "events": [event._asdict() for event in run.events],
        "episodes": [episode._asdict() for episode in run.episodes],
        "chain": [link._asdict() for link in run.chain] if has_chain(run) else None,
        "measures": trace.measured_whole,
    }


def _check_bytes(size: int) -> None:
    if size > LARGEST_MEGABYTES * 1_000_000:
        raise Refusal(
            "That is over {number} MB of runs. Use fewer or shorter ones.", number=LARGEST_MEGABYTES, field=TOO_LARGE
        )


def _check_amount(traces: int, numbers: Iterable[int]) -> None:
    if traces > MOST_TRACES:
        raise Refusal(
            "That is {number} runs; at most {most} are allowed at once.",
            number=traces,
            most=MOST_TRACES,
            field=TOO_LARGE,
        )
    if sum(numbers) > MOST_NUMBERS:
        raise Refusal(
            "Those runs hold over {number} million numbers. Use fewer or shorter ones.",
            number=MOST_NUMBERS // 1_000_000,
            field=TOO_LARGE,
        )


def _trace(entry: dict[str, Any]) -> Trace:
    design, model_version = buildfile.from_data(entry["design"]), entry["model_version"]
    samples = packing.unpacked(entry["samples"], design, model_version)
    log = LogReader(design, float(samples["t"][-1]))
    run = Run(
        design=design,
        outcome=entry["outcome"],
        events=log.events(entry["events"]),
        episodes=log.episodes(entry["episodes"]),
        chain=log.chain(entry["chain"] or []),
        notes=tuple(entry["notes"]),
        model_version=model_version,
        **samples,
    )
    if has_chain(run) == (entry["chain"] is None):
        raise Refusal(
            "chain is {value}; it must be null for model version 1, and a list for any other.",
            value=quote(entry["chain"]),
        )
    if run.outcome == "goal" and run.goal_time is None:
        raise Refusal("Its outcome is goal, but its log has no goal.")
    if entry["measures"] and (unknown := entry["measures"].keys() - measures_of(design)):
        raise Refusal("{name} is not a measure of its design.", name=quote(min(unknown)))
    return Trace(_with_phrases(run), entry["label"], entry["prediction"], entry["experiment"], entry["measures"])
