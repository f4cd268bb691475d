"""Who is reading, and the kind of text that can be said to anyone."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from markupsafe import Markup, escape

from model.units import PIXELS, Units
from translations import SOURCE_LANGUAGE

_RIGHT_TO_LEFT = ("R", "AL", "RLE", "RLO", "RLI")


@dataclass(frozen=True)
class Reader:
    language: str = SOURCE_LANGUAGE
    decimal_mark: str = "."
    units: Units = PIXELS
    only_part_names: frozenset[tuple[str, str]] | None = None
    """For a projector: by id and name, the only parts that go by the names that they were given."""

    @classmethod
    def of(cls, language: str, units: Units = PIXELS) -> Self:
        """With the language's usual decimal mark, where no browser says otherwise."""
        from babel.numbers import get_decimal_symbol

        return cls(language, get_decimal_symbol(language), units)

    def say(self, text: str) -> str:
        """A `Phrase` as plain text. Any other text, such as a user's own, stays as it is."""
        return text.write(self, *text.facts) if isinstance(text, Phrase) else text

    def throughout(self, data: Any) -> Any:
        """JSON data with each `Phrase` in it said. Keys stay."""
        if isinstance(data, dict):
            return {name: self.throughout(it) for name, it in data.items()}
        if isinstance(data, list | tuple):
            return [self.throughout(it) for it in data]
        return self.say(data)

    def digits(self, number: str) -> str:
        """A number that Python has formatted, with this reader's decimal mark and a real minus sign."""
        return number.replace(".", self.decimal_mark).replace("-", "−")

    def spelt(self, value: float, own: str = "") -> str:
        """A value in the model's unit, as it stands in a box."""
        return f"{self.units.value(value, own):.12g}".replace(".", self.decimal_mark)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Meanwhile this is the `current_reader`, to whom templates, figures and commands speak."""
        token = _current_reader.set(self)
        try:
            yield
        finally:
            _current_reader.reset(token)


ENGLISH = Reader()
"""Of files, JSON and the commands' defaults."""
_current_reader = ContextVar("current_reader", default=ENGLISH)
current_reader = _current_reader.get


class Phrase(str):
    """As a string it is in English and the model's units, so it goes into a file or JSON as it is.

    Whatever makes a new string of it, such as `+` or an f-string, leaves only that English.
    """

    __slots__ = ("facts",)
    facts: tuple[Any, ...]
    kinds: ClassVar[dict[str, type["Phrase"]]] = {}
    kind: ClassVar[str]
    """It is stored with the facts, so neither may change their meaning."""
    is_its_first_fact: ClassVar[bool] = False
    """As a string it is that, in place of the English."""

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, Phrase.kinds[kind] = kind, cls

    @classmethod
    def of(cls, *facts: Any) -> Self:
        phrase = str.__new__(cls, facts[0] if cls.is_its_first_fact else cls.write(ENGLISH, *facts))
        phrase.facts = facts
        return phrase

    @staticmethod
    def write(reader: Reader, *facts: Any, **_: Any) -> str:
        raise NotImplementedError

    def __str__(self) -> Self:
        return self

    def __html__(self) -> Markup:
        return escape(current_reader().say(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, self.facts

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def isolated(name: str) -> str:
    """Users' text for the middle of a sentence. Text that runs right to left keeps its own order and the sentence's."""
    is_at_risk = not isinstance(name, Phrase) and any(unicodedata.bidirectional(it) in _RIGHT_TO_LEFT for it in name)
    return f"\u2068{name}\u2069" if is_at_risk else name


def facts_of(text: Any) -> Any:
    """JSON data for the database, from which `from_facts` makes the same phrase. Plain text is itself."""
    if isinstance(text, Phrase):
        return {"": text.kind, "facts": facts_of(text.facts)}
    if isinstance(text, dict):
        return {name: facts_of(it) for name, it in text.items()}
    return [facts_of(it) for it in text] if isinstance(text, list | tuple) else text


def from_facts(data: Any) -> Any:
    if isinstance(data, dict):
        inner = {name: from_facts(it) for name, it in data.items()}
        return Phrase.kinds[inner[""]].of(*inner["facts"]) if "" in inner else inner
    return [from_facts(it) for it in data] if isinstance(data, list) else data
