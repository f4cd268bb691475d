"""What tells that two pieces of work are the same. They are stored, so a change needs a step of the database."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

import presets
from learning.carts.trials import Trial
from learning.results.table import Results, ResultsCell, ResultsRow
from model.designs.design import Design
from model.fields import Declared


def run_fingerprint(design: Design, prediction: str, experiment: str, model_version: str) -> str:
    """It leaves out values that are at their defaults, so that a field which a later release adds changes nothing."""

    def chosen(thing: Declared) -> dict[str, object]:
        fields = thing.fields().items()
        return {name: value for name, field in fields if (value := getattr(thing, name)) != field.default}

    things = [(thing.kind, chosen(thing)) for thing in design.things]
    return _fingerprint(chosen(design) | {"name": ""}, things, prediction, known_experiment(experiment), model_version)


def trial_fingerprint(trial: Trial) -> str:
    return _fingerprint(trial.carts.values(), trial.prediction, *([trial.errors.values()] if trial.errors else ()))


def table_fingerprint(results: Results) -> str:
    """A table of one changed and one measured column has the fingerprint that version 1 gave it."""

    def spelt(row: ResultsRow) -> Iterator[object]:
        yield row.attempt
        for column in results.of_role("changed", "measured", "typed"):
            cell = row.cells.get(column.symbol, ResultsCell())
            yield from {"measured": (cell.value, cell.error), "typed": (cell.text,)}.get(column.role, (cell.value,))
        yield from (row.setup, row.model_version, row.left_out)

    plot, plotted = results.plot, results.plotted()
    is_as_released = results.is_simple and plotted == results.columns
    columns = () if is_as_released else map(astuple, (*results.columns, *plotted))
    rows = [list(spelt(row)) for row in results.rows]
    return _fingerprint(results.seed, rows, (plot.across, plot.up, plot.shape, plot.own_line), *columns)


def copy_fingerprint(*contents: object) -> str:
    """Of a whole hand-in."""
    return _fingerprint(*contents)


def known_experiment(experiment: str) -> str:
    return experiment if experiment in presets.NAMES else ""


def _fingerprint(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
