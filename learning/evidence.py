"""The numbers of runs, as CSV tables and as JSON data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, astuple
from itertools import repeat
from typing import Any

from learning.tables import Cell, Table, json_cell, to_zip
from learning.trace import Trace
from model import buildfile
from model.run import Run, Series

_BALL_UNITS = {"x": "px", "y": "px", "vx": "px_per_s", "vy": "px_per_s", "speed": "px_per_s", "height": "px"}
_Rows = Iterator[Sequence[Cell]]


def run_tables(traces: Sequence[Trace], extra: Mapping[str, Sequence[Cell]] | None = None) -> list[Table]:
    """The tables of these traces, joined by `run`, which counts from 1.

    `extra` adds columns to the runs table, each with one value a trace.
    """
    runs = [trace.run for trace in traces]
    return [_runs(traces, extra or {}), _samples(runs), _events(runs), _parts(runs), _motors(runs)]


def evidence_zip(traces: Sequence[Trace], *, semicolons: bool = False) -> bytes:
    return to_zip(run_tables(traces), semicolons=semicolons)


def run_data(run: Run) -> dict[str, Any]:
    """What `chainlab run --json` prints."""

    def listed(columns: Mapping[str, Series]) -> dict[str, list[float]]:
        return {name: (column + 0.0).tolist() for name, column in columns.items()}

    return {
        "name": run.design.name,
        "outcome": run.outcome,
        "duration": run.duration,
        "goal_time": run.goal_time,
        "contacts": run.contacts,
        "fallen": run.fallen,
        "top_speed": top_speed(run),
        "notes": list(run.notes),
        "model_version": run.model_version,
        "events": [asdict(event) for event in run.events],
        "motors": {wheel: asdict(motor) for wheel, motor in run.motors.items()},
        "samples": {
            **listed({name: getattr(run, name) for name in ("t", *_BALL_UNITS)}),
            "angles": listed(run.angles),
            "angular_speeds": listed(run.angular_speeds),
            **({"energy": listed(run.energy)} if run.energy else {}),
        },
    }


def top_speed(run: Run) -> float:
    """The ball's highest recorded speed. The log counts too: a peak just before an impact falls between samples."""
    logged = (speed or 0.0 for event in run.events for speed in (event.speed_before, event.speed_after))
    return max([float(run.speed.max()), *logged])


def _runs(traces: Sequence[Trace], extra: Mapping[str, Sequence[Cell]]) -> Table:
    columns = (
        *("run", "label", *extra, "prediction", "experiment", "outcome", "duration_s", "goal_time_s", "contacts"),
        *("fallen", "top_speed_px_per_s", "time_limit_s", "through_goal", "notes", "model_version", "design"),
    )

    def rows() -> _Rows:
        for index, trace in enumerate(traces):
            run = trace.run
            yield (
                *(index + 1, trace.label, *(values[index] for values in extra.values())),
                *(trace.prediction, trace.experiment, run.outcome, run.duration, run.goal_time),
                *(run.contacts, run.fallen, top_speed(run), run.seconds, run.through_goal, " ".join(run.notes)),
                *(run.model_version, json_cell(buildfile.to_data(run.design))),
            )

    return Table("runs", columns, rows())


def _samples(runs: Sequence[Run]) -> Table:
    accounts = list(dict.fromkeys(name for run in runs for name in run.energy))
    columns = (
        *("run", "time_s", *(f"{name}_{unit}" for name, unit in _BALL_UNITS.items())),
        *(f"energy_{name}_px2_per_s2" for name in accounts),
    )

    def rows() -> _Rows:
        for number, run in enumerate(runs, 1):
            ball = (getattr(run, name).tolist() for name in ("t", *_BALL_UNITS))
            energy = (run.energy[name].tolist() if name in run.energy else repeat(None) for name in accounts)
            yield from zip(repeat(number), *ball, *energy, strict=False)

    return Table("samples", columns, rows())


def _events(runs: Sequence[Run]) -> Table:
    columns = ("run", "time_s", "kind", "target", "x_px", "y_px", "speed_before_px_per_s", "speed_after_px_per_s")
    rows = ((number, *astuple(event)) for number, run in enumerate(runs, 1) for event in run.events)
    return Table("events", columns, rows)


def _parts(runs: Sequence[Run]) -> Table:
    def rows() -> _Rows:
        for number, run in enumerate(runs, 1):
            times = run.t.tolist()
            for part, angles in run.angles.items():
                kind = run.design.find(part).kind
                for time, angle, speed in zip(times, angles.tolist(), run.angular_speeds[part].tolist(), strict=True):
                    yield number, time, part, kind, angle, speed

    return Table("parts", ("run", "time_s", "part", "type", "angle_deg", "angular_speed_deg_per_s"), rows())


def _motors(runs: Sequence[Run]) -> Table:
    columns = (
        *("run", "wheel", "turning_rpm", "rim_speed_px_per_s", "episodes"),
        *("entry_speed_px_per_s", "exit_speed_px_per_s", "change_px_per_s"),
    )
    rows: _Rows = (
        (number, wheel, *astuple(motor)) for number, run in enumerate(runs, 1) for wheel, motor in run.motors.items()
    )
    return Table("motors", columns, rows)
