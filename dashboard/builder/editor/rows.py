"""The rows of the editor's form, made from the declared fields."""

import json
from typing import Any, NamedTuple

from dashboard.builder.editor.forms import SPACING
from learning.lessons import hiding
from learning.lessons.lesson import LessonStep
from learning.lessons.locks import may_set
from model.designs import edits
from model.designs.blueprints import place_fields
from model.designs.design import CONDITIONS, Design
from model.designs.variables import Variable, derived, seat_of
from model.fields import (
    Choice,
    Declared,
    Field,
    Flag,
    OptionalQuantity,
    Quantity,
    Reference,
    References,
    Sections,
    Text,
)
from model.language import amounts
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader
from model.parts import Part
from model.parts.appearance import COLOURS, LONGEST_NAME, Appearance
from model.parts.ball import OWN_BALL


class Slider(NamedTuple):
    """What sliders.js needs, in the model's unit."""

    target: str
    field: str
    unit: str
    value: float
    low: float
    high: float
    step: float
    logarithmic: bool = False
    sign: int = 1
    """-1 where the field counts the other way."""


class FormRow(NamedTuple):
    path: str
    label: str
    doc: str
    stored: str
    """The design's value, as its control spells it."""
    unit: str = ""
    """The model's, which `bounds` are in."""
    bounds: tuple[float, float] | None = None
    options: dict[str, str] | None = None
    """Labels by value."""
    most: int = 0
    """For a list of `options`, which is spelt as JSON."""
    unset: str = ""
    """What an empty box means, where it may be left empty."""
    is_switch: bool = False
    longest: int = 0
    """For words, and not a number."""
    rare: bool = False
    locked: bool = False
    slider: Slider | None = None
    is_appearance: bool = False

    @property
    def bounds_text(self) -> str:
        if not self.bounds:
            return ""
        low, high = (amounts.exact(it, self.unit).number for it in self.bounds)
        return Message("{low} to {high}.", low=low, high=high)

    @property
    def is_never_negative(self) -> bool:
        return self.path == SPACING or (self.bounds is not None and self.bounds[0] >= 0)


def rows_of(
    design: Design, thing: Part | None, reader: Reader = ENGLISH, step: LessonStep | None = None
) -> list[FormRow]:
    """For a thing, or for the design itself. In a step with locks, what is free comes first and the rest is folded."""
    rows = _within(step, design, thing, _rows(design, thing, reader))
    rows = [row._replace(slider=None) if row.rare or row.locked else row for row in rows]
    return [*rows, *_appearance(thing, reader)] if thing else rows


def _within(step: LessonStep | None, design: Design, thing: Part | None, rows: list[FormRow]) -> list[FormRow]:
    withheld = hiding.withheld(step)
    if step is None or not (step.has_locks or withheld):
        return rows
    sets = {it.name: it.sets for it in derived(design, thing)} | {SPACING: ("x",)} if thing else {}

    def within_step(row: FormRow) -> FormRow:
        paths = [f"{thing.id}.{name}" for name in sets[row.path]] if thing and row.path in sets else [row.path]
        if withheld.has_value(*paths):
            return row._replace(
                stored="?", locked=True, rare=False, bounds=None, unset="", doc=Message("It is hidden in this step.")
            )
        return row._replace(locked=not all(may_set(step, path) for path in paths))

    rows = list(map(within_step, rows))
    if thing and any(row.locked and row.stored != "?" and row.path != "gravity" for row in rows):
        any_free = not all(row.locked for row in rows)
        rows = [row._replace(rare=row.locked and row.stored != "?" and (any_free or row.rare)) for row in rows]
        rows = [row for row in rows if not (thing.elevation and row.path == f"{thing.id}.direction")]
    return sorted(rows, key=lambda row: row.locked and row.path not in CONDITIONS)


