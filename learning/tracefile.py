"""The trace file: recorded runs as JSON, with their samples packed exactly. Reading one never simulates."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any, cast, get_args

import numpy as np

from learning.trace import LONGEST_LABEL, Trace, checked_text
from model import buildfile
from model.board import BOUNDARIES
from model.design import LONGEST_SECONDS, Design
from model.errors import Refusal, quote
from model.fields import refuse_unknown
from model.migrations import Steps, migrate
from model.parts import Domino, Goal, Pendulum, Wheel
from model.run import STEPS_PER_SECOND, Episode, Event, Outcome, Run, Series

FORMAT = "chain-traces"
VERSION = 1
MIGRATIONS: Steps = {}
LARGEST_MEGABYTES = 10
MOST_TRACES = 100
MOST_NUMBERS = 8_000_000
"""Samples times columns, over a whole file. It bounds the memory that a small file can unpack to, at 64 MB."""
TOO_LARGE = "size"
"""The `field` of a Refusal that fewer traces at a time would avoid."""

_BALL = ("t", "x", "y", "vx", "vy")
_MOST_ENERGY_COLUMNS = 32
_LONGEST_NOTE = 1000
_LARGEST_NUMBER = 1e15
_KEYS = (
    *("label", "prediction", "experiment", "model_version", "outcome", "seconds", "through_goal"),
    *("design", "notes", "events", "episodes", "samples"),
)


def dumps(traces: Iterable[Trace]) -> str:
    """A trace file. It refuses to write what `loads` would refuse as too large."""
    entries = [_entry(trace) for trace in traces]
    content = {"format": FORMAT, "version": VERSION, "traces": entries}
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    _check_bytes(len(text.encode()))
    _check_amount(entries)
    return text


def loads(content: bytes | str) -> list[Trace]:
    """The traces in a file, or a Refusal that names what is wrong with it."""
    _check_bytes(len(content))
    data = buildfile.as_object(buildfile.parse_json(content), "The file")
    if data.get("format") == buildfile.FORMAT:
        raise Refusal("This is a build file, which holds a design and no runs. Open it as a design.")
    data = migrate(data, FORMAT, VERSION, MIGRATIONS)
    entries = _list(_record(data, ("format", "version", "traces"), "The file")["traces"], "The file: traces")
    _check_amount(entries)
    traces = []
    for number, entry in enumerate(entries, 1):
        try:
            traces.append(_trace(entry))
        except Refusal as refusal:
            raise Refusal(f"Trace {number}: {refusal}") from None
    return traces


def _entry(trace: Trace) -> dict[str, Any]:
    run = trace.run
    parts = _turning(run.design)
    columns = [
        *(getattr(run, name) for name in _BALL),
        *(run.angles[part] for part in parts),
        *(run.angular_speeds[part] for part in parts),
        *run.energy.values(),
    ]
    # Neighbouring samples share their high bytes, so each column's bytes compress best when grouped by significance.
    planes = np.array(columns, "<f8").view(np.uint8).reshape(len(columns), -1, 8).transpose(0, 2, 1)
    return {
        "label": trace.label,
        "prediction": trace.prediction,
        "experiment": trace.experiment,
        "model_version": run.model_version,
        "outcome": run.outcome,
        "seconds": run.seconds,
        "through_goal": run.through_goal,
        "design": buildfile.to_data(run.design),
        "notes": run.notes,
        "events": [asdict(event) for event in run.events],
        "episodes": [asdict(episode) for episode in run.episodes],
        "samples": {
            "count": len(run.t),
            "parts": parts,
            "energy": list(run.energy),
            "data": base64.b64encode(zlib.compress(planes.tobytes())).decode(),
        },
    }


def _turning(design: Design) -> list[str]:
    return [part.id for part in design.parts if isinstance(part, Domino | Wheel | Pendulum)]


def _check_bytes(size: int) -> None:
    if size > LARGEST_MEGABYTES * 1_000_000:
        raise Refusal(f"That is over {LARGEST_MEGABYTES} MB of traces. Use fewer or shorter runs.", field=TOO_LARGE)


def _check_amount(entries: list[Any]) -> None:
    """Refuse by what the entries declare, before anything is unpacked."""
    if len(entries) > MOST_TRACES:
        raise Refusal(f"That is {len(entries)} traces; at most {MOST_TRACES} are allowed at once.", field=TOO_LARGE)
    numbers = 0
    for number, entry in enumerate(entries, 1):
        samples = buildfile.as_object(entry, f"Trace {number}").get("samples")
        columns, count = _shape(samples, f"Trace {number}: samples")
        numbers += columns * count
    if numbers > MOST_NUMBERS:
        limit = f"{MOST_NUMBERS // 1_000_000} million"
        raise Refusal(f"Those traces hold over {limit} numbers. Use fewer or shorter runs.", field=TOO_LARGE)


def _shape(data: object, what: str) -> tuple[int, int]:
    samples = _record(data, ("count", "parts", "energy", "data"), what)
    count, most = samples["count"], int(LONGEST_SECONDS) * STEPS_PER_SECOND + 1
    if type(count) is not int or not 1 <= count <= most:
        raise Refusal(f"{what}: count is {quote(count)}; it must be a whole number from 1 to {most}.")
    parts, energy = (_list(samples[name], f"{what}: {name}") for name in ("parts", "energy"))
    if len(energy) > _MOST_ENERGY_COLUMNS:
        raise Refusal(f"{what}: there are over {_MOST_ENERGY_COLUMNS} energy columns.")
    return len(_BALL) + 2 * len(parts) + len(energy), count


def _trace(data: object) -> Trace:
    entry = _record(data, _KEYS, "The trace")
    design = buildfile.from_data(entry["design"])
    samples = entry["samples"]
    parts = _turning(design)
    if samples["parts"] != parts:
        raise Refusal("Its samples are not those of its design's parts.")
    accounts = [checked_text(name, "energy column", LONGEST_LABEL) for name in samples["energy"]]
    columns = iter(_unpacked(samples))
    t, x, y, vx, vy = (next(columns) for _ in _BALL)
    if t[0] != 0 or t[-1] > LONGEST_SECONDS or np.any(np.diff(np.rint(t * STEPS_PER_SECOND)) <= 0):
        raise Refusal(f"Its times must rise from 0 to at most {LONGEST_SECONDS:g} s.")
    if entry["outcome"] not in get_args(Outcome):
        raise Refusal(f"outcome is {quote(entry['outcome'])}; it must be one of {', '.join(get_args(Outcome))}.")
    if not isinstance(entry["through_goal"], bool):
        raise Refusal(f"through_goal is {quote(entry['through_goal'])}; it must be true or false.")
    run = Run(
        design,
        cast(Outcome, entry["outcome"]),
        _number(entry["seconds"], "seconds"),
        entry["through_goal"],
        *(t, x, y, vx, vy),
        angles={part: next(columns) for part in parts},
        angular_speeds={part: next(columns) for part in parts},
        energy={name: next(columns) for name in accounts},
        events=_events(entry["events"], design),
        episodes=_episodes(entry["episodes"], design),
        notes=tuple(checked_text(note, "note", _LONGEST_NOTE) for note in _list(entry["notes"], "notes")),
        model_version=checked_text(entry["model_version"], "model version", LONGEST_LABEL),
    )
    if run.outcome == "goal" and run.goal_time is None:
        raise Refusal("Its outcome is goal, but its log has no goal.")
    return Trace(run, entry["label"], entry["prediction"], entry["experiment"])


def _unpacked(samples: Mapping[str, Any]) -> Series:
    columns, count = _shape(samples, "samples")
    size = columns * count * 8
    damaged = Refusal("Its samples are damaged. Export it again from where it was kept.")
    inflater = zlib.decompressobj()
    try:
        packed = inflater.decompress(base64.b64decode(samples["data"], validate=True), size + 1)
    except (TypeError, ValueError, zlib.error):
        raise damaged from None
    if len(packed) != size or not inflater.eof:
        raise damaged
    planes = np.frombuffer(packed, np.uint8).reshape(columns, 8, count)
    values = planes.transpose(0, 2, 1).copy().view("<f8").reshape(columns, count)
    if not (values.min() > -_LARGEST_NUMBER and values.max() < _LARGEST_NUMBER):
        raise damaged
    return values


def _events(data: object, design: Design) -> tuple[Event, ...]:
    unlogged = {
        *(("contact", target) for target in (*BOUNDARIES, *(part.id for part in design.parts))),
        *(("fallen", tile.id) for tile in design.parts_of(Domino)),
        *(("goal", goal.id) for goal in design.parts_of(Goal)),
    }
    events = []
    for item in _list(data, "events"):
        event = _record(item, [field.name for field in fields(Event)], "An event")
        kind, target = event["kind"], event["target"]
        if not (isinstance(kind, str) and isinstance(target, str) and (kind, target) in unlogged):
            raise Refusal(f"The event {quote(kind)} of {quote(target)} is repeated or does not fit the design.")
        unlogged.remove((kind, target))
        numbers = {name: _number(event[name], name) for name in ("t", "x", "y")}
        speeds = {
            name: _number(event[name], name) for name in ("speed_before", "speed_after") if event[name] is not None
        }
        event.update(numbers | speeds)
        events.append(Event(**event))
    return tuple(events)


def _episodes(data: object, design: Design) -> tuple[Episode, ...]:
    wheels = [wheel.id for wheel in design.parts_of(Wheel)]
    names = [field.name for field in fields(Episode)]
    episodes = []
    for item in _list(data, "episodes"):
        episode = _record(item, names, "An episode")
        if episode["wheel"] not in wheels:
            raise Refusal(f"An episode names {quote(episode['wheel'])}, which is not a wheel of the design.")
        episodes.append(Episode(episode["wheel"], *(_number(episode[name], name) for name in names[1:])))
    return tuple(episodes)


def _record(data: object, keys: Iterable[str], what: str) -> dict[str, Any]:
    record, known = buildfile.as_object(data, what), list(keys)
    refuse_unknown(record, known, what)
    for key in known:
        if key not in record:
            raise Refusal(f"{what} has no {quote(key)}.")
    return record


def _list(data: object, what: str) -> list[Any]:
    if not isinstance(data, list):
        raise Refusal(f"{what} is {quote(data)}; it must be a list in square brackets.")
    return data


def _number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < _LARGEST_NUMBER:
        raise Refusal(f"{what} is {quote(value)}; it must be a number of ordinary size.")
    return float(value)
