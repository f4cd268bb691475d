"""The reading of what is typed into the editor."""

import json
from collections.abc import Mapping

from model.designs import edits
from model.designs.design import Design
from model.designs.variables import Variable, derived
from model.errors import Refusal
from model.fields import Flag, OptionalQuantity, Quantity, References
from model.language.messages import uncapitalised
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import plainly, read_amount

SPACING = "spacing"
_SWITCHED = {"true": True, "false": False}


def apply(
    design: Design, target: str | None, typed: Mapping[str, str], reader: Reader = ENGLISH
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
            values[path] = (
                read_amount(text, extra[path].unit, reader) if path in extra else _read(design, path, text, reader)
            )
        except Refusal as refusal:
            errors[path] = str(refusal)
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
        return {next(named, next(iter(typed))): str(refusal)}


def _with_derived(before: Design, design: Design, variable: Variable, value: object) -> Design:
    assert isinstance(value, float)
    own = {f"{variable.target}.{name}": getattr(before.find(variable.target), name) for name in variable.sets}
    try:
        if design.with_values(own) != design:
            raise Refusal(
                "Change {property} by itself, since it sets other values too.", property=uncapitalised(variable.label)
            )
        return variable.set_in(design, value).design
    except Refusal as refusal:
        raise Refusal(str(refusal), field=variable.field) from None


def _read(design: Design, path: str, text: str, reader: Reader) -> object:
    if path == SPACING:
        return read_amount(text, "px", reader)
    _, field = design.locate(path)
    if isinstance(field, OptionalQuantity) and not plainly(text):
        return None
    if isinstance(field, Quantity):
        return field.checked(read_amount(text, field.unit, reader))
    if isinstance(field, References):
        return field.checked(json.loads(text))
    return field.checked(_SWITCHED.get(text) if isinstance(field, Flag) else text)


def _row_of(design: Design, target: str | None) -> edits.TileRow:
    for row in edits.rows(design):
        if target in row.ids:
            return row
    raise Refusal("This part is not in a row of tiles.", field=SPACING)
