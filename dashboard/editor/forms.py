"""The reading of what is typed into the editor."""

from collections.abc import Mapping

from model import edits
from model.design import Design
from model.errors import Refusal
from model.fields import Flag, Quantity, parse_number

SPACING = "spacing"
_SWITCHED = {"true": True, "false": False}


def apply(design: Design, target: str | None, typed: Mapping[str, str]) -> edits.Edit | dict[str, str]:
    """The edit that a form asks for or, by path, a message for each field that is wrong.

    Besides the design's paths, a tile's form has `spacing`, for its row.
    """
    values: dict[str, object] = {}
    errors = {}
    for path, text in typed.items():
        try:
            values[path] = _read(design, path, text)
        except Refusal as refusal:
            errors[path] = str(refusal)
    if errors:
        return errors
    try:
        spacing = values.pop(SPACING, None)
        if isinstance(spacing, float):
            design = edits.respace(design, _row_of(design, target), spacing)
        return edits.set_exactly(design, target, values)
    except Refusal as refusal:
        named = (path for path in (str(refusal.field), f"{target}.{refusal.field}") if path in typed)
        return {next(named, next(iter(typed))): str(refusal)}


def _read(design: Design, path: str, text: str) -> object:
    if path == SPACING:
        return parse_number(text)
    _, field = design.locate(path)
    word = _SWITCHED.get(text) if isinstance(field, Flag) else text
    value = field.checked(parse_number(text) if isinstance(field, Quantity) else word)
    if value is None:
        raise Refusal(f"{field.label} must be {field.allowed}.")
    return value


def _row_of(design: Design, target: str | None) -> edits.Row:
    for row in edits.rows(design):
        if target in row.ids:
            return row
    raise Refusal("This part is not in a row of tiles.", field=SPACING)
