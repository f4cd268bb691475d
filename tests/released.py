"""The files that releases wrote, and what can be read from them as plain data."""

import csv
import hashlib
import json
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent / "fixtures/released"
_TURNS = ("phase", "direction")
_EVENT = ("t", "kind", "target", "x", "y", "speed_before", "speed_after")
_EPISODE = ("wheel", "start", "end", "entry_speed", "exit_speed")
_RUN = ("outcome", "duration", "goal_time", "contacts", "fallen", "model_version")


def stored(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def assert_holds(found, recorded, path=""):
    """All that was recorded is there, exactly. A later version may add fields, and bring an angle into one turn."""
    if isinstance(recorded, dict):
        assert recorded.keys() <= found.keys(), path
        for name, value in recorded.items():
            assert_holds(found[name], value, f"{path}/{name}")
    elif isinstance(recorded, list):
        assert len(found) == len(recorded), path
        for index, value in enumerate(recorded):
            assert_holds(found[index], value, f"{path}/{index}")
    elif path.rpartition("/")[2] in _TURNS:
        assert (found - recorded) % 360 == 0, f"{path}: {found!r}, not {recorded!r}"
    else:
        assert found == recorded, f"{path}: {found!r}, not {recorded!r}"


def of_design(design):
    def fields(thing):
        return _named(thing, thing.fields())

    parts = [fields(part) | {"type": part.kind} for part in design.parts]
    return fields(design) | {"ball": fields(design.ball), "parts": parts}


def of_trace(trace):
    run = trace.run
    return {
        **_named(trace, ("label", "prediction", "experiment")),
        **_named(run, _RUN),
        **_named(run.design, ("seconds", "through_goal")),
        "design": of_design(run.design),
        "notes": list(run.notes),
        "events": [_named(event, _EVENT) for event in run.events],
        "episodes": [_named(episode, _EPISODE) for episode in run.episodes],
        **{name: _series(column) for name, column in {"t": run.t, **run.ball._asdict()}.items()},
        **{
            name: {key: _series(column) for key, column in getattr(run, name).items()}
            for name in ("angles", "angular_speeds", "energy")
        },
    }


def of_trial(trial):
    words = _named(trial, ("id", "label", "prediction", "model_version"))
    return words | {"inputs": dict(trial.carts.values()), "results": dict(trial.results)}


def of_tables(folder):
    """Each CSV file's columns: a short one whole, a long one as a digest."""
    tables = {}
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            names, *rows = csv.reader(file)
        columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
        if "design" in columns:
            columns["design"] = [json.loads(cell) for cell in columns["design"]]
        tables[path.name] = {
            name: cells if len(cells) <= 50 else _digest(json.dumps(cells).encode()) for name, cells in columns.items()
        }
    return tables


def _named(thing, names):
    return {name: getattr(thing, name) for name in names}


def _series(column):
    return {"count": len(column), "last": float(column[-1]), "digest": _digest(np.asarray(column, "<f8").tobytes())}


def _digest(content):
    return hashlib.sha256(content).hexdigest()[:16]
