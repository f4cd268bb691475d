"""Declaring the shape of data from outside, for pydantic to check, and saying in plain words what is wrong with it.

Pydantic loads its parts on first use, which takes a tenth of a second. So what every command imports reaches them
through `pydantic.`, and declares its shapes inside functions.
"""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, reduce
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, get_args, get_origin

import pydantic
from typing_extensions import TypedDict, is_typeddict

from model.errors import Refusal, quote, refuse_unknown
from model.formats.wrong_values import field_name, from_a_file, given, one_of_rule, wrong_value
from model.language.messages import Message, Plural, joined

Shape = Any
"""A type that pydantic can check."""

_EXACTLY: "pydantic.ConfigDict" = {"strict": True, "extra": "forbid", "allow_inf_nan": False}
_AN_OBJECT = Message("it must be an object in curly brackets.")
PLAIN_RULES: dict[Shape, str] = {
    str: Message("it must be text."),
    bool: Message("it must be true or false."),
    NoneType: Message("it must be null."),
    list: Message("it must be a list in square brackets."),
}
_MISSING = object()


class Words(NamedTuple):
    """How a message speaks of the shape that this annotates."""

    rule: str = ""
    """The whole clause that follows "x is 5; ", such as "it must be text."."""
    called: Callable[[dict[str, Any]], str | None] | None = None
    """An object's own name, from its unchecked fields, in place of the way to it."""
    each: str = ""
    """What a list's items are called, before their numbers."""
    tag: str = ""
    """The field that tells records apart."""
    label: str = ""
    """What the page calls a declared field."""
    unit: str | None = None
    """For a quantity."""


def record(fields: Mapping[str, Shape], *, optional: Collection[str] = ()) -> Shape:
    """An object with exactly these fields. Nothing is converted: true is not 1, and "5" is not 5."""
    declared = {name: NotRequired[shape] if name in optional else shape for name, shape in fields.items()}
    return pydantic.with_config(_EXACTLY)(TypedDict("Record", declared))  # type: ignore[operator]


def list_of(shape: Shape, each: str, *, most: int | None = None) -> Shape:
    return Annotated[list[shape], pydantic.Field(strict=True, fail_fast=True, max_length=most), Words(each=each)]


def by_tag(tag: str, *records: Shape, called: Callable[[dict[str, Any]], str | None] | None = None) -> Shape:
    """Whichever of these records has the `Literal` that is given in the field `tag`."""
    return Annotated[reduce(operator.or_, records), pydantic.Field(discriminator=tag), Words(called=called, tag=tag)]


class Schema:
    def __init__(self, shape: Shape) -> None:
        self._shape, self._adapter = shape, pydantic.TypeAdapter(shape)

    def read(self, data: object, what: str) -> Any:
        """`checked`, for data from a file."""
        with from_a_file():
            return self.checked(data, what)

    def checked(self, data: object, what: str) -> Any:
        """The data as it is declared, or a Refusal of the first thing that is wrong. `what` names the whole."""
        try:
            return self._adapter.validate_python(data)
        except pydantic.ValidationError as invalid:
            error = invalid.errors(include_url=False)[0]
        trail, shape, value = _follow(error["loc"], self._shape, data, what)
        *owners, name = trail
        if isinstance(own := error.get("ctx", {}).get("error"), Refusal):
            raise Refusal(joined([*owners, str(own)], ": "), field=own.field)
        words = _parted(shape)[1]
        called = field_name(name, words.label) if words.label else name
        if error["type"] == "too_long":
            problem: str = Plural(
                "{name} has {count} entry; at most {most} are allowed.",
                "{name} has {count} entries; at most {most} are allowed.",
                name=called,
                count=len(value),
                most=error["ctx"]["max_length"],
            )
        elif value is _MISSING:
            problem = Message("{name} is missing; {rule}", name=called, rule=_rule(shape))
        else:
            shown = quote(value) if words.unit is None else given(value, words.unit, bare=True)
            problem = wrong_value(called, shown, _rule(shape))
        raise Refusal(joined([*owners, problem], ": "), field=name if name in error["loc"] else None)

    def allows(self, value: object) -> bool:
        try:
            self._adapter.validate_python(value)
        except pydantic.ValidationError:
            return False
        return True


def as_object(data: object, what: str) -> dict[str, Any]:
    """For a look at a file's format and version, before its schema is known."""
    fields: dict[str, Any] = _any_object().read(data, what)
    return fields


@cache
def _any_object() -> Schema:
    return Schema(dict)


def _follow(steps: Sequence[str | int], shape: Shape, value: Any, what: str) -> tuple[list[str], Shape, Any]:
    """The names on the way to an error, and the shape and the value there. A misspelt field is refused in passing."""
    trail = [what]
    for step in (*steps, None):
        bare, words = _parted(shape)
        if isinstance(value, dict):
            if words.called and (name := words.called(value)):
                trail = [name]
            if is_typeddict(bare):
                refuse_unknown(value, bare.__annotations__, joined(trail, ": "))
            if words.tag:
                kinds: dict[Shape, Shape] = {tag: kind for kind in get_args(bare) for tag in _tags(kind, words.tag)}
                if step is None:
                    return [*trail, words.tag], Literal[tuple(kinds)], value.get(words.tag, _MISSING)
                shape = kinds[step]
                continue
        if isinstance(step, int):
            # "Trace 2" says enough, without "The file: traces".
            trail = [*(trail[:-1] if len(trail) > 2 or trail[0] != what else ()), joined((words.each, str(step + 1)))]
            shape, value = get_args(bare)[0], value[step]
        elif isinstance(value, dict) and step and is_typeddict(bare):
            trail.append(step)
            shape, value = bare.__annotations__[step], value.get(step, _MISSING)
        elif isinstance(value, dict) and step in value:
            trail.append(quote(step))
            shape, value = get_args(bare)[1], value[step]
        else:
            break
    return trail, shape, value


def _parted(shape: Shape) -> tuple[Shape, Words]:
    """A shape without its annotations or its leave to be null or absent, and its outermost words."""
    origin: Shape = get_origin(shape)
    arguments = get_args(shape)
    if origin not in (Annotated, NotRequired) and NoneType not in arguments:
        return shape, Words()
    bare, inner = _parted(arguments[0])
    return bare, next((note for note in reversed(arguments) if isinstance(note, Words)), inner)


def _tags(kind: Shape, field: str) -> tuple[str, ...]:
    return get_args(_parted(kind)[0].__annotations__[field])


def _rule(shape: Shape) -> str:
    bare, words = _parted(shape)
    origin: Shape = get_origin(bare) or bare
    if origin is Literal and not words.rule:
        return one_of_rule(get_args(bare))
    return words.rule or PLAIN_RULES.get(origin, _AN_OBJECT)
