"""The numbers of runs, as CSV tables and as JSON data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, astuple
from typing import Any

import numpy as np

from learning.energy_stores import LATER_COLUMNS, Stores, has_stores, stores_of
from learning.exports.blocks import Block, Blocks
from learning.exports.forces import NO_FORCES, force_data, force_tables
from learning.exports.scaling import AmountCell, UnitCell, column_name
from learning.exports.tables import Cell, Table, json_cell
from learning.traces.trace import Trace
from model.designs import buildfile
from model.geometry.board import FLOOR
from model.geometry.bodies import Sensor
from model.language.messages import joined
from model.parts import Part
from model.pausing import paced
from model.runs.measures import measures_of, top_speed
from model.runs.run import Run, Series
from model.units import FORCE

NO_CHANGES = Table("changes", ("run", "change", "target", "field", "from", "to"), ())
_TRACK_UNITS = {"x": "px", "y": "px", "vx": "px_per_s", "vy": "px_per_s", "speed": "px_per_s", "height": "px"}
_TRACK_COLUMNS = tuple(f"{name}_{unit}" for name, unit in _TRACK_UNITS.items())
_STORES = [f"store_{name}" for name in Stores._fields]
_NO_HEIGHT = 1e-3
"""px."""
_Rows = Iterator[Sequence[Cell]]


def run_tables(
    traces: Sequence[Trace], extra: Mapping[str, Sequence[Cell]] | None = None, first: int = 1
) -> list[Table]:
    """The tables of these traces, empty or not, joined by `run`, which counts from `first`. Those of the
    forces come only if a run has them.

    `extra` adds columns to the runs table, each with one value a trace.
    """
    runs = {number: trace.run for number, trace in enumerate(traces, first)}
    tables = (_samples, _events, _parts, _motors, _tracks, _travel, _chain)
    listed = [_runs(traces, extra or {}, first), *(table(runs) for table in tables), _measures(traces, first)]
    return [*listed, _tensions(runs), *force_tables(runs)]


def run_data(trace: Trace) -> dict[str, Any]:
    """What `chainlab run --json` prints."""

    def listed(columns: Mapping[str, Series]) -> dict[str, list[float]]:
        return {name: (column + 0.0).tolist() for name, column in columns.items()}

    run = trace.run
    return {
        "name": run.design.name,
        "outcome": run.outcome,
        "duration": run.duration,
        "goal_time": run.goal_time,
        "contacts": run.contacts,
        "fallen": run.fallen,
        "top_speed": ball_top_speed(run),
        "notes": list(run.notes),
        "model_version": run.model_version,
        "events": [event._asdict() for event in run.events],
        "chain": [link._asdict() for link in run.chain],
        "measures": trace.measures,
        "motors": {wheel: asdict(motor) for wheel, motor in run.motors.items()},
        "samples": {
            "t": run.t.tolist(),
            **(listed(_ball_motion(run)) if run.ball else dict.fromkeys(_TRACK_UNITS)),
            "tracks": {name: listed(track._asdict()) for name, track in run.tracks.items()},
            **{name: listed(getattr(run, name)) for name in ("angles", "angular_speeds", "travel", "travel_speeds")},
            **({"energy": listed({it: run.energy[it] for it in _in_order(run.energy)})} if run.energy else {}),
            **{name: listed(getattr(run, name)) for name in ("tensions", "extensions")},
        },
        **force_data(run),
    }


def ball_top_speed(run: Run) -> float | None:
    """Of the design's own ball, if it has one."""
    return top_speed(run, run.design.ball) if run.design.ball else None


def _reached_goal(run: Run) -> bool | None:
    """None where there was no goal to reach."""
    has_goal = any(thing.body().sensor is Sensor.ZONE for thing in run.design.things)
    return run.goal_time is not None if has_goal else None


def _level(heights: Series) -> Series:
    """What rests on the floor is at 0, without the solver's last digits."""
    return np.where(np.abs(heights) < _NO_HEIGHT, 0.0, heights)


def _motion(run: Run, part: Part) -> dict[str, Series]:
    track = run.tracks[part.id]
    return {**track._asdict(), "speed": track.speed, "height": _level(run.height(part))}


def _ball_motion(run: Run) -> dict[str, Series]:
    """Its height is worked out in this order so that a stored run gives the same last digit in every export."""
    ball = run.design.ball
    return _motion(run, ball) | {"height": _level(FLOOR - run.tracks[ball.id].y - ball.radius)} if ball else {}


