"""The declared fields as the board's handles want them, and the reading of what is typed into the editor."""

from collections.abc import Mapping

from model import edits
from model.design import Design
from model.errors import Refusal
from model.fields import Choice, Declared, Field, Flag, Quantity, Reference, parse_number
from model.parts import PART_TYPES

SPACING = "spacing"
PLACE = ("x", "y")
_SWITCHED = {"true": True, "false": False}


def declarations() -> dict[str, dict[str, dict[str, object]]]:
    """For the design and each kind of part: its editable fields, with position last."""
    kinds: dict[str, type[Declared]] = {"design": Design, **PART_TYPES}
    return {
        name: {
            field: _described(kind.fields()[field]) | {"rare": field in (*PLACE, *getattr(kind, "rare", ()))}
            for field in sorted(kind.fields(), key=PLACE.__contains__)
            if field != "id"
        }
        for name, kind in kinds.items()
    }


def offers() -> list[dict[str, object]]:
    """The entries of the Add palette."""
    return [
        {"type": name, "number": number, **offer._asdict()}
        for name, kind in PART_TYPES.items()
        for number, offer in enumerate(kind.offers)
    ]


def _described(field: Field) -> dict[str, object]:
    common = {"label": field.label, "doc": field.doc, "default": field.default}
    if isinstance(field, Quantity):
        return common | {"unit": field.unit, "bounds": field.bounds, "step": field.step}
    if isinstance(field, Reference):
        return common | {"kinds": field.kinds, "none": field.none}
    if isinstance(field, Flag):
        return common | {"flag": True}
    return common | ({"choices": list(field.objects)} if isinstance(field, Choice) else {"longest": field.longest})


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
