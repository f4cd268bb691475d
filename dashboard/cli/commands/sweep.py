from collections import Counter
from itertools import chain
from json import dumps
from typing import TYPE_CHECKING

from dashboard.cli.builds import open_build
from dashboard.cli.output import aligned, explain_first_wait, with_progress
from dashboard.cli.table_options import NO_FILES, TableOptions
from learning.words import wording
from model.errors import Refusal, quote
from model.fields import parse_number
from model.language import amounts
from model.units import Units

if TYPE_CHECKING:
    from model.what_if.sweep import Cell, Sweep

_ENDINGS = wording.ENDINGS | {"invalid": "Not allowed"}


def sweep(
    build: str,
    /,
    *,
    vary: list[str],
    measure: list[str] | None = None,
    seconds: float | None = None,
    json: bool = False,
    files: TableOptions = NO_FILES,
) -> None:
    """Run a build for many values of one or two fields.

    Parameters
    ----------
    build
        A build file or a starter.
    vary
        ID.FIELD=LOW:HIGH:COUNT, such as ramp-1.angle=5:35:7 or gravity=0:1000:11. Once or twice; 10000 runs at most.
    measure
        A measure to add to each run, such as steps or pendulum-1.period. May be repeated.
    seconds
        The time limit of each run, at most 120, in place of the build's own.
    json
        Print JSON.
    """
    files.check()
    ranges = [_split(text) for text in vary]
    design = open_build(build)

    from learning.exports.sweeps import sweep_table
    from model.what_if.sweep import Sweep, SweepAxis

    plan = Sweep(design, [SweepAxis(*span) for span in ranges], seconds=seconds, measures=measure or ())
    explain_first_wait()
    cells = with_progress(chain.from_iterable(plan.chunks()), plan.size)
    files.save(lambda: [sweep_table(plan, cells)])
    if json:
        hidden = ("number",) if plan.measures else ("number", "measures")
        listed = [{key: value for key, value in cell._asdict().items() if key not in hidden} for cell in cells]
        print(dumps({"cells": listed}, ensure_ascii=False))
    else:
        print(_readable(plan, cells, files.units))


def _split(text: str) -> tuple[str, float, float, int]:
    path, equals, span = text.rpartition("=")
    if not equals or span.count(":") != 2:
        raise Refusal(f"--vary {quote(text)} must be ID.FIELD=LOW:HIGH:COUNT, such as ramp-1.angle=5:35:7.")
    try:
        low, high, count = map(parse_number, span.split(":"))
        if not count.is_integer():
            raise Refusal(f"COUNT is {quote(count)}; it must be a whole number.")
    except Refusal as refusal:
        raise Refusal(f"--vary {quote(text)}: {refusal}") from None
    return path.strip(), low, high, int(count)


def _ending(cell: "Cell") -> str:
    """A run that goes on past the goal has still reached it."""
    return _ENDINGS[cell.outcome if cell.goal_time is None else "goal"]


def _reading(value: float | None, unit: str) -> str:
    return wording.ABSENT if value is None else amounts.setting(value, unit, 3)


def _readable(plan: "Sweep", cells: "list[Cell]", units: Units) -> str:
    from model.what_if.sweep import SURVEYED

    added = {name: measure for name, measure in plan.measures.items() if name not in SURVEYED}
    found = ("Outcome", "Arrival time", "Fallen", "Closest to goal", *(measure.label for measure in added.values()))
    varied = {axis.path: getattr(plan.design.locate(axis.path)[1], "unit", "") for axis in plan.axes}
    rows = [(*(units.titled(path, unit) if units.is_si else path for path, unit in varied.items()), *found, "")]
    for cell in cells:
        rows.append(
            (
                *(f"{units.value(value, varied[path]):g}" for path, value in cell.values.items()),
                _ending(cell),
                wording.seconds(cell.goal_time),
                wording.ABSENT if cell.fallen is None else str(cell.fallen),
                wording.ABSENT if cell.closest is None else wording.pixels(cell.closest),
                *(_reading(cell.measures[name], measure.unit) for name, measure in added.items()),
                cell.problem or "",
            )
        )
    totals = Counter(map(_ending, cells))
    summary = ". ".join(f"{ending}: {count}" for ending, count in totals.most_common())
    return f"{plan.design.name}\n{aligned(rows, units)}\n\n{wording.counted(len(cells), 'run')}. {summary}."
