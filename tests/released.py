"""The files that releases wrote, and what can be read from them as plain data."""

import csv
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from model.designs import buildfile

FOLDER = Path(__file__).parent / "fixtures/released"
_TURNS = ("phase", "direction")
_EVENT = ("t", "kind", "target", "x", "y", "speed_before", "speed_after", "by")
_EPISODE = ("wheel", "start", "end", "entry_speed", "exit_speed", "by")
_LINK = ("t", "by", "target", "through")
_RUN = ("outcome", "duration", "goal_time", "contacts", "fallen", "model_version")
_ROW = ("model_version", "left_out")
_STEP = (
    *("title", "text", "prompt", "may_change", "kit", "locked", "hidden"),
    *("challenge", "rules", "answer", "what_if", "table", "map_measure"),
)


def stored(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def assert_holds(found, recorded, path="", within=0):
    """All that was recorded is there, exactly or `within` so much of each decimal.

    A later version may add fields, and bring an angle into one turn.
    """
    if isinstance(recorded, dict):
        assert recorded.keys() <= found.keys(), path
        for name, value in recorded.items():
            assert_holds(found[name], value, f"{path}/{name}", within)
    elif isinstance(recorded, list):
        assert len(found) == len(recorded), path
        for index, value in enumerate(recorded):
            assert_holds(found[index], value, f"{path}/{index}", within)
    elif within and isinstance(recorded, float):
        assert found is not None and abs(found - recorded) <= within, f"{path}: {found!r}, not {recorded!r}"
    elif path.rpartition("/")[2] in _TURNS:
        assert (found - recorded) % 360 == 0, f"{path}: {found!r}, not {recorded!r}"
    else:
        assert found == recorded, f"{path}: {found!r}, not {recorded!r}"


def of_design(design):
    def fields(thing):
        return named(thing, thing.fields())

    parts = [fields(part) | {"type": part.kind} for part in design.parts]
    return fields(design) | {"ball": design.ball and fields(design.ball), "parts": parts}


def of_trace(trace):
    run = trace.run
    return {
        **named(trace, ("label", "prediction", "experiment")),
        **named(run, _RUN),
        **named(run.design, ("seconds", "through_goal")),
        "design": of_design(run.design),
        "notes": list(run.notes),
        "events": [named(event, _EVENT) for event in run.events],
        "episodes": [named(episode, _EPISODE) for episode in run.episodes],
        "chain": [named(link, _LINK) for link in run.chain],
        "tracks": {name: list(map(_series, track)) for name, track in run.tracks.items()},
        **{name: _series(column) for name, column in {"t": run.t, **run.ball._asdict()}.items()},
        **{
            name: {key: _series(column) for key, column in getattr(run, name).items()}
            for name in ("angles", "angular_speeds", "travel", "travel_speeds", "energy")
        },
    }


def of_trial(trial):
    words = named(trial, ("id", "label", "prediction", "model_version", "kind"))
    errors = trial.errors and dict(trial.errors.values())
    return words | {"inputs": dict(trial.carts.values()), "uncertainties": errors, "results": dict(trial.results)}


def of_results(results):
    """One that was handed in holds only its usual design."""
    builds = {setup: of_design(buildfile.loads(build)) if build else None for setup, build in results.builds}
    changed, measured = results.columns
    rows = [
        named(row, _ROW)
        | {"value": row.value(changed.symbol), "reading": row.value(measured.symbol)}
        | {"error": row.cells[measured.symbol].error, "design": builds[row.setup], "also_changed": list(changes)}
        for row, changes in zip(results.rows, results.also_changed, strict=True)
    ]
    parts = {"changed": asdict(changed), "measured": asdict(measured), "plot": asdict(results.plot)}
    return named(results, ("seed", "real")) | parts | {"rows": rows}


def of_lesson(lesson):
    def of_step(step):
        return named(step, _STEP) | {
            "design": of_design(step.design) if step.build else None,
            "carts": step.carts and dict(step.carts.values()),
            "questions": list(map(asdict, step.questions)),
            "map": [named(axis, ("path", "low", "high", "count")) for axis in step.map],
        }

    return named(lesson, ("title", "units", "ages", "topics", "note")) | {"steps": list(map(of_step, lesson.steps))}


def of_tables(folder, digits=None):
    """Each CSV file's columns: a short one whole, a long one as a digest.

    `digits` rounds numbers, since the last digit of one that is worked out for the file can differ between computers.
    """
    tables = {}
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            names, *rows = csv.reader(file)
        if digits:
            rows = [[_rounded(cell, digits) for cell in row] for row in rows]
        columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
        if "design" in columns:
            columns["design"] = [json.loads(cell) for cell in columns["design"]]
        tables[path.name] = {
            name: cells if len(cells) <= 50 else _digest(json.dumps(cells).encode()) for name, cells in columns.items()
        }
    return tables


def _rounded(cell, digits):
    try:
        return f"{round(float(cell), digits) + 0.0:.{digits}g}"
    except ValueError:
        return cell


def named(thing, names):
    return {name: getattr(thing, name) for name in names}


def _series(column):
    return {"count": len(column), "last": float(column[-1]), "digest": _digest(np.asarray(column, "<f8").tobytes())}


def _digest(content):
    return hashlib.sha256(content).hexdigest()[:16]
