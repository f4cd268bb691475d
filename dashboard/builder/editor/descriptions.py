"""A part in words, for the list of parts: what it joins, and then its values."""

from collections.abc import Iterator

from dashboard.builder.editor.motors import motor_fields
from dashboard.builder.editor.rows import editable, is_usual
from learning.lessons import hiding
from learning.lessons.lesson import LessonStep
from learning.lessons.locks import may_set
from model.designs.design import Design
from model.fields import Choice, Flag, Quantity, Reference, References
from model.geometry.joints import Cord, Hinge, Thrust
from model.language import amounts
from model.language.messages import Message, all_of, joined
from model.parts import Part

_PINS = Message("It pins {first} to the backboard."), Message("It pins {first} to {second}.")
_GLUES = Message("It glues {first} to the backboard."), Message("It glues {first} to {second}.")
_JOINS = Message("It joins {first} to the backboard."), Message("It joins {first} to {second}.")


def in_words(design: Design, thing: Part, step: LessonStep | None) -> str:
    withheld, names = hiding.withheld(step), editable(thing)
    hidden = {name for name in names if withheld.has_value(f"{thing.id}.{name}")}
    values = (
        Message("{label} hidden", label=thing.fields()[name].label) if name in hidden else _value(design, thing, name)
        for name in names
        if name in hidden or _is_worth_saying(thing, name)
    )
    is_locked = not any(may_set(step, f"{thing.id}.{name}") for name in names)
    return joined((Message("Locked.") if is_locked else "", *_joins(design, thing), joined(values, ", ")))


def _joins(design: Design, thing: Part) -> Iterator[str]:
    if not thing.anchors():
        return
    held = [design.label_of(name) for name in dict.fromkeys(it.on for it in thing.anchors()) if name]

    def said(sentences: tuple[Message, Message]) -> str:
        return sentences[len(held) - 1].format(**dict(zip(("first", "second"), held, strict=False)))

    match next(iter(thing.joints()), None):
        case Hinge(rigid=rigid):
            yield said(_GLUES if rigid else _PINS)
        case Cord(path=path):
            if len({it.on for it in thing.anchors()}) > 1:
                yield said(_JOINS)
            elif held:
                yield Message("Both its ends are on {thing}.", thing=held[0])
            else:
                yield Message("Both its ends are on the backboard.")
            if over := [design.label_of(it) for it in path if isinstance(it, str)]:
                yield Message("It runs over {things}.", things=all_of(over))
        case Thrust():
            yield Message("It pushes {thing}.", thing=held[0])
        case _:
            yield (
                Message("It is fixed to {thing}.", thing=held[0]) if held else Message("It is fixed to the backboard.")
            )


def _is_worth_saying(thing: Part, name: str) -> bool:
    field, value, motor = thing.fields()[name], getattr(thing, name), motor_fields(thing)
    is_in_a_sentence = isinstance(field, References) or (isinstance(field, Reference) and field.holds)
    is_of_no_motor = name in motor and motor[1:] and not any(getattr(thing, it) for it in motor)
    return not (is_in_a_sentence or is_of_no_motor or value is False or value in ("", None) or is_usual(thing, name))


def _value(design: Design, thing: Part, name: str) -> str:
    field, value = thing.fields()[name], getattr(thing, name)
    if isinstance(field, Flag):
        return str(field.label)
    if isinstance(field, Quantity):
        value = amounts.setting(value, field.unit)
    elif isinstance(field, Reference):
        value = design.label_of(value)
    elif isinstance(field, Choice):
        value = field.shown[value]
    return joined((str(field.label), value))
