"""A results table's columns: changed, measured by the model, typed by the pupil, or calculated from others."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from learning.results.formulas import RESERVED, in_print
from model.designs.design import Design
from model.designs.variables import find_variable
from model.errors import Refusal, quote
from model.runs.measures import measures_of
from model.units import FORCE

Role = Literal["changed", "measured", "typed", "calculated"]
MOST_COLUMNS = 10
LONGEST_HEADING = 60
LONGEST_SYMBOL = 8

_SYMBOL = re.compile(r"[^\W\d_⁰¹²³⁴-⁹¼-¾⅐-⅞]+[0-9]*")
_BY_WORD = {"length": "L", "period": "T", "height": "h", "extension": "x", "gravity": "g", "radius": "r", "range": "R"}
_BY_UNIT = {"s": "t", "px": "d", "px/s": "v", "px/s²": "a", "balls": "m", "balls/s²": "k", FORCE: "F", "°": "A"}


@dataclass(frozen=True)
class ResultsColumn:
    symbol: str
    """What formulas, cells and the graph know it by."""
    role: Role
    label: str = ""
    unit: str = ""
    """The model's, or else as it was typed. A calculated column with none has whichever its formula gives."""
    name: str = ""
    """A variable's or a measure's, such as `pendulum-1.length`. Another column may stand for one."""
    kind: str = ""
    """The same whichever part it is of, such as `pendulum.length`."""
    formula: str = ""
    is_set: bool = False
    """Whether a lesson laid it out. Its questions may need it, so it stays."""

    @property
    def is_of_model(self) -> bool:
        return self.role in ("changed", "measured")

    @property
    def heading(self) -> str:
        return self.label or (in_print(self.formula) if self.formula else self.symbol)


def of_model(design: Design, role: Role, name: str, taken: Collection[str] = ()) -> ResultsColumn:
    if role == "changed" and (variable := find_variable(design, name)):
        label, unit = variable.title(design), variable.unit
    elif role == "measured" and (measure := measures_of(design).get(name)):
        label, unit = measure.label, measure.unit
    else:
        raise Refusal("The board has nothing called {name} to change or measure.", name=quote(name))
    return ResultsColumn(usual_symbol(name, unit, taken), role, label, unit, name, _kind_of(design, name))


def standing_for(column: ResultsColumn, design: Design, name: str) -> ResultsColumn:
    """A reading by hand of something that the model has too, so that its law can be found."""
    if not name:
        return replace(column, name="", kind="")
    return replace(column, name=name, kind=named(design, name).kind)


def named(design: Design, name: str) -> ResultsColumn:
    return of_model(design, "measured" if name in measures_of(design) else "changed", name)


def usual_symbol(name: str, unit: str, taken: Collection[str]) -> str:
    word = re.split("[._]", name)[-1]
    return free_symbol(taken, _BY_WORD.get(word) or _BY_UNIT.get(unit, "n"))


def symbol_for(label: str, taken: Collection[str]) -> str:
    """
    >>> symbol_for("Length, L", ""), symbol_for("Time of 10 swings", "T"), symbol_for("v1", ""), symbol_for("2", "")
    ('L', 't', 'v1', 'x')
    """
    words = re.findall(r"[^\s,]+", label)
    short = [it for it in words[-1:] if len(it.rstrip("0123456789")) == 1]
    first = label[:1].lower().replace("g", "G").replace("l", "L")  # g would hide gravity, and l looks like 1.
    return free_symbol(taken, *short, first, first.upper())


def free_symbol(taken: Collection[str], *wanted: str) -> str:
    """The first of those that are wanted, or else any letter."""
    usual = (*wanted, *"xyzabcdnpquw")
    return next((it for it in usual if is_symbol(it) and it not in taken), "") or next(
        it for number in count(1) if (it := f"c{number}") not in taken
    )


def is_symbol(text: str) -> bool:
    return bool(_SYMBOL.fullmatch(text)) and len(text) <= LONGEST_SYMBOL and text not in RESERVED


def _kind_of(design: Design, name: str) -> str:
    target, _, own = name.rpartition(".")
    return f"{design.find(target).kind}.{own}" if target else own
