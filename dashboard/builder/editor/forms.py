"""The reading of what is typed into the editor."""

from collections.abc import Mapping

from model.designs import edits
from model.designs.design import Design
from model.designs.variables import Variable, derived
from model.errors import Refusal
from model.fields import Flag, Quantity
from model.units import PIXELS, Units

SPACING = "spacing"
_SWITCHED = {"true": True, "false": False}


def apply(
    design: Design, target: str | None, typed: Mapping[str, str], units: Units = PIXELS
) -> edits.Edit | dict[str, str]:
    """The edit that a form asks for or, by path, a message for each field that is wrong.

    Besides the design's paths, a tile's form has `spacing`, for its row, and some things have `derived` variables.
    Those are set last, so that a ball which has just been made larger still sits on its ramp.
    """
    values: dict[str, object] = {}
    errors = {}
    extra = {it.name: it for it in derived(design, design.find(target))} if target else {}
    for path, text in typed.items():
        try:
            values[path] = units.read(text, extra[path].unit) if path in extra else _read(design, path, text, units)
        except Refusal as refusal:
            errors[path] = units.restated(str(refusal))
    if errors:
        return errors
    try:
        spacing = values.pop(SPACING, None)
        if isinstance(spacing, float):
            design = edits.respace(design, _row_of(design, target), spacing)
        edit = edits.set_exactly(design, target, {path: it for path, it in values.items() if path not in extra})
        for path in extra.keys() & values.keys():
            edit = edit._replace(design=_with_derived(design, edit.design, extra[path], values[path]))
        return edit
    except Refusal as refusal:
        named = (path for path in (str(refusal.field), f"{target}.{refusal.field}") if path in typed)
        return {next(named, next(iter(typed))): units.restated(str(refusal))}


def _with_derived(before: Design, design: Design, variable: Variable, value: object) -> Design:
    assert isinstance(value, float)
    own = {f"{variable.target}.{name}": getattr(before.find(variable.target), name) for name in variable.sets}
    try:
        if design.with_values(own) != design:
            raise Refusal(f"Change {variable.label.lower()} by itself, since it sets other values too.")
        return variable.set_in(design, value).design
    except Refusal as refusal:
        raise Refusal(str(refusal), field=variable.field) from None


def _read(design: Design, path: str, text: str, units: Units) -> object:
    if path == SPACING:
        return units.read(text, "px")
    _, field = design.locate(path)
    word = _SWITCHED.get(text) if isinstance(field, Flag) else text
    value = field.checked(units.read(text, field.unit) if isinstance(field, Quantity) else word)
    if value is None:
        raise Refusal(f"{field.label} must be {field.allowed}.")
    return value


def _row_of(design: Design, target: str | None) -> edits.TileRow:
    for row in edits.rows(design):
        if target in row.ids:
            return row
    raise Refusal("This part is not in a row of tiles.", field=SPACING)