def _runs(traces: Sequence[Trace], extra: Mapping[str, Sequence[Cell]], first: int) -> Table:
    columns = (
        *("run", "label", *extra, "prediction", "experiment", "reached_goal", "outcome", "duration_s", "goal_time_s"),
        *("contacts", "fallen", "top_speed_px_per_s", "time_limit_s", "through_goal", "notes", "model_version"),
        "design",
    )

    def rows() -> _Rows:
        for index, trace in enumerate(paced(traces)):
            run, design = trace.run, trace.run.design
            yield (
                *(first + index, trace.label, *(values[index] for values in extra.values())),
                *(trace.prediction, trace.experiment, _reached_goal(run), run.outcome, run.duration, run.goal_time),
                *(run.contacts, run.fallen, ball_top_speed(run), design.seconds, design.through_goal),
                *(joined(run.notes), run.model_version, json_cell(buildfile.to_data(design))),
            )

    return Table("runs", columns, rows(), outdates=[NO_CHANGES, *NO_FORCES])


def _in_order(accounts: Iterable[str]) -> list[str]:
    return sorted(accounts, key=LATER_COLUMNS.__contains__)


def _samples(runs: Mapping[int, Run]) -> Table:
    accounts = list(dict.fromkeys(name for run in runs.values() for name in run.energy))
    accounts = _in_order(accounts + _STORES * any(map(has_stores, runs.values())))
    columns = ("run", "time_s", *_TRACK_COLUMNS, *(f"energy_{name}_px2_per_s2" for name in accounts))

    def blocks() -> Iterator[Block]:
        for number, run in runs.items():
            motion = _ball_motion(run)
            stores = dict(zip(_STORES, stores_of(run), strict=True)) if has_stores(run) else {}
            yield number, run.t, *map(motion.get, _TRACK_UNITS), *map({**run.energy, **stores}.get, accounts)

    return Table("samples", columns, Blocks(blocks()))


def _events(runs: Mapping[int, Run]) -> Table:
    columns = ("run", "time_s", "kind", "target", "x_px", "y_px", "speed_before_px_per_s", "speed_after_px_per_s", "by")
    return Table("events", columns, ((number, *event) for number, run in runs.items() for event in run.events))


def _by_sample(number: int, run: Run, name: str, *columns: Series) -> Block:
    return number, run.t, name, run.design.find(name).kind, *columns


def _parts(runs: Mapping[int, Run]) -> Table:
    def blocks() -> Iterator[Block]:
        for number, run in runs.items():
            for name, angles in run.angles.items():
                yield _by_sample(number, run, name, angles, run.angular_speeds[name])

    return Table("parts", ("run", "time_s", "part", "type", "angle_deg", "angular_speed_deg_per_s"), Blocks(blocks()))


def _tracks(runs: Mapping[int, Run]) -> Table:
    def blocks() -> Iterator[Block]:
        for number, run in runs.items():
            for name in run.tracks:
                yield _by_sample(number, run, name, *_motion(run, run.design.find(name)).values())

    return Table("tracks", ("run", "time_s", "part", "type", *_TRACK_COLUMNS), Blocks(blocks()))


def _travel(runs: Mapping[int, Run]) -> Table:
    def blocks() -> Iterator[Block]:
        for number, run in runs.items():
            for name, travel in run.travel.items():
                yield _by_sample(number, run, name, travel, run.travel_speeds[name])

    return Table("travel", ("run", "time_s", "part", "type", "travel_px", "travel_speed_px_per_s"), Blocks(blocks()))


def _tensions(runs: Mapping[int, Run]) -> Table:
    def blocks() -> Iterator[Block]:
        for number, run in runs.items():
            for name, tensions in run.tensions.items():
                yield _by_sample(number, run, name, tensions, run.extensions[name])

    columns = ("run", "time_s", "part", "type", column_name("tension", FORCE), "extension_px")
    return Table("tensions", columns, Blocks(blocks()))


def _chain(runs: Mapping[int, Run]) -> Table:
    rows = ((number, *link) for number, run in runs.items() for link in run.chain)
    return Table("chain", ("run", "time_s", "by", "target", "through"), rows)


def _measures(traces: Sequence[Trace], first: int) -> Table:
    def rows() -> _Rows:
        for number, trace in enumerate(paced(traces), first):
            declared = measures_of(trace.run.design)
            for name, value in trace.measures.items():
                unit = declared[name].unit
                yield number, name, AmountCell.of(value, unit) if value and unit else value, UnitCell(unit)

    return Table("measures", ("run", "measure", "value", "unit"), rows())


def _motors(runs: Mapping[int, Run]) -> Table:
    columns = (
        *("run", "wheel", "turning_rpm", "rim_speed_px_per_s", "episodes"),
        *("entry_speed_px_per_s", "exit_speed_px_per_s", "change_px_per_s"),
    )
    rows: _Rows = (
        (number, wheel, *astuple(motor)) for number, run in runs.items() for wheel, motor in run.motors.items()
    )
    return Table("motors", columns, rows)
