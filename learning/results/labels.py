"""The label of a stored table's column, made again so that it can be said to any reader."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from learning.results.columns import ResultsColumn, of_model
from learning.results.table import Results
from model.designs.design import Design
from model.designs.variables import DERIVED_LABELS, value_title
from model.errors import Refusal
from model.parts import PART_TYPES
from model.runs.measures import measures_among


@lru_cache(maxsize=256)
def variable_label(name: str, kind: str) -> str:
    """From a name such as `pendulum-1.length` and its kind, `pendulum.length`. Empty if there is no such variable."""
    target, _, field = name.rpartition(".")
    owner = PART_TYPES.get(kind.partition(".")[0]) if target else Design
    if owner is None:
        return ""
    label = str(owner.fields()[field].label) if field in owner.fields() else DERIVED_LABELS.get(field, "")
    return value_title(owner.owner_label({"id": target}), label) if target and label else label


@lru_cache(maxsize=256)
def measure_label(name: str, kind: str) -> str:
    target, owner = name.rpartition(".")[0], PART_TYPES.get(kind.partition(".")[0])
    try:
        found = measures_among([owner(id=target)] if owner and target else []).get(name)
    except Refusal:
        return ""
    return found.label if found else ""


def named_as_in(results: Results, design: Design) -> Results:
    """With its headings calling the parts what this design does. The same table if they already do."""

    def named(column: ResultsColumn) -> ResultsColumn:
        with suppress(Refusal):
            if column.is_of_model and "." in column.name:
                return replace(column, label=of_model(design, column.role, column.name).label)
        return column

    columns = tuple(map(named, results.columns))
    return results if columns == results.columns else replace(results, columns=columns)
