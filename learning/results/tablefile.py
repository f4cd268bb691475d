"""A results table as it is stored."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

import pydantic

from learning.results.columns import ResultsColumn, usual_symbol
from learning.results.labels import measure_label, variable_label
from learning.results.table import Results
from model.errors import Refusal
from model.formats.migrations import migrate
from model.language.reader import Phrase, facts_of, from_facts

FORMAT = "chain-results"
VERSION = 2


def to_data(results: Results) -> dict[str, Any]:
    """Phrases' facts go beside the table: a hand-in has too few of its designs, and no lesson, to make them again."""
    table = _adapter().dump_python(results, mode="json", exclude_defaults=True)
    facts = {
        "flag_facts": {setup: facts_of(others) for setup, others in results.flags if others},
        "label_facts": {it.symbol: facts_of(it.label) for it in results.columns if isinstance(it.label, Phrase)},
    }
    return {"format": FORMAT, "version": VERSION, "table": table} | {name: it for name, it in facts.items() if it}


def from_data(data: object) -> Results:
    with suppress(pydantic.ValidationError, KeyError, TypeError):
        stored = migrate(data, FORMAT, VERSION, {1: _with_columns})
        results = _with_phrases(_adapter().validate_python(stored["table"]), stored)
        setups = set(dict(results.builds)) if results.needs_board else {""}
        if len(results.by_symbol) == len(results.columns) > 1 and {row.setup for row in results.rows} <= setups:
            return results
    raise Refusal("That results table is damaged.")


def _with_columns(old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had one changed column and one measured."""
    table = dict(old["table"])
    changed, measured = table.pop("changed"), table.pop("measured")
    first = usual_symbol(changed["name"], changed["unit"], ())
    second = usual_symbol(measured["name"], measured["unit"], [first])
    gravities = {}
    for setup, build in table["builds"]:
        with suppress(ValueError, KeyError):  # A hand-in has only its usual design.
            gravities[setup] = json.loads(build)["design"]["gravity"]

    def with_cells(row: dict[str, Any]) -> dict[str, Any]:
        cells = {first: {"value": row["value"]}, second: {"value": row["reading"], "error": row["error"]}}
        gravity = row["value"] if changed["name"] == "gravity" else gravities.get(row["setup"])
        return row | {"cells": cells, "gravity": gravity}

    columns = [changed | {"symbol": first, "role": "changed"}, measured | {"symbol": second, "role": "measured"}]
    return old | {"table": table | {"columns": columns, "rows": list(map(with_cells, table["rows"]))}}


def _with_phrases(results: Results, stored: dict[str, Any]) -> Results:
    """What cannot be made again stays as it was stored."""
    labels, phrases = (from_facts(stored.get(name, {})) for name in ("label_facts", "flag_facts"))

    def labelled(column: ResultsColumn) -> ResultsColumn:
        label_of = {"changed": variable_label, "measured": measure_label}.get(column.role)
        if column.symbol not in labels and label_of and (usual := label_of(column.name, column.kind)) == column.label:
            return replace(column, label=usual)
        return replace(column, label=labels.get(column.symbol, column.label))

    flags = tuple((setup, tuple(phrases[setup]) if setup in phrases else others) for setup, others in results.flags)
    return replace(results, columns=tuple(map(labelled, results.columns)), flags=flags)


@cache
def _adapter() -> "pydantic.TypeAdapter[Results]":
    return pydantic.TypeAdapter(Results)
