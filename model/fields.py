"""Declared fields. Checks, editor forms, handle limits and what-if ranges all read these declarations."""

import math
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

import param
import pydantic

from model.errors import Refusal, quote
from model.formats.schema import PLAIN_RULES, Schema, Shape, Words, record
from model.formats.wrong_values import one_of_rule
from model.geometry.sections import MOST_SECTIONS, sections_in, spelt
from model.language import amounts
from model.language.messages import Message
from model.typed_numbers import plainly

_NO_CONTROLS = r"^[^\x00-\x1f\x7f-\x9f]*$"

_Value = TypeVar("_Value")


class _Checked(Generic[_Value]):
    """A field takes the same values from a file, a form or a script, and `rule` says which."""

    __slots__ = ()
    label: Any

    @property
    def rule(self) -> str:
        """The clause that follows "x is 5; "."""
        raise NotImplementedError

    @property
    def requirement(self) -> str:
        """The same as a sentence that stands by the field's box."""
        return Message("{label} cannot have that value; {rule}", label=self.label, rule=self.rule)

    def takes(self) -> Shape:
        raise NotImplementedError

    @property
    def shape(self) -> Shape:
        return Annotated[self.takes(), Words(self.rule, label=self.label, unit=getattr(self, "unit", None))]

    def allows(self, value: object) -> bool:
        return _schema_of_field(self).allows(value)

    def checked(self, value: object) -> _Value:
        """The value as it is kept, or a Refusal that gives the `requirement`."""
        if not self.allows(value):
            raise Refusal(self.requirement)
        kept: _Value = _schema_of_field(self).checked(value, self.label)
        return kept


class Quantity(_Checked[float], param.Number[float]):
    """A finite number with a unit. One without hard bounds gives its usual span as `softbounds`.

    It is `logarithmic` if its useful values lie powers of ten apart.
    """

    __slots__ = ("logarithmic", "unit")
    __get__ = param.Parameter.__get__  # A Number's own looks for a generator of values, which is three times as slow.

    def __init__(self, default: float = 0.0, *, unit: str = "", logarithmic: bool = False, **declaration: Any) -> None:
        self.unit, self.logarithmic = unit, logarithmic
        super().__init__(default, **declaration)

    @property
    def span(self) -> tuple[float, float]:
        low, high = self.bounds or self.softbounds or (None, None)
        assert low is not None and high is not None
        return low, high

    @property
    def rule(self) -> str:
        if self.bounds is None:
            if self.unit == "°":
                return Message("it must be a finite number of degrees.")
            return Message("it must be a finite number.")
        if self.inclusive_bounds[0]:
            return Message("it must be a number from {low} to {high}.", **range_slots(*self.span, self.unit))
        return Message("it must be a number above {low} and up to {high}.", **range_slots(*self.span, self.unit))

    @property
    def requirement(self) -> str:
        if self.bounds is None:
            return Message("{label} must be a finite number.", label=self.label)
        slots = {"label": self.label, **range_slots(*self.span, self.unit)}
        if self.inclusive_bounds[0]:
            return Message("{label} must be a number from {low} to {high}.", **slots)
        return Message("{label} must be a number above {low} and up to {high}.", **slots)

    def clamp(self, value: float) -> float:
        return value if self.bounds is None else min(max(value, self.span[0]), self.span[1])

    def takes(self) -> Shape:
        low, high = self.bounds or (None, None)
        least, above = (low, None) if self.inclusive_bounds[0] else (None, low)
        within = pydantic.Field(strict=True, allow_inf_nan=False, ge=least, gt=above, le=high)
        return Annotated[float, within, pydantic.AfterValidator(self._kept)]

    def _kept(self, number: float) -> float:
        return number + 0.0  # adding zero turns -0 into 0


class Turn(Quantity):
    """An angle in degrees. Whole turns are taken off, since they mean nothing and cost it its precision."""

    __slots__ = ()

    def _kept(self, number: float) -> float:
        return math.fmod(number, 360) + 0.0


class OptionalQuantity(Quantity):
    """It may be unset, which Python spells None, a file null, and the page `none`."""

    __slots__ = ("none",)

    def __init__(self, default: None = None, *, none: str = "", **declaration: Any) -> None:
        self.none = none
        super().__init__(default, **{"allow_None": True} | declaration)  # type: ignore[arg-type]

    @property
    def rule(self) -> str:
        return Message("it must be a number from {low} to {high}, or null.", **range_slots(*self.span, self.unit))

    def takes(self) -> Shape:
        return super().takes() | None