def _rows(design: Design, thing: Part | None, reader: Reader) -> list[FormRow]:
    if thing is None:
        return [_row(design, design, name, reader) for name in (*CONDITIONS, "name", "seconds", "through_goal")]
    rows = [
        _row(design, thing, name, reader)._replace(rare=name in place_fields(type(thing)) or is_usual(thing, name))
        for name in editable(thing)
    ]
    rows = [row for row in rows if row.options is None or any(row.options)]
    if thing.id == OWN_BALL:
        rows.insert(3, _row(design, design, "gravity", reader))
    if thing.is_tile and (tiles := next((it for it in edits.rows(design) if thing.id in it.ids), None)):
        doc = Message("Middle to middle, for all {number} tiles.", number=len(tiles.ids))
        rows.insert(0, FormRow(SPACING, Message("Row spacing"), doc, reader.spelt(tiles.spacing, "px"), "px"))
    for it in reversed(list(derived(design, thing))):
        row = FormRow(it.name, it.label, it.doc, reader.spelt(it.value, it.unit), it.unit)
        row = row._replace(slider=_derived_slider(design, thing, it))
        if it.field == thing.elevation:  # It takes the place of the direction, which is folded away.
            at = [own.path for own in rows].index(it.paths[0])
            rows[at : at + 1] = row._replace(rare=rows[at].rare), rows[at]._replace(rare=True)
        else:
            rows.insert(0, row)
    return rows


def _appearance(thing: Part, reader: Reader) -> list[FormRow]:
    """No lesson locks these."""
    name, colour = (
        FormRow(f"{thing.id}.{it.name}", str(it.label), it.doc or "", "", is_appearance=True)
        for it in (Appearance.fields()["label"], Appearance.fields()["colour"])
    )
    given = reader.say(thing.given_name).strip("\u2068\u2069")
    return [
        name._replace(stored=given, unset=thing.label, longest=LONGEST_NAME),
        colour._replace(stored=thing.appearance.colour, options={"": Message("Usual colour"), **COLOURS}),
    ]


def _slider(owner: Declared, name: str, field: Quantity) -> Slider | None:
    target, limits = (owner.id, owner.limits()) if isinstance(owner, Part) else ("", {})
    if (value := getattr(owner, name)) is None or not (target or name in CONDITIONS):
        return None
    step, (low, high) = field.step or 1, field.span
    low = low if field.inclusive_bounds[0] else low + step / 10
    least, most, _ = limits.get(name, (low, high, ""))
    return Slider(target, name, field.unit, value, max(low, least), min(high, most), step, field.logarithmic)


def _derived_slider(design: Design, thing: Part, variable: Variable) -> Slider | None:
    if variable.field == thing.elevation:
        return Slider(thing.id, "direction", variable.unit, variable.value, -180, 180, 1, sign=-1)
    if variable.field == "release_height" and (seat := seat_of(design, thing)):
        highest = seat.slope.length * seat.rise
        return Slider(thing.id, variable.field, variable.unit, variable.value, 0, highest, 1 if highest > 20 else 0.1)
    return None


def editable(thing: Part) -> list[str]:
    """With position last."""
    return sorted((name for name in thing.fields() if name != "id"), key=place_fields(type(thing)).__contains__)


def is_usual(thing: Part, name: str) -> bool:
    """Whether it is a rare field that nobody has set, or a drawn shape. One that is set is part of how it works."""
    is_rare = name in thing.rare and name not in place_fields(type(thing))
    field = thing.fields()[name]
    return is_rare and (isinstance(field, Sections) or getattr(thing, name) == field.default)


def _row(design: Design, owner: Declared, name: str, reader: Reader) -> FormRow:
    field = owner.fields()[name]
    path = f"{owner.id}.{name}" if isinstance(owner, Part) else name
    row = FormRow(path, str(field.label), field.doc or "", _spelt(field, getattr(owner, name), reader))
    if isinstance(field, Quantity):
        unset = field.none if isinstance(field, OptionalQuantity) else ""
        bounds = field.span if field.bounds else None
        return row._replace(unit=field.unit, bounds=bounds, unset=unset, slider=_slider(owner, name, field))
    if isinstance(field, Reference | References):
        most = field.most if isinstance(field, References) else 0
        return row._replace(options=_choices(design, field), most=most)
    longest = field.longest if isinstance(field, Text) else 0
    options = dict(field.shown) if isinstance(field, Choice) else None
    return row._replace(options=options, is_switch=isinstance(field, Flag), longest=longest)


def _choices(design: Design, field: Reference | References) -> dict[str, str]:
    none = field.none if isinstance(field, Reference) else Message("Nothing")
    things = {thing.id: thing.label for thing in design.things if thing.kind in field.kinds}
    return {"": none} | things if none else things


def _spelt(field: Field, value: Any, reader: Reader) -> str:
    if isinstance(field, Quantity):
        return "" if value is None else reader.spelt(value, field.unit)
    if isinstance(field, References):
        return json.dumps(value)
    return str(value).lower() if isinstance(field, Flag) else reader.say(value)
