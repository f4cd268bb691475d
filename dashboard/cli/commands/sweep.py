from collections import Counter
from itertools import chain
from json import dumps
from typing import TYPE_CHECKING

from dashboard.cli.builds import open_build
from dashboard.cli.output import aligned, explain_first_wait, number, refusals_about, say, with_progress
from dashboard.cli.table_options import NO_FILES, TableOptions
from learning.words import wording
from model.errors import Refusal, quote
from model.language import amounts
from model.language.messages import Message, Plural
from model.language.reader import ENGLISH, current_reader
from model.typed_numbers import parse_number
from presets import shown_name

if TYPE_CHECKING:
    from model.what_if.sweep import Cell, Sweep

_ENDINGS = wording.ENDINGS | {"invalid": Message("Not allowed")}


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
        print(_readable(plan, cells))


def _split(text: str) -> tuple[str, float, float, int]:
    path, equals, span = text.rpartition("=")
    if not equals or span.count(":") != 2:
        raise Refusal("--vary {typed} must be ID.FIELD=LOW:HIGH:COUNT, such as ramp-1.angle=5:35:7.", typed=quote(text))
    with refusals_about(f"--vary {quote(text)}"):
        low, high, count = (parse_number(it, ENGLISH) for it in span.split(":"))
        if not count.is_integer():
            raise Refusal("COUNT is {number}; it must be a whole number.", number=count)
    return path.strip(), low, high, int(count)


def _ending(cell: "Cell") -> str:
    """A run that goes on past the goal has still reached it."""
    return _ENDINGS[cell.outcome if cell.goal_time is None else "goal"]


def _reading(value: float | None, unit: str) -> str:
    from learning.results.words import measured

    return wording.ABSENT if value is None else measured(value, unit)


def _readable(plan: "Sweep", cells: "list[Cell]") -> str:
    from model.what_if.sweep import SURVEYED

    units = current_reader().units
    added = {name: measure for name, measure in plan.measures.items() if name not in SURVEYED}
    found = (
        Message("Outcome"),
        Message("Arrival time"),
        Message("Fallen"),
        Message("Closest to goal"),
        *(measure.label for measure in added.values()),
    )
    varied = {axis.path: getattr(plan.design.locate(axis.path)[1], "unit", "") for axis in plan.axes}
    rows = [(*(amounts.titled(path, unit) if units.is_si else path for path, unit in varied.items()), *found, "")]
    for cell in cells:
        rows.append(
            (
                *(number(units.value(value, varied[path])) for path, value in cell.values.items()),
                _ending(cell),
                wording.seconds(cell.goal_time),
                wording.ABSENT if cell.fallen is None else str(cell.fallen),
                wording.ABSENT if cell.closest is None else wording.pixels(cell.closest),
                *(_reading(cell.measures[name], measure.unit) for name, measure in added.items()),
                cell.problem or "",
            )
        )
    totals = Counter(map(_ending, cells))
    summary = ". ".join(f"{say(ending)}: {count}" for ending, count in totals.most_common())
    runs = Plural("{count} run.", "{count} runs.", count=len(cells))
    return f"{say(shown_name(plan.design.name))}\n{aligned(rows)}\n\n{say(runs)} {summary}."