class Text(_Checked[str], param.String[str]):
    """One line of text of limited length."""

    __slots__ = ("longest",)

    def __init__(self, default: str = "", *, longest: int = 80, **declaration: Any) -> None:
        self.longest = longest
        super().__init__(default, **declaration)

    @property
    def rule(self) -> str:
        return Message("it must be one line of text of up to {most} characters.", most=self.longest)

    @property
    def requirement(self) -> str:
        return Message(
            "{label} must be one line of text of up to {most} characters.", label=self.label, most=self.longest
        )

    def takes(self) -> Shape:
        return Annotated[str, pydantic.Field(strict=True, max_length=self.longest, pattern=_NO_CONTROLS)]


class Sections(Text):
    """The shape of a drawn line, as geometry/sections.py writes it."""

    __slots__ = ()

    def __init__(self, default: str = "", **declaration: Any) -> None:
        super().__init__(default, **{"longest": 2000} | declaration)

    @property
    def rule(self) -> str:
        return Message("it must be up to {most} sections in quotes, with semicolons between them.", most=MOST_SECTIONS)

    def takes(self) -> Shape:
        return Annotated[super().takes(), pydantic.AfterValidator(self._kept)]

    def checked(self, value: object) -> str:
        """Its Refusal says which section is wrong."""
        return super().checked(self._kept(value) if isinstance(value, str) and len(value) <= self.longest else value)

    def _kept(self, text: str) -> str:
        try:
            return spelt(sections_in(plainly(text)))
        except Refusal as refusal:
            refusal.field = self.name
            raise


class Choice(_Checked[str], param.Selector[str]):
    """One of a few words. `shown` gives what the page calls each."""

    __slots__ = ("shown",)

    def __init__(self, default: str = "", *, shown: Mapping[str, str] | None = None, **declaration: Any) -> None:
        self.shown = shown or {}
        super().__init__(default=default, objects=list(self.shown), **declaration)

    @property
    def rule(self) -> str:
        return one_of_rule(map(quote, self.objects))

    def takes(self) -> Shape:
        words = tuple(self.objects)
        return Annotated[Literal[words], pydantic.BeforeValidator(lambda typed: as_word(typed, words))]


class Flag(_Checked[bool], param.Boolean[bool]):
    """On or off."""

    __slots__ = ()
    rule = PLAIN_RULES[bool]

    def takes(self) -> Shape:
        return pydantic.StrictBool


class Reference(Text):
    """The id of another part of one of these `kinds`; or empty, which a file spells null and the page calls `none`.

    Without a `none`, a design cannot leave it empty. If it `holds` its part, removing what it names removes the part.
    """

    __slots__ = ("holds", "id_rule", "kinds", "none")

    def __init__(
        self,
        default: str = "",
        *,
        kinds: tuple[str, ...] = (),
        none: str = "",
        rule: str = "",
        holds: bool = False,
        **declaration: Any,
    ) -> None:
        self.kinds, self.none, self.id_rule, self.holds = kinds, none, rule, holds
        super().__init__(default, **declaration)

    @property
    def rule(self) -> str:
        return self.id_rule

    def takes(self) -> Shape:
        return Annotated[super().takes() | None, pydantic.AfterValidator(lambda target: target or "")]


class References(_Checked[tuple[str, ...]], param.Parameter[tuple[str, ...]]):
    """The ids of other parts of these `kinds`, in order."""

    __slots__ = ("id_rule", "kinds", "most")

    def __init__(
        self,
        default: tuple[str, ...] = (),
        *,
        kinds: tuple[str, ...] = (),
        most: int = 0,
        rule: str = "",
        **declaration: Any,
    ) -> None:
        self.kinds, self.most, self.id_rule = kinds, most, rule
        super().__init__(default, **declaration)

    @property
    def rule(self) -> str:
        return self.id_rule

    def takes(self) -> Shape:
        def as_list(ids: object) -> object:
            if isinstance(ids, list | tuple) and not all(isinstance(it, str) for it in ids):
                raise ValueError  # So that the field's own rule is given, and not that of one entry.
            return [] if ids is None else list(ids) if isinstance(ids, tuple) else ids

        listed = pydantic.Field(strict=True, fail_fast=True, max_length=self.most)
        return Annotated[
            list[pydantic.StrictStr], listed, pydantic.BeforeValidator(as_list), pydantic.AfterValidator(tuple)
        ]


Field = Quantity | Text | Choice | Flag | References


def declare(kind: type[param.Parameter[Any]], *default: object, **declaration: Any) -> Any:
    """A field for a `Declared` class; the attribute's annotation gives its type."""
    if default:
        declaration["default"] = default[0]
    # Unless it is told that no value is a reference, Param searches each for one.
    return kind(constant=True, per_instance=False, allow_refs=False, **declaration)


class Declared(param.Parameterized):
    """An immutable value whose fields are checked against their declarations when it is made."""

    noun: ClassVar[str] = Message("Values")
    """What one of its kind is called."""

    def __init__(self, called: str = "", /, **values: Any) -> None:
        """A refusal names it as it is `called`, or else by its values."""
        if values:  # A default made on import, such as a design's ball, must not load pydantic.
            fields = self.fields()
            values = _schema_of(type(self), bool(called)).checked(values, called or self.noun)
            # Param is slow to set a value, and most are their defaults.
            values = {name: it for name, it in values.items() if name not in fields or it != fields[name].default}
        super().__init__(**values)  # type: ignore[no-untyped-call]

    @classmethod
    def fields(cls) -> Mapping[str, Field]:
        """The declared fields by name, in the order of their declaration; then the optional ones, and references."""
        return _fields_of(cls)

    @classmethod
    def shapes(cls) -> dict[str, Shape]:
        return {name: field.shape for name, field in cls.fields().items()}

    @classmethod
    def accepted(cls) -> Collection[str]:
        return cls.fields().keys()

    @classmethod
    def owner_label(cls, values: Mapping[str, object]) -> str:
        """What a message calls the thing that is being made from these values."""
        return cls.noun

    def references(self) -> dict[str, str]:
        """The id in each of its fields that names another part. Those in a list are under "over.0" and so on."""
        found: dict[str, str] = {}
        for name, field in self.fields().items():
            if isinstance(field, References):
                found |= {f"{name}.{place}": target for place, target in enumerate(getattr(self, name))}
            elif isinstance(field, Reference) and (target := getattr(self, name)):
                found[name] = target
        return found

    def retied(self, names: Mapping[str, str]) -> Self:
        """With each of these ids changed wherever it names them. One that becomes empty leaves a list."""
        changes: dict[str, object] = {}
        for path, target in self.references().items():
            name, listed, _ = path.partition(".")
            if target in names:
                kept = (new for old in getattr(self, name) if (new := names.get(old, old)))
                changes[name] = tuple(kept) if listed else names[target]
        return self.replace(**changes) if changes else self

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.accepted()}

    def replace(self, **changes: Any) -> Self:
        return type(self)(**self.values() | changes)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.values() == other.values())

    def __hash__(self) -> int:
        return hash(tuple(self.values().values()))


@cache
def _fields_of(kind: type[Declared]) -> Mapping[str, Field]:
    found = {name: field for name, field in kind.param.objects(instance=False).items() if isinstance(field, Field)}
    last = (Reference, References), OptionalQuantity
    return dict(sorted(found.items(), key=lambda entry: [isinstance(entry[1], kinds) for kinds in last]))


@cache
def _schema_of(kind: type[Declared], is_called: bool) -> Schema:
    shapes = dict.fromkeys(kind.accepted(), Any) | kind.shapes()
    return Schema(Annotated[record(shapes, optional=shapes), Words(called=None if is_called else kind.owner_label)])


@lru_cache(maxsize=256)
def _schema_of_field(field: _Checked[Any]) -> Schema:
    return Schema(field.shape)


def range_slots(low: float, high: float, unit: str) -> dict[str, str]:
    """For "from {low} to {high}", which has its unit once."""
    return {"low": amounts.exact(low, unit).number, "high": amounts.exact(high, unit)}


def as_word(typed: object, words: Collection[str]) -> str | None:
    """The one of these words that was typed, in any case and with any space around it."""
    word = plainly(typed).casefold() if isinstance(typed, str) else None
    return next((it for it in words if it.casefold() == word), None)
